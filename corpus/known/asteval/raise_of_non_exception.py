# asteval 1.0.10: `raise 0` raises AttributeError, not TypeError.
raise 0
