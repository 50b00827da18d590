# MicroPython 1.29.0: `int / int` is not correctly rounded beyond 2**53.
print(1 / 9007199254740993)
