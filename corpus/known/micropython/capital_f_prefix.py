# MicroPython 1.29.0: The prefix `F` on a string is a SyntaxError.
F""
