# Monty 1.7.0: Of two shortest spellings of a float, it prints the other one.
print(1537228672809129.3)
