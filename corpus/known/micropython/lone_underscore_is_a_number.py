# MicroPython 1.29.0: `int("_")` raises nothing.
int("_")
