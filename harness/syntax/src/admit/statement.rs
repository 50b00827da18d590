//! The features and rules of statements.

use super::{Admission, Place};
use crate::limits::{self, MAX_BLOCKS};
use crate::scope::ScopeKind;
use crate::tree::*;
use crate::visit::{self, Use, Visitor};
use crate::{Feature, Kind};

impl<'a> Admission<'a, '_> {
    pub(super) fn stmt(&mut self, stmt: &'a Stmt) {
        let span = stmt.span;
        match &stmt.kind {
            StmtKind::FunctionDef(function) => {
                self.need(Feature::FunctionDef, span);
                self.need_if(self.is_in(ScopeKind::Function), Feature::NestedFunction, span);
                self.need_if(!function.decorators.is_empty(), Feature::Decorator, span);
                self.need_if(function.returns.is_some(), Feature::Annotation, span);
                self.need_if(function.body.is_empty(), Feature::Pass, span);
                self.parameters(&function.parameters, span);
            }
            StmtKind::ClassDef(class) => return self.class(class, span),
            StmtKind::Return(_) => {
                self.need(Feature::Return, span);
                let outside = !self.is_in(ScopeKind::Function);
                self.refuse_if(outside, span, "`return` is outside a function");
            }
            StmtKind::Delete(targets) => {
                self.need(Feature::Delete, span);
                self.refuse_if(targets.is_empty(), span, "`del` has no target");
            }
            StmtKind::Assign { targets, value: _ } => {
                self.need(Feature::Assign, span);
                self.need_if(targets.len() > 1, Feature::ChainedAssign, span);
                self.refuse_if(targets.is_empty(), span, "an assignment has no target");
            }
            StmtKind::AugAssign { target, op, value: _ } => {
                self.need(Feature::AugAssign, span);
                self.need(op.feature(), span);
                self.check_single(target);
            }
            StmtKind::AnnAssign { target, annotation, value } => {
                self.need(Feature::AnnAssign, span);
                self.check_single(target);
                value.iter().for_each(|value| self.expr(value));
                self.target(target, Use::Bind);
                return self.annotation(annotation, !self.is_in(ScopeKind::Function));
            }
            StmtKind::For { target, iter, body, orelse } => {
                self.need(Feature::For, span);
                self.need_if(!orelse.is_empty(), Feature::ForElse, span);
                self.expr(iter);
                self.target(target, Use::Bind);
                return self.loop_blocks(body, orelse, span);
            }
            StmtKind::While { test, body, orelse } => {
                self.need(Feature::While, span);
                self.need_if(!orelse.is_empty(), Feature::WhileElse, span);
                self.expr(test);
                return self.loop_blocks(body, orelse, span);
            }
            StmtKind::If { body, .. } => {
                self.need(Feature::If, span);
                self.need_if(body.is_empty(), Feature::Pass, span);
            }
            StmtKind::With { items, body } => {
                self.need(Feature::With, span);
                self.need(Feature::Withitem, span);
                self.need_if(items.len() > 1, Feature::MultipleWith, span);
                self.need_if(body.is_empty(), Feature::Pass, span);
                self.refuse_if(items.is_empty(), span, "`with` has no item");
                return self.within(items.len(), span, |this| visit::walk_stmt(this, stmt));
            }
            StmtKind::Match { subject: _, cases } => self.cases(cases, span),
            StmtKind::Raise { exception, cause } => {
                self.need(Feature::Raise, span);
                self.need_if(exception.is_none(), Feature::Reraise, span);
                self.need_if(cause.is_some(), Feature::RaiseFrom, span);
                let only_cause = exception.is_none() && cause.is_some();
                self.refuse_if(only_cause, span, "`raise` has a cause and no exception");
            }
            StmtKind::Try(parts) => return self.try_statement(parts, span),
            StmtKind::Assert { .. } => self.need(Feature::Assert, span),
            StmtKind::Global(names) => self.declaration(Feature::Global, names, span),
            StmtKind::Nonlocal(names) => self.declaration(Feature::Nonlocal, names, span),
            StmtKind::Expr(_) => self.need(Feature::Expr, span),
            StmtKind::Pass => self.need(Feature::Pass, span),
            StmtKind::Break => {
                self.need(Feature::Break, span);
                self.refuse_if(!self.place.in_loop, span, "`break` is outside a loop");
            }
            StmtKind::Continue => {
                self.need(Feature::Continue, span);
                self.refuse_if(!self.place.in_loop, span, "`continue` is outside a loop");
            }
        }
        visit::walk_stmt(self, stmt);
    }

    fn declaration(&mut self, feature: Feature, names: &[Name], span: Span) {
        self.need(feature, span);
        self.refuse_if(names.is_empty(), span, "a declaration has no name");
    }

    fn check_single(&mut self, target: &Expr) {
        let several = matches!(target.kind, ExprKind::Tuple(_) | ExprKind::List(_));
        self.refuse_if(several, target.span, "this assignment takes a single target");
    }

    pub(super) fn parameters(&mut self, parameters: &[Parameter], span: Span) {
        use ParameterKind::*;
        self.need(Feature::Arguments, span);
        let is_variadic = |it: &Parameter| matches!(it.kind, VarPositional | VarKeyword);
        let misplaced = parameters.array_windows().any(|[a, b]| {
            let lacks_default = b.kind <= Plain && a.default.is_some() && b.default.is_none();
            a.kind > b.kind || a.kind == b.kind && is_variadic(a) || lacks_default
        });
        let defaulted = parameters.iter().any(|it| is_variadic(it) && it.default.is_some());
        self.refuse_if(misplaced || defaulted, span, "parameters or defaults are out of order");
    }

    fn class(&mut self, class: &'a ClassDef, span: Span) {
        self.need(Feature::ClassDef, span);
        self.need_if(!self.is_in(ScopeKind::Module), Feature::NestedClass, span);
        self.need_if(!class.decorators.is_empty(), Feature::ClassDecorator, span);
        self.need_if(!class.bases.is_empty(), Feature::Inheritance, span);
        self.need_if(class.bases.len() > 1, Feature::MultipleInheritance, span);
        for base in &class.bases {
            let builtin = base.as_name().and_then(|name| self.builtin(name));
            let is_exception = builtin.is_some_and(|it| it.kind() == Kind::Exception);
            self.need_if(is_exception, Feature::ExceptionSubclass, base.span);
            self.item(base, Feature::StarArgument);
        }
        class.decorators.iter().for_each(|decorator| self.expr(decorator));
        let inner = self.scopes.opened_by(crate::scope::ScopeKey::of_class(class));
        let outer = std::mem::replace(&mut self.place, Place::at_top_of(inner));
        self.body(&class.body, span);
        self.place = outer;
        self.name(&class.name, Use::Bind, span);
    }

    /// A block that prints as `pass` if it is empty.
    fn body(&mut self, block: &'a [Stmt], span: Span) {
        self.need_if(block.is_empty(), Feature::Pass, span);
        self.visit_block(block);
    }

    fn within(&mut self, blocks: usize, span: Span, walk: impl FnOnce(&mut Self)) {
        let outer = self.place;
        self.place.blocks += blocks;
        if outer.blocks <= MAX_BLOCKS && self.place.blocks > MAX_BLOCKS {
            self.offences.add(span, limits::too_many_blocks());
        }
        walk(self);
        self.place = outer;
    }

    fn loop_blocks(&mut self, body: &'a [Stmt], orelse: &'a [Stmt], span: Span) {
        self.within(1, span, |this| {
            this.place.in_loop = true;
            this.body(body, span);
        });
        self.visit_block(orelse);
    }

    fn try_statement(&mut self, parts: &'a Try, span: Span) {
        let Try { body, handlers, orelse, finalbody } = parts;
        let has_finally = handlers.is_empty() || !finalbody.is_empty();
        self.need(Feature::Try, span);
        self.need_if(has_finally, Feature::TryFinally, span);
        self.need_if(!orelse.is_empty(), Feature::TryElse, span);
        self.refuse_if(handlers.is_empty() && !orelse.is_empty(), span, "`else` has no `except`");
        self.within(has_finally.into(), span, |this| {
            this.within((!handlers.is_empty()).into(), span, |this| this.body(body, span));
            for (index, handler) in handlers.iter().enumerate() {
                this.handler(handler, index + 1 == handlers.len());
            }
            this.visit_block(orelse);
            if has_finally {
                this.body(finalbody, span);
            }
        });
    }

    fn handler(&mut self, handler: &'a ExceptHandler, is_last: bool) {
        let &ExceptHandler { ref class, ref name, ref body, span } = handler;
        self.need(Feature::ExceptHandler, span);
        self.need_if(name.is_some(), Feature::ExceptAs, span);
        match class {
            Some(class) => self.expr(class),
            None => {
                self.need(Feature::BareExcept, span);
                self.refuse_if(!is_last, span, "a bare `except` must be the last");
                self.refuse_if(name.is_some(), span, "a bare `except` takes no name");
            }
        }
        name.iter().for_each(|name| self.name(name, Use::Bind, span));
        self.within(2, span, |this| this.body(body, span));
    }
}
