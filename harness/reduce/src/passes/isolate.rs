//! Replaces the whole program by one operation that it performed, with the operands written out.

use pyparity_syntax::parse;

use crate::edit::Edit;
use crate::program::Program;

/// Once statements have been dropped, the operation that matters is among the last.
const MOST_OPERATIONS: usize = 12;

pub fn isolate<'a>(program: &'a Program) -> Vec<Edit<'a>> {
    let operations = program.trace().operations(0..=usize::MAX, MOST_OPERATIONS);
    let alone = operations.into_iter().filter_map(|operation| parse(&operation.source).ok());
    alone.map(|alone| Edit::module(move |module| module.clone_from(&alone))).collect()
}
