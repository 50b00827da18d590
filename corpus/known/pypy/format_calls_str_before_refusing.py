# PyPy 7.3.11: `object.__format__` calls `str` before it refuses a spec.
class A:
    def __repr__(self):
        print()
f"{A():a}"
