//! The stack machine.
//!
//! All frames lie in one block of memory that never moves, each as its callee, its locals and its
//! operand stack. Calling a Python function, or looping over a generator, pushes a frame and goes
//! on with no Rust recursion. Only a built-in or an operator that calls back starts the machine anew.
//!
//! [`select`] gives each instruction a handler, which calls the next one's as its last act. A
//! [`quick`] handler settles the common case of a short run of instructions, and leaves any other
//! case to the [`general`] meaning of the first of them.

mod cache;
mod call;
mod frame;
mod general;
mod handler;
mod pattern;
mod quick;
mod routine;
mod select;
mod stack;
mod suspend;
mod variable;
mod watch;

use pyparity_compile::code::Program;

pub use routine::Entry;
pub use suspend::Suspended;

use self::cache::Site;
use self::frame::{Frames, MAX_FRAMES};
use self::routine::Routine;
use self::stack::{Memory, Stack};
use crate::error::Error;

pub struct Machine {
    memory: Memory,
    frames: Frames,
    routines: Box<[Routine]>,
    sites: Box<[Site]>,
    /// The top of the stack, when no handler has it in a register.
    top: Stack,
    /// What the last handler failed with.
    error: Option<Error>,
}

impl Machine {
    pub fn new(program: &Program) -> Self {
        let routines: Box<[Routine]> =
            (0..program.codes.len()).map(|code| Routine::new(program, code)).collect();
        let largest_function = routines[1..].iter().map(Routine::frame_size).max().unwrap_or(0);
        // The last frame's arguments are in place before it is found to be one too many.
        let mut memory =
            Memory::new(program, routines[0].frame_size() + largest_function * (MAX_FRAMES + 1));
        let top = memory.bottom();
        let sites = program.sites.iter().map(|_| Site::default()).collect();
        Self {
            frames: Frames::new(Entry::of(&routines[0]), top),
            memory,
            routines,
            sites,
            top,
            error: None,
        }
    }
}
