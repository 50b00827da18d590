# MicroPython 1.29.0: `%a` raises ValueError.
"%a" % 0
