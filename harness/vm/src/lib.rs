//! A stack machine for pyparity's subset of Python.
