"""Textbook RSA."""

WITNESSES = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37]


def is_prime(n):
    if any(n % p == 0 for p in WITNESSES):
        return n in WITNESSES
    odd, twos = n - 1, 0
    while not odd & 1:
        odd >>= 1
        twos += 1
    for witness in WITNESSES:
        x = pow(witness, odd, n)
        if x == 1:
            continue
        for _ in range(twos):
            if x == n - 1:
                break
            x = x * x % n
        else:
            return False
    return True


def prime_after(n):
    return next(filter(is_prime, range(n | 1, 2 * n, 2)))


def to_number(text):
    number = 0
    for c in text:
        number = number << 8 | ord(c)
    return number


def to_text(number):
    return to_text(number >> 8) + chr(number & 0xFF) if number else ""


p, q = prime_after(3**70), prime_after(10**35)
public = 65537
private = pow(public, -1, (p - 1) * (q - 1))
secret = pow(to_number("attack at dawn, señor"), public, mod=p * q)
print(f"{p:_}\n{q:_}\n{secret:#_x}")
print(to_text(pow(secret, private, p * q)))
