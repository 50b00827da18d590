//! Any text is refused or run, and nothing panics.

#![no_main]

use libfuzzer_sys::fuzz_target;
use pyparity::fuzzing::Text;
use pyparity_compile::compile;
use pyparity_syntax::{Tier, admit};
use pyparity_vm::{Limits, run_program};

const LIMITS: Limits = Limits { fuel: 100_000, memory: 64 << 20, output: 1 << 20 };

fuzz_target!(|text: Text| {
    if let Ok(admitted) = admit(text.0, Tier::Full.features()) {
        run_program(&compile(admitted), &LIMITS);
    }
});
