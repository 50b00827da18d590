# Monty 1.7.0: An exception with an argument that is no string is an internal error, which cannot
# be caught.
AttributeError(0)
