//! The stack machine.
//!
//! All frames lie in one block of memory that never moves, each as its callee, its locals and its
//! operand stack. A call of a Python function pushes a frame and goes on in the same loop. Only a
//! built-in or an operator that calls back, or a generator, starts a loop of its own.

mod cache;
mod call;
mod dispatch;
mod frame;
mod general;
mod pattern;
mod quick;
mod stack;
mod variable;

use pyparity_compile::code::Program;

pub use frame::{Entry, Suspended};

use self::cache::Site;
use self::frame::{Frame, MAX_FRAMES};
use self::stack::Memory;

pub struct Machine {
    memory: Memory,
    frames: Vec<Frame>,
    entries: Box<[Entry]>,
    sites: Box<[Site]>,
    /// How many calls of [`Vm::nested`](crate::vm::Vm::nested) are under way.
    nesting: u32,
}

impl Machine {
    pub fn new(program: &Program) -> Self {
        let entries: Box<[Entry]> =
            (0..program.codes.len()).map(|code| Entry::new(program, code)).collect();
        let largest_function = entries[1..].iter().map(Entry::frame_size).max().unwrap_or(0);
        // The last frame's arguments are in place before it is found to be one too many.
        let stack_size = entries[0].frame_size() + largest_function * (MAX_FRAMES + 1);
        Self {
            memory: Memory::new(program, stack_size),
            frames: Vec::with_capacity(32),
            entries,
            sites: program.sites.iter().map(|_| Site::default()).collect(),
            nesting: 0,
        }
    }
}
