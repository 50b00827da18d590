# MicroPython 1.29.0: `list.insert` accepts an index beyond a machine word.
[].insert(9223372036854775808, 0)
