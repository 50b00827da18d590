//! Prints a value where it is computed, and drops all that only carried it to the output.

use pyparity_syntax::{Expr, ExprKind, Stmt, StmtKind};

use crate::edit::Edit;

use crate::nodes::{Children, Nodes, call, evaluate, name_of, stands_alone};
use crate::program::Program;

pub fn expose<'a>(program: &'a Program) -> Vec<Edit<'a>> {
    let mut edits = Vec::new();
    for stmt in program.statements() {
        for expr in Children::of_stmt(stmt).expressions {
            // A value that is thrown away leads nowhere. If it is wrong, that is another bug.
            let discarded = usize::from(matches!(stmt.kind, StmtKind::Expr(_)));
            let inside = Nodes::of_expr(expr).expressions.into_iter().skip(discarded);
            for shown in inside.filter(|it| stands_alone(it) && !prints(it)) {
                edits.push(Edit::block(stmt, move |block, at| {
                    block.truncate(at);
                    block.push(evaluate(call("print", [shown.clone()])));
                }));
            }
        }
        if let StmtKind::AugAssign { target, op, value } = &stmt.kind {
            edits.push(Edit::block(stmt, move |block, at| {
                let (left, right) = (target.clone(), Box::new(value.clone()));
                block.truncate(at);
                block.push(evaluate(call(
                    "print",
                    [ExprKind::BinOp { left, op: *op, right }.into()],
                )));
            }));
        }
        edits.extend(after_change(stmt));
    }
    edits
}

fn prints(expr: &Expr) -> bool {
    let name = match &expr.kind {
        ExprKind::Call { function, .. } => name_of(function),
        _ => name_of(expr),
    };
    name == Some("print")
}

/// Prints the variable that a statement changes, in the place of what follows the statement.
fn after_change(stmt: &Stmt) -> Option<Edit<'_>> {
    if let StmtKind::FunctionDef(_) | StmtKind::ClassDef(_) = stmt.kind {
        return None;
    }
    let names = Nodes::of_stmt(stmt).names;
    let (name, _) = names.into_iter().find(|(name, _)| *name != "print")?;
    Some(Edit::block(stmt, move |block, at| {
        block.truncate(at + 1);
        block.push(evaluate(call("print", [Expr::name(name)])));
    }))
}
