# Monty 1.7.0: A keyword with the name of a positional-only parameter does not reach `**kwargs`.
def f(a, /, **b):
    pass
f(0, a=0)
