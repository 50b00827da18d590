# PyPy 7.3.11: `%f` switches to an exponent for large floats.
print("%.f" % 1e100)
