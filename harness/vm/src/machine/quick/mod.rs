//! Quick steps: the common cases that cannot fail and run none of the program's code.
//!
//! A step gives none, having changed nothing, when its case does not apply. Otherwise it gives a
//! value for its handler to release. With `LOADS` above zero a step also stands for that many loads
//! before its instruction, and looks at those variables where they lie. They may be unbound.

mod access;
mod control;
mod operators;
mod variables;

pub(super) use self::access::*;
pub(super) use self::control::*;
pub(super) use self::operators::*;
pub(super) use self::variables::*;
use super::handler::Registers;
use super::routine::Pc;
use crate::value::Value;

type Spent = Option<Value>;

const NOTHING: Spent = Some(Value::Unbound);

impl Registers {
    #[inline(always)]
    fn at(&self, ahead: usize) -> Pc {
        self.pc.offset(ahead as isize)
    }

    #[inline(always)]
    fn advance(&mut self, count: usize) {
        self.pc = self.at(count);
    }

    /// The variable of the instruction that is this far ahead.
    #[inline(always)]
    fn variable<'a>(&self, ahead: usize) -> &'a Value {
        self.statics.variable(self.locals, self.at(ahead).operand)
    }

    #[inline(always)]
    fn replace_variable(&self, ahead: usize, value: Value) -> Value {
        self.statics.replace(self.locals, self.at(ahead).operand, value)
    }

    /// The input that would have this many above it, had the loads been made.
    #[inline(always)]
    fn input<'a, const LOADS: usize>(&self, above: usize) -> &'a Value {
        if above < LOADS {
            self.variable(LOADS - 1 - above)
        } else {
            self.stack.peek(above - LOADS)
        }
    }

    /// Pops those of `count` inputs that are on the stack, and gives the lowest.
    #[inline(always)]
    fn consume<const LOADS: usize>(&mut self, count: usize) -> Value {
        if count <= LOADS {
            return Value::Unbound;
        }
        self.stack.discard(count - LOADS - 1);
        self.stack.pop()
    }

    /// The lowest of `count` inputs, to keep. Those above it on the stack must be popped first.
    #[inline(always)]
    fn keep<const LOADS: usize>(&mut self, count: usize) -> Value {
        if count <= LOADS { self.variable(0).clone() } else { self.stack.pop() }
    }

    /// Goes on after the branch that is this far ahead, or to its target.
    #[inline(always)]
    fn branch(&mut self, ahead: usize, is_taken: bool) {
        if is_taken {
            self.pc = self.at(ahead).target();
            // Keeps this a jump that the processor predicts, not a choice that it must wait for.
            std::hint::black_box(());
        } else {
            self.advance(ahead + 1);
        }
    }
}

#[inline(always)]
fn require(condition: bool) -> Option<()> {
    condition.then_some(())
}
