class Empty:
    def __iter__(self):
        print("iter")
        return self

    def __next__(self):
        raise StopIteration


print(repr("".join(Empty())))
items = [1]
items[:] = Empty()
print(items)
