//! Drops members of displays, arguments of calls, and the other optional parts of an expression.

use pyparity_syntax::{Argument, Element, Expr, ExprKind, StringPart};

use super::clauses::one_of_several;
use crate::edit::Edit;
use crate::nodes::Nodes;
use crate::program::Program;
use crate::search::chunks;

pub fn drop_elements<'a>(program: &'a Program) -> Vec<Edit<'a>> {
    let Nodes { expressions, targets, .. } = Nodes::of_block(&program.module.body);
    expressions.into_iter().chain(targets).flat_map(edits_of).collect()
}

fn edits_of(expr: &Expr) -> Vec<Edit<'_>> {
    let mut edits = Vec::new();
    /// Adds an edit that runs `$change` on what the pattern binds in a copy of the expression.
    macro_rules! change {
        ($pattern:pat => $change:expr) => {
            edits.push(Edit::expr(expr, move |kind| {
                if let $pattern = kind {
                    $change;
                }
            }))
        };
    }
    let leaving = |least: usize, length: usize| {
        chunks(length).filter(move |chunk| length - chunk.len() >= least)
    };
    match &expr.kind {
        ExprKind::List(items) | ExprKind::Tuple(items) => {
            for chunk in chunks(items.len()) {
                change!(ExprKind::List(it) | ExprKind::Tuple(it) => it.drain(chunk.clone()));
            }
        }
        ExprKind::Set(items) => {
            for chunk in leaving(1, items.len()) {
                change!(ExprKind::Set(it) => it.drain(chunk.clone()));
            }
        }
        ExprKind::Dict(items) => {
            for chunk in chunks(items.len()) {
                change!(ExprKind::Dict(it) => it.drain(chunk.clone()));
            }
        }
        ExprKind::BoolOp { values, .. } => {
            for chunk in leaving(2, values.len()) {
                change!(ExprKind::BoolOp { values, .. } => values.drain(chunk.clone()));
            }
        }
        ExprKind::Compare { rest, .. } if rest.len() > 1 => {
            change!(ExprKind::Compare { left, rest } => **left = rest.remove(0).1);
            for at in 0..rest.len() {
                change!(ExprKind::Compare { rest, .. } => rest.remove(at));
            }
        }
        ExprKind::Call { arguments, .. } => {
            for chunk in chunks(arguments.len()) {
                change!(ExprKind::Call { arguments, .. } => arguments.drain(chunk.clone()));
            }
            for (at, argument) in arguments.iter().enumerate() {
                if let Argument::Keyword(_, value) = argument {
                    change!(ExprKind::Call { arguments, .. } => {
                        arguments[at] = Argument::Positional(value.clone());
                    });
                }
            }
        }
        ExprKind::Comprehension(comprehension) => {
            for at in one_of_several(&comprehension.clauses) {
                change!(ExprKind::Comprehension(it) => it.clauses.remove(at));
            }
            for (at, clause) in comprehension.clauses.iter().enumerate() {
                for condition in 0..clause.conditions.len() {
                    change!(ExprKind::Comprehension(it) => {
                        it.clauses[at].conditions.remove(condition);
                    });
                }
            }
            let elements = match &comprehension.element {
                Element::List(_) => vec![],
                Element::Set(element) | Element::Generator(element) => vec![element],
                Element::Dict(key, value) => vec![key, value],
            };
            for element in elements {
                change!(ExprKind::Comprehension(it) => it.element = Element::List(element.clone()));
            }
        }
        ExprKind::JoinedStr(parts) => {
            for fewer in fewer_parts(parts) {
                change!(ExprKind::JoinedStr(it) => it.clone_from(&fewer));
            }
        }
        ExprKind::Slice { .. } => {
            change!(ExprKind::Slice { step, .. } => *step = None);
            change!(ExprKind::Slice { upper, .. } => *upper = None);
            change!(ExprKind::Slice { lower, .. } => *lower = None);
        }
        ExprKind::Yield(_) => change!(ExprKind::Yield(value) => *value = None),
        ExprKind::Compare { .. }
        | ExprKind::Constant(_)
        | ExprKind::Name(_)
        | ExprKind::NamedExpr { .. }
        | ExprKind::BinOp { .. }
        | ExprKind::UnaryOp { .. }
        | ExprKind::Lambda { .. }
        | ExprKind::IfExp { .. }
        | ExprKind::YieldFrom(_)
        | ExprKind::Attribute { .. }
        | ExprKind::Subscript { .. }
        | ExprKind::Starred(_) => {}
    }
    edits
}

/// An f-string's parts without some of them, without a conversion, or with less of a spec.
fn fewer_parts(parts: &[StringPart]) -> Vec<Vec<StringPart>> {
    let mut variants: Vec<_> = chunks(parts.len())
        .map(|chunk| joined(parts[..chunk.start].iter().chain(&parts[chunk.end..]).cloned()))
        .collect();
    for (at, part) in parts.iter().enumerate() {
        let StringPart::Field { value, conversion, spec } = part else { continue };
        let shorter = fewer_parts(spec).into_iter().map(|spec| (*conversion, spec));
        for (conversion, spec) in shorter.chain(conversion.map(|_| (None, spec.clone()))) {
            let mut variant = parts.to_vec();
            variant[at] = StringPart::Field { value: value.clone(), conversion, spec };
            variants.push(variant);
        }
    }
    variants
}

/// The parts, with no literal empty or beside another.
pub fn joined(parts: impl IntoIterator<Item = StringPart>) -> Vec<StringPart> {
    let mut joined = Vec::new();
    for part in parts {
        match (joined.last_mut(), part) {
            (_, StringPart::Literal(text)) if text.is_empty() => {}
            (Some(StringPart::Literal(last)), StringPart::Literal(text)) => last.push_str(&text),
            (_, part) => joined.push(part),
        }
    }
    joined
}
