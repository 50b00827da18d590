//! CPython, embedded through pyo3, as a pyparity engine.
