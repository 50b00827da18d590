def power_mod(base, exponent, modulus):
    result = 1
    while exponent > 0:
        if exponent % 2 == 1:
            result = result * base % modulus
        base = base * base % modulus
        exponent //= 2
    return result

candidate = 1000000000000000000000000000001
found = tried = 0
while tried < 5000:
    found += power_mod(3, candidate - 1, candidate) == 1
    candidate += 2
    tried += 1
print(found)
