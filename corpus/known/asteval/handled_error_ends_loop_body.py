# asteval 1.0.10: After a handled exception, the rest of a loop's body is skipped.
for a in "a":
    try:
        0 // 0
    except:
        pass
    print()
