//! The patterns of `match`.

use super::{Precedence, Printer};
use crate::tree::*;

impl Printer {
    pub(super) fn pattern(&mut self, pattern: &Pattern) {
        match &pattern.kind {
            PatternKind::Value(value) => self.pattern_value(value),
            PatternKind::Singleton(constant) => self.constant(constant),
            PatternKind::Sequence(items) => {
                let round = items.len() != 1 && self.style.varies(self.style.brackets * 4);
                self.listed(if round { ["(", ")"] } else { ["[", "]"] }, items, Self::pattern);
            }
            PatternKind::Mapping { entries, rest } => {
                self.put("{");
                self.separated(entries, |this, (key, pattern)| {
                    this.pattern_value(key);
                    this.put(": ");
                    this.pattern(pattern);
                });
                if let Some(rest) = rest {
                    self.out.extend([if entries.is_empty() { "**" } else { ", **" }, rest]);
                }
                self.put("}");
            }
            PatternKind::Class { class, positional, keywords } => {
                self.pattern_value(class);
                self.put("(");
                let named = keywords.iter().map(|(name, pattern)| (Some(name), pattern));
                let all = positional.iter().map(|pattern| (None, pattern)).chain(named);
                self.separated(all, |this, (name, pattern)| {
                    name.iter().for_each(|name| this.out.extend([name, "="]));
                    this.pattern(pattern);
                });
                self.put(")");
            }
            PatternKind::Star(name) => self.out.extend(["*", name.as_deref().unwrap_or("_")]),
            PatternKind::As { pattern, name } => {
                if let Some(inner) = pattern {
                    self.group(inner, is_as(inner));
                    self.put(" as ");
                }
                self.put(name.as_deref().unwrap_or("_"));
            }
            PatternKind::Or(choices) => {
                for (index, choice) in choices.iter().enumerate() {
                    self.put(if index == 0 { "" } else { " | " });
                    self.group(choice, is_as(choice) || matches!(choice.kind, PatternKind::Or(_)));
                }
            }
        }
    }

    fn group(&mut self, pattern: &Pattern, needed: bool) {
        let bracketed = needed || self.style.varies(self.style.brackets);
        self.put(if bracketed { "(" } else { "" });
        self.pattern(pattern);
        self.put(if bracketed { ")" } else { "" });
    }

    /// A literal or a dotted name, which takes no brackets.
    fn pattern_value(&mut self, value: &Expr) {
        let brackets = std::mem::take(&mut self.style.brackets);
        self.expr(value, Precedence::Sum);
        self.style.brackets = brackets;
    }
}

fn is_as(pattern: &Pattern) -> bool {
    matches!(pattern.kind, PatternKind::As { pattern: Some(_), .. })
}
