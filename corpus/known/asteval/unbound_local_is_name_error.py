# asteval 1.0.10: An unbound local raises NameError, not UnboundLocalError.
def f():
    if 0:
        a = 0
    a
f()
