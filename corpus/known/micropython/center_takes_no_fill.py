# MicroPython 1.29.0: `str.center` takes no fill character.
"".center(0, "a")
