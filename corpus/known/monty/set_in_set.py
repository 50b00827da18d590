# Monty 1.7.0: Looking for a set in a set raises TypeError.
set() in set()
