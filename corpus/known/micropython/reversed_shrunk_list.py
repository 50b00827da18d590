# MicroPython 1.29.0: `reversed` raises IndexError when its list has shrunk.
a = [0]
b = reversed(a)
a.clear()
list(b)
