# MicroPython 1.29.0: `**` on a non-mapping raises AttributeError, not TypeError.
0(**0)
