//! The engines that run inside this process.

mod guard;
mod tree;
pub(crate) mod vm;

pub(crate) use guard::{Guarded, catch_crash};
pub use tree::TreeWalker;
pub use vm::Vm;
