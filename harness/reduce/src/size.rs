//! The order in which one program is smaller than another. It has no endless descent.

use pyparity_syntax::visit::{self, Use, Visitor};
use pyparity_syntax::{
    Argument, Constant, Element, Expr, ExprKind, Module, Parameter, ParameterKind, Pattern,
    PatternKind, Stmt, StmtKind, StringPart, UBig,
};

use crate::literal::is_literal;
use crate::nodes::name_of;

/// Compared field by field.
#[derive(Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Size {
    lines_and_parameters: usize,
    /// Nodes that are not part of a literal, so that any value is smaller than what computed it.
    operations: usize,
    /// Nodes of literals, weighted so that an integer is the least.
    literals: usize,
    magnitude: UBig,
    bytes: usize,
}

impl Size {
    pub fn of(module: &Module, source: &str) -> Self {
        let lines = source.lines().filter(|line| !line.is_empty()).count();
        let size = Self { lines_and_parameters: lines, bytes: source.len(), ..Self::default() };
        let mut measure = Measure { size, in_literal: false };
        measure.visit_block(&module.body);
        measure.size
    }
}

struct Measure {
    size: Size,
    in_literal: bool,
}

impl Measure {
    fn constant(&mut self, constant: &Constant) {
        let (weight, magnitude) = match constant {
            Constant::Int(number) => (2, number.clone()),
            Constant::None => (3, UBig::ZERO),
            Constant::Bool(truth) => (4, UBig::from(*truth)),
            Constant::Str(text) => (5, text_magnitude(text)),
            Constant::Float(number) => (6, float_magnitude(*number)),
            Constant::Ellipsis => (7, UBig::ZERO),
        };
        self.size.literals += weight;
        self.size.magnitude += magnitude;
    }

    fn parts(&mut self, parts: &[StringPart]) {
        for part in parts {
            match part {
                StringPart::Literal(text) => self.size.magnitude += text_magnitude(text),
                StringPart::Field { spec, .. } => self.parts(spec),
            }
        }
    }
}

impl<'a> Visitor<'a> for Measure {
    fn visit_stmt(&mut self, stmt: &'a Stmt) {
        // Printing a value costs no more than computing it, so that it may take the place of any use.
        if let StmtKind::Expr(Expr { kind: ExprKind::Call { function, arguments }, .. }) =
            &stmt.kind
            && name_of(function) == Some("print")
            && let [] | [Argument::Positional(_)] = &arguments[..]
        {
            self.size.operations += 1;
            if let [Argument::Positional(shown)] = &arguments[..] {
                self.visit_expr(shown);
            }
            return;
        }
        self.size.operations += match stmt.kind {
            // An empty block is printed as `pass`.
            StmtKind::Pass => 0,
            StmtKind::While { .. } | StmtKind::AugAssign { .. } | StmtKind::Assert { .. } => 2,
            _ => 1,
        };
        visit::walk_stmt(self, stmt);
    }

    fn visit_expr(&mut self, expr: &'a Expr) {
        let was_in_literal = self.in_literal;
        self.in_literal = was_in_literal || is_literal(expr);
        match &expr.kind {
            ExprKind::Constant(constant) => self.constant(constant),
            ExprKind::List(_) if self.in_literal => self.size.literals += 7,
            ExprKind::UnaryOp { .. } if self.in_literal => self.size.literals += 4,
            _ if self.in_literal => self.size.literals += 8,
            ExprKind::Subscript { .. } => self.size.operations += 2,
            ExprKind::JoinedStr(parts) => {
                self.size.operations += 1;
                self.parts(parts);
            }
            ExprKind::Call { arguments, .. } => {
                let is_plain = |it: &&Argument| matches!(it, Argument::Positional(_));
                self.size.operations += 1 + arguments.iter().filter(|it| !is_plain(it)).count();
            }
            ExprKind::Comprehension(it) if !matches!(it.element, Element::List(_)) => {
                self.size.operations += 2;
            }
            _ => self.size.operations += 1,
        }
        visit::walk_expr(self, expr);
        self.in_literal = was_in_literal;
    }

    fn visit_target(&mut self, target: &'a Expr, usage: Use) {
        self.size.operations += 1;
        visit::walk_target(self, target, usage);
    }

    fn visit_pattern(&mut self, pattern: &'a Pattern) {
        self.size.operations += match pattern.kind {
            PatternKind::Star(None) | PatternKind::As { name: None, pattern: None } => 1,
            _ => 2,
        };
        visit::walk_pattern(self, pattern);
    }

    fn visit_parameter(&mut self, parameter: &'a Parameter) {
        self.size.lines_and_parameters += 1;
        self.size.operations += usize::from(parameter.kind != ParameterKind::Plain);
        visit::walk_parameter(self, parameter);
    }
}

/// Shorter text is less, and then text of plainer characters.
fn text_magnitude(text: &str) -> UBig {
    let rank = |character| match character {
        'a' => 0,
        '0' => 1,
        '1' => 2,
        ' '..='~' => 3,
        'é' => 4,
        _ => 5,
    };
    text.chars().map(|character| 100 + rank(character)).sum::<usize>().into()
}

/// Fewer digits are less, and then a smaller exponent.
fn float_magnitude(number: f64) -> UBig {
    let text = format!("{number:e}");
    let Some((digits, exponent)) = text.split_once('e') else { return UBig::from(u64::MAX) };
    let digits: u64 = digits.replace('.', "").parse().unwrap_or_default();
    let exponent: i64 = exponent.parse().unwrap_or_default();
    UBig::from(digits) * 10u8 + exponent.unsigned_abs() * 40
}
