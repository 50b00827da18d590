# PyPy 7.3.11: `list += x` calls `x.__radd__` twice.
class A:
    def __radd__(self, a):
        print()
        return NotImplemented
b = []
b += A()
