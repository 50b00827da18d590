//! Frames: entering them, leaving them by an exception, and setting them aside in a generator.

use pyparity_compile::code::{Code, Op, Program};
use pyparity_syntax::{Feature, ParameterKind};

use super::stack::{Locals, Stack};
use crate::error::{Error, Result};
use crate::object::{Resume, Step};
use crate::open;
use crate::value::Value;
use crate::vm::Vm;

/// CPython's default recursion limit.
pub(super) const MAX_FRAMES: usize = 1000;
/// Beyond this depth some version of CPython, which counts frames of its own, may be at its limit.
const SAFE_DEPTH: u32 = 950;
/// How many of CPython's frames one call back from a built-in may stand for.
const NESTING_DEPTH: u32 = 2;
const MAX_NESTING: u32 = 2000;
/// The thread's own stack is trusted this deep, and extended as needed from there on.
const UNCHECKED_NESTING: u32 = 16;
const STACK_MARGIN: usize = 256 << 10;
const STACK_SEGMENT: usize = 4 << 20;

/// What a call needs to know of a code.
#[derive(Clone, Copy)]
pub struct Entry {
    pub(super) ops: Ops,
    pub code: u32,
    /// The number of parameters if they are all positional, and otherwise a number no call has.
    pub(super) arity: u32,
    locals: u32,
    size: u32,
    /// Before 3.12, each comprehension had a frame of its own.
    depth: u16,
    fuel: u16,
}

impl Entry {
    pub(super) fn new(program: &Program, index: usize) -> Self {
        let code = &program.codes[index];
        let is_positional = code.parameters.iter().all(|it| it.kind <= ParameterKind::Plain);
        Self {
            ops: Ops(code.ops.as_ptr()),
            code: index as u32,
            arity: if is_positional { code.parameters.len() as u32 } else { u32::MAX },
            locals: code.locals.len() as u32,
            size: code.locals.len() as u32 + code.stack_depth,
            depth: 1 + code.comprehensions.len().min(3) as u16,
            fuel: (4 + code.ops.len() / 2).min(u16::MAX.into()) as u16,
        }
    }

    /// With the callee.
    pub(super) fn frame_size(&self) -> usize {
        1 + self.size as usize
    }
}

/// A place in a code's instructions, which outlive the run.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) struct Ops(*const Op);

impl Ops {
    #[inline(always)]
    pub(super) fn op<'a>(self) -> &'a Op {
        // SAFETY: jumps stay within their code, and its last instruction does not fall through.
        unsafe { &*self.0 }
    }

    #[inline(always)]
    pub(super) fn offset(self, count: isize) -> Self {
        Self(self.0.wrapping_offset(count))
    }

    /// How many instructions this is past `earlier`.
    #[inline(always)]
    pub(super) fn since(self, earlier: Self) -> usize {
        (self.0.addr() - earlier.0.addr()) / size_of::<Op>()
    }
}

#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub(super) ops: Ops,
    /// The next instruction. For the running frame it is current only outside the dispatch loop.
    pub(super) next: Ops,
    pub(super) locals: Locals,
    code: u32,
    size: u32,
    depth: u32,
}

/// A generator's frame while it is not running.
pub struct Suspended {
    entry: Entry,
    next: Ops,
    values: Vec<Value>,
    /// The code, for as long as the run lasts, which no generator outlives.
    code: *const Code,
}

impl Suspended {
    pub fn take_values(&mut self) -> Vec<Value> {
        std::mem::take(&mut self.values)
    }

    /// The iterator of the `yield from` that it is in.
    pub fn delegate(&self) -> Option<Value> {
        self.values.last().filter(|_| *self.next.op() == Op::YieldFrom).cloned()
    }

    /// Moves past the `yield from`, whose result the frame must be sent.
    pub fn end_delegation(&mut self) {
        self.values.pop();
        self.next = self.next.offset(1);
    }

    /// Whether closing it could run any of the program's code, other than in another generator.
    pub fn is_guarded(&self) -> bool {
        // SAFETY: the run frees all generators before it ends.
        let code = unsafe { &*self.code };
        let at = self.next.since(self.entry.ops) as u32 - 1;
        let can_close = |delegate| matches!(delegate, Value::Instance(it) if it.class.lookup("close").is_some());
        code.handlers.iter().any(|it| (it.start..it.end).contains(&at))
            || self.delegate().is_some_and(can_close)
    }
}

impl<'p> Vm<'p> {
    #[inline(always)]
    pub(super) fn frame(&mut self) -> &mut Frame {
        let frames = &mut self.machine.frames;
        debug_assert!(!frames.is_empty());
        // SAFETY: the module's frame is there for as long as any code runs.
        unsafe { frames.last_mut().unwrap_unchecked() }
    }

    pub(super) fn code(&mut self) -> &'p Code {
        &self.program.codes[self.frame().code as usize]
    }

    /// The index of the instruction that the running frame is in.
    pub(super) fn position(&mut self) -> usize {
        let frame = self.frame();
        frame.next.since(frame.ops) - 1
    }

    /// Where a frame can go that is not called from the dispatch loop.
    #[inline(always)]
    pub(super) fn free_stack(&mut self) -> Stack {
        match self.machine.frames.last() {
            Some(frame) => frame.locals.top_at(frame.size as usize),
            None => self.machine.memory.bottom(),
        }
    }

    /// The top of the stack once the frame at this index is popped.
    pub(super) fn bottom_of_frame(&self, index: usize) -> Stack {
        self.machine.frames[index].locals.top_at(0).as_locals(1).top_at(0)
    }

    /// Pays for a new frame, and gives its depth.
    #[inline(always)]
    pub(super) fn admit_frame(&mut self, entry: &Entry) -> Result<u32> {
        self.spend(entry.fuel.into())?;
        let depth =
            self.machine.frames.last().map_or(0, |frame| frame.depth) + u32::from(entry.depth);
        if depth + NESTING_DEPTH * self.machine.nesting > SAFE_DEPTH {
            self.check_recursion()?;
        }
        Ok(depth)
    }

    #[cold]
    fn check_recursion(&mut self) -> Result<()> {
        self.open(open::RECURSION);
        if self.machine.frames.len() >= MAX_FRAMES || self.machine.nesting >= MAX_NESTING {
            return Err(Error::new(Feature::RecursionError, "maximum recursion depth exceeded"));
        }
        Ok(())
    }

    /// Makes a frame of the top `given` values, with the callee under them.
    #[inline(always)]
    pub(super) fn push_frame(
        &mut self,
        entry: &Entry,
        depth: u32,
        stack: &mut Stack,
        given: usize,
    ) -> Frame {
        let locals = stack.as_locals(given);
        for _ in given..entry.locals as usize {
            stack.push(Value::Unbound);
        }
        let frame = Frame {
            ops: entry.ops,
            next: entry.ops,
            locals,
            code: entry.code,
            size: entry.size,
            depth,
        };
        self.machine.frames.push(frame);
        frame
    }

    /// Drops the running frame, and its callee.
    #[inline(always)]
    pub(super) fn pop_frame(&mut self, locals: Locals, stack: &mut Stack) {
        stack.cut_to(locals.top_at(0));
        stack.discard(1);
        self.machine.frames.pop();
    }

    /// Runs something that may recurse in Rust as deeply as the program's values or calls nest.
    #[inline(always)]
    pub fn nested<T>(&mut self, operation: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.machine.nesting += 1;
        let result = if self.machine.nesting < UNCHECKED_NESTING {
            operation(self)
        } else {
            self.deeply_nested(operation)
        };
        self.machine.nesting -= 1;
        result
    }

    #[inline(never)]
    fn deeply_nested<T>(&mut self, operation: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let depth = self.machine.frames.last().map_or(0, |frame| frame.depth);
        if depth + NESTING_DEPTH * self.machine.nesting > SAFE_DEPTH {
            self.check_recursion()?;
        }
        stacker::maybe_grow(STACK_MARGIN, STACK_SEGMENT, || operation(self))
    }

    /// Goes to the nearest handler in the frames above `floor`, or else pops them all and fails.
    #[cold]
    pub(super) fn unwind(&mut self, error: Error, mut stack: Stack, floor: usize) -> Result<Stack> {
        let exception =
            self.exception_of(error).and_then(|exception| self.spend(16).map(|()| exception));
        while self.machine.frames.len() > floor {
            let (frame, code, at) = (*self.frame(), self.code(), self.position());
            if let Ok(exception) = &exception {
                if code.ops[at] != Op::Propagate {
                    exception.add_to_trace(frame.code, code.spans[at]);
                }
                let later = code.handlers.partition_point(|handler| handler.end as usize <= at);
                if let Some(handler) =
                    code.handlers.get(later).filter(|handler| handler.start as usize <= at)
                {
                    stack.cut_to(frame.locals.top_at(code.locals.len() + handler.depth as usize));
                    stack.push(Value::Instance(exception.clone()));
                    self.frame().next = frame.ops.offset(handler.target as isize);
                    return Ok(stack);
                }
            }
            self.pop_frame(frame.locals, &mut stack);
        }
        Err(exception.map_or_else(|stop| stop, Error::raised))
    }

    /// Moves the running frame's values into a new generator's frame.
    pub(super) fn suspend_new(&mut self, stack: &mut Stack) -> Suspended {
        let frame = *self.frame();
        let entry = self.machine.entries[frame.code as usize];
        let mut values = Vec::with_capacity(entry.size as usize);
        stack.save(frame.locals, &mut values);
        Suspended { entry, next: frame.next, values, code: self.code() }
    }

    /// Runs a generator's frame until it yields or ends. It starts when there is no `resume`.
    #[inline(always)]
    pub fn run_suspended(
        &mut self,
        suspended: &mut Suspended,
        resume: Option<Resume>,
    ) -> Result<Step> {
        let (depth, floor) = (self.admit_frame(&suspended.entry)?, self.machine.frames.len());
        let (mut stack, count) = (self.free_stack(), suspended.values.len());
        stack.push(Value::Unbound);
        stack.restore(&mut suspended.values);
        let locals = self.push_frame(&suspended.entry, depth, &mut stack, count).locals;
        self.frame().next = suspended.next;
        match resume {
            Some(Resume::Send(value)) => stack.push(value),
            Some(Resume::Throw(error)) => stack = self.unwind(error, stack, floor)?,
            None => {}
        }
        let value = self.nested(|vm| vm.execute(&mut stack));
        if self.machine.frames.len() == floor {
            return value.map(Step::Returned);
        }
        suspended.next = self.frame().next;
        stack.save(locals, &mut suspended.values);
        self.machine.frames.pop();
        value.map(Step::Yielded)
    }
}
