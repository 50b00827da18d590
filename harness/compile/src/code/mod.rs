//! Stack code: what the compiler makes and the machine runs.
//!
//! A frame is a code's locals followed by its operand stack. The machine does not check slots,
//! jumps or stack depths, so a [`Program`] comes from the compiler alone.

mod op;
mod operand;

use pyparity_syntax::{Constant, Name, ParameterKind, Span};

pub use op::{Op, Operation};
pub use operand::{Location, Operand};

/// A compiled program, with the tables that its instructions index.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Program {
    /// The module's code comes first.
    pub codes: Vec<Code>,
    pub constants: Vec<Constant>,
    pub globals: Vec<Global>,
    /// The attribute named by each instruction that has a `site`. No two instructions share one,
    /// since the machine keeps a cache for each.
    pub sites: Vec<Name>,
    /// The names of a call's keyword arguments, or of a class pattern's.
    pub keywords: Vec<Vec<Name>>,
}

#[derive(Clone, Debug)]
pub struct Global {
    pub name: Name,
    /// Whether any code stores or deletes it. If not, it can only be a built-in.
    pub assigned: bool,
}

/// A module, function, lambda, generator expression or class body.
#[derive(Clone, Debug, Default)]
pub struct Code {
    /// `<module>`, `<lambda>`, `<genexpr>`, or the name as it was written.
    pub name: Name,
    /// The names of the functions and classes around this one, as in `f.<locals>.C.`.
    pub qualifier: Name,
    /// In source order; they fill the first locals.
    pub parameters: Vec<CodeParameter>,
    /// The name of each local slot. All start unbound, but for the parameters.
    pub locals: Vec<Name>,
    /// The slots of the enclosing frame whose cells a function of this code holds.
    pub captures: Vec<u32>,
    /// For a class body, the slots that become attributes of the class, under their names.
    pub attributes: Vec<u32>,
    /// The greatest depth of the operand stack, handlers included.
    pub stack_depth: u32,
    /// The last one does not fall through.
    pub ops: Vec<Op>,
    /// Where in the source each op came from.
    pub spans: Vec<Span>,
    /// In order, and not overlapping.
    pub handlers: Vec<Handler>,
    /// The comprehensions that are inlined here. CPython's versions disagree on which exception
    /// an unbound local raises inside one.
    pub comprehensions: Vec<Span>,
}

#[derive(Clone, Copy, Debug)]
pub struct CodeParameter {
    pub kind: ParameterKind,
    pub has_default: bool,
}

/// An exception in the ops `start..end` cuts the operand stack to `depth`, is pushed, and goes on
/// at `target`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Handler {
    pub start: u32,
    pub end: u32,
    pub target: u32,
    pub depth: u32,
}
