//! Variables that turn out to be unbound, and variables in cells.

use pyparity_compile::code::{Location, Operand};
use pyparity_syntax::{Feature, withheld};

use crate::error::{Error, Result};
use crate::open;
use crate::value::Value;
use crate::vm::Vm;

impl Vm<'_> {
    #[inline(always)]
    pub(super) fn variable<'a>(&mut self, operand: Operand) -> &'a Value {
        self.machine.memory.statics().variable(self.frame().locals, operand)
    }

    #[inline(always)]
    pub(super) fn replace_variable(&mut self, operand: Operand, value: Value) -> Value {
        self.machine.memory.statics().replace(self.frame().locals, operand, value)
    }

    pub(super) fn load(&mut self, operand: Operand) -> Result<Value> {
        match self.variable(operand) {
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

    pub(super) fn delete_cell(&mut self, slot: u32, captured: bool) -> Result<()> {
        match self.variable(Operand::local(slot)) {
            Value::Cell(cell) if cell.take().is_bound() => Ok(()),
            _ => Err(self.unbound(Operand::local(slot), captured)),
        }
    }
}
