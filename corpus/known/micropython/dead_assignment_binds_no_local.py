# MicroPython 1.29.0: An assignment under `if 0:` does not make its name local.
a = 0
def f():
    if 0:
        a = 0
    a
f()
