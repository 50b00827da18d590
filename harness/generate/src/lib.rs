//! Random Python programs that are valid, deterministic and terminating.
