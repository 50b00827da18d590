//! The `pyparity` command.

mod cli;

use std::process::ExitCode;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    // The system decides how large the main thread's stack is, and it may be too small.
    stacker::grow(pyparity::STACK_BYTES, cli::main).into()
}
