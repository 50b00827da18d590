//! Compiles pyparity's subset of Python to stack code.

pub mod code;
mod fuse;
