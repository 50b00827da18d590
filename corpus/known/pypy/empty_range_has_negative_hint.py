# PyPy 7.3.11: `list(iter(range(1, 0)))` raises ValueError.
list(iter(range(1, 0)))
