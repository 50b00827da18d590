//! Functions, classes and their instances, exceptions and generators.

mod class;
mod descriptor;
mod exception;
mod function;
mod generator;
mod instance;
mod slots;

use pyparity_syntax::Feature;

pub use class::{Class, Classes};
pub use descriptor::{Descriptor, Super};
pub use exception::{Exception, Handling};
pub use function::{BoundMethod, Function};
pub use generator::{Generator, Step, take_abandoned};
pub use instance::Instance;

use crate::native::NativeFn;

pub fn native(feature: Feature) -> Option<NativeFn> {
    let tables =
        [class::native, descriptor::native, exception::native, function::native, generator::native];
    tables.into_iter().find_map(|table| table(feature))
}
