//! Drops an assignment and writes its value where the variable is read.

use pyparity_syntax::visit::{Use, VisitorMut};
use pyparity_syntax::{Expr, ExprKind, FunctionDef, Stmt, StmtKind};

use super::unroll::bindings;
use crate::edit::Edit;
use crate::literal::is_literal;
use crate::nodes::{Nodes, Substitute, name_of};
use crate::program::Program;

pub fn inline_variables<'a>(program: &'a Program) -> Vec<Edit<'a>> {
    let nodes = Nodes::of_block(&program.module.body);
    let reads = nodes.count(Use::Read);
    let mut edits = Vec::new();
    for &stmt in &nodes.statements {
        let StmtKind::Assign { targets, value } = &stmt.kind else { continue };
        edits.extend(define_in_place(&nodes, stmt, &targets[0], value));
        let bound: Vec<_> = targets.iter().flat_map(|target| bindings(target, value)).collect();
        // Copying a computation to many places would make the program grow.
        let may_copy = |&(name, value): &(&str, &Expr)| {
            is_literal(value) || name_of(value).is_some() || reads.get(name) <= Some(&2)
        };
        if bound.is_empty() || !bound.iter().all(may_copy) {
            continue;
        }
        let everywhere = bound.clone();
        edits.push(Edit::block(stmt, move |block, at| {
            block.remove(at);
            substitute_until_rebound(&mut block[at..], &bound);
        }));
        edits.push(Edit::splice(stmt, Vec::new).then(Edit::module(move |module| {
            Substitute(&everywhere).visit_block(&mut module.body);
        })));
    }
    edits
}

fn substitute_until_rebound(statements: &mut [Stmt], bound: &[(&str, &Expr)]) {
    let mut bound = bound.to_vec();
    for stmt in statements {
        if let StmtKind::AugAssign { target, op, value } = &stmt.kind
            && bound.iter().any(|(name, _)| name_of(target) == Some(name))
        {
            let (left, right) = (target.clone(), Box::new(value.clone()));
            let updated = ExprKind::BinOp { left, op: *op, right };
            *stmt = Stmt::assign((**target).clone(), updated.into());
        }
        Substitute(&bound).visit_stmt(stmt);
        if let StmtKind::Assign { targets, .. } = &stmt.kind {
            bound.retain(|(name, _)| targets.iter().all(|target| name_of(target) != Some(name)));
        }
    }
}

/// `name = function` becomes the function's definition under that name.
fn define_in_place<'a>(
    nodes: &Nodes<'a>,
    assignment: &Stmt,
    target: &'a Expr,
    value: &Expr,
) -> Option<Edit<'a>> {
    let (name, old_name) = target.as_name().zip(value.as_name())?;
    let (definition, function) = nodes.statements.iter().find_map(|&stmt| match &stmt.kind {
        StmtKind::FunctionDef(function) if function.name == *old_name => Some((stmt, function)),
        _ => None,
    })?;
    let renamed = move || {
        let function = FunctionDef { name: name.clone(), ..(**function).clone() };
        vec![StmtKind::FunctionDef(function.into()).into()]
    };
    Some(Edit::splice(definition, Vec::new).then(Edit::splice(assignment, renamed)))
}
