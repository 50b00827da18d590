# MicroPython 1.29.0: Dicts do not keep insertion order.
print({0: 0, 2: 0, 1: 0})
