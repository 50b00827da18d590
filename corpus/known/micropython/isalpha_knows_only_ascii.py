# MicroPython 1.29.0: `"é".isalpha()` is false.
print("é".isalpha())
