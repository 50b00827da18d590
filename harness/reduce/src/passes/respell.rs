//! Writes an operation that Python spells in several ways in the shortest of them, so that a fault
//! which they share always comes out the same.

use pyparity_syntax::{
    Argument, BinaryOp, Constant, Expr, ExprKind, Stmt, StmtKind, StringPart, parse,
};

use super::elements::joined;
use crate::edit::Edit;
use crate::nodes::{call, evaluate, items_of, name_of};
use crate::program::Program;

pub fn respell<'a>(program: &'a Program) -> Vec<Edit<'a>> {
    let mut edits = Vec::new();
    for expr in program.expressions() {
        edits.extend(spellings(expr).into_iter().map(|it| Edit::replace(expr, it)));
    }
    for stmt in program.statements() {
        edits.extend(
            statement_spellings(stmt).map(|it| Edit::splice(stmt, move || vec![it.clone()])),
        );
    }
    edits
}

fn spellings(expr: &Expr) -> Vec<Expr> {
    match &expr.kind {
        ExprKind::Call { function, arguments } => {
            let written: Vec<_> = arguments.iter().flat_map(written_out).collect();
            if written == *arguments {
                return call_spellings(function, arguments);
            }
            vec![ExprKind::Call { function: function.clone(), arguments: written }.into()]
        }
        ExprKind::BinOp { left, op: BinaryOp::Mod, right } => fewer_conversions(left, right),
        ExprKind::JoinedStr(parts) => {
            let flat = flattened(parts);
            match &flat[..] {
                [] => vec![Expr::str("")],
                [StringPart::Literal(text)] => vec![Expr::str(text.as_str())],
                _ => vec![ExprKind::JoinedStr(flat).into()],
            }
        }
        ExprKind::Tuple(items) | ExprKind::Set(items) => vec![ExprKind::List(items.clone()).into()],
        ExprKind::Comprehension(it) => vec![call("list", [it.clauses[0].iter.clone()])],
        _ => Vec::new(),
    }
}

/// The arguments that `*[1]` or `**{'a': 1}` stands for.
fn written_out(argument: &Argument) -> Vec<Argument> {
    let unpacked = match argument {
        Argument::Positional(Expr { kind: ExprKind::Starred(items), .. }) => {
            items_of(items).map(|items| items.iter().cloned().map(Argument::Positional).collect())
        }
        Argument::Mapping(Expr { kind: ExprKind::Dict(entries), .. }) => entries
            .iter()
            .map(|it| Some(Argument::Keyword(it.key.as_ref()?.as_str()?.clone(), it.value.clone())))
            .collect(),
        _ => None,
    };
    unpacked.unwrap_or_else(|| vec![argument.clone()])
}

/// `'%d %s' % (a, b)` as `'%d ' % (a,)` and as `'%s' % (b,)`.
fn fewer_conversions(template: &Expr, values: &Expr) -> Vec<Expr> {
    let Some((template, values)) = template.as_str().zip(items_of(values)) else { return vec![] };
    let template = template.replace("%%", "");
    let alone = |(conversion, value): (&str, &Expr)| {
        let left = Expr::str(format!("%{conversion}")).into();
        let right = Box::new(ExprKind::Tuple(vec![value.clone()]).into());
        ExprKind::BinOp { left, op: BinaryOp::Mod, right }.into()
    };
    template.split('%').skip(1).zip(values).map(alone).collect()
}

fn call_spellings(function: &Expr, arguments: &[Argument]) -> Vec<Expr> {
    let mut values = Vec::new();
    for argument in arguments {
        let Argument::Positional(value) = argument else { return Vec::new() };
        values.push(value.clone());
    }
    let binary = |op| {
        let (left, right) = (values[0].clone().into(), values[1].clone().into());
        Expr::from(ExprKind::BinOp { left, op, right })
    };
    match (name_of(function), &values[..]) {
        (Some("pow"), [_, _]) => vec![binary(BinaryOp::Pow)],
        (Some("divmod"), [_, _]) => vec![binary(BinaryOp::FloorDiv), binary(BinaryOp::Mod)],
        (Some("repr" | "ascii"), [value]) => vec![ExprKind::List(vec![value.clone()]).into()],
        (Some("format"), [value]) => vec![field(value, Vec::new())],
        (Some("format"), [value, spec]) => {
            let spec = StringPart::Field { value: spec.clone(), conversion: None, spec: vec![] };
            vec![field(value, flattened(&[spec]))]
        }
        (None, _) => method_spellings(function, &values),
        _ => Vec::new(),
    }
}

fn field(value: &Expr, spec: Vec<StringPart>) -> Expr {
    let field = StringPart::Field { value: value.clone(), conversion: None, spec };
    ExprKind::JoinedStr(vec![field]).into()
}

fn method_spellings(method: &Expr, arguments: &[Expr]) -> Vec<Expr> {
    let ExprKind::Attribute { value: receiver, name } = &method.kind else { return Vec::new() };
    if let Some(template) = receiver.as_str().filter(|_| name == "format") {
        let fields = template.split('{').skip(1).filter_map(|rest| rest.split_once('}'));
        let pairs = fields.flat_map(|(field, _)| arguments.iter().map(move |value| (field, value)));
        return pairs.filter_map(|(field, value)| as_fstring(field, value)).collect();
    }
    // `str.upper(text)` as `text.upper()`.
    let [first, rest @ ..] = arguments else { return Vec::new() };
    let bound = ExprKind::Attribute { value: first.clone().into(), name: name.clone() };
    Vec::from_iter(receiver.as_name().map(|_| Expr::call(bound.into(), rest.iter().cloned())))
}

/// One field of a template, such as `0!r:>8`, as an f-string.
fn as_fstring(field: &str, argument: &Expr) -> Option<Expr> {
    let rest = field.trim_start_matches(char::is_alphanumeric);
    let StmtKind::Expr(mut fstring) = parse(&format!("f'{{0{rest}}}'")).ok()?.body.pop()?.kind
    else {
        return None;
    };
    let ExprKind::JoinedStr(parts) = &mut fstring.kind else { return None };
    let [StringPart::Field { value, .. }] = &mut parts[..] else { return None };
    value.clone_from(argument);
    Some(fstring)
}

/// The parts, with the fields that only hold a string or an integer written as text.
fn flattened(parts: &[StringPart]) -> Vec<StringPart> {
    joined(parts.iter().map(|part| match part {
        StringPart::Literal(_) => part.clone(),
        StringPart::Field { value, conversion, spec } => {
            match (&value.kind, conversion.is_none() && spec.is_empty()) {
                (ExprKind::Constant(Constant::Str(text)), true) => {
                    StringPart::Literal(text.clone())
                }
                (ExprKind::Constant(Constant::Int(number)), true) => {
                    StringPart::Literal(number.to_string().into())
                }
                _ => StringPart::Field {
                    value: value.clone(),
                    conversion: *conversion,
                    spec: flattened(spec),
                },
            }
        }
    }))
}

/// A loop as the list of what it goes over.
fn statement_spellings(stmt: &Stmt) -> Option<Stmt> {
    let StmtKind::For { iter, .. } = &stmt.kind else { return None };
    Some(evaluate(call("print", [call("list", [(**iter).clone()])])))
}
