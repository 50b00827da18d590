# Monty 1.7.0: `float` refuses decimal digits beyond ASCII.
float("٣")
