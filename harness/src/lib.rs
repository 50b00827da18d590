//! A differential fuzzer for Python implementations.
