# CPython 3.12.15, 3.13.16, 3.14.8 and 3.15.1 print 2; 3.10 and 3.11 print 1.
# A comprehension's captured variable replaces the function's free variable of the same name.
def f(x):
    def g():
        [lambda: x for x in (2,)]
        print(x)
    g()
f(1)
