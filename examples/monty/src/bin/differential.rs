//! A `cargo fuzz` target, guided by the coverage of Monty's own code.

#![no_main]

use pyparity::fuzzing::{self, Program};

libfuzzer_sys::fuzz_target!(
    init: fuzzing::init(monty_parity::matchup().expect("Monty runs"), &[]),
    |program: Program| program.assert_agrees()
);
