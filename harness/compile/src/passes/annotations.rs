//! Annotations go. Admission has seen to it that evaluating them does nothing.

use pyparity_syntax::{Constant, Expr, Feature, Stmt, StmtKind};

use super::augmented_targets::hold_operands;
use super::{Output, Pass};

pub const PASS: Pass = Pass {
    name: "annotations",
    removes: "annotations",
    needed: |it| {
        it.features.contains(Feature::AnnAssign) || it.features.contains(Feature::Annotation)
    },
    matches: |stmt| match &stmt.kind {
        StmtKind::FunctionDef(function) => {
            function.returns.is_some()
                || function.parameters.iter().any(|it| it.annotation.is_some())
        }
        other => matches!(other, StmtKind::AnnAssign { .. }),
    },
    rewrite,
};

fn rewrite(stmt: StmtKind, output: &mut Output<'_>) {
    match stmt {
        StmtKind::FunctionDef(mut function) => {
            function.returns = None;
            function.parameters.iter_mut().for_each(|parameter| parameter.annotation = None);
            output.push(StmtKind::FunctionDef(function));
        }
        StmtKind::AnnAssign { target, value: Some(value), .. } => output.assign(*target, value),
        // A bare annotation still makes its name local.
        StmtKind::AnnAssign { target, .. } if target.as_name().is_some() => {
            let body = vec![Stmt::assign(*target, Constant::None.into())];
            output.push(StmtKind::If { test: Box::new(Expr::int(0)), body, orelse: Vec::new() });
        }
        StmtKind::AnnAssign { mut target, .. } => hold_operands(&mut target, output),
        other => output.push(other),
    }
}
