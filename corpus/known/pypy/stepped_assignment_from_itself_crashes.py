# PyPy 7.3.11: `a[::-2] = a` is a fatal RPython error.
a = [0]
a[::-2] = a
