# asteval 1.0.10: `del [][0]` raises nothing.
del [][0]
