# MicroPython 1.29.0: Looking for a set in a set raises TypeError.
{0} in {0}
