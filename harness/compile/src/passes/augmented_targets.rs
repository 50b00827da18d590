//! `a[i] += e` becomes a read, an operation in place on a variable, and a write.

use pyparity_syntax::{Expr, ExprKind, Feature, StmtKind};

use super::{Output, Pass};

pub const PASS: Pass = Pass {
    name: "augmented-targets",
    removes: "augmented assignment to a subscript or an attribute",
    needed: |program| {
        let has = |feature| program.features.contains(feature);
        has(Feature::AugAssign) && (has(Feature::Subscript) || has(Feature::Attribute))
    },
    matches: |it| matches!(&it.kind, StmtKind::AugAssign { target, .. } if target.as_name().is_none()),
    rewrite,
};

fn rewrite(stmt: StmtKind, output: &mut Output<'_>) {
    let StmtKind::AugAssign { mut target, op, value } = stmt else { return output.push(stmt) };
    hold_operands(&mut target, output);
    let held = output.hold(Expr::clone(&target));
    output.push(StmtKind::AugAssign { target: Box::new(held.clone()), op, value });
    output.assign(*target, held);
}

/// Evaluates the operands of a target, and leaves temporaries in their place.
pub fn hold_operands(target: &mut Expr, output: &mut Output<'_>) {
    match &mut target.kind {
        ExprKind::Attribute { value, .. } => hold(value, output),
        ExprKind::Subscript { value, index } => {
            hold(value, output);
            hold(index, output);
        }
        _ => {}
    }
}

fn hold(operand: &mut Expr, output: &mut Output<'_>) {
    match &mut operand.kind {
        ExprKind::Constant(_) => {}
        // Python has no way to write a slice alone.
        ExprKind::Slice { lower, upper, step } => {
            [lower, upper, step].into_iter().flatten().for_each(|part| hold(part, output));
        }
        ExprKind::Tuple(items) if items.iter().any(Expr::is_slice) => {
            items.iter_mut().for_each(|item| hold(item, output));
        }
        _ => *operand = output.hold(std::mem::replace(operand, Expr::int(0))),
    }
}
