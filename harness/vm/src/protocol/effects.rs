//! Special methods that leave a mark each time they are called, such as a `__lt__` that counts.

use pyparity_compile::code::{Code, Location, Op, Program};
use pyparity_syntax::Feature;

use crate::object::Function;
use crate::open;
use crate::vm::Vm;

const CHANGING_METHODS: [&str; 7] = ["add", "append", "clear", "extend", "insert", "pop", "remove"];

impl Vm<'_> {
    /// Flags such a method when Python does not say how often it is called. Only its own code is
    /// read, not that of the functions which it calls.
    pub(super) fn note_hidden_call(&mut self, method: Feature, function: &Function) {
        use Feature::*;
        // Any other was called by one of these, as `__init__` is to fill in a new object.
        if !matches!(method, DunderLt | DunderGt | DunderEq | DunderHash | DunderLen) {
            return;
        }
        let (program, code) = (self.program, function.entry.code);
        if self.read_for_effects.insert(code)
            && leaves_a_mark(program, &program.codes[code as usize])
        {
            self.open(open::HIDDEN_CALLS);
        }
    }
}

fn leaves_a_mark(program: &Program, code: &Code) -> bool {
    code.ops.iter().any(|op| match *op {
        Op::Store(variable) => matches!(variable.location(), Location::Global(_)),
        Op::StoreCell(slot) => !code.ops.contains(&Op::MakeCell(slot)),
        Op::SetAttribute { .. } | Op::SetItem => true,
        Op::GetMethod { site } => CHANGING_METHODS.contains(&program.sites[site as usize].as_str()),
        _ => false,
    })
}
