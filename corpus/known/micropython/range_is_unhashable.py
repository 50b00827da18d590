# MicroPython 1.29.0: A range cannot be hashed.
{range(0): 0}
