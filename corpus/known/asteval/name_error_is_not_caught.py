# asteval 1.0.10: A typed handler does not catch a NameError from a call's argument.
try:
    print(a)
except Exception:
    pass
