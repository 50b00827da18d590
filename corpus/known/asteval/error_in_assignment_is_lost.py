# asteval 1.0.10: An exception from an assignment inside `try` vanishes, and no handler runs.
try:
    0[0] = 0
except:
    print()
