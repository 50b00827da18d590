//! `return`, `break` and `continue`, and what each statement does when they pass through it.

use pyparity_syntax::{CompareOp, Constant, Name, Span};

use super::Lowering;
use crate::code::{Op, Operand};
use crate::graph::{BlockId, Catch, Exit};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Escape {
    /// Its value is on top of the stack.
    Return,
    Break,
    Continue,
}

/// Why a `finally` block runs, which says where to go after it.
#[derive(Clone, Copy)]
pub enum Reason {
    Normal,
    Exception,
    Escape(Escape),
}

/// The hidden locals of a `finally`.
#[derive(Clone, Copy)]
pub struct Pending {
    pub reason: Operand,
    /// The exception, or the value to return.
    pub value: Operand,
    /// The exception that was being handled before.
    pub previous: Operand,
}

/// A part of a statement that code can be inside.
#[derive(Clone)]
pub enum Construct {
    While {
        next: BlockId,
        end: BlockId,
    },
    /// Its iterator is on the stack.
    For {
        next: BlockId,
        end: BlockId,
    },
    /// The body of a `try` with handlers.
    Guarded,
    /// The body of a handler. The exception handled before is on the stack.
    Handler {
        name: Option<Name>,
    },
    /// The body of a `with`. Its `__exit__` is on the stack.
    With,
    /// The body of a `try` with `finally`, and the ways out of it that have been met.
    BeforeFinally {
        entry: BlockId,
        pending: Pending,
        escapes: Vec<Escape>,
    },
    Finally(Pending),
}

pub struct Enclosing {
    construct: Construct,
    /// Where exceptions go outside it.
    outer_catch: Option<Catch>,
}

impl Reason {
    fn number(self) -> usize {
        match self {
            Self::Normal => 0,
            Self::Exception => 1,
            Self::Escape(escape) => 2 + escape as usize,
        }
    }
}

impl Construct {
    fn values_on_stack(&self) -> u32 {
        matches!(self, Self::For { .. } | Self::Handler { .. } | Self::With).into()
    }
}

impl Lowering<'_> {
    /// Lowers code inside a construct, where exceptions take the given edge.
    pub(super) fn inside(
        &mut self,
        construct: Construct,
        catch: Option<Catch>,
        lower: impl FnOnce(&mut Self),
    ) -> Construct {
        let values = construct.values_on_stack();
        self.enclosing.push(Enclosing { construct, outer_catch: self.catch });
        self.depth += values;
        self.set_catch(catch);
        lower(self);
        self.depth -= values;
        let Enclosing { construct, outer_catch } = self.enclosing.pop().expect("pushed above");
        self.set_catch(outer_catch);
        construct
    }

    pub(super) fn escape(&mut self, escape: Escape, span: Span) {
        let catch = self.catch;
        match self.unwind(escape, span) {
            Some(target) => self.stop(Exit::Jump(target), span),
            None => self.leave(Op::Return, span),
        }
        self.set_catch(catch);
    }

    /// Leaves constructs up to a loop or a `finally`, and gives the block to go to, if there is one.
    fn unwind(&mut self, escape: Escape, span: Span) -> Option<BlockId> {
        let returns = escape == Escape::Return;
        // Returning drops the stack, so the outermost loops need no leaving.
        let is_loop = |it: &&Enclosing| {
            matches!(it.construct, Construct::For { .. } | Construct::While { .. })
        };
        let skipped = if returns { self.enclosing.iter().take_while(is_loop).count() } else { 0 };
        for index in (skipped..self.enclosing.len()).rev() {
            self.set_catch(self.enclosing[index].outer_catch);
            let construct = self.enclosing[index].construct.clone();
            if returns && construct.values_on_stack() > 0 {
                self.emit(Op::Swap(1), span);
            }
            match (construct, escape) {
                (Construct::While { next, .. } | Construct::For { next, .. }, Escape::Continue) => {
                    return Some(next);
                }
                (Construct::While { end, .. }, Escape::Break) => return Some(end),
                (Construct::For { end, .. }, Escape::Break) => {
                    self.emit(Op::Pop, span);
                    return Some(end);
                }
                (Construct::For { .. }, Escape::Return) => self.emit(Op::Pop, span),
                (Construct::While { .. }, Escape::Return) | (Construct::Guarded, _) => {}
                (Construct::Handler { name }, _) => self.leave_handler(name.as_ref(), span),
                (Construct::With, _) => self.leave_with(span),
                (Construct::Finally(pending), _) => self.abandon_finally(pending, span),
                (Construct::BeforeFinally { entry, pending, .. }, _) => {
                    if let Construct::BeforeFinally { escapes, .. } =
                        &mut self.enclosing[index].construct
                        && !escapes.contains(&escape)
                    {
                        escapes.push(escape);
                    }
                    if returns {
                        self.emit(Op::Store(pending.value), span);
                    }
                    self.set_reason(pending, Reason::Escape(escape), span);
                    return Some(entry);
                }
            }
        }
        None
    }

    pub(super) fn leave_handler(&mut self, name: Option<&Name>, span: Span) {
        self.emit(Op::LeaveHandler, span);
        name.into_iter().for_each(|name| self.clear(name, span));
    }

    pub(super) fn leave_with(&mut self, span: Span) {
        let none = Op::Load(self.constant(&Constant::None));
        self.emit_all([none, none, none, Op::Call(3), Op::Pop], span);
    }

    /// Leaves a `finally` block early, dropping what was pending.
    pub(super) fn abandon_finally(&mut self, pending: Pending, span: Span) {
        self.if_reason(pending, Reason::Exception, span, |this| {
            this.emit_all([Op::Load(pending.previous), Op::LeaveHandler], span);
        });
    }

    pub(super) fn set_reason(&mut self, pending: Pending, reason: Reason, span: Span) {
        self.load_int(reason.number(), span);
        self.emit(Op::Store(pending.reason), span);
    }

    pub(super) fn if_reason(
        &mut self,
        pending: Pending,
        reason: Reason,
        span: Span,
        then: impl FnOnce(&mut Self),
    ) {
        let [after] = self.add_blocks();
        self.emit(Op::Load(pending.reason), span);
        self.load_int(reason.number(), span);
        self.emit(Op::Compare(CompareOp::Eq), span);
        self.require(true, after, span);
        then(self);
        self.enter(after);
    }
}
