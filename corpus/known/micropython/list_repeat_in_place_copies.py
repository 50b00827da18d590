# MicroPython 1.29.0: `*=` on a list makes a new list, so an alias does not see it.
a = [0]
b = a
b *= 0
print(a)
