# MicroPython 1.29.0: A dict that changes size during iteration raises nothing.
a = {0: 0}
for b in a:
    a.popitem()
