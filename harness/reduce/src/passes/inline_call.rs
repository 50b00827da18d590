//! Replaces a call by the body of the function, the method or the lambda that it calls.

use pyparity_syntax::visit::{Use, VisitorMut};
use pyparity_syntax::{
    Argument, Block, Constant, DictItem, Expr, ExprKind, FunctionDef, Parameter, ParameterKind,
    Stmt, StmtKind,
};
use rustc_hash::FxHashMap;

use crate::edit::Edit;
use crate::literal::is_literal;
use crate::nodes::{Children, Nodes, Substitute, name_of};
use crate::program::Program;

/// The names of parameters, each with the expression that it gets.
type Bound<'a> = Vec<(&'a str, Expr)>;

/// What becomes of an argument.
#[derive(Clone, Copy, PartialEq)]
enum Arguments {
    /// Written into the body where that is simple, which also reaches the functions that it defines.
    Written,
    /// Assigned to the parameter's name, for a fault that needs a variable.
    Assigned,
}

pub fn inline_calls<'a>(program: &'a Program) -> Vec<Edit<'a>> {
    [Arguments::Written, Arguments::Assigned]
        .into_iter()
        .flat_map(|it| edits(program, it))
        .collect()
}

fn edits<'a>(program: &'a Program, passing: Arguments) -> Vec<Edit<'a>> {
    let statements = program.statements();
    let mut definitions = FxHashMap::<&str, Vec<_>>::default();
    for &stmt in &statements {
        if let StmtKind::FunctionDef(function) = &stmt.kind {
            definitions.entry(&function.name).or_default().push((stmt, &**function));
        }
    }
    let mut edits = Vec::new();
    let mut calls_of = FxHashMap::<_, (&Stmt, Vec<Edit>)>::default();
    for &stmt in &statements {
        let roots = Children::of_stmt(stmt).expressions;
        for call in roots.into_iter().flat_map(|root| Nodes::of_expr(root).expressions) {
            let ExprKind::Call { function, arguments } = &call.kind else { continue };
            let (name, receiver) = match &function.kind {
                ExprKind::Lambda { parameters, body } => {
                    let bound = bind(parameters, None, arguments);
                    edits.extend(bound.map(|it| Edit::replace(call, substituted(body, &it))));
                    continue;
                }
                ExprKind::Attribute { value, name } => (name.as_str(), Some(&**value)),
                _ => (name_of(function).unwrap_or_default(), None),
            };
            for &(definition, callee) in definitions.get(name).into_iter().flatten() {
                let Some(bound) = bind(&callee.parameters, receiver, arguments) else { continue };
                let (_, calls) =
                    calls_of.entry(definition.span.start).or_insert((definition, vec![]));
                calls.push(inline(stmt, call, callee, bound, passing));
            }
        }
    }
    // A function's lines go only when all of its calls do.
    for (definition, calls) in statements.iter().filter_map(|it| calls_of.remove(&it.span.start)) {
        edits.push(calls.into_iter().fold(Edit::splice(definition, Vec::new), Edit::then));
    }
    edits
}

fn borrowed<'a>(bound: &'a Bound) -> Vec<(&'a str, &'a Expr)> {
    bound.iter().map(|(name, value)| (*name, value)).collect()
}

fn substituted(body: &Expr, bound: &Bound) -> Expr {
    let mut body = body.clone();
    Substitute(&borrowed(bound)).visit_expr(&mut body);
    body
}

/// Puts the body before the statement that makes the call, and its result in the call's place.
fn inline<'a>(
    at: &Stmt,
    call: &Expr,
    callee: &'a FunctionDef,
    bound: Bound<'a>,
    passing: Arguments,
) -> Edit<'a> {
    let returns = callee.body.iter().position(|it| matches!(it.kind, StmtKind::Return(_)));
    let (steps, result) = match returns.map(|at| (at, &callee.body[at].kind)) {
        Some((at, StmtKind::Return(value))) => (&callee.body[..at], value.clone()),
        _ => (&callee.body[..], None),
    };
    let result = result.unwrap_or_else(|| Constant::None.into());

    let assigned = Nodes::of_block(&callee.body).count(Use::Bind);
    let (written, bound): (Bound, Bound) = bound.into_iter().partition(|(name, value)| {
        let is_simple = is_literal(value) || value.as_name().is_some();
        passing == Arguments::Written
            && (steps.is_empty() || is_simple && !assigned.contains_key(name))
    });
    let result = substituted(&result, &written);
    let is_whole_statement = matches!(&at.kind, StmtKind::Expr(it) if std::ptr::eq(it, call));
    let drops_call = is_whole_statement && matches!(result.kind, ExprKind::Constant(_));
    Edit::replace(call, result).then(Edit::block(at, move |block, at| {
        let changed = bound.iter().filter(|(name, value)| name_of(value) != Some(name));
        let mut before: Block =
            changed.map(|(name, value)| Stmt::assign(Expr::name(*name), value.clone())).collect();
        let declares = |it: &&Stmt| matches!(it.kind, StmtKind::Global(_) | StmtKind::Nonlocal(_));
        before.extend(steps.iter().filter(|it| !declares(it)).cloned());
        Substitute(&borrowed(&written)).visit_block(&mut before);
        block.splice(at..at + usize::from(drops_call), before);
    }))
}

/// Matches arguments to parameters, if none is unpacked and each parameter gets one.
fn bind<'a>(
    parameters: &'a [Parameter],
    receiver: Option<&Expr>,
    arguments: &[Argument],
) -> Option<Bound<'a>> {
    let mut positional: Vec<_> = receiver.into_iter().collect();
    let mut keywords = Vec::new();
    for argument in arguments {
        match argument {
            Argument::Positional(Expr { kind: ExprKind::Starred(_), .. })
            | Argument::Mapping(_) => return None,
            Argument::Positional(value) => positional.push(value),
            Argument::Keyword(name, value) => keywords.push((name, value)),
        }
    }
    let mut positional = positional.into_iter().cloned();
    let bind_one = |parameter: &'a Parameter| {
        let value = match parameter.kind {
            ParameterKind::VarPositional => ExprKind::Tuple(positional.by_ref().collect()).into(),
            ParameterKind::VarKeyword => {
                let entries = keywords.drain(..).map(|(name, value)| DictItem {
                    key: Some(Expr::str(name.as_str())),
                    value: value.clone(),
                });
                ExprKind::Dict(entries.collect()).into()
            }
            ParameterKind::PositionalOnly | ParameterKind::Plain | ParameterKind::KeywordOnly => {
                match keywords.iter().position(|(name, _)| **name == parameter.name) {
                    Some(at) => keywords.remove(at).1.clone(),
                    None => positional.next().or_else(|| parameter.default.as_deref().cloned())?,
                }
            }
        };
        Some((parameter.name.as_str(), value))
    };
    parameters.iter().map(bind_one).collect()
}
