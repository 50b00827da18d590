def checked(n):
    if n % 3 == 0:
        raise ValueError(n)
    return 100 // (n % 5)

def guarded(n, log):
    try:
        return checked(n)
    finally:
        log[0] += 1

def run(rounds):
    total, log, table = 0, [0], {0: 1}
    for n in range(rounds):
        try:
            total += guarded(n, log) + table[n % 2]
        except ValueError as error:
            total += error.args[0] % 7
        except (ZeroDivisionError, KeyError):
            total -= 1
    return total, log

print(run(500000))
