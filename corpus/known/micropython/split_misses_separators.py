# MicroPython 1.29.0: `str.split` does not take U+001F for white space.
print("\x1f".split())
