//! Drops a parameter with the arguments that calls give it, or makes the parameter plain.

use pyparity_syntax::{Argument, Expr, ExprKind, Parameter, ParameterKind, Stmt, StmtKind};

use crate::edit::Edit;
use crate::nodes::name_of;
use crate::program::Program;

/// What has parameters.
#[derive(Clone, Copy)]
enum Owner<'a> {
    Function(&'a Stmt),
    Lambda(&'a Expr),
}

impl<'a> Owner<'a> {
    fn edit(self, change: impl Fn(&mut Vec<Parameter>) + Sync + 'a) -> Edit<'a> {
        match self {
            Self::Function(stmt) => Edit::stmt(stmt, move |kind| {
                if let StmtKind::FunctionDef(function) = kind {
                    change(&mut function.parameters);
                }
            }),
            Self::Lambda(expr) => Edit::expr(expr, move |kind| {
                if let ExprKind::Lambda { parameters, .. } = kind {
                    change(parameters);
                }
            }),
        }
    }
}

pub fn drop_parameters<'a>(program: &'a Program) -> Vec<Edit<'a>> {
    let mut edits = Vec::new();
    let statements = program.statements();
    for &stmt in &statements {
        let (name, owner, parameters) = match &stmt.kind {
            StmtKind::FunctionDef(it) => (it.name.as_str(), Owner::Function(stmt), &it.parameters),
            StmtKind::Assign { targets, value } => {
                let ExprKind::Lambda { parameters, .. } = &value.kind else { continue };
                (name_of(&targets[0]).unwrap_or_default(), Owner::Lambda(value), parameters)
            }
            _ => continue,
        };
        // `__init__` is called by the name of the class, which is the nearest one before it.
        let class = statements.iter().rev().find_map(|it| match &it.kind {
            StmtKind::ClassDef(class) if it.span.start < stmt.span.start => Some(&class.name),
            _ => None,
        });
        let class = class.filter(|_| name == "__init__").map(|name| name.as_str());
        for (at, parameter) in parameters.iter().enumerate().rev() {
            let arguments = Edit::each_expr(move |expr| {
                let ExprKind::Call { function, arguments } = &mut expr.kind else { return };
                let implicit = match &function.kind {
                    ExprKind::Name(called) if called == name => 0,
                    ExprKind::Name(called) if Some(called.as_str()) == class => 1,
                    ExprKind::Attribute { name: called, .. } if called == name => 1,
                    _ => return,
                };
                drop_argument(arguments, parameter, at.checked_sub(implicit));
            });
            edits.push(owner.edit(move |it| drop(it.remove(at))).then(arguments));
        }
        if let Owner::Function(_) = owner {
            edits.extend(plainer(owner, parameters.len()));
        }
    }
    for expr in program.expressions() {
        if let ExprKind::Lambda { parameters, .. } = &expr.kind {
            edits.extend(plainer(Owner::Lambda(expr), parameters.len()));
        }
    }
    edits
}

fn drop_argument(arguments: &mut Vec<Argument>, parameter: &Parameter, position: Option<usize>) {
    let by_name =
        |it: &Argument| matches!(it, Argument::Keyword(name, _) if *name == parameter.name);
    let by_position = position.filter(|&at| {
        parameter.kind <= ParameterKind::VarPositional
            && matches!(arguments.get(at), Some(Argument::Positional(_)))
    });
    if let Some(at) = arguments.iter().position(by_name).or(by_position) {
        arguments.remove(at);
    }
}

/// Edits that leave the calls as they are.
fn plainer(owner: Owner<'_>, count: usize) -> Vec<Edit<'_>> {
    let of_one = |at: usize| {
        [
            owner.edit(move |it| drop(it.remove(at))),
            owner.edit(move |it| it[at].default = None),
            owner.edit(move |it| it[at].annotation = None),
            owner.edit(move |it| {
                it[at].kind = ParameterKind::Plain;
                it.sort_by_key(|parameter| parameter.kind);
            }),
        ]
    };
    (0..count).rev().flat_map(of_one).collect()
}
