//! The operations that apply to values of every type, and their dispatch to special methods.

mod arithmetic;
mod attribute;
mod compare;
mod convert;
mod effects;
mod hash;
mod item;
mod iterate;
mod repr;
mod special;

pub use attribute::member_of;
pub use compare::{holds, quick_equal};
pub use convert::wrong_result;
pub use hash::quick_hash;
