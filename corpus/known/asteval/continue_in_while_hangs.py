# asteval 1.0.10: A `while` loop whose last pass ends in `continue` never ends.
a = 0
while a != 1:
    a = 1
    continue
