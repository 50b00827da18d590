# MicroPython 1.29.0: `repr` does not escape U+00AD.
print(["\xad"])
