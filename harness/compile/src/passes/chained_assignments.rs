//! `a = b = e` becomes one assignment for each target, from a temporary.

use pyparity_syntax::{Feature, StmtKind};

use super::{Output, Pass};

pub const PASS: Pass = Pass {
    name: "chained-assignments",
    removes: "assignment to several targets",
    needed: |program| program.features.contains(Feature::ChainedAssign),
    matches: |stmt| matches!(&stmt.kind, StmtKind::Assign { targets, .. } if targets.len() > 1),
    rewrite,
};

fn rewrite(stmt: StmtKind, output: &mut Output<'_>) {
    let StmtKind::Assign { targets, value } = stmt else { return output.push(stmt) };
    let held = output.hold(value);
    for target in targets {
        output.assign(target, held.clone());
    }
}
