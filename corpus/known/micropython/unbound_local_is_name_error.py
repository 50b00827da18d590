# MicroPython 1.29.0: An unbound local raises NameError, not UnboundLocalError.
def f():
    try:
        pass
    except 0 as a:
        pass
    a
f()
