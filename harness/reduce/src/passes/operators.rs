//! Replaces an arithmetic operator by an earlier one, for a fault that is in none of them but in
//! what they share, such as the width of an integer or the dispatch of special methods.

use pyparity_syntax::visit::VisitorMut;
use pyparity_syntax::{BinaryOp, Block, Constant, Expr, ExprKind, StmtKind, UBig};

use crate::edit::Edit;
use crate::literal::{is_literal, negated, negative};
use crate::nodes::{Children, EachBlock};
use crate::program::Program;

/// From the simplest on.
const ARITHMETIC: &[BinaryOp] = &[
    BinaryOp::Add,
    BinaryOp::Sub,
    BinaryOp::Mult,
    BinaryOp::FloorDiv,
    BinaryOp::Mod,
    BinaryOp::Div,
    BinaryOp::Pow,
    BinaryOp::BitAnd,
    BinaryOp::BitOr,
    BinaryOp::BitXor,
    BinaryOp::LShift,
    BinaryOp::RShift,
    BinaryOp::MatMult,
];

pub fn use_earlier_operators<'a>(program: &'a Program) -> Vec<Edit<'a>> {
    let mut edits = Vec::new();
    for expr in program.expressions().into_iter().filter(|expr| !is_literal(expr)) {
        let ExprKind::BinOp { op, .. } = expr.kind else { continue };
        edits.extend(
            as_sums(program, expr, op).into_iter().flatten().map(|sum| Edit::replace(expr, sum)),
        );
        for (new, methods) in earlier_operators(op) {
            let operator = Edit::expr(expr, move |kind| {
                if let ExprKind::BinOp { op, .. } = kind {
                    *op = new;
                }
            });
            edits.push(operator.then(methods));
        }
    }
    for stmt in program.statements() {
        let StmtKind::AugAssign { op, .. } = stmt.kind else { continue };
        for (new, methods) in earlier_operators(op) {
            let operator = Edit::stmt(stmt, move |kind| {
                if let StmtKind::AugAssign { op, .. } = kind {
                    *op = new;
                }
            });
            edits.push(operator.then(methods));
        }
    }
    edits
}

/// The operators before one, each with the edit that renames the special methods to match.
fn earlier_operators<'a>(op: BinaryOp) -> impl Iterator<Item = (BinaryOp, Edit<'a>)> {
    let position = ARITHMETIC.iter().position(|it| *it == op).unwrap_or_default();
    ARITHMETIC[..position].iter().map(move |&new| {
        let (old, stem) = (op.method_stem(), new.method_stem());
        let rename = move |block: &mut Block| {
            for stmt in block {
                let StmtKind::FunctionDef(method) = &mut stmt.kind else { continue };
                let is_form = |form: &&str| method.name == format!("__{form}{old}__");
                if let Some(form) = ["", "r", "i"].into_iter().find(is_form) {
                    method.name = format!("__{form}{stem}__").into();
                }
            }
        };
        (new, Edit::module(move |module| EachBlock(rename).visit_block(&mut module.body)))
    })
}

/// An operation on literals with a large result, as a sum with that result.
/// It fails alike where the fault is in holding such a number, whichever operator makes it.
fn as_sums(program: &Program, expr: &Expr, op: BinaryOp) -> Option<Vec<Expr>> {
    if !Children::of_expr(expr).expressions.into_iter().all(is_literal) {
        return None;
    }
    let value = program.trace().values(expr).next()?;
    let ExprKind::Constant(Constant::Int(size)) = &negated(&value).unwrap_or(&value).kind else {
        return None;
    };
    if *size <= UBig::from(u16::MAX) {
        return None;
    }
    let sum = |addend: UBig| {
        let [left, right] = [size - &addend, addend].map(|part| {
            let part = Expr::from(Constant::Int(part));
            Box::new(if negated(&value).is_some() { negative(part, &program.subset) } else { part })
        });
        ExprKind::BinOp { left, op: BinaryOp::Add, right }.into()
    };
    let halves = (op != BinaryOp::Add).then(|| size / 2u8);
    Some([UBig::ONE].into_iter().chain(halves).map(sum).collect())
}
