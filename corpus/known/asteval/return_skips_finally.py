# asteval 1.0.10: `return` skips `finally`.
def f():
    try:
        return
    finally:
        print()
f()
