//! A `try` with both `except` and `finally` becomes the one inside the other.

use pyparity_syntax::{Feature, Stmt, StmtKind, Try};

use super::{Output, Pass};

pub const PASS: Pass = Pass {
    name: "try-finally",
    removes: "`try` with both `except` and `finally`",
    needed: |program| program.features.contains(Feature::TryFinally),
    matches: |stmt| match &stmt.kind {
        StmtKind::Try(parts) => !parts.handlers.is_empty() && !parts.finalbody.is_empty(),
        _ => false,
    },
    rewrite,
};

fn rewrite(stmt: StmtKind, output: &mut Output<'_>) {
    let StmtKind::Try(mut inner) = stmt else { return output.push(stmt) };
    let finalbody = std::mem::take(&mut inner.finalbody);
    let body = vec![Stmt { kind: StmtKind::Try(inner), span: output.span }];
    output.push(StmtKind::Try(Box::new(Try { body, finalbody, ..Try::default() })));
}
