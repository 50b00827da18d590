//! `try` and `with`.

use pyparity_syntax::{ExceptHandler, Span, Stmt, Try, WithItem};

use super::Lowering;
use super::unwind::{Construct, Escape, Pending, Reason};
use crate::code::Op;
use crate::graph::{BlockId, Catch, Exit};

impl<'a> Lowering<'a> {
    /// The edge to a block, keeping this many values more than the statements around keep.
    fn catch_at(&self, target: BlockId, more: u32) -> Option<Catch> {
        Some(Catch { target, depth: self.depth + more })
    }

    pub(super) fn try_except(&mut self, parts: &'a Try, span: Span) {
        assert!(parts.finalbody.is_empty(), "a pass parts `except` from `finally`");
        let [caught, failed, end] = self.add_blocks();
        let outer = self.catch;
        self.inside(Construct::Guarded, self.catch_at(caught, 0), |this| this.block(&parts.body));
        self.block(&parts.orelse);
        self.end(Exit::Jump(end), span, caught);

        self.emit(Op::EnterHandler, span);
        for handler in &parts.handlers {
            let [next] = self.add_blocks();
            if let Some(class) = &handler.class {
                self.set_catch(self.catch_at(failed, 1));
                self.exprs_then([class], Op::MatchException, class.span);
                self.require(true, next, class.span);
                self.set_catch(outer);
            }
            self.handler(handler, failed, end);
            self.enter(next);
        }
        self.enter(failed);
        self.pass_on(span);
        self.enter(end);
    }

    /// `previous exception --`, and goes to `end`; or to `failed`, with a new exception on top.
    fn handler(&mut self, handler: &'a ExceptHandler, failed: BlockId, end: BlockId) {
        let (name, span) = (handler.name.as_ref(), handler.span);
        let [unbind] = self.add_blocks();
        match name {
            Some(name) => self.store(name, span),
            None => self.emit(Op::Pop, span),
        }
        let construct = Construct::Handler { name: name.cloned() };
        self.inside(construct, self.catch_at(unbind, 1), |this| this.block(&handler.body));
        self.leave_handler(name, span);
        self.end(Exit::Jump(end), span, unbind);
        name.into_iter().for_each(|name| self.clear(name, span));
        self.stop(Exit::Jump(failed), span);
    }

    /// `previous exception --`. Ends the handling of one exception and lets this one go on.
    fn pass_on(&mut self, span: Span) {
        self.emit_all([Op::Swap(1), Op::LeaveHandler], span);
        self.leave(Op::Propagate, span);
    }

    /// Every way in shares one copy of the `finally` block, and notes its reason for coming.
    pub(super) fn try_finally(&mut self, parts: &'a Try, span: Span) {
        let [caught, entry, failed, end] = self.add_blocks();
        let held = self.held;
        let pending = Pending { reason: self.hold(), value: self.hold(), previous: self.hold() };
        let before = Construct::BeforeFinally { entry, pending, escapes: Vec::new() };
        let before = self.inside(before, self.catch_at(caught, 0), |this| this.block(&parts.body));
        self.set_reason(pending, Reason::Normal, span);

        self.enter(entry);
        let catch = self.catch_at(failed, 0);
        self.inside(Construct::Finally(pending), catch, |this| this.block(&parts.finalbody));
        self.if_reason(pending, Reason::Normal, span, |this| this.stop(Exit::Jump(end), span));
        if let Construct::BeforeFinally { escapes, .. } = before {
            for escape in escapes {
                self.if_reason(pending, Reason::Escape(escape), span, |this| {
                    if escape == Escape::Return {
                        this.emit(Op::Load(pending.value), span);
                    }
                    this.escape(escape, span);
                });
            }
        }
        self.emit(Op::Load(pending.value), span);
        self.enter(failed);
        self.abandon_finally(pending, span);
        self.emit(Op::Propagate, span);

        self.end(Exit::Leave, span, caught);
        self.emit_all(
            [Op::EnterHandler, Op::Store(pending.value), Op::Store(pending.previous)],
            span,
        );
        self.set_reason(pending, Reason::Exception, span);
        self.end(Exit::Jump(entry), span, end);
        self.held = held;
    }

    pub(super) fn with(&mut self, item: &'a WithItem, body: &'a [Stmt], span: Span) {
        let [caught, failed, end] = self.add_blocks();
        let outer = self.catch;
        self.exprs_then([&item.context], Op::EnterContext, item.context.span);
        self.inside(Construct::With, self.catch_at(caught, 1), |this| {
            match &item.target {
                Some(target) => this.assign(target),
                None => this.emit(Op::Pop, span),
            }
            this.block(body);
        });
        self.leave_with(span);
        self.end(Exit::Jump(end), span, caught);

        // The stack is `exit previous exception`.
        self.emit(Op::EnterHandler, span);
        self.set_catch(self.catch_at(failed, 2));
        self.emit_all([Op::Copy(2), Op::Copy(1), Op::DescribeException, Op::Call(3)], span);
        self.require(true, failed, span);
        self.set_catch(outer);
        self.emit_all([Op::Pop, Op::LeaveHandler, Op::Pop], span);
        self.end(Exit::Jump(end), span, failed);
        self.pass_on(span);
        self.enter(end);
    }
}
