# MicroPython 1.29.0: A precision is accepted in an integer's format spec.
f"{0:.0}"
