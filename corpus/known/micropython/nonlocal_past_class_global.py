# MicroPython 1.29.0: A `global` in a class body hides a function's variable from a nested
# `nonlocal`.
def f():
    a = 0
    class B:
        global a
        class A:
            nonlocal a
