# asteval 1.0.10: A starred target in a comprehension is not bound.
[a for (*a,) in "a"]
