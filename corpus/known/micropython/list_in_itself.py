# MicroPython 1.29.0: Printing a list that holds itself raises RuntimeError.
a = []
a.append(a)
print(a)
