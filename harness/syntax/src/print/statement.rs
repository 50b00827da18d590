//! Statements and blocks.

use super::{Precedence, Printer};
use crate::tree::*;

impl Printer {
    pub(super) fn statements(&mut self, block: &[Stmt]) {
        let mut rest = block;
        while let [stmt, after @ ..] = rest {
            rest = after;
            self.indent();
            self.stmt(stmt);
            if is_bare_raise(stmt) {
                self.end_line();
            } else if is_simple(stmt) {
                while let [next, after @ ..] = rest
                    && self.style.varies(self.style.semicolons)
                    && may_share_line(next)
                {
                    rest = after;
                    self.put("; ");
                    self.stmt(next);
                }
                if self.style.varies(self.style.semicolons / 8) {
                    self.put(";");
                }
                self.end_line();
            }
        }
    }

    fn indent(&mut self) {
        for _ in 0..self.indents {
            self.out.push_str(self.style.indent);
        }
    }

    /// Starts a further line of a compound statement.
    fn clause(&mut self, keyword: &str) {
        self.indent();
        self.put(keyword);
    }

    /// The colon and the block after it.
    fn body(&mut self, block: &[Stmt]) {
        self.put(":");
        if self.style.varies(self.style.one_line_bodies)
            && (1..=3).contains(&block.len())
            && block.iter().all(may_share_line)
        {
            for (index, stmt) in block.iter().enumerate() {
                self.put(if index == 0 { " " } else { "; " });
                self.stmt(stmt);
            }
            return self.end_line();
        }
        self.end_line();
        self.indents += 1;
        if block.is_empty() {
            self.clause("pass\n");
        }
        self.statements(block);
        self.indents -= 1;
    }

    fn optional_clause(&mut self, keyword: &str, block: &[Stmt]) {
        if !block.is_empty() {
            self.clause(keyword);
            self.body(block);
        }
    }

    /// A simple statement without its line ending, or a whole compound one.
    fn stmt(&mut self, stmt: &Stmt) {
        match &stmt.kind {
            StmtKind::FunctionDef(function) => {
                self.definition(&function.decorators, "def ", &function.name);
                self.put("(");
                self.parameters(&function.parameters);
                self.put(")");
                self.after(" -> ", function.returns.as_ref());
                self.body(&function.body);
            }
            StmtKind::ClassDef(class) => {
                self.definition(&class.decorators, "class ", &class.name);
                if !class.bases.is_empty() {
                    self.items(["(", ")"], &class.bases);
                }
                self.body(&class.body);
            }
            StmtKind::Return(value) => {
                self.put("return");
                if let Some(value) = value {
                    self.put(" ");
                    self.expr(value, Precedence::Tuple);
                }
            }
            StmtKind::Delete(targets) => {
                self.put("del ");
                self.separated(targets, Self::inner_target);
            }
            StmtKind::Assign { targets, value } => {
                for target in targets {
                    self.target(target);
                    self.operator("=");
                }
                self.expr(value, Precedence::Yield);
            }
            StmtKind::AugAssign { target, op, value } => {
                self.target(target);
                self.out.extend([" ", op.symbol(), "= "]);
                self.expr(value, Precedence::Yield);
            }
            StmtKind::AnnAssign { target, annotation, value } => {
                self.annotated_target(target);
                self.after(": ", Some(annotation));
                self.after(" = ", value.as_ref());
            }
            StmtKind::For { target, iter, body, orelse } => {
                self.put("for ");
                self.target(target);
                self.after(" in ", Some(iter));
                self.body(body);
                self.optional_clause("else", orelse);
            }
            StmtKind::While { test, body, orelse } => {
                self.condition("while ", test);
                self.body(body);
                self.optional_clause("else", orelse);
            }
            StmtKind::If { test, body, orelse } => {
                self.condition("if ", test);
                self.body(body);
                let mut rest = orelse;
                while let [Stmt { kind: StmtKind::If { test, body, orelse }, .. }] = &rest[..] {
                    self.indent();
                    self.condition("elif ", test);
                    self.body(body);
                    rest = orelse;
                }
                self.optional_clause("else", rest);
            }
            StmtKind::With { items, body } => {
                self.put("with ");
                self.separated(items, Self::with_item);
                self.body(body);
            }
            StmtKind::Match { subject, cases } => {
                self.condition("match ", subject);
                self.put(":\n");
                self.indents += 1;
                for case in cases {
                    self.clause("case ");
                    self.pattern(&case.pattern);
                    case.guard.iter().for_each(|guard| self.condition(" if ", guard));
                    self.body(&case.body);
                }
                self.indents -= 1;
            }
            StmtKind::Raise { exception, cause } => {
                self.put("raise");
                self.after(" ", exception.as_ref());
                self.after(" from ", cause.as_deref());
            }
            StmtKind::Try(parts) => self.try_statement(parts),
            StmtKind::Assert { test, message } => {
                self.after("assert ", Some(test));
                self.after(", ", message.as_deref());
            }
            StmtKind::Global(names) => self.declaration("global ", names),
            StmtKind::Nonlocal(names) => self.declaration("nonlocal ", names),
            StmtKind::Expr(value) => self.expr(value, Precedence::Yield),
            StmtKind::Pass => self.put("pass"),
            StmtKind::Break => self.put("break"),
            StmtKind::Continue => self.put("continue"),
        }
    }

    fn condition(&mut self, keyword: &str, test: &Expr) {
        self.put(keyword);
        self.named_expr(test);
    }

    fn declaration(&mut self, keyword: &str, names: &[Name]) {
        self.put(keyword);
        self.separated(names, |this, name| this.put(name));
    }

    fn definition(&mut self, decorators: &[Expr], keyword: &str, name: &str) {
        for decorator in decorators {
            // Grammars before 3.9 allow no brackets here.
            let brackets = std::mem::take(&mut self.style.brackets);
            self.after("@", Some(decorator));
            self.style.brackets = brackets;
            self.end_line();
            self.indent();
        }
        self.out.extend([keyword, name]);
    }

    /// CPython misreads an annotated target that starts with a bracket.
    fn annotated_target(&mut self, target: &Expr) {
        let brackets = std::mem::take(&mut self.style.brackets);
        self.target(target);
        self.style.brackets = brackets;
    }

    fn with_item(&mut self, item: &WithItem) {
        // `with (a, b):` would be two items.
        if matches!(item.context.kind, ExprKind::Tuple(_)) {
            self.bracketed(&item.context, Precedence::Atom);
        } else {
            self.expr(&item.context, Precedence::Lambda);
        }
        if let Some(target) = &item.target {
            self.put(" as ");
            self.inner_target(target);
        }
    }

    fn try_statement(&mut self, parts: &Try) {
        self.put("try");
        self.body(&parts.body);
        for handler in &parts.handlers {
            self.clause("except");
            self.after(" ", handler.class.as_ref());
            handler.name.iter().for_each(|name| self.out.extend([" as ", name]));
            self.body(&handler.body);
        }
        self.optional_clause("else", &parts.orelse);
        if parts.handlers.is_empty() || !parts.finalbody.is_empty() {
            self.clause("finally");
            self.body(&parts.finalbody);
        }
    }

    pub(super) fn parameters(&mut self, parameters: &[Parameter]) {
        use ParameterKind::*;
        self.separated(parameters.iter().enumerate(), |this, (index, parameter)| {
            let previous = index.checked_sub(1).map(|index| parameters[index].kind);
            this.put(match parameter.kind {
                VarPositional => "*",
                VarKeyword => "**",
                KeywordOnly if previous < Some(VarPositional) => "*, ",
                PositionalOnly | Plain | KeywordOnly => "",
            });
            this.put(&parameter.name);
            this.after(": ", parameter.annotation.as_deref());
            let equals = if parameter.annotation.is_some() { " = " } else { "=" };
            this.after(equals, parameter.default.as_deref());
            let next = parameters.get(index + 1).map(|next| next.kind);
            if parameter.kind == PositionalOnly && next != Some(PositionalOnly) {
                this.put(", /");
            }
        });
    }
}

fn is_simple(stmt: &Stmt) -> bool {
    use StmtKind::*;
    match stmt.kind {
        FunctionDef(_) | ClassDef(_) | For { .. } | While { .. } | If { .. } => false,
        With { .. } | Match { .. } | Try(_) => false,
        Return(_) | Delete(_) | Assign { .. } | AugAssign { .. } | AnnAssign { .. } => true,
        Raise { .. } | Assert { .. } | Global(_) | Nonlocal(_) | Expr(_) => true,
        Pass | Break | Continue => true,
    }
}

/// Ruff's parser takes no semicolon after one.
fn is_bare_raise(stmt: &Stmt) -> bool {
    matches!(stmt.kind, StmtKind::Raise { exception: None, .. })
}

fn may_share_line(stmt: &Stmt) -> bool {
    is_simple(stmt) && !is_bare_raise(stmt)
}
