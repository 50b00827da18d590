# Monty 1.7.0: `(0).__class__` raises AttributeError.
(0).__class__
