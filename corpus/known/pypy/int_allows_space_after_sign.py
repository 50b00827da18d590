# PyPy 7.3.11: `int("- 0")` raises nothing.
int("- 0")
