# asteval 1.0.10: A handler does not catch the exception that `raise` gave.
try:
    raise IndexError()
except IndexError:
    pass
