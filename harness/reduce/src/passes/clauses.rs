//! Drops the optional parts of a statement, and turns it into a plainer kind.

use pyparity_syntax::{BinaryOp, Expr, ExprKind, Stmt, StmtKind};

use crate::edit::Edit;
use crate::nodes::{evaluate, items_of};
use crate::program::Program;

pub fn drop_clauses<'a>(program: &'a Program) -> Vec<Edit<'a>> {
    program.statements().into_iter().flat_map(edits_of).collect()
}

fn edits_of(stmt: &Stmt) -> Vec<Edit<'_>> {
    let mut edits = Vec::new();
    /// Adds an edit that runs `$change` on what the pattern binds in a copy of the statement.
    macro_rules! change {
        ($pattern:pat => $change:expr) => {
            edits.push(Edit::stmt(stmt, move |kind| {
                if let $pattern = kind {
                    $change;
                }
            }))
        };
    }
    let becomes = |kind: StmtKind| Edit::stmt(stmt, move |old| old.clone_from(&kind));
    match &stmt.kind {
        StmtKind::FunctionDef(function) => {
            for at in 0..function.decorators.len() {
                change!(StmtKind::FunctionDef(it) => it.decorators.remove(at));
            }
            change!(StmtKind::FunctionDef(it) => it.returns = None);
        }
        StmtKind::ClassDef(class) => {
            for at in 0..class.decorators.len() {
                change!(StmtKind::ClassDef(it) => it.decorators.remove(at));
            }
            for at in 0..class.bases.len() {
                change!(StmtKind::ClassDef(it) => it.bases.remove(at));
            }
        }
        StmtKind::Return(_) => edits.push(becomes(StmtKind::Return(None))),
        StmtKind::Delete(targets) => {
            for at in one_of_several(targets) {
                change!(StmtKind::Delete(it) => it.remove(at));
            }
        }
        StmtKind::Assign { targets, value } => {
            for at in one_of_several(targets) {
                change!(StmtKind::Assign { targets, .. } => targets.remove(at));
            }
            if let Some((names, values)) = items_of(&targets[0]).zip(items_of(value)) {
                let without = |sequence, at| {
                    Edit::expr(sequence, move |kind| {
                        if let ExprKind::List(items) | ExprKind::Tuple(items) = kind {
                            items.remove(at);
                        }
                    })
                };
                for at in 0..names.len().min(values.len()) {
                    edits.push(becomes(Stmt::assign(names[at].clone(), values[at].clone()).kind));
                    edits.push(without(&targets[0], at).then(without(value, at)));
                }
            }
        }
        StmtKind::AugAssign { target, op, value } => {
            edits.push(becomes(Stmt::assign((**target).clone(), value.clone()).kind));
            let (left, right) = (target.clone(), Box::new(value.clone()));
            edits.push(becomes(evaluate(ExprKind::BinOp { left, op: *op, right }.into()).kind));
        }
        StmtKind::AnnAssign { target, value, .. } => {
            let plain = value.clone().map(|value| Stmt::assign((**target).clone(), value).kind);
            edits.extend(plain.map(becomes));
            change!(StmtKind::AnnAssign { value, .. } => *value = None);
        }
        StmtKind::While { test, body, orelse } => edits.push(Edit::splice(stmt, move || {
            let body = super::hoist::hoisted(stmt, body);
            vec![StmtKind::If { test: test.clone(), body, orelse: orelse.clone() }.into()]
        })),
        StmtKind::With { items, .. } => {
            for at in one_of_several(items) {
                change!(StmtKind::With { items, .. } => items.remove(at));
            }
            for at in 0..items.len() {
                change!(StmtKind::With { items, .. } => items[at].target = None);
            }
        }
        StmtKind::Match { cases, .. } => {
            for at in one_of_several(cases) {
                change!(StmtKind::Match { cases, .. } => cases.remove(at));
            }
            for at in 0..cases.len() {
                change!(StmtKind::Match { cases, .. } => cases[at].guard = None);
            }
        }
        StmtKind::Raise { .. } => {
            change!(StmtKind::Raise { cause, .. } => *cause = None);
        }
        StmtKind::Try(attempt) => {
            for at in 0..attempt.handlers.len() {
                change!(StmtKind::Try(it) => it.handlers.remove(at));
                change!(StmtKind::Try(it) => it.handlers[at].name = None);
                change!(StmtKind::Try(it) => {
                    it.handlers[at].name = None;
                    it.handlers[at].class = None;
                });
            }
            // Whatever raises, only so that a handler runs, becomes the plainest thing that does.
            if let Some(last) = attempt.body.last() {
                let (left, right) = (Expr::int(0).into(), Expr::int(0).into());
                let division = ExprKind::BinOp { left, op: BinaryOp::FloorDiv, right };
                let raise = StmtKind::Raise { exception: None, cause: None };
                for raiser in [raise.into(), evaluate(division.into())] {
                    edits.push(Edit::splice(last, move || vec![raiser.clone()]));
                }
            }
            change!(StmtKind::Try(it) => { it.handlers.clear();
                it.body.append(&mut it.orelse);
            });
        }
        StmtKind::Assert { .. } => change!(StmtKind::Assert { message, .. } => *message = None),
        StmtKind::Global(names) | StmtKind::Nonlocal(names) => {
            for at in one_of_several(names) {
                change!(StmtKind::Global(it) | StmtKind::Nonlocal(it) => it.remove(at));
            }
        }
        StmtKind::For { .. }
        | StmtKind::If { .. }
        | StmtKind::Expr(_)
        | StmtKind::Pass
        | StmtKind::Break
        | StmtKind::Continue => {}
    }
    edits
}

/// The indexes of a list that must not become empty.
pub fn one_of_several<T>(items: &[T]) -> std::ops::Range<usize> {
    0..if items.len() > 1 { items.len() } else { 0 }
}
