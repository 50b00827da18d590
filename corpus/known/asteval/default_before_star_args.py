# asteval 1.0.10: An argument for a parameter with a default is lost when `*args` follows.
def f(a=0, *b):
    return a
print(f(1))
