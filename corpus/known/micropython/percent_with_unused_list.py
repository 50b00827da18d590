# MicroPython 1.29.0: `"" % []` raises TypeError.
"" % []
