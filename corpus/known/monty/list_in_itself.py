# Monty 1.7.0: A list that holds itself prints one level too deep.
a = [0]
a.append(a)
print(a)
