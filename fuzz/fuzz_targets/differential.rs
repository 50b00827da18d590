//! A generated program does the same on the VM as on CPython.

#![no_main]

use libfuzzer_sys::fuzz_target;
use pyparity::fuzzing::Program;

fuzz_target!(|program: Program| program.assert_agrees());
