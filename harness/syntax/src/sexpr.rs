//! The tree as S-expressions: a statement a line, with blocks indented.

use crate::tree::*;
use crate::{print_expr, visit};
use visit::{Use, Visitor};

/// The tree as S-expressions, with nodes named as in CPython's `ast`.
pub fn sexpr(module: &Module) -> String {
    let mut writer = Writer { out: "(Module".into(), indents: 0 };
    writer.visit_block(&module.body);
    writer.out + ")\n"
}

struct Writer {
    out: String,
    indents: usize,
}

impl Writer {
    fn word(&mut self, word: &str) {
        self.out.extend([" ", word]);
    }

    fn node(&mut self, head: &str, children: impl FnOnce(&mut Self)) {
        self.out.extend([if self.out.ends_with(' ') { "(" } else { " (" }, head]);
        children(self);
        self.out.push(')');
    }

    fn line(&mut self, head: &str, children: impl FnOnce(&mut Self)) {
        // An `elif` chain would otherwise take space by its square.
        const MAX_INDENTS: usize = 40;
        self.indents += 1;
        self.out.push('\n');
        self.out.extend(std::iter::repeat_n("  ", self.indents.min(MAX_INDENTS)));
        self.node(head, children);
        self.indents -= 1;
    }

    fn exprs<'a>(&mut self, exprs: impl IntoIterator<Item = &'a Expr>) {
        exprs.into_iter().for_each(|expr| self.visit_expr(expr));
    }

    /// A node for each of the expressions.
    fn tagged<'a>(&mut self, head: &str, exprs: impl IntoIterator<Item = &'a Expr>) {
        exprs.into_iter().for_each(|expr| self.node(head, |this| this.visit_expr(expr)));
    }

    fn clause(&mut self, head: &str, block: &[Stmt]) {
        if !block.is_empty() {
            self.line(head, |this| this.visit_block(block));
        }
    }

    fn parameters(&mut self, parameters: &[Parameter]) {
        self.node("arguments", |this| parameters.iter().for_each(|it| this.visit_parameter(it)));
    }

    fn parts(&mut self, parts: &[StringPart]) {
        for part in parts {
            match part {
                StringPart::Literal(text) => self.visit_expr(&Expr::str(text.clone())),
                StringPart::Field { value, conversion, spec } => self.node("FormattedValue", |w| {
                    w.visit_expr(value);
                    conversion.iter().for_each(|it| w.word(&format!("{it:?}")));
                    w.parts(spec);
                }),
            }
        }
    }

    fn stmt_children(&mut self, stmt: &Stmt) {
        match &stmt.kind {
            StmtKind::FunctionDef(function) => {
                self.word(&function.name);
                self.tagged("decorator", &function.decorators);
                self.parameters(&function.parameters);
                self.tagged("returns", &function.returns);
                self.visit_block(&function.body);
            }
            StmtKind::ClassDef(class) => {
                self.word(&class.name);
                self.tagged("decorator", &class.decorators);
                self.tagged("base", &class.bases);
                self.visit_block(&class.body);
            }
            StmtKind::Assign { targets, value } => self.exprs(targets.iter().chain([value])),
            StmtKind::AugAssign { target, op, value } => {
                self.word(op.feature().name());
                self.exprs([target, value]);
            }
            StmtKind::AnnAssign { target, annotation, value } => {
                self.exprs([&**target, annotation].into_iter().chain(value));
            }
            StmtKind::For { target, iter, body, orelse } => {
                self.exprs([&**target, iter]);
                self.visit_block(body);
                self.clause("else", orelse);
            }
            StmtKind::While { test, body, orelse } | StmtKind::If { test, body, orelse } => {
                self.visit_expr(test);
                self.visit_block(body);
                self.clause("else", orelse);
            }
            StmtKind::With { items, body } => {
                for WithItem { context, target } in items {
                    self.node("withitem", |this| this.exprs([context].into_iter().chain(target)));
                }
                self.visit_block(body);
            }
            StmtKind::Match { subject, cases } => {
                self.visit_expr(subject);
                for case in cases {
                    self.line("match_case", |this| {
                        this.visit_pattern(&case.pattern);
                        this.tagged("guard", &case.guard);
                        this.visit_block(&case.body);
                    });
                }
            }
            StmtKind::Try(parts) => {
                self.visit_block(&parts.body);
                for handler in &parts.handlers {
                    self.line("ExceptHandler", |this| {
                        this.exprs(&handler.class);
                        handler.name.iter().for_each(|name| this.word(name));
                        this.visit_block(&handler.body);
                    });
                }
                self.clause("else", &parts.orelse);
                self.clause("finally", &parts.finalbody);
            }
            _ => visit::walk_stmt(self, stmt),
        }
    }

    fn expr_children(&mut self, expr: &Expr) {
        match &expr.kind {
            ExprKind::BoolOp { op, .. } => self.word(op.feature().name()),
            ExprKind::BinOp { op, .. } => self.word(op.feature().name()),
            ExprKind::UnaryOp { op, .. } => self.word(op.feature().name()),
            ExprKind::NamedExpr { target, value } => {
                self.word(target);
                return self.visit_expr(value);
            }
            ExprKind::Lambda { parameters, body } => {
                self.parameters(parameters);
                return self.visit_expr(body);
            }
            ExprKind::Dict(items) => {
                return items.iter().for_each(|DictItem { key, value }| {
                    let head = if key.is_some() { "pair" } else { "**" };
                    self.node(head, |this| this.exprs(key.iter().chain([value])));
                });
            }
            ExprKind::Comprehension(it) => return self.comprehension(it),
            ExprKind::Compare { left, rest } => {
                self.visit_expr(left);
                return rest.iter().for_each(|(op, right)| {
                    self.word(op.feature().name());
                    self.visit_expr(right);
                });
            }
            ExprKind::Call { function, arguments } => {
                self.visit_expr(function);
                return arguments.iter().for_each(|argument| match argument {
                    Argument::Positional(value) => self.visit_expr(value),
                    Argument::Keyword(name, value) => {
                        self.tagged(&format!("keyword {name}"), [value])
                    }
                    Argument::Mapping(value) => self.tagged("**", [value]),
                });
            }
            ExprKind::JoinedStr(parts) => return self.parts(parts),
            ExprKind::Attribute { value, name } => {
                self.visit_expr(value);
                return self.word(name);
            }
            ExprKind::Slice { lower, upper, step } => {
                self.tagged("lower", lower.as_deref());
                self.tagged("upper", upper.as_deref());
                return self.tagged("step", step.as_deref());
            }
            _ => {}
        }
        visit::walk_expr(self, expr);
    }

    fn comprehension(&mut self, comprehension: &Comprehension) {
        match &comprehension.element {
            Element::List(it) | Element::Set(it) | Element::Generator(it) => self.visit_expr(it),
            Element::Dict(key, value) => self.exprs([key, value]),
        }
        for ForClause { target, iter, conditions } in &comprehension.clauses {
            self.node("comprehension", |w| w.exprs([target, iter].into_iter().chain(conditions)));
        }
    }
}

impl Visitor<'_> for Writer {
    fn visit_stmt(&mut self, stmt: &Stmt) {
        self.line(stmt.kind.production().name(), |this| this.stmt_children(stmt));
    }

    fn visit_expr(&mut self, expr: &Expr) {
        match &expr.kind {
            ExprKind::Constant(_) | ExprKind::Name(_) => self.word(&print_expr(expr)),
            kind => self.node(kind.production().name(), |this| this.expr_children(expr)),
        }
    }

    fn visit_target(&mut self, target: &Expr, _: Use) {
        self.visit_expr(target);
    }

    fn visit_pattern(&mut self, pattern: &Pattern) {
        self.node(pattern.kind.production().name(), |this| match &pattern.kind {
            PatternKind::Singleton(constant) => this.visit_expr(&constant.clone().into()),
            PatternKind::Class { class, positional, keywords } => {
                this.visit_expr(class);
                positional.iter().for_each(|it| this.visit_pattern(it));
                for (name, it) in keywords {
                    this.node(&format!("keyword {name}"), |this| this.visit_pattern(it));
                }
            }
            _ => visit::walk_pattern(this, pattern),
        });
    }

    fn visit_parameter(&mut self, parameter: &Parameter) {
        self.node("arg", |this| {
            this.word(&parameter.name);
            if parameter.kind != ParameterKind::Plain {
                this.word(&format!("{:?}", parameter.kind));
            }
            this.tagged("annotation", parameter.annotation.as_deref());
            this.tagged("default", parameter.default.as_deref());
        });
    }

    fn visit_name(&mut self, name: &Name, _: Use, _: Span) {
        self.word(name);
    }
}
