//! Expressions and targets, with the brackets that precedence needs.

use super::Printer;
use crate::tree::*;

/// How tightly an expression holds together. A position takes those of some precedence or above.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Precedence {
    Named,
    Yield,
    Tuple,
    Lambda,
    IfExp,
    Or,
    And,
    Not,
    Compare,
    BitOr,
    BitXor,
    BitAnd,
    Shift,
    Sum,
    Product,
    Unary,
    Power,
    Atom,
}

impl Precedence {
    fn of(expr: &Expr) -> Self {
        use ExprKind::*;
        match &expr.kind {
            NamedExpr { .. } => Self::Named,
            Yield(_) | YieldFrom(_) => Self::Yield,
            Tuple(items) if items.len() > 1 && !items.iter().any(Expr::is_starred) => Self::Tuple,
            Lambda { .. } => Self::Lambda,
            IfExp { .. } => Self::IfExp,
            BoolOp { op: crate::BoolOp::Or, .. } => Self::Or,
            BoolOp { op: crate::BoolOp::And, .. } => Self::And,
            UnaryOp { op: crate::UnaryOp::Not, .. } => Self::Not,
            UnaryOp { .. } => Self::Unary,
            Compare { .. } => Self::Compare,
            BinOp { op, .. } => Self::of_binary(*op).0,
            Constant(_) | Name(_) | Dict(_) | Set(_) | List(_) | Tuple(_) => Self::Atom,
            Comprehension(_) | Call { .. } | JoinedStr(_) | Attribute { .. } => Self::Atom,
            Subscript { .. } | Starred(_) | Slice { .. } => Self::Atom,
        }
    }

    /// That of the operation, and what its right operand needs.
    fn of_binary(op: BinaryOp) -> (Self, Self) {
        use BinaryOp::*;
        match op {
            BitOr => (Self::BitOr, Self::BitXor),
            BitXor => (Self::BitXor, Self::BitAnd),
            BitAnd => (Self::BitAnd, Self::Shift),
            LShift | RShift => (Self::Shift, Self::Sum),
            Add | Sub => (Self::Sum, Self::Product),
            Mult | FloorDiv | Mod | Div | MatMult => (Self::Product, Self::Unary),
            Pow => (Self::Power, Self::Unary),
        }
    }
}

impl Printer {
    pub(super) fn expr(&mut self, expr: &Expr, needed: Precedence) {
        let bracketed = Precedence::of(expr) < needed
            || self.style.varies(self.style.brackets)
                && !matches!(expr.kind, ExprKind::Starred(_) | ExprKind::Slice { .. });
        if bracketed {
            self.put("(");
            self.bare(expr);
            self.put(")");
        } else {
            self.bare(expr);
        }
    }

    pub(super) fn bracketed(&mut self, expr: &Expr, needed: Precedence) {
        self.put("(");
        self.expr(expr, needed);
        self.put(")");
    }

    /// An expression where `:=` needs no brackets.
    pub(super) fn named_expr(&mut self, expr: &Expr) {
        let named = matches!(expr.kind, ExprKind::NamedExpr { .. });
        self.expr(expr, if named { Precedence::Named } else { Precedence::Lambda });
    }

    /// The text and then the expression, if there is one.
    pub(super) fn after(&mut self, text: &str, expr: Option<&Expr>) {
        if let Some(expr) = expr {
            self.put(text);
            self.expr(expr, Precedence::Lambda);
        }
    }

    pub(super) fn items(&mut self, brackets: [&str; 2], items: &[Expr]) {
        self.listed(brackets, items, |this, item| this.expr(item, Precedence::Lambda));
    }

    pub(super) fn operator(&mut self, symbol: &str) {
        let is_word = symbol.as_bytes()[0].is_ascii_alphabetic();
        if self.style.varies(self.style.tight_operators) && !is_word {
            return self.put(symbol);
        }
        self.put(" ");
        self.put(symbol);
        self.put(" ");
        if !self.in_field && self.style.varies(self.style.continuations) {
            self.put("\\\n  ");
        }
    }

    fn bare(&mut self, expr: &Expr) {
        match &expr.kind {
            ExprKind::Constant(constant) => self.constant(constant),
            ExprKind::Name(name) => self.put(name),
            ExprKind::BoolOp { op, values } => {
                let needed = if *op == BoolOp::Or { Precedence::And } else { Precedence::Not };
                for (index, value) in values.iter().enumerate() {
                    if index > 0 {
                        self.operator(op.symbol());
                    }
                    self.expr(value, needed);
                }
            }
            ExprKind::NamedExpr { target, value } => {
                self.put(target);
                self.after(" := ", Some(value));
            }
            ExprKind::BinOp { left, op, right } => {
                let (own, on_right) = Precedence::of_binary(*op);
                self.expr(left, if *op == BinaryOp::Pow { Precedence::Atom } else { own });
                self.operator(op.symbol());
                self.expr(right, on_right);
            }
            ExprKind::UnaryOp { op, operand } => {
                self.put(if *op == UnaryOp::Not { "not " } else { op.symbol() });
                self.expr(operand, Precedence::of(expr));
            }
            ExprKind::Lambda { parameters, body } => {
                self.put(if parameters.is_empty() { "lambda" } else { "lambda " });
                self.parameters(parameters);
                self.after(": ", Some(body));
            }
            ExprKind::IfExp { test, body, orelse } => {
                self.expr(body, Precedence::Or);
                self.operator("if");
                self.expr(test, Precedence::Or);
                self.operator("else");
                // A lambda's colon would end a field.
                self.expr(
                    orelse,
                    if self.in_field { Precedence::IfExp } else { Precedence::Lambda },
                );
            }
            ExprKind::Dict(items) => self.listed(["{", "}"], items, Self::dict_item),
            ExprKind::Set(items) => self.items(["{", "}"], items),
            ExprKind::List(items) => self.items(["[", "]"], items),
            ExprKind::Tuple(items) => match &items[..] {
                [only] => {
                    self.after("(", Some(only));
                    self.put(",)");
                }
                _ if Precedence::of(expr) == Precedence::Atom => self.items(["(", ")"], items),
                _ => self.separated(items, |this, item| this.expr(item, Precedence::Lambda)),
            },
            ExprKind::Comprehension(comprehension) => self.comprehension(comprehension),
            ExprKind::Yield(value) => {
                self.put("yield");
                if let Some(value) = value {
                    self.put(" ");
                    self.expr(value, Precedence::Tuple);
                }
            }
            ExprKind::YieldFrom(value) => self.after("yield from ", Some(value)),
            ExprKind::Compare { left, rest } => {
                self.expr(left, Precedence::BitOr);
                for (op, right) in rest {
                    self.operator(op.symbol());
                    self.expr(right, Precedence::BitOr);
                }
            }
            ExprKind::Call { function, arguments } => {
                self.expr(function, Precedence::Atom);
                self.arguments(arguments);
            }
            ExprKind::JoinedStr(parts) => self.f_string(parts),
            ExprKind::Attribute { value, name } => {
                match value.kind {
                    ExprKind::Constant(Constant::Int(_) | Constant::Float(_)) => {
                        self.bracketed(value, Precedence::Atom);
                    }
                    _ => self.expr(value, Precedence::Atom),
                }
                self.put(".");
                self.put(name);
            }
            ExprKind::Subscript { value, index } => {
                self.expr(value, Precedence::Atom);
                self.index(index);
            }
            ExprKind::Starred(value) => {
                self.put("*");
                self.expr(value, Precedence::BitOr);
            }
            ExprKind::Slice { lower, upper, step } => {
                self.after("", lower.as_deref());
                self.put(":");
                self.after("", upper.as_deref());
                self.after(":", step.as_deref());
            }
        }
    }

    pub(super) fn constant(&mut self, constant: &Constant) {
        match constant {
            Constant::None => self.put("None"),
            Constant::Ellipsis => self.put("..."),
            Constant::Bool(value) => self.put(if *value { "True" } else { "False" }),
            Constant::Int(value) => self.int(value),
            Constant::Float(value) => self.float(*value),
            Constant::Str(text) => self.string(text),
        }
    }

    fn index(&mut self, index: &Expr) {
        self.put("[");
        match &index.kind {
            // Slices cannot stand in round brackets.
            ExprKind::Tuple(items) if items.iter().any(Expr::is_slice) => {
                self.separated(items, |this, item| this.expr(item, Precedence::Lambda));
                self.put(if items.len() == 1 { "," } else { "" });
            }
            _ => self.expr(index, Precedence::Tuple),
        }
        self.put("]");
    }

    fn dict_item(&mut self, item: &DictItem) {
        if item.key.is_some() {
            self.after("", item.key.as_ref());
            self.after(": ", Some(&item.value));
        } else {
            self.put("**");
            self.expr(&item.value, Precedence::BitOr);
        }
    }

    fn arguments(&mut self, arguments: &[Argument]) {
        if let [Argument::Positional(Expr { kind: ExprKind::Comprehension(only), .. })] = arguments
            && matches!(only.element, Element::Generator(_))
        {
            return self.comprehension(only);
        }
        self.listed(["(", ")"], arguments, |this, argument| match argument {
            Argument::Positional(Expr { kind: ExprKind::Starred(value), .. }) => {
                this.after("*", Some(value));
            }
            Argument::Positional(value) => this.named_expr(value),
            Argument::Keyword(name, value) => {
                this.put(name);
                this.after("=", Some(value));
            }
            Argument::Mapping(value) => this.after("**", Some(value)),
        });
    }

    fn comprehension(&mut self, comprehension: &Comprehension) {
        let (open, first, second, close) = match &comprehension.element {
            Element::List(value) => ("[", value, None, "]"),
            Element::Set(value) => ("{", value, None, "}"),
            Element::Dict(key, value) => ("{", key, Some(value), "}"),
            Element::Generator(value) => ("(", value, None, ")"),
        };
        self.after(open, Some(first));
        self.after(": ", second);
        for clause in &comprehension.clauses {
            self.operator("for");
            self.target(&clause.target);
            self.operator("in");
            self.expr(&clause.iter, Precedence::Or);
            for condition in &clause.conditions {
                self.operator("if");
                self.expr(condition, Precedence::Or);
            }
        }
        self.put(close);
    }

    /// A target where a tuple needs no brackets.
    pub(super) fn target(&mut self, target: &Expr) {
        match &target.kind {
            ExprKind::Tuple(items)
                if items.len() > 1 && !self.style.varies(self.style.brackets) =>
            {
                self.separated(items, Self::inner_target);
            }
            _ => self.inner_target(target),
        }
    }

    pub(super) fn inner_target(&mut self, target: &Expr) {
        match &target.kind {
            ExprKind::Tuple(items) => {
                self.put("(");
                self.separated(items, Self::inner_target);
                self.put(if items.len() == 1 { ",)" } else { ")" });
            }
            ExprKind::List(items) => self.listed(["[", "]"], items, Self::inner_target),
            ExprKind::Starred(inner) => {
                self.put("*");
                self.inner_target(inner);
            }
            _ => self.bare(target),
        }
    }
}
