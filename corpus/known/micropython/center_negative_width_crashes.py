# MicroPython 1.29.0: `"".center(-1)` dies of SIGSEGV.
"".center(-1)
