//! `assert test, message` becomes `if not test: raise AssertionError(message)`.

use pyparity_syntax::{Expr, ExprKind, Feature, Stmt, StmtKind, UnaryOp};

use super::{Output, Pass};

pub const PASS: Pass = Pass {
    name: "assertions",
    removes: "`assert`",
    needed: |program| program.features.contains(Feature::Assert),
    matches: |stmt| matches!(stmt.kind, StmtKind::Assert { .. }),
    rewrite,
};

fn rewrite(stmt: StmtKind, output: &mut Output<'_>) {
    let StmtKind::Assert { test, message } = stmt else { return output.push(stmt) };
    let span = output.span;
    let class = output.names.builtin(Feature::AssertionError.name());
    let exception = Some(Expr { span, ..Expr::call(class, message.map(|message| *message)) });
    let fails = ExprKind::UnaryOp { op: UnaryOp::Not, operand: Box::new(test) };
    output.push(StmtKind::If {
        test: Box::new(Expr { kind: fails, span }),
        body: vec![Stmt { kind: StmtKind::Raise { exception, cause: None }, span }],
        orelse: Vec::new(),
    });
}
