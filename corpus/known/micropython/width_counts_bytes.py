# MicroPython 1.29.0: The width of `%c` counts UTF-8 bytes.
print("%8c" % 200)
