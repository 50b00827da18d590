# asteval 1.0.10: An `assert` message that is no constant raises AttributeError.
assert 0, 0()
