# asteval 1.0.10: A dict comprehension evaluates each value before its key.
{print(): print(0) for a in "a"}
