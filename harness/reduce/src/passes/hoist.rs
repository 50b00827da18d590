//! Puts a body, or an expression, in the place of the statement that holds it.

use pyparity_syntax::{Block, Stmt, StmtKind};

use crate::edit::Edit;
use crate::nodes::{Children, evaluate, stands_alone};
use crate::program::Program;

pub fn hoist<'a>(program: &'a Program) -> Vec<Edit<'a>> {
    let mut edits = Vec::new();
    for stmt in program.statements() {
        let Children { mut blocks, expressions } = Children::of_stmt(stmt);
        blocks.retain(|block| !block.is_empty());
        for &block in &blocks {
            edits.push(Edit::splice(stmt, move || hoisted(stmt, block)));
        }
        if let [first, rest @ ..] = &blocks[..] {
            for &next in rest {
                let first = *first;
                edits.push(Edit::splice(stmt, move || hoisted(stmt, &[first, next].concat())));
            }
        }
        if !matches!(stmt.kind, StmtKind::Expr(_)) {
            for expr in expressions.into_iter().filter(|expr| stands_alone(expr)) {
                edits.push(Edit::splice(stmt, move || vec![evaluate(expr.clone())]));
            }
        }
    }
    edits
}

/// A body, up to a jump that would have nowhere to go without the statement around it.
pub fn hoisted(from: &Stmt, body: &[Stmt]) -> Block {
    let is_loop = matches!(from.kind, StmtKind::For { .. } | StmtKind::While { .. });
    let is_function = matches!(from.kind, StmtKind::FunctionDef(_));
    let mut block = Block::new();
    for stmt in body {
        match &stmt.kind {
            StmtKind::Break | StmtKind::Continue if is_loop => break,
            StmtKind::Global(_) | StmtKind::Nonlocal(_) if is_function => {}
            StmtKind::Return(value) if is_function => {
                block.extend(value.clone().map(evaluate));
                break;
            }
            _ => block.push(stmt.clone()),
        }
    }
    block
}
