# MicroPython 1.29.0: Deleting an unbound global raises KeyError, not NameError.
del a
