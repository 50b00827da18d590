//! The frames of generators: moving them off the stack and back, and the instructions that do so.
//!
//! A running generator lies where a function's callee would. What its `yield` or `return` means is
//! told by where its caller is: in a loop, in a `yield from`, or in Rust.

use pyparity_compile::code::Op;

use super::handler::return_to_rust;
use super::routine::{Entry, Pc};
use super::stack::Stack;
use crate::error::{Error, Result};
use crate::object::{Generator, Step};
use crate::value::{Ref, Value};
use crate::vm::Vm;

/// A generator's frame while it is not running.
pub struct Suspended {
    entry: Entry,
    next: Pc,
    values: Vec<Value>,
}

impl Suspended {
    pub fn take_values(&mut self) -> Vec<Value> {
        std::mem::take(&mut self.values)
    }

    /// The iterator of the `yield from` that it is in.
    pub fn delegate(&self) -> Option<Value> {
        self.values.last().filter(|_| self.next.op == Op::YieldFrom).cloned()
    }

    /// Moves past the `yield from`, whose result the frame must be sent.
    pub fn end_delegation(&mut self) {
        self.values.pop();
        self.next = self.next.offset(1);
    }

    /// Whether closing it could run any of the program's code, other than in another generator.
    pub fn is_guarded(&self) -> bool {
        let at = self.entry.position_before(self.next) as u32;
        let can_close = |delegate| matches!(delegate, Value::Instance(it) if it.class.lookup("close").is_some());
        self.entry.source().handlers.iter().any(|it| (it.start..it.end).contains(&at))
            || self.delegate().is_some_and(can_close)
    }
}

impl Vm<'_> {
    /// What the generator yields or returns next. It is done if it has returned.
    #[inline(never)]
    pub fn send(&mut self, generator: &Ref<Generator>, sent: Value) -> Result<Value> {
        self.run_from_rust(
            #[inline(always)]
            |vm, stack| {
                if !vm.resume_frame(generator, sent, stack)? {
                    stack.push(Value::None);
                }
                Ok(())
            },
        )
    }

    /// As [`Vm::send`], raising an exception where the generator, which has not ended, stands.
    pub fn raise_in(&mut self, generator: &Ref<Generator>, error: Error) -> Result<Value> {
        self.run_from_rust(|vm, stack| {
            vm.restore_frame(generator, stack)?;
            *stack = vm.unwind(error, *stack)?;
            Ok(())
        })
    }

    /// False if the generator has ended.
    #[inline(always)]
    fn resume_frame(
        &mut self,
        generator: &Ref<Generator>,
        sent: Value,
        stack: &mut Stack,
    ) -> Result<bool> {
        if generator.is_done() {
            return Ok(false);
        }
        let is_waiting = generator.check_can_receive(&sent)?;
        self.restore_frame(generator, stack)?;
        if is_waiting {
            stack.push(sent);
        }
        Ok(true)
    }

    #[inline(always)]
    fn restore_frame(&mut self, generator: &Ref<Generator>, stack: &mut Stack) -> Result<()> {
        let Suspended { entry, next, values } = &mut *generator.frame.borrow_mut();
        let (depth, count) = (self.admit_frame(*entry)?, values.len());
        stack.push(Value::Generator(generator.clone()));
        stack.restore(values);
        self.push_frame(*entry, depth, stack, count);
        self.frame().next = *next;
        self.enter_generator(generator);
        Ok(())
    }

    #[inline(always)]
    pub(super) fn run_make_generator(&mut self, _: Pc, stack: &mut Stack) -> Result<()> {
        let frame = *self.frame();
        let mut values = Vec::with_capacity(frame.entry.size as usize);
        stack.save(frame.locals, &mut values);
        self.pop_frame(stack).release();
        stack.push(Generator::create(Suspended { entry: frame.entry, next: frame.next, values }));
        Ok(())
    }

    #[inline(always)]
    pub(super) fn run_for_next(&mut self, pc: Pc, stack: &mut Stack) -> Result<()> {
        let goes_on = match stack.peek(0) {
            Value::Generator(generator) => self.resume_frame(generator, Value::None, stack)?,
            iterator => {
                let item = self.next(iterator)?;
                item.map(|item| self.start_round(pc, item, stack)).is_some()
            }
        };
        if !goes_on {
            stack.discard(1);
        }
        Ok(())
    }

    #[inline(always)]
    fn start_round(&mut self, for_next: Pc, item: Value, stack: &mut Stack) {
        let first = for_next.target();
        // Nearly every loop starts with a store.
        if let Op::Store(variable) = first.op {
            self.replace_variable(variable, item).release();
            self.frame().next = first.offset(1);
        } else {
            stack.push(item);
            self.frame().next = first;
        }
    }

    #[inline(always)]
    pub(super) fn run_yield(&mut self, _: Pc, stack: &mut Stack) -> Result<()> {
        let item = stack.pop();
        loop {
            let (next, locals) = (self.frame().next, self.frame().locals);
            if let Value::Generator(generator) = locals.callee() {
                let mut suspended = generator.frame.borrow_mut();
                suspended.next = next;
                stack.save(locals, &mut suspended.values);
                self.pause_generator(generator);
            }
            self.machine.frames.pop();
            stack.discard(1);
            let caller = self.frame();
            if caller.next == return_to_rust() {
                stack.push(item);
                return Ok(());
            }
            let waiting = caller.next.offset(-1);
            if let Op::ForNext { .. } = waiting.op {
                self.start_round(waiting, item, stack);
                return Ok(());
            }
            // The caller yields it in turn, and will run its `yield from` again.
            caller.next = waiting;
        }
    }

    #[inline(always)]
    pub(super) fn run_yield_from(&mut self, pc: Pc, stack: &mut Stack) -> Result<()> {
        let (sent, mut pc) = (stack.pop(), pc);
        // Goes straight down a chain of generators that delegate in turn.
        while let Value::Generator(generator) = stack.peek(0)
            && generator.is_suspended()
            && matches!(generator.frame.borrow().next.op, Op::YieldFrom)
        {
            self.restore_frame(generator, stack)?;
            pc = self.frame().next;
            self.frame().next = pc.offset(1);
        }
        let result = match stack.peek(0) {
            Value::Generator(generator) => {
                if self.resume_frame(generator, sent, stack)? {
                    return Ok(());
                }
                Value::None
            }
            iterator => match self.send_to_iterator(iterator, sent)? {
                Step::Returned(result) => result,
                Step::Yielded(item) => {
                    stack.push(item);
                    self.frame().next = pc;
                    return self.run_yield(pc, stack);
                }
            },
        };
        stack.replace(0, result).release();
        Ok(())
    }

    #[inline(always)]
    pub(super) fn run_generator_return(&mut self, _: Pc, stack: &mut Stack) -> Result<()> {
        let result = stack.pop();
        if let Value::Generator(generator) = self.pop_frame(stack) {
            self.end_generator(&generator);
        }
        let caller = self.frame().next;
        if caller != return_to_rust() {
            stack.discard(1);
            if let Op::ForNext { .. } = caller.offset(-1).op {
                return Ok(());
            }
        }
        stack.push(result);
        Ok(())
    }
}
