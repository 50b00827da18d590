# CPython 3.12.15 and 3.13.16 die of SIGSEGV; 3.10, 3.11, 3.14 and 3.15 print [[1]] and 1.
# Nested comprehensions in a class body capture a name that the class reads from a function.
def f(x):
    class C:
        print([[(lambda: x)() for x in [1]] for x in [6]])
        print(x)
f(1)
