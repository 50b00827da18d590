# MicroPython 1.29.0: A start past the end of a string still matches the empty string.
print("".startswith("", 1))
