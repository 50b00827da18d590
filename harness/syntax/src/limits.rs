//! How large a program may be. Past any of these it is refused.

pub const MAX_SOURCE_BYTES: usize = 4 << 20;

/// Nodes inside nodes; each term of a sum and each `elif` is one level. Recursive walks over a tree
/// this deep fit an 8 MiB stack, and every CPython compiles it.
pub const MAX_TREE_DEPTH: usize = 1000;

/// Open brackets, as in CPython.
pub const MAX_BRACKETS: usize = 200;

/// Levels of indentation, as in CPython.
pub const MAX_INDENTS: usize = 99;

/// Loops, `try` and `with` inside each other in one function, as in CPython.
pub const MAX_BLOCKS: usize = 20;

/// Digits of a decimal integer literal, as in CPython.
pub const MAX_DIGITS: usize = 4300;

pub(crate) fn too_long() -> String {
    format!("the source is longer than {} MiB", MAX_SOURCE_BYTES >> 20)
}

pub(crate) fn too_many_blocks() -> String {
    format!("more than {MAX_BLOCKS} blocks are nested")
}

pub(crate) fn too_deep() -> String {
    format!("the program is nested more than {MAX_TREE_DEPTH} levels deep")
}
