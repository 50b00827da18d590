# MicroPython 1.29.0: `print(end=None)` raises TypeError.
print(end=None)
