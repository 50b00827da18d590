//! `match`. Subjects and captures wait in hidden locals, so a failing pattern leaves nothing on the
//! stack and binds no name.

use pyparity_syntax::{
    CompareOp, Constant, Expr, MatchCase, Name, Pattern, PatternKind, Span, UnaryOp,
};
use rustc_hash::FxHashMap;

use super::Lowering;
use crate::code::{Op, Operand};
use crate::graph::{BlockId, Exit};

/// What the parts of one pattern share.
#[derive(Clone, Copy)]
struct Attempt<'c> {
    captures: &'c FxHashMap<&'c Name, Operand>,
    failed: BlockId,
}

impl<'a> Lowering<'a> {
    pub(super) fn cases(&mut self, subject: &'a Expr, cases: &'a [MatchCase]) {
        let [end] = self.add_blocks();
        self.expr(subject);
        let subject = self.hold_top(subject.span);
        for MatchCase { pattern, guard, body } in cases {
            let [failed] = self.add_blocks();
            let (held, names) = (self.held, pattern.captures());
            let captures: FxHashMap<_, _> = names.iter().map(|&name| (name, self.hold())).collect();
            self.pattern(pattern, subject, Attempt { captures: &captures, failed });
            for name in names {
                self.emit(Op::Load(captures[name]), pattern.span);
                self.store(name, pattern.span);
            }
            self.held = held;
            guard.iter().for_each(|guard| self.guard(guard, failed));
            self.block(body);
            self.end(Exit::Jump(end), pattern.span, failed);
        }
        self.held -= 1;
        self.enter(end);
    }

    /// Goes on if the subject matches.
    fn pattern(&mut self, pattern: &'a Pattern, subject: Operand, attempt: Attempt<'_>) {
        let (span, held) = (pattern.span, self.held);
        match &pattern.kind {
            PatternKind::Value(value) => {
                self.emit(Op::Load(subject), span);
                self.exprs_then([value], Op::Compare(CompareOp::Eq), span);
                self.require(true, attempt.failed, span);
            }
            PatternKind::Singleton(constant) => {
                self.is(subject, constant, span);
                self.require(true, attempt.failed, span);
            }
            PatternKind::Sequence(items) => self.sequence(items, subject, attempt, span),
            PatternKind::Mapping { entries, rest } => {
                let length = entries.len() as u32;
                self.emit_all([Op::Load(subject), Op::MatchMapping { length }], span);
                self.require(true, attempt.failed, span);
                self.exprs_then(entries.iter().map(|(key, _)| key), Op::BuildTuple(length), span);
                let inputs = [Op::Load(subject), Op::Load(self.hold_top(span))];
                self.emit_all([inputs[0], inputs[1], Op::MatchKeys], span);
                self.found(entries.iter().map(|(_, value)| value).collect(), attempt, span);
                if let Some(rest) = rest {
                    self.emit_all(inputs, span);
                    self.emit_all([Op::WithoutKeys, Op::Store(attempt.captures[rest])], span);
                }
            }
            PatternKind::Class { class, positional, keywords } => {
                let names = self.keywords(keywords.iter().map(|(name, _)| name));
                let op = Op::MatchClass { positional: positional.len() as u32, keywords: names };
                self.emit(Op::Load(subject), span);
                self.exprs_then([class], op, span);
                let parts = positional.iter().chain(keywords.iter().map(|(_, part)| part));
                self.found(parts.collect(), attempt, span);
            }
            PatternKind::Star(name) => self.capture(name, subject, attempt, span),
            PatternKind::As { pattern, name } => {
                pattern.iter().for_each(|inner| self.pattern(inner, subject, attempt));
                self.capture(name, subject, attempt, span);
            }
            PatternKind::Or(choices) => {
                let [matched] = self.add_blocks();
                for choice in choices {
                    let [failed] = self.add_blocks();
                    self.pattern(choice, subject, Attempt { failed, ..attempt });
                    self.end(Exit::Jump(matched), span, failed);
                }
                self.end(Exit::Jump(attempt.failed), span, matched);
            }
        }
        self.held = held;
    }

    fn is(&mut self, subject: Operand, constant: &Constant, span: Span) {
        self.emit(Op::Load(subject), span);
        self.load_constant(constant, span);
        self.emit(Op::Compare(CompareOp::Is), span);
    }

    fn capture(&mut self, name: &Option<Name>, subject: Operand, attempt: Attempt<'_>, span: Span) {
        if let Some(name) = name {
            self.emit_all([Op::Load(subject), Op::Store(attempt.captures[name])], span);
        }
    }

    /// Pops a tuple with a value for each pattern, or `None`, which fails.
    fn found(&mut self, patterns: Vec<&'a Pattern>, attempt: Attempt<'_>, span: Span) {
        let values = self.hold_top(span);
        self.is(values, &Constant::None, span);
        self.require(false, attempt.failed, span);
        self.parts(patterns, values, None, attempt, span);
    }

    /// Unpacks a sequence of the right length and matches each part.
    fn parts(
        &mut self,
        patterns: Vec<&'a Pattern>,
        sequence: Operand,
        star: Option<usize>,
        attempt: Attempt<'_>,
        span: Span,
    ) {
        self.emit(Op::Load(sequence), span);
        self.unpack(patterns.len(), star, span);
        let parts: Vec<_> = patterns.iter().map(|_| self.hold_top(span)).collect();
        for (pattern, part) in patterns.into_iter().zip(parts) {
            self.pattern(pattern, part, attempt);
        }
    }

    fn sequence(
        &mut self,
        items: &'a [Pattern],
        subject: Operand,
        attempt: Attempt<'_>,
        span: Span,
    ) {
        let star = items.iter().position(|item| matches!(item.kind, PatternKind::Star(_)));
        let (length, at_least) = (items.len() as u32 - u32::from(star.is_some()), star.is_some());
        self.emit_all([Op::Load(subject), Op::MatchSequence { length, at_least }], span);
        self.require(true, attempt.failed, span);
        let Some(star) = star.filter(|&star| items[star].kind == PatternKind::Star(None)) else {
            return self.parts(items.iter().collect(), subject, star, attempt, span);
        };
        // `*_` may stand for most of a huge range, so the rest are taken by index.
        let part = self.hold();
        for (index, item) in items.iter().enumerate().filter(|(index, _)| *index != star) {
            self.emit(Op::Load(subject), span);
            self.load_int(if index < star { index } else { items.len() - index }, span);
            if index > star {
                self.emit(Op::Unary(UnaryOp::USub), span);
            }
            self.emit_all([Op::GetItem, Op::Store(part)], span);
            self.pattern(item, part, attempt);
        }
    }
}
