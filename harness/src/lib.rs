//! A differential fuzzer for Python implementations.

mod stop;

pub use stop::Stop;
