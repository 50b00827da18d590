def pi_digit_sum(digits):
    q = t = k = 1
    r = total = 0
    n = m = 3
    while digits > 0:
        if 4 * q + r - t < n * t:
            total += n
            digits -= 1
            next_n = 10 * (3 * q + r) // t - 10 * n
            r = 10 * (r - n * t)
            q *= 10
        else:
            next_n = (q * (7 * k + 2) + r * m) // (t * m)
            r = (2 * q + r) * m
            q *= k
            t *= m
            k += 1
            m += 2
        n = next_n
    return total

print(pi_digit_sum(1500))
