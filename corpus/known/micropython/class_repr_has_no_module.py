# MicroPython 1.29.0: A class prints without `__main__.`.
class A:
    pass
print(A)
