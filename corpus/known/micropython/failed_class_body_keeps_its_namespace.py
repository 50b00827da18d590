# MicroPython 1.29.0: After a class body raises, module-level assignments no longer bind globals.
try:
    class A:
        a
except:
    pass
b = 0
[b for c in "a"]
