# MicroPython 1.29.0: `9.585` prints as `9.585000000000001`.
print(9.585)
