# PyPy 7.3.11: `round(-0.0, 1)` is `0.0`.
print(round(-0.0, 1))
