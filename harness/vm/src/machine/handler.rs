//! How handlers call one another, and the loop that starts them.
//!
//! Each handler ends by calling the next, which the optimizer makes a jump, with the machine's state
//! in the argument registers. Rust does not promise that, so a chain is cut off after a while and
//! started again. That bounds the stack in any build, and is also when fuel is paid.

use pyparity_compile::code::{Op, Operand};

use super::routine::{Instruction, Pc};
use super::stack::{Locals, Stack, Statics};
use crate::error::{Error, Result};
use crate::value::Value;
use crate::vm::Vm;

/// Handlers that are not optimized keep large frames.
const CHAIN_LENGTH: usize = if cfg!(debug_assertions) { 16 } else { 256 };

/// The last argument is how many more handlers may follow in the chain.
pub(super) type Handler = fn(&mut Vm, Pc, Stack, Locals, Statics, usize) -> Exit;

/// Why a chain ended. It leaves the top of the stack in the machine and its place in the frame.
pub(super) enum Exit {
    Paused,
    Failed,
    Returned,
}

#[derive(Clone, Copy)]
pub(super) struct Registers {
    pub(super) pc: Pc,
    pub(super) stack: Stack,
    pub(super) locals: Locals,
    pub(super) statics: Statics,
}

/// Where a frame that was started from Rust returns to.
pub(super) fn return_to_rust() -> Pc {
    static INSTRUCTION: Instruction = Instruction {
        handler: |vm, _, stack, _, _, left| {
            vm.machine.top = stack;
            vm.owe(CHAIN_LENGTH - left);
            Exit::Returned
        },
        operand: Operand::NONE,
        number: 0,
        op: Op::Return,
    };
    Pc::of(&INSTRUCTION)
}

/// Makes a handler of a quick step. The step either moves on, and gives a value that it is done
/// with, or else changes nothing, and the other handler takes over.
macro_rules! quick {
    ($step:expr, $otherwise:expr) => {
        std::convert::identity::<Handler>(
            // Inlined into the handler that falls back on it, it would make that save registers.
            #[inline(never)]
            |vm, pc, stack, locals, statics, left| {
                let mut registers =
                    $crate::machine::handler::Registers { pc, stack, locals, statics };
                match $step(vm, &mut registers) {
                    Some(spent) => registers.release_and_go_on(vm, spent, left),
                    None => {
                        let otherwise: Handler = $otherwise;
                        otherwise(vm, pc, stack, locals, statics, left)
                    }
                }
            },
        )
    };
}

/// Makes a handler of a method that may do anything: fail, call back, push a frame or pop one.
macro_rules! general {
    ($method:ident) => {{
        use $crate::machine::handler::{Exit, go_on_in_frame};
        use $crate::machine::routine::Pc;
        use $crate::machine::stack::{Locals, Stack, Statics};

        // Apart from the handler, whose last call could not be a jump if it lent out a variable.
        #[inline(never)]
        fn run(vm: &mut Vm, pc: Pc, mut stack: Stack) -> (Stack, Option<$crate::error::Error>) {
            vm.frame().next = pc.offset(1);
            let result = vm.$method(pc, &mut stack);
            (stack, result.err())
        }

        #[inline(never)]
        fn handler(vm: &mut Vm, pc: Pc, stack: Stack, _: Locals, _: Statics, left: usize) -> Exit {
            let (stack, error) = run(vm, pc, stack);
            go_on_in_frame(vm, stack, error, left)
        }
        handler
    }};
}

pub(super) use {general, quick};

impl Registers {
    #[inline(always)]
    fn go_on(self, vm: &mut Vm, left: usize) -> Exit {
        let Self { pc, stack, locals, statics } = self;
        match left.checked_sub(1) {
            Some(left) => (pc.handler)(vm, pc, stack, locals, statics, left),
            None => pause(vm, pc, stack),
        }
    }

    /// Freeing is left to another handler, so that this one makes no call and saves no registers.
    #[inline(always)]
    pub(super) fn release_and_go_on(mut self, vm: &mut Vm, spent: Value, left: usize) -> Exit {
        match spent.release_unless_last() {
            None => self.go_on(vm, left),
            Some(last) => {
                self.stack.push(last);
                free_and_go_on(vm, self.pc, self.stack, self.locals, self.statics, left)
            }
        }
    }
}

#[inline(never)]
fn free_and_go_on(
    vm: &mut Vm,
    pc: Pc,
    mut stack: Stack,
    locals: Locals,
    statics: Statics,
    left: usize,
) -> Exit {
    stack.discard(1);
    Registers { pc, stack, locals, statics }.go_on(vm, left)
}

#[cold]
#[inline(never)]
fn pause(vm: &mut Vm, pc: Pc, stack: Stack) -> Exit {
    (vm.frame().next, vm.machine.top) = (pc, stack);
    std::hint::black_box(Exit::Paused)
}

#[cold]
#[inline(never)]
fn fail(vm: &mut Vm, stack: Stack, error: Error) -> Exit {
    (vm.machine.error, vm.machine.top) = (Some(error), stack);
    std::hint::black_box(Exit::Failed)
}

#[inline(always)]
pub(super) fn go_on_in_frame(vm: &mut Vm, stack: Stack, error: Option<Error>, left: usize) -> Exit {
    match error {
        Some(error) => fail(vm, stack, error),
        None => {
            let (pc, locals) = (vm.frame().next, vm.frame().locals);
            Registers { pc, stack, locals, statics: vm.machine.memory.statics() }.go_on(vm, left)
        }
    }
}

impl Vm<'_> {
    /// Runs from the top frame's next instruction until a frame returns to Rust.
    #[inline(always)]
    pub(super) fn execute(&mut self, mut stack: Stack) -> Result<Value> {
        loop {
            let exit = go_on_in_frame(self, stack, None, CHAIN_LENGTH);
            stack = self.machine.top;
            let error = match exit {
                Exit::Returned => return Ok(stack.pop()),
                Exit::Paused => self.spend(CHAIN_LENGTH).err(),
                Exit::Failed => self.machine.error.take(),
            };
            if let Some(error) = error {
                stack = self.unwind(error, stack)?;
            }
        }
    }
}
