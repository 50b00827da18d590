# asteval 1.0.10: After an exception leaves a function through `finally`, the caller still goes
# on.
def f():
    try:
        0 // 0
    finally:
        pass
print(f())
