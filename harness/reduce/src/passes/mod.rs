//! The kinds of reduction, one to a file.
//!
//! A pass lists edits that may keep what is wanted, the boldest first. It need not keep the
//! program's meaning or even make a valid program: the oracle and the subset decide.

mod clauses;
mod constants;
mod elements;
mod expose;
mod hoist;
mod inline_call;
mod inline_variable;
mod isolate;
mod operators;
mod parameters;
mod patterns;
mod rename;
mod respell;
mod siblings;
mod statements;
mod subexpression;
mod unroll;
mod unused;
mod values;

pub use unused::drop_unused;

use crate::edit::Edit;
use crate::program::Program;

pub type Pass = for<'a> fn(&'a Program) -> Vec<Edit<'a>>;

/// Which passes run. A caller may hold each stage to another idea of what is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// Takes parts away, and leaves the values that the rest works on.
    Structure,
    /// Takes away what stands between an operation and the output, and changes no operation.
    Exposure,
    /// Takes parts away and shrinks literals.
    Values,
    /// Chooses the first of the arithmetic operators that will do.
    Operators,
    /// Chooses the first of related comparisons, built-ins and methods, and canonical names.
    Spelling,
}

impl Stage {
    /// The other stages choose among programs of one size, and each comes to an end by itself.
    pub(crate) fn shrinks(self) -> bool {
        matches!(self, Self::Structure | Self::Exposure | Self::Values)
    }

    /// Groups of passes, the coarsest first.
    pub(crate) fn groups(self) -> &'static [&'static [Pass]] {
        const SHRINKING: &[&[Pass]] = &[
            &[drop_unused, statements::drop_statements, hoist::hoist, unroll::unroll],
            &[isolate::isolate, values::use_values, clauses::drop_clauses, elements::drop_elements],
            &[
                inline_variable::inline_variables,
                inline_call::inline_calls,
                subexpression::use_subexpressions,
                expose::expose,
                parameters::drop_parameters,
                patterns::simplify_patterns,
                respell::respell,
                constants::use_zero,
            ],
            &[constants::shrink_constants],
        ];
        match self {
            Self::Structure => &SHRINKING[..SHRINKING.len() - 1],
            Self::Exposure => {
                &[&[isolate::isolate, statements::drop_statements, hoist::hoist, expose::expose]]
            }
            Self::Values => SHRINKING,
            Self::Operators => &[&[operators::use_earlier_operators]],
            Self::Spelling => &[&[siblings::use_siblings, rename::rename]],
        }
    }
}
