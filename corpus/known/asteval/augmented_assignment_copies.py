# asteval 1.0.10: `+=` on a list makes a new list, so an alias does not see it.
a = [0]
b = a
a += [0]
print(b)
