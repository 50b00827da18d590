# Monty 1.7.0: An exhausted iterator over a list goes on when the list grows.
a = []
c = map(lambda b: print(), a)
list(c)
a.extend("a")
any(c)
