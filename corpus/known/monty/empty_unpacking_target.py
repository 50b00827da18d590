# Monty 1.7.0: `[]` as a target is a SyntaxError.
print()
([],) = 0
