//! Expressions.

use ruff_python_ast as ruff;
use ruff_text_size::{Ranged, TextRange};

use super::Converter;
use crate::tree::*;

impl Converter<'_, '_> {
    pub(super) fn expr(&mut self, expr: &ruff::Expr) -> Expr {
        let range = expr.range();
        self.check_brackets(expr);
        let kind = self.nested(range, |this| this.expr_kind(expr)).unwrap_or_else(placeholder);
        Expr { kind, span: self.span(range) }
    }

    pub(super) fn boxed(&mut self, expr: &ruff::Expr) -> Box<Expr> {
        Box::new(self.expr(expr))
    }

    pub(super) fn optional(&mut self, expr: &Option<Box<ruff::Expr>>) -> Option<Expr> {
        expr.as_ref().map(|expr| self.expr(expr))
    }

    pub(super) fn exprs(&mut self, exprs: &[ruff::Expr]) -> Vec<Expr> {
        exprs.iter().map(|expr| self.expr(expr)).collect()
    }

    fn expr_kind(&mut self, expr: &ruff::Expr) -> ExprKind {
        match expr {
            ruff::Expr::Name(it) => ExprKind::Name(Name::new(it.id.as_str())),
            ruff::Expr::NumberLiteral(it) => self.number(it),
            ruff::Expr::StringLiteral(it) => self.string(it),
            ruff::Expr::FString(it) => self.f_string(it),
            ruff::Expr::BooleanLiteral(it) => ExprKind::Constant(Constant::Bool(it.value)),
            ruff::Expr::NoneLiteral(_) => ExprKind::Constant(Constant::None),
            ruff::Expr::EllipsisLiteral(_) => ExprKind::Constant(Constant::Ellipsis),
            ruff::Expr::BoolOp(it) => {
                let op = if it.op.is_and() { BoolOp::And } else { BoolOp::Or };
                ExprKind::BoolOp { op, values: self.exprs(&it.values) }
            }
            ruff::Expr::Named(it) => match &*it.target {
                ruff::Expr::Name(target) if target.start() == it.start() => ExprKind::NamedExpr {
                    target: Name::new(target.id.as_str()),
                    value: self.boxed(&it.value),
                },
                target => {
                    self.refuse(target, "invalid syntax: `:=` needs a bare name");
                    placeholder()
                }
            },
            ruff::Expr::BinOp(it) => ExprKind::BinOp {
                left: self.boxed(&it.left),
                op: binary_op(it.op),
                right: self.boxed(&it.right),
            },
            ruff::Expr::UnaryOp(it) => {
                ExprKind::UnaryOp { op: unary_op(it.op), operand: self.boxed(&it.operand) }
            }
            ruff::Expr::Lambda(it) => ExprKind::Lambda {
                parameters: it
                    .parameters
                    .as_ref()
                    .map(|it| self.parameters(it))
                    .unwrap_or_default(),
                body: self.boxed(&it.body),
            },
            ruff::Expr::If(it) => ExprKind::IfExp {
                test: self.boxed(&it.test),
                body: self.boxed(&it.body),
                orelse: self.boxed(&it.orelse),
            },
            ruff::Expr::Dict(it) => {
                let item = |item: &ruff::DictItem| DictItem {
                    key: item.key.as_ref().map(|key| self.expr(key)),
                    value: self.expr(&item.value),
                };
                ExprKind::Dict(it.items.iter().map(item).collect())
            }
            ruff::Expr::Set(it) => ExprKind::Set(self.exprs(&it.elts)),
            ruff::Expr::List(it) => ExprKind::List(self.exprs(&it.elts)),
            ruff::Expr::Tuple(it) => ExprKind::Tuple(self.exprs(&it.elts)),
            ruff::Expr::ListComp(it) => self.comprehension(Element::List, &it.elt, &it.generators),
            ruff::Expr::SetComp(it) => self.comprehension(Element::Set, &it.elt, &it.generators),
            ruff::Expr::Generator(it) => {
                self.comprehension(Element::Generator, &it.elt, &it.generators)
            }
            ruff::Expr::DictComp(it) => {
                // Ruff has refused the form with no key as too new.
                let key = self.optional(&it.key).unwrap_or_else(|| placeholder().into());
                self.comprehension(|value| Element::Dict(key, value), &it.value, &it.generators)
            }
            ruff::Expr::Yield(it) => ExprKind::Yield(self.optional(&it.value).map(Box::new)),
            ruff::Expr::YieldFrom(it) => ExprKind::YieldFrom(self.boxed(&it.value)),
            ruff::Expr::Compare(it) => {
                let pairs = it.ops.iter().zip(&it.comparators);
                let rest = pairs.map(|(&op, right)| (compare_op(op), self.expr(right))).collect();
                ExprKind::Compare { left: self.boxed(&it.left), rest }
            }
            ruff::Expr::Call(it) => ExprKind::Call {
                function: self.boxed(&it.func),
                arguments: self.arguments(&it.arguments),
            },
            ruff::Expr::Attribute(it) => {
                ExprKind::Attribute { value: self.boxed(&it.value), name: name(&it.attr) }
            }
            ruff::Expr::Subscript(it) => {
                ExprKind::Subscript { value: self.boxed(&it.value), index: self.boxed(&it.slice) }
            }
            ruff::Expr::Starred(it) => ExprKind::Starred(self.boxed(&it.value)),
            ruff::Expr::Slice(it) => ExprKind::Slice {
                lower: self.optional(&it.lower).map(Box::new),
                upper: self.optional(&it.upper).map(Box::new),
                step: self.optional(&it.step).map(Box::new),
            },
            ruff::Expr::Await(it) => {
                self.lack(it, "Await");
                self.expr(&it.value).kind
            }
            ruff::Expr::BytesLiteral(it) => self.lacking_expr(it.range, "a bytes Constant"),
            ruff::Expr::TString(it) => self.lacking_expr(it.range, "TemplateStr"),
            ruff::Expr::IpyEscapeCommand(it) => self.lacking_expr(it.range, "IpyEscapeCommand"),
        }
    }

    pub(super) fn lacking_expr(&mut self, range: TextRange, production: &str) -> ExprKind {
        self.lack(range, production);
        placeholder()
    }

    fn arguments(&mut self, all: &ruff::Arguments) -> Vec<Argument> {
        let mut arguments = Vec::with_capacity(all.len());
        arguments.extend(all.iter_source_order().map(|argument| match argument {
            ruff::ArgOrKeyword::Arg(value) => Argument::Positional(self.expr(value)),
            ruff::ArgOrKeyword::Keyword(it) => match &it.arg {
                Some(keyword) => Argument::Keyword(name(keyword), self.expr(&it.value)),
                None => Argument::Mapping(self.expr(&it.value)),
            },
        }));
        arguments
    }

    fn comprehension(
        &mut self,
        element: impl FnOnce(Expr) -> Element,
        value: &ruff::Expr,
        clauses: &[ruff::Comprehension],
    ) -> ExprKind {
        // Each clause is a loop inside the one before.
        let depth = self.depth;
        let clause = |it: &ruff::Comprehension| {
            self.depth += 1;
            self.lack_if(it.is_async, it, "an async comprehension");
            let (target, iter) = (self.expr(&it.target), self.expr(&it.iter));
            ForClause { target, iter, conditions: self.exprs(&it.ifs) }
        };
        let clauses = clauses.iter().map(clause).collect();
        let element = element(self.expr(value));
        self.depth = depth;
        ExprKind::Comprehension(Box::new(Comprehension { element, clauses }))
    }
}

/// Stands for an expression that was refused.
pub(super) fn placeholder() -> ExprKind {
    Expr::int(0).kind
}

pub(super) fn name(identifier: &ruff::Identifier) -> Name {
    Name::new(identifier.as_str())
}

macro_rules! same_operators {
    ($($function:ident: $theirs:ident => $ours:ident { $($name:ident)* })*) => {$(
        pub(super) fn $function(op: ruff::$theirs) -> $ours {
            match op { $(ruff::$theirs::$name => $ours::$name),* }
        }
    )*};
}

same_operators! {
    binary_op: Operator => BinaryOp {
        Add Sub Mult FloorDiv Mod Div Pow LShift RShift BitAnd BitOr BitXor MatMult
    }
    unary_op: UnaryOp => UnaryOp { USub UAdd Invert Not }
    compare_op: CmpOp => CompareOp { Lt LtE Gt GtE Eq NotEq Is IsNot In NotIn }
}
