# MicroPython 1.29.0: A big integer is rounded to a float before it is compared with one.
print(18446744073709551615 < 1.8446744073709552e19)
