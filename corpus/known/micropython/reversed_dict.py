# MicroPython 1.29.0: `reversed` on a dict indexes it, and raises KeyError.
list(reversed({1: 0}))
