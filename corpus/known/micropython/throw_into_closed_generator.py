# MicroPython 1.29.0: `throw` of a non-exception into a closed generator raises StopIteration, not
# TypeError.
def f():
    yield
a = f()
a.close()
a.throw(0)
