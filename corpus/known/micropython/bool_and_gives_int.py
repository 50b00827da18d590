# MicroPython 1.29.0: `False & False` is `0`.
print(False & False)
