# PyPy 7.3.11: `nonlocal` in a class body, with a nested scope that reads the name, raises
# SystemError.
def f(a):
    class A:
        nonlocal a
        [a for b in 0]
