//! The compiler from outside. What its code does when run is tested with the machine.

mod code;
mod passes;

use pyparity_syntax::{Admitted, Tier};

fn admit(source: &str) -> Admitted {
    pyparity_syntax::admit(source, Tier::Full.features()).expect(source)
}
