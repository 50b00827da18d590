//! Replaces an expression or a target by a part of it.

use pyparity_syntax::{Expr, ExprKind};

use crate::edit::Edit;
use crate::nodes::{Children, Nodes, items_of, stands_alone};
use crate::program::Program;

pub fn use_subexpressions<'a>(program: &'a Program) -> Vec<Edit<'a>> {
    let Nodes { expressions, targets, .. } = Nodes::of_block(&program.module.body);
    let mut edits = Vec::new();
    for expr in expressions {
        // Parts of parts too: `type(x).__name__` may be nothing without both its steps.
        let children = parts(expr);
        let grandchildren: Vec<_> = children.iter().flat_map(|child| parts(child)).collect();
        let all = children.into_iter().chain(grandchildren);
        edits.extend(all.filter(|part| stands_alone(part)).map(|part| Edit::replace(expr, part)));
    }
    for target in targets {
        if let ExprKind::Starred(inner) = &target.kind {
            edits.push(Edit::replace(target, &**inner));
        }
        edits.extend(items_of(target).into_iter().flatten().map(|it| Edit::replace(target, it)));
    }
    edits
}

/// The operands of an expression, without the name of a function that it calls.
fn parts(expr: &Expr) -> Vec<&Expr> {
    let mut parts = Children::of_expr(expr).expressions;
    if let ExprKind::Call { function, .. } = &expr.kind
        && let ExprKind::Name(_) = function.kind
    {
        parts.retain(|part| !std::ptr::eq(*part, &**function));
    }
    parts
}
