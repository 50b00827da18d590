# MicroPython 1.29.0: `!a` is a SyntaxError in an f-string.
f"{0!a}"
