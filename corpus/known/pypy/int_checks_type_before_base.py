# PyPy 7.3.11: `int(0, 1)` raises TypeError, where CPython first finds the base wrong.
int(0, 1)
