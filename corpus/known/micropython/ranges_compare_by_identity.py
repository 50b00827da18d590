# MicroPython 1.29.0: Equal ranges compare as unequal.
print(range(0) == range(0))
