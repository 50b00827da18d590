//! `with a, b:` becomes one `with` inside another.

use pyparity_syntax::{Feature, Stmt, StmtKind};

use super::{Output, Pass};

pub const PASS: Pass = Pass {
    name: "multiple-with",
    removes: "`with` of several items",
    needed: |program| program.features.contains(Feature::MultipleWith),
    matches: |stmt| matches!(&stmt.kind, StmtKind::With { items, .. } if items.len() > 1),
    rewrite,
};

fn rewrite(stmt: StmtKind, output: &mut Output<'_>) {
    let StmtKind::With { mut items, mut body } = stmt else { return output.push(stmt) };
    for item in items.drain(1..).rev() {
        body = vec![Stmt { kind: StmtKind::With { items: vec![item], body }, span: output.span }];
    }
    output.push(StmtKind::With { items, body });
}
