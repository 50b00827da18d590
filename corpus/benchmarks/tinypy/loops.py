def collatz_steps(n):
    steps = 0
    while n != 1:
        if n % 2 == 0:
            n = n // 2
        else:
            n = 3 * n + 1
        steps += 1
    return steps

def longest(limit):
    best = start = 0
    while start < limit:
        start += 1
        steps = collatz_steps(start)
        if steps > best:
            best = steps
    return best

print(longest(40000))
