//! Expressions that only spell a value.

use pyparity_syntax::visit::VisitorMut;
use pyparity_syntax::{
    Argument, BinaryOp, Constant, Expr, ExprKind, Feature, FeatureSet, StmtKind, UnaryOp, parse,
};

use crate::nodes::{EachExpr, Nodes, call, name_of};

/// Whether an expression is a constant, a negative number (`-1`, or `0 - 1` for subsets with no
/// unary minus), `float('nan')` or a display of such.
pub fn is_literal(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Constant(_) => true,
        ExprKind::List(items) | ExprKind::Tuple(items) | ExprKind::Set(items) => {
            items.iter().all(is_literal)
        }
        ExprKind::Dict(items) => {
            items.iter().all(|it| it.key.as_ref().is_some_and(is_literal) && is_literal(&it.value))
        }
        ExprKind::Call { function, arguments } => {
            name_of(function) == Some("float")
                && matches!(&arguments[..], [Argument::Positional(it)] if *it == Expr::str("nan"))
        }
        _ => negated(expr).is_some(),
    }
}

/// The number whose negative an expression spells.
pub fn negated(expr: &Expr) -> Option<&Expr> {
    let operand = match &expr.kind {
        ExprKind::UnaryOp { op: UnaryOp::USub, operand } => operand,
        ExprKind::BinOp { left, op: BinaryOp::Sub, right } if **left == Expr::int(0) => right,
        _ => return None,
    };
    matches!(operand.kind, ExprKind::Constant(Constant::Int(_) | Constant::Float(_)))
        .then_some(operand)
}

/// The negative of a number, as the subset spells it.
pub fn negative(number: Expr, subset: &FeatureSet) -> Expr {
    let number = Box::new(number);
    if subset.contains(Feature::USub) {
        ExprKind::UnaryOp { op: UnaryOp::USub, operand: number }.into()
    } else {
        ExprKind::BinOp { left: Box::new(Expr::int(0)), op: BinaryOp::Sub, right: number }.into()
    }
}

/// The expression that gives back the value with this `repr`.
pub fn from_repr(text: &str, subset: &FeatureSet) -> Option<Expr> {
    let StmtKind::Expr(mut value) = parse(text).ok()?.body.pop()?.kind else { return None };
    EachExpr(|expr: &mut Expr| {
        expr.span = Default::default();
        match name_of(expr) {
            Some("inf") => *expr = Constant::Float(f64::INFINITY).into(),
            Some("nan") => *expr = call("float", [Expr::str("nan")]),
            _ => {}
        }
        if let Some(number) = negated(expr) {
            *expr = negative(number.clone(), subset);
        }
    })
    .visit_expr(&mut value);
    let is_closed =
        Nodes::of_expr(&value).names.iter().all(|(name, _)| Feature::global(name).is_some());
    is_closed.then_some(value)
}
