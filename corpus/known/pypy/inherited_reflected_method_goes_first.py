# PyPy 7.3.11: A subclass's reflected method goes first even when it is the same object as the
# base's.
class A:
    def __floordiv__(*a):
        pass
    __rfloordiv__ = 0
class B(A):
    __rfloordiv__ = 0
A() // B()
