# PyPy 7.3.11: With only `__delitem__`, storing an item raises TypeError, where CPython raises
# AttributeError.
class A:
    def __delitem__():
        pass
A()[0] = 0
