# MicroPython 1.29.0: `f"{0.0:3}"` has no `.0`.
print(f"{0.0:3}")
