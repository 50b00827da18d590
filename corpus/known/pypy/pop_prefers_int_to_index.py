# PyPy 7.3.11: `list.pop` calls `__int__`, not `__index__`.
class A:
    def __index__(self):
        print()
    def __int__(self):
        print(0)
[].pop(A())
