# Monty 1.7.0: A class prints without `__main__.`.
class A:
    pass
print(A)
