# asteval 1.0.10: `pow` is `math.pow`, so it gives floats.
print(pow(0, 0))
