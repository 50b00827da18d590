# MicroPython 1.29.0: `symmetric_difference` toggles an item each time that it is repeated.
print({0}.symmetric_difference([0, 0]))
