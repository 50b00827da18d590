//! Replaces a loop by one of its rounds, as a table of cases by the one row that fails.

use pyparity_syntax::visit::VisitorMut;
use pyparity_syntax::{Element, Expr, ExprKind, Stmt, StmtKind};

use super::hoist::hoisted;
use crate::edit::Edit;
use crate::nodes::{Substitute, items_of, name_of};
use crate::program::Program;

/// A longer table is halved first, which takes fewer calls than trying each row.
const MOST_ROWS: usize = 4;

pub fn unroll<'a>(program: &'a Program) -> Vec<Edit<'a>> {
    let mut edits = Vec::new();
    for stmt in program.statements() {
        let StmtKind::For { target, iter, body, .. } = &stmt.kind else { continue };
        let rows = match items_of(iter) {
            Some(rows) => rows.to_vec(),
            None => program.trace().values(target).collect(),
        };
        if rows.len() > MOST_ROWS {
            if items_of(iter).is_none() {
                edits.push(Edit::replace(iter, Expr::from(ExprKind::List(rows))));
            }
            continue;
        }
        for row in rows {
            edits.push(Edit::splice(stmt, move || {
                [vec![Stmt::assign((**target).clone(), row.clone())], hoisted(stmt, body)].concat()
            }));
        }
    }
    for expr in program.expressions() {
        edits.extend(rounds(expr).into_iter().flatten());
    }
    edits
}

/// The element of a comprehension over a display, for each of the display's members.
fn rounds(expr: &Expr) -> Option<Vec<Edit<'_>>> {
    let ExprKind::Comprehension(comprehension) = &expr.kind else { return None };
    let [clause] = &comprehension.clauses[..] else { return None };
    let (Element::List(element)
    | Element::Set(element)
    | Element::Generator(element)
    | Element::Dict(_, element)) = &comprehension.element;
    let rows = items_of(&clause.iter).filter(|rows| rows.len() <= MOST_ROWS)?;
    let round = |row| {
        let mut element = element.clone();
        Substitute(&bindings(&clause.target, row)).visit_expr(&mut element);
        Edit::replace(expr, Expr::from(ExprKind::List(vec![element])))
    };
    Some(rows.iter().map(round).collect())
}

/// Which expression each name of a target gets, as far as the value is written as a display.
pub fn bindings<'a>(target: &'a Expr, value: &'a Expr) -> Vec<(&'a str, &'a Expr)> {
    match (name_of(target), items_of(target), items_of(value)) {
        (Some(name), ..) => vec![(name, value)],
        (None, Some(targets), Some(values)) if targets.len() == values.len() => {
            targets.iter().zip(values).flat_map(|(target, value)| bindings(target, value)).collect()
        }
        _ => Vec::new(),
    }
}
