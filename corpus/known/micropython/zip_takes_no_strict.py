# MicroPython 1.29.0: `zip` takes no keyword arguments.
zip(strict=0)
