# asteval 1.0.10: `raise` of a class that is not called raises RuntimeError.
try:
    raise LookupError
except LookupError:
    pass
