//! `x += e` becomes `x = x + e`. That is exact only while no value can change in place.

use pyparity_syntax::scope::ScopeId;
use pyparity_syntax::{Admitted, Expr, ExprKind, Feature, StmtKind, Tier};

use super::{Output, Pass};

pub const PASS: Pass = Pass {
    name: "augmented-names",
    removes: "augmented assignment, from programs in tinypy",
    needed: |program| program.features.contains(Feature::AugAssign) && has_only_integers(program),
    matches: |stmt| matches!(stmt.kind, StmtKind::AugAssign { .. }),
    rewrite,
};

fn has_only_integers(program: &Admitted) -> bool {
    // A program that binds `list` is in tinypy, and yet may read the built-in first.
    let mut globals = program.scopes[ScopeId::MODULE].symbols.keys();
    program.features.is_subset(Tier::TinyPy.features())
        && globals.all(|name| Feature::global(name).is_none_or(|it| it.tier() == Tier::TinyPy))
}

fn rewrite(stmt: StmtKind, output: &mut Output<'_>) {
    let StmtKind::AugAssign { target, op, value } = stmt else { return output.push(stmt) };
    let name = Expr::clone(&target);
    let kind = ExprKind::BinOp { left: target, op, right: Box::new(value) };
    output.assign(name, Expr { kind, span: output.span });
}
