# Monty 1.7.0: `None` accepts a string's format spec.
f"{None:>}"
