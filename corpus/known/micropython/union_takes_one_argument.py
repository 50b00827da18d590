# MicroPython 1.29.0: `set.union` takes exactly one argument.
{0}.union()
