//! The machine's memory, and unchecked access to it.
//!
//! The compiler guarantees that every operand names a slot that exists and that the operand stack
//! stays within its frame, and [`Machine::new`](super::Machine::new) makes room for as many frames
//! as may be pushed. Every `unsafe` here rests on that, so nothing here leaves the machine module.
//!
//! A reference that `peek`, `slice` or `variable` gives lasts only until its slot is next written.
//! The program's code can write any global, so none is borrowed while it runs.

use std::ptr::NonNull;

use pyparity_compile::code::{Operand, Program};

use crate::error::Result;
use crate::value::Value;

const _: () = assert!(size_of::<Value>() == Operand::STRIDE as usize);

pub(super) struct Memory {
    /// The constants, backwards, and then the globals.
    statics: Vec<Value>,
    origin: Statics,
    /// Only its spare capacity is used.
    stack: Vec<Value>,
}

impl Memory {
    pub(super) fn new(program: &Program, stack_size: usize) -> Self {
        let constants = program.constants.iter().rev().map(Value::from);
        let mut statics: Vec<Value> =
            constants.chain(program.globals.iter().map(|_| Value::Unbound)).collect();
        let origin =
            statics.as_mut_ptr().wrapping_add(program.constants.len()).cast::<u8>().wrapping_sub(1);
        Self { statics, origin: Statics(origin), stack: Vec::with_capacity(stack_size) }
    }

    pub(super) fn bottom(&mut self) -> Stack {
        Stack(NonNull::new(self.stack.as_mut_ptr()).expect("a vector's pointer is not null"))
    }

    /// Lets go of the globals and constants.
    pub(super) fn clear(&mut self) {
        self.statics.fill(Value::Unbound);
    }

    #[inline(always)]
    pub(super) fn statics(&self) -> Statics {
        self.origin
    }
}

/// What the offsets of constants and globals count from.
#[derive(Clone, Copy)]
pub(super) struct Statics(*mut u8);

impl Statics {
    #[inline(always)]
    fn address(self, locals: Locals, operand: Operand) -> *mut Value {
        let origin =
            std::hint::select_unpredictable(operand.is_local(), locals.0.as_ptr().cast(), self.0);
        origin.wrapping_offset(operand.offset()).cast()
    }

    #[inline(always)]
    pub(super) fn variable<'a>(self, locals: Locals, operand: Operand) -> &'a Value {
        // SAFETY: see the module's comment.
        unsafe { &*self.address(locals, operand) }
    }

    #[inline(always)]
    pub(super) fn replace(self, locals: Locals, operand: Operand, value: Value) -> Value {
        // SAFETY: see the module's comment.
        unsafe { Value::replace(&mut *self.address(locals, operand), value) }
    }
}

/// The start of a frame's locals. Its callee lies just before.
#[derive(Clone, Copy)]
pub(super) struct Locals(NonNull<Value>);

impl Locals {
    #[inline(always)]
    pub(super) fn callee<'a>(self) -> &'a Value {
        Stack(self.0).peek(0)
    }

    /// The operand must be a local.
    #[inline(always)]
    pub(super) fn variable<'a>(self, operand: Operand) -> &'a Value {
        // SAFETY: see the module's comment.
        unsafe { self.0.byte_offset(operand.offset()).as_ref() }
    }

    /// The top of the stack when the frame holds this many values, its locals among them.
    #[inline(always)]
    pub(super) fn top_at(self, count: usize) -> Stack {
        // SAFETY: see the module's comment.
        Stack(unsafe { self.0.add(count) })
    }
}

/// The top of the stack: the first slot that holds nothing.
#[derive(Clone, Copy)]
pub(super) struct Stack(NonNull<Value>);

impl Stack {
    #[inline(always)]
    pub(super) fn push(&mut self, value: Value) {
        // SAFETY: see the module's comment.
        unsafe {
            self.0.write(value);
            self.0 = self.0.add(1);
        }
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) -> Value {
        // SAFETY: see the module's comment.
        unsafe {
            self.0 = self.0.sub(1);
            Value::read(self.0.as_ptr())
        }
    }

    /// Pops values that are known to hold no reference.
    #[inline(always)]
    pub(super) fn forget(&mut self, count: usize) {
        // SAFETY: see the module's comment.
        self.0 = unsafe { self.0.sub(count) };
    }

    #[inline(always)]
    pub(super) fn discard(&mut self, count: usize) {
        for _ in 0..count {
            self.pop().release();
        }
    }

    /// Replaces the top two values with what `operation` makes of them.
    #[inline(always)]
    pub(super) fn combine(
        &mut self,
        operation: impl FnOnce(&Value, &Value) -> Result<Value>,
    ) -> Result<()> {
        let result = operation(self.peek(1), self.peek(0))?;
        self.discard(1);
        self.replace(0, result).release();
        Ok(())
    }

    /// Pushes unbound values up to `top`.
    #[inline(always)]
    pub(super) fn fill_to(&mut self, top: Stack) {
        while self.0 < top.0 {
            self.push(Value::Unbound);
            // A frame has too few locals for an unrolled loop or a call of `memset` to pay.
            std::hint::black_box(());
        }
    }

    /// Replaces the value that has this many above it.
    #[inline(always)]
    pub(super) fn replace(&mut self, above: usize, value: Value) -> Value {
        // SAFETY: see the module's comment.
        unsafe { self.0.sub(above + 1).as_mut().replace(value) }
    }

    /// Pushes the top `count` values of a higher part of the stack, which is then given up.
    #[inline(always)]
    pub(super) fn move_down(&mut self, higher: Stack, count: usize) {
        // SAFETY: see the module's comment.
        unsafe {
            move_values(higher.0.sub(count).as_ptr(), self.0.as_ptr(), count);
            self.0 = self.0.add(count);
        }
    }

    /// Drops everything above `floor`.
    #[inline(always)]
    pub(super) fn cut_to(&mut self, floor: Stack) {
        while self.0 > floor.0 {
            self.pop().release();
        }
    }

    /// The value that has this many above it.
    #[inline(always)]
    pub(super) fn peek<'a>(self, above: usize) -> &'a Value {
        // SAFETY: see the module's comment.
        unsafe { self.0.sub(above + 1).as_ref() }
    }

    #[inline(always)]
    pub(super) fn slice<'a>(self, count: usize) -> &'a [Value] {
        // SAFETY: see the module's comment.
        unsafe { std::slice::from_raw_parts(self.0.sub(count).as_ptr(), count) }
    }

    #[inline(always)]
    pub(super) fn slice_mut(&mut self, count: usize) -> &mut [Value] {
        // SAFETY: see the module's comment.
        unsafe { std::slice::from_raw_parts_mut(self.0.sub(count).as_ptr(), count) }
    }

    /// Pops this many values, and gives them in the order that they were pushed.
    #[inline(always)]
    pub(super) fn take<C: FromIterator<Value>>(&mut self, count: usize) -> C {
        let taken = self.slice_mut(count).iter_mut().map(|it| it.replace(Value::Unbound)).collect();
        self.forget(count);
        taken
    }

    /// Takes the top `count` values as the first locals of a frame.
    #[inline(always)]
    pub(super) fn as_locals(self, count: usize) -> Locals {
        // SAFETY: see the module's comment.
        Locals(unsafe { self.0.sub(count) })
    }

    /// Pops all that is above `locals` into `saved`, which is empty.
    #[inline(always)]
    pub(super) fn save(&mut self, locals: Locals, saved: &mut Vec<Value>) {
        // SAFETY: both point into the stack, and the values are moved, not copied.
        unsafe {
            let count = self.0.offset_from_unsigned(locals.0);
            saved.reserve(count);
            move_values(locals.0.as_ptr(), saved.as_mut_ptr(), count);
            saved.set_len(count);
        }
        self.0 = locals.0;
    }

    /// Pushes all of `saved`, which is left empty.
    #[inline(always)]
    pub(super) fn restore(&mut self, saved: &mut Vec<Value>) {
        // SAFETY: the values came from a frame of the same size, and are moved, not copied.
        unsafe {
            move_values(saved.as_ptr(), self.0.as_ptr(), saved.len());
            self.0 = self.0.add(saved.len());
            saved.set_len(0);
        }
    }
}

/// # Safety
/// As for [`std::ptr::copy`], and if the two overlap, `to` is the lower.
#[inline(always)]
unsafe fn move_values(from: *const Value, to: *mut Value, count: usize) {
    for at in 0..count {
        // SAFETY: as the caller promises.
        unsafe { to.add(at).write(Value::read(from.add(at))) };
        std::hint::black_box(());
    }
}
