//! Compiles pyparity's subset of Python to stack code.
