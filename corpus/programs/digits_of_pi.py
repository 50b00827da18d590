"""Digits of pi, e and the square root of two, from integers alone."""

PLACES = 200
ONE = 10 ** (PLACES + 10)


def spigot():
    q, r, t, i = 1, 180, 60, 2
    while True:
        u = 3 * (3 * i + 1) * (3 * i + 2)
        digit = (q * (27 * i - 12) + 5 * r) // (5 * t)
        yield digit
        q, r, t = 10 * q * i * (2 * i - 1), 10 * u * (q * (5 * i - 2) + r - digit * t), t * u
        i += 1


def arctangent_of_inverse(x):
    total, power, n = 0, ONE // x, 1
    while power:
        total += power // n if n % 4 == 1 else -(power // n)
        power //= x * x
        n += 2
    return total


def square_root(n):
    guess = 1 << (n.bit_length() + 1) // 2
    while (better := (guess + n // guess) >> 1) < guess:
        guess = better
    return guess


def show(name, scaled):
    digits = str(round(scaled, -10))[:-10]
    print(name.center(54, "="), scaled / ONE)
    for start in range(1, PLACES, 50):
        print(*(digits[at : at + 10] for at in range(start, start + 50, 10)))


pi = 16 * arctangent_of_inverse(5) - 4 * arctangent_of_inverse(239)
show("pi", pi)
print(all(int(a) == b for a, b in zip(str(pi)[:PLACES], spigot())))
show("root of two", square_root(2 * ONE**2))
e = term = ONE
for k in range(1, 150):
    e += (term := term // k)
show("e", e)
