//! Replaces an operation by an earlier one of its family. Implementations write a family once, so
//! one fault shows in all of it, and should always be reported by the same member.

use pyparity_syntax::visit::VisitorMut;
use pyparity_syntax::{BinaryOp, Block, CompareOp, Constant, Expr, ExprKind, StmtKind, UBig};

use crate::edit::Edit;
use crate::literal::{is_literal, negated, negative};
use crate::nodes::{Children, EachBlock};
use crate::program::Program;

/// Each operator with the stem of its special methods.
const ARITHMETIC: &[(BinaryOp, &str)] = &[
    (BinaryOp::Add, "add"),
    (BinaryOp::Sub, "sub"),
    (BinaryOp::Mult, "mul"),
    (BinaryOp::FloorDiv, "floordiv"),
    (BinaryOp::Mod, "mod"),
    (BinaryOp::Div, "truediv"),
    (BinaryOp::Pow, "pow"),
    (BinaryOp::BitAnd, "and"),
    (BinaryOp::BitOr, "or"),
    (BinaryOp::BitXor, "xor"),
    (BinaryOp::LShift, "lshift"),
    (BinaryOp::RShift, "rshift"),
    (BinaryOp::MatMult, "matmul"),
];

const NAMES: &[&[&str]] = &[
    &["list", "tuple", "sorted", "set", "frozenset", "sum", "min", "max", "any", "all"],
    &["bin", "oct", "hex"],
    &["str", "repr", "ascii"],
    &["map", "filter"],
    &["find", "rfind", "index", "rindex", "count"],
    &["startswith", "endswith"],
    &["strip", "lstrip", "rstrip"],
    &["split", "rsplit"],
    &["partition", "rpartition"],
    &["center", "ljust", "rjust"],
    &["removeprefix", "removesuffix"],
    &["upper", "lower", "title", "capitalize", "swapcase", "casefold"],
    &["isalpha", "isalnum", "isupper", "islower", "istitle", "isidentifier"],
    &["isdigit", "isdecimal", "isnumeric"],
    &["keys", "values", "items"],
    &["union", "intersection", "difference", "symmetric_difference"],
    &["update", "intersection_update", "difference_update", "symmetric_difference_update"],
    &["issubset", "issuperset", "isdisjoint"],
];

pub fn use_siblings<'a>(program: &'a Program) -> Vec<Edit<'a>> {
    let mut edits = Vec::new();
    for expr in program.expressions() {
        match &expr.kind {
            ExprKind::BinOp { op, .. } if !is_literal(expr) => {
                edits.extend(as_increment(program, expr).map(|sum| Edit::replace(expr, sum)));
                for (new, methods) in earlier_operators(*op) {
                    let operator = Edit::expr(expr, move |kind| {
                        if let ExprKind::BinOp { op, .. } = kind {
                            *op = new;
                        }
                    });
                    edits.push(operator.then(methods));
                }
            }
            ExprKind::Compare { rest, .. } => {
                for (at, (op, _)) in rest.iter().enumerate() {
                    for &new in CompareOp::ALL.iter().take_while(|new| *new != op) {
                        edits.push(Edit::expr(expr, move |kind| {
                            if let ExprKind::Compare { rest, .. } = kind {
                                rest[at].0 = new;
                            }
                        }));
                    }
                }
            }
            ExprKind::Name(name) | ExprKind::Attribute { name, .. } => {
                let family = NAMES.iter().find(|family| family.contains(&name.as_str()));
                for &new in family.into_iter().copied().flatten().take_while(|new| *new != name) {
                    edits.push(Edit::expr(expr, move |kind| {
                        if let ExprKind::Name(name) | ExprKind::Attribute { name, .. } = kind {
                            *name = new.into();
                        }
                    }));
                }
            }
            _ => {}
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
    let position = ARITHMETIC.iter().position(|(it, _)| *it == op).unwrap_or_default();
    ARITHMETIC[..position].iter().map(move |&(new, stem)| {
        let rename = move |block: &mut Block| {
            for stmt in block {
                let StmtKind::FunctionDef(method) = &mut stmt.kind else { continue };
                let old = ARITHMETIC[position].1;
                let is_form = |form: &&str| method.name == format!("__{form}{old}__");
                if let Some(form) = ["", "r", "i"].into_iter().find(is_form) {
                    method.name = format!("__{form}{stem}__").into();
                }
            }
        };
        (new, Edit::module(move |module| EachBlock(rename).visit_block(&mut module.body)))
    })
}

/// An operation on literals with a large result, as the sum that reaches that result by one step.
/// It fails alike where the fault is in holding such a number, whichever operator makes it.
fn as_increment(program: &Program, expr: &Expr) -> Option<Expr> {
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
    let [left, right] = [size - 1u8, UBig::ONE].map(|part| {
        let part = Expr::from(Constant::Int(part));
        Box::new(if negated(&value).is_some() { negative(part, &program.subset) } else { part })
    });
    Some(ExprKind::BinOp { left, op: BinaryOp::Add, right }.into())
}
