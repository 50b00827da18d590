def counter(step):
    total = 0
    def advance(times=1):
        nonlocal total
        total += step * times
        return total
    return advance

def compose(f, g):
    return lambda x: g(f(x))

def run(rounds):
    result = 0
    for round_number in range(rounds):
        advance = counter(round_number % 7)
        both = compose(advance, lambda x: x % 11)
        result += advance() + advance(times=2) + both(3) + both(4)
    return result

print(run(200000), sum(map(lambda x: x * x, filter(lambda x: x % 3, range(400000)))))
