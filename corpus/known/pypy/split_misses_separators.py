# PyPy 7.3.11: `str.split` does not take U+001F for white space.
print("\x1f".split())
