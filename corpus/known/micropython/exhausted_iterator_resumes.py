# MicroPython 1.29.0: An exhausted iterator over a list goes on when the list grows.
a = []
c = map(lambda b: None, a)
list(c)
a += "a"
print(list(c))
