//! The built-in containers, their methods and their iterators.

mod dict;
mod iter;
mod list;
mod range;
mod sequence;
mod set;
mod slice;
mod sort;
mod table;
mod view;

use pyparity_syntax::Feature;

pub use dict::{Dict, key_error};
pub use iter::Iter;
pub use list::List;
pub use range::Range;
pub use sequence::{Tuple, position};
pub use set::Set;
pub use slice::Slice;
pub use sort::is_totally_ordered;
pub use table::Part;
pub use view::View;

use crate::native::NativeFn;

pub fn native(feature: Feature) -> Option<NativeFn> {
    let tables =
        [list::native, sequence::native, dict::native, set::native, range::native, slice::native];
    tables.into_iter().find_map(|table| table(feature))
}
