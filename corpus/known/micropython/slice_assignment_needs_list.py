# MicroPython 1.29.0: Only a list or a tuple can be assigned to a slice.
[][:] = ""
