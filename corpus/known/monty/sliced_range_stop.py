# Monty 1.7.0: A stepped slice of a range has another `stop`.
print(range(2)[1::2])
