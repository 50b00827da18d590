# MicroPython 1.29.0: `()` as a target is a SyntaxError.
[0 for () in ""]
