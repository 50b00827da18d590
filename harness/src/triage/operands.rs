//! Names the operations of a reduced program, each with the classes of its operands.

use std::collections::BTreeSet;

use pyparity_reduce::{Nodes, is_literal, negated};
use pyparity_syntax::visit::Use;
use pyparity_syntax::{
    Argument, Constant, Expr, ExprKind, Feature, Kind, Module, Stmt, StmtKind, StringPart, UBig,
};

use super::needs::Grain;
use super::symptom::names_exception;

const COMMUTING: &[&str] =
    &["Add", "Mult", "BitAnd", "BitOr", "BitXor", "Eq", "NotEq", "Lt", "LtE", "Gt", "GtE"];
/// The operations that read a string as a format or a numeral, in which each letter has a meaning.
const READING: &[&str] = &["Mod", "format", "int", "float", "fromhex"];

const CASES: &[&str] = &["upper", "lower", "title", "capitalize", "swapcase", "casefold"];

pub struct Operation {
    pub name: String,
    pub operands: Vec<String>,
}

pub fn operations(module: &Module, grain: Grain) -> Vec<Operation> {
    let nodes = Nodes::of_block(&module.body);
    let is_read = |expr: &&Expr| matches!(expr.kind, ExprKind::JoinedStr(_));
    let mut operands = Operands { module, nodes: &nodes, grain, letters: true };
    operands.letters = nodes.expressions.iter().any(is_read)
        || operands.all().iter().any(|operation| READING.contains(&operation.name.as_str()));
    operands.all()
}

struct Operands<'a> {
    module: &'a Module,
    nodes: &'a Nodes<'a>,
    grain: Grain,
    /// Whether strings are told apart by their letters.
    letters: bool,
}

impl Operands<'_> {
    fn all(&self) -> Vec<Operation> {
        let computed = self.nodes.expressions.iter().filter(|expr| !is_literal(expr));
        let updates = self.nodes.statements.iter().filter_map(|stmt| self.of_update(stmt));
        computed.flat_map(|expr| self.of_expr(expr)).chain(updates).collect()
    }

    fn operation(&self, name: &str, operands: &[&Expr]) -> Operation {
        let mut operands: Vec<_> = operands.iter().map(|it| self.class(it)).collect();
        if operands.iter().all(|class| class.ends_with("int")) || COMMUTING.contains(&name) {
            operands.sort();
        }
        Operation { name: name.to_owned(), operands }
    }

    fn of_update(&self, stmt: &Stmt) -> Option<Operation> {
        let StmtKind::AugAssign { target, op, value } = &stmt.kind else { return None };
        Some(self.operation(op.feature().name(), &[target, value]))
    }

    fn of_expr(&self, expr: &Expr) -> Vec<Operation> {
        let one = |name: &str, operands: &[&Expr]| vec![self.operation(name, operands)];
        match &expr.kind {
            ExprKind::BinOp { left, op, right } => one(op.feature().name(), &[left, right]),
            ExprKind::UnaryOp { op, operand } => one(op.feature().name(), &[operand]),
            ExprKind::Compare { left, rest } if rest.len() == 1 => {
                one(rest[0].0.feature().name(), &[left, &rest[0].1])
            }
            ExprKind::Subscript { value, index } => one("Subscript", &[value, index]),
            ExprKind::Attribute { name, .. } if !self.is_called(expr) => {
                match Feature::members_named(name).first().map(|member| member.kind()) {
                    None => Vec::new(),
                    Some(Kind::Field) => one(name, &[]),
                    Some(_) => one("a method as a value", &[]),
                }
            }
            ExprKind::Call { .. } if is_empty_set(expr) => Vec::new(),
            ExprKind::Call { function, arguments } => {
                Vec::from_iter(self.of_call(function, arguments))
            }
            ExprKind::JoinedStr(parts) => parts.iter().filter_map(|it| self.of_field(it)).collect(),
            _ => Vec::new(),
        }
    }

    fn of_call(&self, function: &Expr, arguments: &[Argument]) -> Option<Operation> {
        let mut call = match &function.kind {
            ExprKind::Name(name) if self.is_builtin(name) && !names_exception(name) => {
                self.operation(name, &[])
            }
            ExprKind::Attribute { value, name } => {
                let kind = Feature::members_named(name).first()?.kind();
                let method = self.operation(name, &[value]);
                match method.operands[0].as_str() {
                    "built-in" if kind == Kind::Method => self.operation("an unbound method", &[]),
                    // These all read the same Unicode tables.
                    "str \"é\"" if name.starts_with("is") || CASES.contains(&name.as_str()) => {
                        self.operation("a character's class or case", &[value])
                    }
                    _ => method,
                }
            }
            _ => return None,
        };
        call.operands.extend(arguments.iter().map(|argument| match argument {
            Argument::Positional(value) | Argument::Mapping(value) => self.class(value),
            Argument::Keyword(name, _) => format!("{name}="),
        }));
        Some(call)
    }

    fn of_field(&self, part: &StringPart) -> Option<Operation> {
        let StringPart::Field { value, spec, .. } = part else { return None };
        let mut format = self.operation("format", &[value]);
        format.operands.extend(spec.iter().filter_map(|part| match part {
            StringPart::Literal(text) => Some(self.text(text)),
            StringPart::Field { .. } => None,
        }));
        Some(format)
    }

    fn is_called(&self, expr: &Expr) -> bool {
        self.nodes.expressions.iter().any(|call| {
            matches!(&call.kind, ExprKind::Call { function, .. } if std::ptr::eq(&**function, expr))
        })
    }

    fn is_builtin(&self, name: &str) -> bool {
        Feature::global(name).is_some() && !self.nodes.names.contains(&(name, Use::Bind))
    }

    fn class(&self, expr: &Expr) -> String {
        let holding = |name: &str, items: &mut dyn Iterator<Item = &Expr>| {
            let mut special: BTreeSet<_> = items.map(|item| self.class(item)).collect();
            special.retain(|class| {
                self.grain == Grain::Values
                    && !["int", "str", "bool", "float", "None", "_"].contains(&class.as_str())
            });
            let special = Vec::from_iter(special).join(", ");
            if special.is_empty() { name.to_owned() } else { format!("{name}[{special}]") }
        };
        match &expr.kind {
            _ if let Some(number) = negated(expr) => match self.class(number).as_str() {
                "float" if number.kind == ExprKind::Constant(Constant::Float(0.0)) => "-0.0".into(),
                class => class.to_owned(),
            },
            ExprKind::Constant(constant) => self.constant(constant),
            ExprKind::List(items) => holding("list", &mut items.iter()),
            ExprKind::Tuple(items) => holding("tuple", &mut items.iter()),
            ExprKind::Set(items) => holding("set", &mut items.iter()),
            ExprKind::Dict(items) => holding("dict", &mut items.iter().flat_map(|it| &it.key)),
            ExprKind::Slice { .. } => "slice".to_owned(),
            ExprKind::Name(name) if self.is_builtin(name) => "built-in".to_owned(),
            ExprKind::Name(_) => self.literal_of(expr).map_or("_".to_owned(), |it| self.class(it)),
            ExprKind::Call { .. } if is_empty_set(expr) => "set".to_owned(),
            ExprKind::Call { .. } if is_literal(expr) => "nan".to_owned(),
            _ => "_".to_owned(),
        }
    }

    fn literal_of(&self, variable: &Expr) -> Option<&Expr> {
        self.module.body.iter().find_map(|stmt| match &stmt.kind {
            StmtKind::Assign { targets, value } if targets.contains(variable) => {
                is_literal(value).then_some(value)
            }
            _ => None,
        })
    }

    fn constant(&self, constant: &Constant) -> String {
        let class = match constant {
            Constant::None => "None",
            Constant::Ellipsis => "...",
            Constant::Bool(_) => "bool",
            Constant::Int(number) if *number >= UBig::from((1u32 << 30) - 1) => "big int",
            Constant::Int(_) => "int",
            Constant::Float(number) if number.is_infinite() => "inf",

            Constant::Float(_) => "float",
            Constant::Str(text) => return self.text(text),
        };
        class.to_owned()
    }

    /// Reduction turns each character that does not matter into `a`. The others are told by kind,
    /// but for the signs and letters of a format spec.
    fn text(&self, text: &str) -> String {
        let kind = |character: char| match character {
            'a' | '0'..='9' | '{' | '}' | ':' => None,
            _ if !character.is_ascii() => Some('é'),
            _ if self.grain == Grain::Types => None,
            _ if character.is_alphabetic() && !self.letters => None,
            'e' | 'f' | 'g' | 'E' | 'F' | 'G' => Some('f'),
            'b' | 'o' | 'x' | 'X' => Some('x'),
            '<' | '>' | '^' => Some('<'),
            'A'..='Z' => Some('A'),
            _ if character.is_control() => Some('\t'),
            _ => Some(character),
        };
        let kinds = String::from_iter(text.chars().filter_map(kind).collect::<BTreeSet<_>>());
        if kinds.is_empty() { "str".to_owned() } else { format!("str {kinds:?}") }
    }
}

fn is_empty_set(expr: &Expr) -> bool {
    *expr == Expr::call(Expr::name("set"), [])
}
