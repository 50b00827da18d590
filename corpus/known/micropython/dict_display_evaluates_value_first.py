# MicroPython 1.29.0: A dict display evaluates each value before its key.
{print(): print(0)}
