//! The features and rules of `match`.

use rustc_hash::FxHashSet;

use super::Admission;
use crate::tree::*;
use crate::visit::{self, Use};
use crate::{Feature, UBig};

impl<'a> Admission<'a, '_> {
    pub(super) fn cases(&mut self, cases: &'a [MatchCase], span: Span) {
        self.need(Feature::Match, span);
        self.refuse_if(cases.is_empty(), span, "`match` has no case");
        for (index, MatchCase { pattern, guard, body }) in cases.iter().enumerate() {
            let span = pattern.span;
            self.need(Feature::MatchCase, span);
            self.need_if(guard.is_some(), Feature::MatchGuard, span);
            self.need_if(body.is_empty(), Feature::Pass, span);
            let hides = guard.is_none() && index + 1 < cases.len() && pattern.is_irrefutable();
            self.refuse_if(hides, span, "a case that always matches must be the last");
            self.check_distinct(pattern.captures().into_iter(), "capture", span);
        }
    }

    pub(super) fn pattern(&mut self, pattern: &'a Pattern) {
        let span = pattern.span;
        match &pattern.kind {
            PatternKind::Value(value) => {
                self.need(Feature::MatchValue, span);
                let is_singleton = matches!(Key::of(value), Some(Key::None))
                    || matches!(value.kind, ExprKind::Constant(Constant::Bool(_)));
                self.refuse_if(is_singleton, span, "a value pattern holds a singleton");
                self.check_value(value);
            }
            PatternKind::Singleton(constant) => {
                self.need(Feature::MatchSingleton, span);
                let is_singleton = matches!(constant, Constant::None | Constant::Bool(_));
                self.refuse_if(!is_singleton, span, "a singleton pattern holds another value");
            }
            PatternKind::Sequence(items) => return self.sequence(items, span),
            PatternKind::Mapping { entries, rest } => {
                self.need(Feature::MatchMapping, span);
                self.refuse_if(rest.as_deref() == Some("_"), span, "`**_` is no pattern");
                let mut keys = FxHashSet::default();
                for (key, _) in entries {
                    self.check_value(key);
                    let repeated = Key::of(key).is_some_and(|key| !keys.insert(key));
                    self.refuse_if(repeated, key.span, "a mapping pattern repeats a key");
                }
            }
            PatternKind::Class { class, positional: _, keywords } => {
                self.need(Feature::MatchClass, span);
                self.refuse_if(!is_dotted(class), span, "a class pattern needs a dotted name");
                self.check_distinct(keywords.iter().map(|(name, _)| name), "attribute", span);
                keywords.iter().for_each(|(name, _)| self.attribute(name, Use::Read, span));
            }
            PatternKind::Star(_) => self.offences.add(span, "a star pattern cannot be here"),
            PatternKind::As { pattern, name } => {
                self.need(Feature::MatchAs, span);
                let unnamed = name.as_deref().map_or(pattern.is_some(), |name| name == "_");
                self.refuse_if(unnamed, span, "`as` needs a name");
            }
            PatternKind::Or(choices) => self.choices(choices, span),
        }
        visit::walk_pattern(self, pattern);
    }

    fn check_value(&mut self, value: &Expr) {
        let is_value = Key::of(value).is_some() || is_dotted(value) && value.as_name().is_none();
        self.refuse_if(!is_value, value.span, "a pattern's value is no literal or dotted name");
    }

    fn sequence(&mut self, items: &'a [Pattern], span: Span) {
        self.need(Feature::MatchSequence, span);
        let mut may_star = true;
        for (index, item) in items.iter().enumerate() {
            if matches!(item.kind, PatternKind::Star(_)) && std::mem::take(&mut may_star) {
                self.need(Feature::MatchStar, item.span);
                self.check_star_place(index, item.span);
                visit::walk_pattern(self, item);
            } else {
                self.pattern(item);
            }
        }
    }

    fn choices(&mut self, choices: &'a [Pattern], span: Span) {
        self.need(Feature::MatchOr, span);
        let [earlier @ .., _, _] = choices else {
            return self.offences.add(span, "`|` takes two patterns");
        };
        let hides = choices[..=earlier.len()].iter().any(Pattern::is_irrefutable);
        self.refuse_if(hides, span, "a choice that always matches must be the last");
        let sorted_captures = |choice: &'a Pattern| {
            let mut names = choice.captures();
            names.sort_unstable();
            names
        };
        let first = sorted_captures(&choices[0]);
        let differ = choices[1..].iter().any(|choice| sorted_captures(choice) != first);
        self.refuse_if(differ, span, "the choices of a pattern bind different names");
    }
}

impl Pattern {
    /// Whether it matches every subject.
    pub fn is_irrefutable(&self) -> bool {
        match &self.kind {
            PatternKind::As { pattern, .. } => pattern.as_deref().is_none_or(Self::is_irrefutable),
            PatternKind::Or(choices) => choices.iter().any(Self::is_irrefutable),
            _ => false,
        }
    }

    /// The names that a match binds. Of several choices, the first speaks for all.
    pub fn captures(&self) -> Vec<&Name> {
        struct Captures<'a>(Vec<&'a Name>);

        impl<'a> visit::Visitor<'a> for Captures<'a> {
            fn visit_pattern(&mut self, pattern: &'a Pattern) {
                match &pattern.kind {
                    PatternKind::Or(all) => {
                        all.iter().take(1).for_each(|it| self.visit_pattern(it))
                    }
                    _ => visit::walk_pattern(self, pattern),
                }
            }

            fn visit_name(&mut self, name: &'a Name, usage: Use, _: Span) {
                self.0.extend((usage == Use::Bind).then_some(name));
            }
        }

        let mut captures = Captures(Vec::new());
        visit::Visitor::visit_pattern(&mut captures, self);
        captures.0
    }
}

fn is_dotted(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Attribute { value, .. } => is_dotted(value),
        _ => expr.as_name().is_some_and(|name| name != "_"),
    }
}

/// A literal in a pattern, such that those which Python finds equal are equal.
#[derive(PartialEq, Eq, Hash)]
enum Key<'a> {
    None,
    Str(&'a str),
    Whole { negative: bool, magnitude: UBig },
    Fraction { negative: bool, bits: u64 },
}

impl<'a> Key<'a> {
    fn of(expr: &'a Expr) -> Option<Self> {
        let (negative, literal) = match &expr.kind {
            ExprKind::UnaryOp { op: UnaryOp::USub, operand } => (true, &operand.kind),
            other => (false, other),
        };
        let ExprKind::Constant(constant) = literal else { return None };
        let whole = |it: UBig| Self::Whole { negative: negative && !it.is_zero(), magnitude: it };
        Some(match constant {
            Constant::Int(value) => whole(value.clone()),
            Constant::Float(value) if value.fract() == 0.0 => whole(UBig::try_from(*value).ok()?),
            Constant::Float(value) => Self::Fraction { negative, bits: value.to_bits() },
            Constant::Bool(value) if !negative => whole(UBig::from(*value)),
            Constant::Str(text) if !negative => Self::Str(text),
            Constant::None if !negative => Self::None,
            _ => return None,
        })
    }
}
