//! Comprehensions run in the frame around them, in slots of their own. A generator expression is a
//! function that is given its first iterator.

use pyparity_syntax::scope::ScopeKey;
use pyparity_syntax::{Comprehension, Element, Span};

use super::Lowering;
use super::function::Body;
use crate::code::{Op, Operand};

impl<'a> Lowering<'a> {
    pub(super) fn comprehension(&mut self, comprehension: &'a Comprehension, span: Span) {
        let (key, first) = (ScopeKey::of_comprehension(comprehension), &comprehension.clauses[0]);
        let build = match comprehension.element {
            Element::List(_) => Op::BuildList(0),
            Element::Set(_) => Op::BuildSet(0),
            Element::Dict(..) => Op::BuildDict(0),
            Element::Generator(_) => {
                self.make_function(key, "<genexpr>", &[], Body::Generator(comprehension), span);
                self.exprs_then([&first.iter], Op::GetIter, first.iter.span);
                return self.emit(Op::Call(1), span);
            }
        };
        self.emit(build, span);
        self.exprs_then([&first.iter], Op::GetIter, first.iter.span);
        let before = Span { end: first.iter.span.start, ..span };
        self.code().comprehensions.extend([before, Span { start: first.iter.span.end, ..span }]);

        let outer = std::mem::replace(&mut self.scope, self.scopes.opened_by(key));
        // Each run starts with its variables unbound, and with new cells.
        let is_bound_first = comprehension.clauses.len() == 1 && first.target.as_name().is_some();
        for (slot, is_cell) in self.own_slots() {
            if is_cell || !is_bound_first {
                self.emit(Op::Clear(Operand::local(slot)), span);
            }
            if is_cell {
                self.emit(Op::MakeCell(slot), span);
            }
        }
        self.clauses(comprehension, 0);
        self.scope = outer;
    }

    /// Runs the clauses from this one on, with its iterator on the stack.
    pub(super) fn clauses(&mut self, comprehension: &'a Comprehension, index: usize) {
        let clause = &comprehension.clauses[index];
        self.iterate(clause.iter.span, |this, next| {
            this.assign(&clause.target);
            clause.conditions.iter().for_each(|condition| this.guard(condition, next));
            match comprehension.clauses.get(index + 1) {
                Some(inner) => {
                    this.exprs_then([&inner.iter], Op::GetIter, inner.iter.span);
                    this.clauses(comprehension, index + 1);
                }
                None => this.element(&comprehension.element, index as u32 + 1),
            }
        });
    }

    fn element(&mut self, element: &'a Element, iterators: u32) {
        match element {
            Element::List(item) | Element::Set(item) => {
                self.exprs_then([item], Op::Append(iterators), item.span);
            }
            Element::Dict(key, value) => {
                self.exprs_then([key, value], Op::Insert(iterators), key.span)
            }
            Element::Generator(item) => {
                self.exprs_then([item], Op::Yield, item.span);
                self.emit(Op::Pop, item.span);
            }
        }
    }
}
