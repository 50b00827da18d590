# MicroPython 1.29.0: `dict | str` tries an update, and raises ValueError, not TypeError.
{} | "a"
