# MicroPython 1.29.0: `int(0, 1)` raises TypeError, where CPython first finds the base wrong.
int(0, 1)
