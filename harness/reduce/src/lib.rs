//! Shrinks a Python program while a predicate holds.
