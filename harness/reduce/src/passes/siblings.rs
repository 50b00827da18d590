//! Replaces an operation by an earlier one of its family. Implementations write a family once, so
//! one fault shows in all of it, and should always be reported by the same member.

use pyparity_syntax::{CompareOp, ExprKind};

use crate::edit::Edit;
use crate::program::Program;

const COMPARISONS: &[&[CompareOp]] = {
    use CompareOp::*;
    &[&[Lt, Gt, LtE, GtE], &[Eq, NotEq], &[Is, IsNot], &[In, NotIn]]
};

const NAMES: &[&[&str]] = &[
    &["list", "tuple"],
    &["set", "frozenset"],
    &["min", "max"],
    &["any", "all"],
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
    &[
        "union",
        "intersection",
        "difference",
        "symmetric_difference",
        "update",
        "intersection_update",
        "difference_update",
        "symmetric_difference_update",
    ],
    &["issubset", "issuperset", "isdisjoint"],
];

pub fn use_siblings<'a>(program: &'a Program) -> Vec<Edit<'a>> {
    let mut edits = Vec::new();
    for expr in program.expressions() {
        match &expr.kind {
            ExprKind::Compare { rest, .. } => {
                for (at, (op, _)) in rest.iter().enumerate() {
                    let family = COMPARISONS.iter().find(|family| family.contains(op));
                    for &new in family.into_iter().copied().flatten().take_while(|new| *new != op) {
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
    edits
}
