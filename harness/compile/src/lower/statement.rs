//! Statements and loops.

use pyparity_syntax::{Constant, Expr, ExprKind, Span, Stmt, StmtKind};

use super::Lowering;
use super::unwind::{Construct, Escape};
use crate::code::{Op, Operation};
use crate::graph::{BlockId, Exit};

impl<'a> Lowering<'a> {
    pub(super) fn block(&mut self, block: &'a [Stmt]) {
        block.iter().for_each(|stmt| self.stmt(stmt));
    }

    fn stmt(&mut self, stmt: &'a Stmt) {
        let span = stmt.span;
        match &stmt.kind {
            StmtKind::FunctionDef(function) => self.function(function, span),
            StmtKind::ClassDef(class) => self.class(class, span),
            StmtKind::Return(value) => {
                self.expr_or_none(value.as_ref(), span);
                self.escape(Escape::Return, span);
            }
            StmtKind::Delete(targets) => targets.iter().for_each(|target| self.delete(target)),
            StmtKind::Assign { targets, value } => match &targets[..] {
                [target] => self.assignment(target, value),
                _ => unreachable!("a pass removes chained assignment"),
            },
            StmtKind::AugAssign { target, op, value } => {
                let name = target.as_name().expect("a pass removes other augmented targets");
                self.load(name, target.span);
                self.exprs_then([value], Op::Binary(Operation { op: *op, in_place: true }), span);
                self.store(name, target.span);
            }
            StmtKind::AnnAssign { .. } | StmtKind::Assert { .. } => {
                unreachable!("a pass removes {}", stmt.kind.production())
            }
            StmtKind::For { target, iter, body, orelse } => {
                let [end] = self.add_blocks();
                self.exprs_then([&**iter], Op::GetIter, iter.span);
                self.iterate(iter.span, |this, next| {
                    this.assign(target);
                    this.inside(Construct::For { next, end }, this.catch, |this| this.block(body));
                });
                self.block(orelse);
                self.enter(end);
            }
            StmtKind::While { test, body, orelse } => {
                // The test stands after the body, so that a round takes one branch.
                let [round, next, done, end] = self.add_blocks();
                self.end(Exit::Jump(next), span, round);
                self.inside(Construct::While { next, end }, self.catch, |this| this.block(body));
                self.enter(next);
                self.branch(test, round, done, done);
                self.block(orelse);
                self.enter(end);
            }
            StmtKind::If { test, body, orelse } => {
                let [yes, no, end] = self.add_blocks();
                self.branch(test, yes, no, yes);
                self.block(body);
                self.end(Exit::Jump(end), span, no);
                self.block(orelse);
                self.enter(end);
            }
            StmtKind::With { items, body } => match &items[..] {
                [item] => self.with(item, body, span),
                _ => unreachable!("a pass removes `with` of several items"),
            },
            StmtKind::Match { subject, cases } => self.cases(subject, cases),
            StmtKind::Raise { exception, cause } => self.raise(exception, cause.as_deref(), span),
            StmtKind::Try(parts) if parts.handlers.is_empty() => self.try_finally(parts, span),
            StmtKind::Try(parts) => self.try_except(parts, span),
            StmtKind::Expr(Expr { kind: ExprKind::Constant(_), .. }) => {}
            StmtKind::Expr(value) => self.exprs_then([value], Op::Pop, span),
            StmtKind::Global(_) | StmtKind::Nonlocal(_) | StmtKind::Pass => {}
            StmtKind::Break => self.escape(Escape::Break, span),
            StmtKind::Continue => self.escape(Escape::Continue, span),
        }
    }

    /// Loops over the iterator on the stack. A round starts with its item pushed, and may jump to
    /// the block that it is given to start the next.
    pub(super) fn iterate(&mut self, span: Span, round: impl FnOnce(&mut Self, BlockId)) {
        let [item, next, done] = self.add_blocks();
        self.end(Exit::Jump(next), span, item);
        round(self, next);
        self.enter(next);
        self.end(Exit::Next { item, done }, span, done);
    }

    fn assignment(&mut self, target: &'a Expr, value: &'a Expr) {
        // `a, b = b, a` needs no tuple.
        if let (ExprKind::Tuple(targets), ExprKind::Tuple(values)) = (&target.kind, &value.kind)
            && targets.len() == values.len()
            && (2..=3).contains(&targets.len())
            && !targets.iter().chain(values).any(Expr::is_starred)
        {
            values.iter().for_each(|value| self.expr(value));
            let is_new = |(index, it): (usize, &Expr)| {
                // Two spellings of a private name are one variable.
                it.as_name().is_some_and(|name| !name.starts_with("__"))
                    && !targets[..index].contains(it)
            };
            if targets.iter().enumerate().all(is_new) {
                targets.iter().rev().for_each(|target| self.assign(target));
            } else {
                self.emit(Op::Swap(targets.len() as u32 - 1), target.span);
                targets.iter().for_each(|target| self.assign(target));
            }
        } else {
            self.expr(value);
            self.assign(target);
        }
    }

    fn raise(&mut self, exception: &'a Option<Expr>, cause: Option<&'a Expr>, span: Span) {
        exception.iter().chain(cause).for_each(|it| self.expr(it));
        let op = match (exception, cause) {
            (None, _) => Op::RaiseHandled,
            (Some(_), None) => Op::Raise,
            (Some(_), Some(_)) => Op::RaiseFrom,
        };
        self.leave(op, span);
    }

    pub(super) fn expr_or_none(&mut self, expr: Option<&'a Expr>, span: Span) {
        match expr {
            Some(expr) => self.expr(expr),
            None => self.load_constant(&Constant::None, span),
        }
    }
}
