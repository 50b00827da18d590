//! A generated program does the same on the VM as on CPython.

#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};
use pyparity::fuzzing::Program;

fuzz_target!(|program: Program| program.assert_agrees());

// Without a mutator of ours, libFuzzer keeps to a few bytes for minutes, and those say little.
fuzz_mutator!(|bytes: &mut [u8], size: usize, most: usize, _seed: u32| {
    fuzzer_mutate(bytes, size, most)
});
