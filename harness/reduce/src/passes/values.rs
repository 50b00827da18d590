//! Replaces an expression by a value that it had, which frees all that computed it.

use pyparity_syntax::StmtKind;

use crate::edit::Edit;
use crate::literal::is_literal;
use crate::nodes::{Children, Nodes};
use crate::program::Program;

/// An expression with more values than this is in a loop that other passes shorten first.
const MOST_VALUES: usize = 4;

pub fn use_values<'a>(program: &'a Program) -> Vec<Edit<'a>> {
    let mut edits = Vec::new();
    // The last statements first: a value there may make all the earlier ones unused.
    for stmt in program.statements().into_iter().rev() {
        for root in Children::of_stmt(stmt).expressions {
            // The value of an expression statement is thrown away.
            let skipped = usize::from(matches!(stmt.kind, StmtKind::Expr(_)));
            for expr in Nodes::of_expr(root).expressions.into_iter().skip(skipped) {
                if !is_literal(expr) {
                    let values = program.trace().values(expr).take(MOST_VALUES);
                    edits.extend(values.map(|value| Edit::replace(expr, value)));
                }
            }
        }
    }
    edits
}
