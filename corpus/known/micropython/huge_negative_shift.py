# MicroPython 1.29.0: A shift count beyond a machine word raises OverflowError, even a negative
# one.
0 << -9223372036854775808
