# MicroPython 1.29.0: `#` is accepted in a string's format spec.
f"{'':#}"
