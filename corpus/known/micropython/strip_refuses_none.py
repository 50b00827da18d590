# MicroPython 1.29.0: `str.strip(None)` raises TypeError.
"".strip(None)
