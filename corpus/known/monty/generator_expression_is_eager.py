# Monty 1.7.0: A generator expression runs at once, and gives a list.
(print() for a in "a")
