# Monty 1.7.0: `set.union` takes exactly one argument.
set().union()
