# MicroPython 1.29.0: `%0-9X` pads with zeros on the right.
print("%0-9X" % 0)
