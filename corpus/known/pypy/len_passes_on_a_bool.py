# PyPy 7.3.11: `len` gives the bool that `__len__` returned.
class A:
    def __len__(self):
        return False
print(len(A()))
