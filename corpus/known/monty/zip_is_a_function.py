# Monty 1.7.0: `zip` is a function, not a class.
print(zip)
