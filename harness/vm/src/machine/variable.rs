//! Variables that turn out to be unbound, and variables in cells.

use std::cell::RefCell;

use pyparity_compile::code::{Location, Operand};
use pyparity_syntax::{Feature, withheld};

use super::stack::Locals;
use crate::error::{Error, Result};
use crate::open;
use crate::value::Value;
use crate::vm::Vm;

impl Vm<'_> {
    #[inline]
    pub(super) fn load(&mut self, locals: Locals, operand: Operand) -> Result<Value> {
        match self.machine.memory.variable(locals, operand) {
            Value::Unbound => self.load_unbound(operand),
            value => Ok(value.clone()),
        }
    }

    #[cold]
    fn load_unbound(&mut self, operand: Operand) -> Result<Value> {
        if let Location::Global(index) = operand.location() {
            let name = &self.program.globals[index as usize].name;
            if let Some(builtin) = self.builtin_named(name) {
                return Ok(builtin);
            }
            if withheld::is_global(name) {
                return Err(Error::unsupported(format!("the built-in {name}")));
            }
        }
        Err(self.unbound(operand, false))
    }

    /// The error for a variable that has no value. `captured` says that it is an outer function's.
    #[cold]
    pub(super) fn unbound(&mut self, operand: Operand, captured: bool) -> Error {
        let code = self.code();
        let name = match operand.location() {
            Location::Local(slot) if captured || code.attributes.contains(&slot) => {
                &code.locals[slot as usize]
            }
            Location::Local(slot) => {
                let at = code.spans[self.position()].start;
                if code.comprehensions.iter().any(|span| (span.start..span.end).contains(&at)) {
                    self.open(open::VERSION);
                }
                let name = &code.locals[slot as usize];
                let message = format!(
                    "cannot access local variable '{name}' where it is not associated with a value"
                );
                return Error::new(Feature::UnboundLocalError, message);
            }
            Location::Global(index) | Location::Constant(index) => {
                &self.program.globals[index as usize].name
            }
        };
        Error::new(Feature::NameError, format!("name '{name}' is not defined"))
    }

    #[inline(always)]
    pub(super) fn cell<'a>(&self, locals: Locals, slot: u32) -> &'a RefCell<Value> {
        match self.machine.memory.variable(locals, Operand::local(slot)) {
            Value::Cell(cell) => cell,
            _ => unreachable!("the compiler makes a cell before it is used"),
        }
    }
}
