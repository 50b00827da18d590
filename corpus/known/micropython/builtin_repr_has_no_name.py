# MicroPython 1.29.0: A built-in function prints as `<function>`.
print(round)
