//! Frames: entering them, from Python or from Rust, and leaving them by an exception.

use pyparity_compile::code::{Code, Op};
use pyparity_syntax::Feature;

use super::handler::return_to_rust;
use super::routine::{Entry, Pc};
use super::stack::{Locals, Stack};
use crate::error::{Error, Result};
use crate::open;
use crate::value::Value;
use crate::vm::Vm;

/// CPython's default recursion limit.
pub(super) const MAX_FRAMES: usize = 1000;
/// Beyond this depth some version of CPython, which counts frames of its own, may be at its limit.
pub(super) const SAFE_DEPTH: u32 = 950;
/// How many of CPython's frames one call back from a built-in may stand for.
const NESTING_DEPTH: u32 = 2;
const MAX_DEPTH: u32 = 8000;
/// The thread's own stack is trusted this deep, and extended as needed from there on.
const UNCHECKED_DEPTH: u32 = 32;
const STACK_MARGIN: usize = 1 << 20;
const STACK_SEGMENT: usize = 16 << 20;

#[derive(Clone, Copy)]
pub(super) struct Frame {
    /// The next instruction. Quick handlers keep it in a register instead.
    pub(super) next: Pc,
    pub(super) locals: Locals,
    pub(super) entry: Entry,
    /// How many frames CPython might have at this point.
    pub(super) depth: u32,
    size: u32,
}

/// The first is an empty one, from which Rust starts the module.
pub(super) struct Frames {
    /// Only its spare capacity is used.
    storage: Vec<Frame>,
    running: *mut Frame,
}

impl Frames {
    pub(super) fn new(entry: Entry, bottom: Stack) -> Self {
        let mut storage = Vec::with_capacity(1 + MAX_FRAMES);
        storage.push(Frame {
            next: return_to_rust(),
            locals: bottom.as_locals(0),
            entry,
            depth: 0,
            size: 0,
        });
        Self { running: storage.as_mut_ptr(), storage }
    }

    fn count(&self) -> usize {
        (self.running.addr() - self.storage.as_ptr().addr()) / size_of::<Frame>()
    }

    #[inline(always)]
    fn push(&mut self, frame: Frame) {
        self.running = self.running.wrapping_add(1);
        // SAFETY: each frame adds to the depth, and past `SAFE_DEPTH` the count is checked.
        unsafe { self.running.write(frame) };
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) {
        self.running = self.running.wrapping_sub(1);
    }
}

impl<'p> Vm<'p> {
    #[inline(always)]
    pub(super) fn frame(&mut self) -> &mut Frame {
        // SAFETY: the first frame is never popped.
        unsafe { &mut *self.machine.frames.running }
    }

    pub(super) fn code(&mut self) -> &'p Code {
        &self.program.codes[self.frame().entry.code as usize]
    }

    /// The index of the instruction that the running frame is in.
    pub(super) fn position(&mut self) -> usize {
        let frame = self.frame();
        frame.entry.position_before(frame.next)
    }

    /// The depth of a new frame, if there is room for one.
    #[inline(always)]
    pub(super) fn admit_frame(&mut self, entry: Entry) -> Result<u32> {
        let depth = self.frame().depth + entry.depth;
        if depth > SAFE_DEPTH {
            self.check_recursion()?;
        }
        Ok(depth)
    }

    #[cold]
    fn check_recursion(&mut self) -> Result<()> {
        self.open(open::RECURSION);
        if self.machine.frames.count() >= MAX_FRAMES || self.frame().depth >= MAX_DEPTH {
            return Err(Error::new(Feature::RecursionError, "maximum recursion depth exceeded"));
        }
        Ok(())
    }

    /// Makes a frame of the top `given` values, with the callee under them.
    #[inline(always)]
    pub(super) fn push_frame(
        &mut self,
        entry: Entry,
        depth: u32,
        stack: &mut Stack,
        given: usize,
    ) -> (Pc, Locals) {
        let (next, locals) = (entry.start(), stack.as_locals(given));
        stack.fill_to(locals.top_at(entry.locals as usize));
        self.machine.frames.push(Frame { next, locals, entry, depth, size: entry.size });
        (next, locals)
    }

    /// Drops the running frame's values, and gives its callee.
    #[inline(always)]
    pub(super) fn pop_frame(&mut self, stack: &mut Stack) -> Value {
        stack.cut_to(self.frame().locals.top_at(0));
        self.machine.frames.pop();
        stack.pop()
    }

    /// Runs something that may recurse in Rust as deeply as the program's values or calls nest.
    #[inline(always)]
    pub fn nested<T>(&mut self, operation: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.frame().depth += NESTING_DEPTH;
        let result = if self.frame().depth < UNCHECKED_DEPTH {
            operation(self)
        } else {
            self.deeply_nested(operation)
        };
        self.frame().depth -= NESTING_DEPTH;
        result
    }

    #[inline(never)]
    fn deeply_nested<T>(&mut self, operation: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.frame().depth > SAFE_DEPTH {
            self.check_recursion()?;
        }
        stacker::maybe_grow(STACK_MARGIN, STACK_SEGMENT, || operation(self))
    }

    /// Runs the frame that `start` pushes, until it returns or yields.
    #[inline(always)]
    pub(super) fn run_from_rust(
        &mut self,
        start: impl FnOnce(&mut Self, &mut Stack) -> Result<()>,
    ) -> Result<Value> {
        self.spend(4)?;
        self.nested(
            #[inline(always)]
            |vm| {
                let caller = vm.frame();
                let next = std::mem::replace(&mut caller.next, return_to_rust());
                let mut stack = caller.locals.top_at(caller.size as usize);
                let result = match start(vm, &mut stack) {
                    Ok(()) => vm.execute(stack),
                    Err(error) => Err(error),
                };
                vm.frame().next = next;
                result
            },
        )
    }

    /// Goes to the nearest handler, or else fails once it has popped a frame that Rust started.
    #[inline(never)]
    pub(super) fn unwind(&mut self, error: Error, mut stack: Stack) -> Result<Stack> {
        let mut exception = self.spend(32).and_then(|()| self.exception_of(error));
        while self.frame().next != return_to_rust() {
            if let Ok(exception) = &exception {
                let (frame, code, at) = (*self.frame(), self.code(), self.position());
                if !matches!(code.ops[at], Op::Propagate) {
                    exception.add_to_trace(frame.entry.code, code.spans[at]);
                }
                let later = code.handlers.partition_point(|handler| handler.end as usize <= at);
                if let Some(handler) =
                    code.handlers.get(later).filter(|handler| handler.start as usize <= at)
                {
                    stack.cut_to(frame.locals.top_at(code.locals.len() + handler.depth as usize));
                    stack.push(Value::Instance(exception.clone()));
                    self.frame().next = frame.entry.start().offset(handler.target as isize);
                    return Ok(stack);
                }
            }
            if let Value::Generator(generator) = self.pop_frame(&mut stack) {
                self.end_generator(&generator);
                exception = exception.and_then(|exception| self.leaving_generator(exception));
            }
        }
        Err(exception.map_or_else(|stop| stop, Error::raised))
    }
}
