# MicroPython 1.29.0: `list.sort` reorders equal items.
a = [0, False]
print(a.sort(), a)
