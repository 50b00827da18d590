# asteval 1.0.10: `type` is a function, not a class.
print(type)
