//! Statements.

use ruff_python_ast as ruff;
use ruff_text_size::{Ranged, TextRange};

use super::Converter;
use super::expression::{binary_op, name};
use crate::limits::MAX_TREE_DEPTH;
use crate::tree::*;

impl Converter<'_, '_> {
    pub(super) fn block(&mut self, block: &[ruff::Stmt]) -> Block {
        block.iter().map(|stmt| self.stmt(stmt)).collect()
    }

    fn stmt(&mut self, stmt: &ruff::Stmt) -> Stmt {
        let range = stmt.range();
        let kind = self.nested(range, |this| this.stmt_kind(stmt)).unwrap_or(StmtKind::Pass);
        Stmt { kind, span: self.span(range) }
    }

    fn stmt_kind(&mut self, stmt: &ruff::Stmt) -> StmtKind {
        match stmt {
            ruff::Stmt::FunctionDef(it) => {
                self.lack_if(it.is_async, it, "AsyncFunctionDef");
                StmtKind::FunctionDef(Box::new(FunctionDef {
                    name: name(&it.name),
                    decorators: self.decorators(&it.decorator_list),
                    parameters: self.parameters(&it.parameters),
                    returns: self.optional(&it.returns),
                    body: self.block(&it.body),
                }))
            }
            ruff::Stmt::ClassDef(it) => {
                let mut bases = self.exprs(it.bases());
                for keyword in it.keywords() {
                    self.lack(keyword, "a keyword of ClassDef");
                    bases.push(self.expr(&keyword.value));
                }
                StmtKind::ClassDef(Box::new(ClassDef {
                    name: name(&it.name),
                    decorators: self.decorators(&it.decorator_list),
                    bases,
                    body: self.block(&it.body),
                }))
            }
            ruff::Stmt::Return(it) => StmtKind::Return(self.optional(&it.value)),
            ruff::Stmt::Delete(it) => StmtKind::Delete(self.exprs(&it.targets)),
            ruff::Stmt::Assign(it) => {
                StmtKind::Assign { targets: self.exprs(&it.targets), value: self.expr(&it.value) }
            }
            ruff::Stmt::AugAssign(it) => StmtKind::AugAssign {
                target: self.boxed(&it.target),
                op: binary_op(it.op),
                value: self.expr(&it.value),
            },
            ruff::Stmt::AnnAssign(it) => {
                let bracketed = self.text(it).starts_with('(');
                self.lack_if(bracketed, it, "an annotated target in brackets");
                StmtKind::AnnAssign {
                    target: self.boxed(&it.target),
                    annotation: self.boxed(&it.annotation),
                    value: self.optional(&it.value),
                }
            }
            ruff::Stmt::For(it) => {
                self.lack_if(it.is_async, it, "AsyncFor");
                StmtKind::For {
                    target: self.boxed(&it.target),
                    iter: self.boxed(&it.iter),
                    body: self.block(&it.body),
                    orelse: self.block(&it.orelse),
                }
            }
            ruff::Stmt::While(it) => StmtKind::While {
                test: self.boxed(&it.test),
                body: self.block(&it.body),
                orelse: self.block(&it.orelse),
            },
            ruff::Stmt::If(it) => StmtKind::If {
                test: self.boxed(&it.test),
                body: self.block(&it.body),
                orelse: self.else_clauses(&it.elif_else_clauses),
            },
            ruff::Stmt::With(it) => {
                self.lack_if(it.is_async, it, "AsyncWith");
                let item = |item: &ruff::WithItem| WithItem {
                    context: self.expr(&item.context_expr),
                    target: self.optional(&item.optional_vars),
                };
                let items = it.items.iter().map(item).collect();
                StmtKind::With { items, body: self.block(&it.body) }
            }
            ruff::Stmt::Match(it) => StmtKind::Match {
                subject: self.boxed(&it.subject),
                cases: it.cases.iter().map(|case| self.case(case)).collect(),
            },
            ruff::Stmt::Raise(it) => StmtKind::Raise {
                exception: self.optional(&it.exc),
                cause: self.optional(&it.cause).map(Box::new),
            },
            ruff::Stmt::Try(it) => {
                self.lack_if(it.is_star, it, "TryStar");
                StmtKind::Try(Box::new(Try {
                    body: self.block(&it.body),
                    handlers: it.handlers.iter().map(|handler| self.handler(handler)).collect(),
                    orelse: self.block(&it.orelse),
                    finalbody: self.block(&it.finalbody),
                }))
            }
            ruff::Stmt::Assert(it) => StmtKind::Assert {
                test: self.expr(&it.test),
                message: self.optional(&it.msg).map(Box::new),
            },
            ruff::Stmt::Global(it) => StmtKind::Global(it.names.iter().map(name).collect()),
            ruff::Stmt::Nonlocal(it) => StmtKind::Nonlocal(it.names.iter().map(name).collect()),
            ruff::Stmt::Expr(it) => StmtKind::Expr(self.expr(&it.value)),
            ruff::Stmt::Pass(_) => StmtKind::Pass,
            ruff::Stmt::Break(_) => StmtKind::Break,
            ruff::Stmt::Continue(_) => StmtKind::Continue,
            ruff::Stmt::Import(it) => self.lacking_stmt(it.range, "Import"),
            ruff::Stmt::ImportFrom(it) => self.lacking_stmt(it.range, "ImportFrom"),
            ruff::Stmt::IpyEscapeCommand(it) => self.lacking_stmt(it.range, "IpyEscapeCommand"),
            ruff::Stmt::TypeAlias(it) => {
                self.lack(it, "TypeAlias");
                StmtKind::Expr(self.expr(&it.value))
            }
        }
    }

    pub(super) fn lack_if(&mut self, lacking: bool, node: impl Ranged, production: &str) {
        if lacking {
            self.lack(node, production);
        }
    }

    fn lacking_stmt(&mut self, range: TextRange, production: &str) -> StmtKind {
        self.lack(range, production);
        StmtKind::Pass
    }

    /// Ruff keeps `elif`s in a list; here each is nested in the one before.
    fn else_clauses(&mut self, clauses: &[ruff::ElifElseClause]) -> Block {
        if let Some(too_deep) = clauses.get(MAX_TREE_DEPTH - self.depth) {
            self.refuse_depth(too_deep.range);
            return Vec::new();
        }
        let depth = self.depth;
        let mut orelse = Vec::new();
        for (index, clause) in clauses.iter().enumerate().rev() {
            self.depth = depth + index + usize::from(clause.test.is_some());
            let body = self.block(&clause.body);
            orelse = match &clause.test {
                Some(test) => {
                    let kind = StmtKind::If { test: self.boxed(test), body, orelse };
                    vec![Stmt { kind, span: self.span(clause) }]
                }
                None => body,
            };
        }
        self.depth = depth;
        orelse
    }

    fn decorators(&mut self, decorators: &[ruff::Decorator]) -> Vec<Expr> {
        decorators.iter().map(|decorator| self.expr(&decorator.expression)).collect()
    }

    fn handler(&mut self, handler: &ruff::ExceptHandler) -> ExceptHandler {
        let ruff::ExceptHandler::ExceptHandler(it) = handler;
        ExceptHandler {
            class: self.optional(&it.type_),
            name: it.name.as_ref().map(name),
            body: self.block(&it.body),
            span: self.span(it),
        }
    }

    pub(super) fn parameters(&mut self, all: &ruff::Parameters) -> Vec<Parameter> {
        use ParameterKind::*;
        let mut parameters = Vec::with_capacity(all.len());
        let mut add = |kind, it: &ruff::Parameter, default: &Option<Box<ruff::Expr>>| {
            parameters.push(Parameter {
                name: name(&it.name),
                kind,
                annotation: self.optional(&it.annotation).map(Box::new),
                default: self.optional(default).map(Box::new),
                span: self.span(it),
            });
        };
        all.posonlyargs.iter().for_each(|it| add(PositionalOnly, &it.parameter, &it.default));
        all.args.iter().for_each(|it| add(Plain, &it.parameter, &it.default));
        all.vararg.iter().for_each(|it| add(VarPositional, it, &None));
        all.kwonlyargs.iter().for_each(|it| add(KeywordOnly, &it.parameter, &it.default));
        all.kwarg.iter().for_each(|it| add(VarKeyword, it, &None));
        parameters
    }
}
