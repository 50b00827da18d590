//! The cases of `match`.

use ruff_python_ast as ruff;
use ruff_text_size::Ranged;

use super::Converter;
use super::expression::name;
use crate::tree::*;

impl Converter<'_, '_> {
    pub(super) fn case(&mut self, case: &ruff::MatchCase) -> MatchCase {
        MatchCase {
            pattern: self.pattern(&case.pattern),
            guard: self.optional(&case.guard),
            body: self.block(&case.body),
        }
    }

    fn pattern(&mut self, pattern: &ruff::Pattern) -> Pattern {
        let kind = self.nested(pattern.range(), |this| this.pattern_kind(pattern));
        Pattern { kind: kind.unwrap_or(PatternKind::Star(None)), span: self.span(pattern) }
    }

    fn patterns(&mut self, patterns: &[ruff::Pattern]) -> Vec<Pattern> {
        patterns.iter().map(|pattern| self.pattern(pattern)).collect()
    }

    fn pattern_kind(&mut self, pattern: &ruff::Pattern) -> PatternKind {
        match pattern {
            ruff::Pattern::MatchValue(it) => PatternKind::Value(self.expr(&it.value)),
            ruff::Pattern::MatchSingleton(it) => PatternKind::Singleton(match it.value {
                ruff::Singleton::None => Constant::None,
                ruff::Singleton::True => Constant::Bool(true),
                ruff::Singleton::False => Constant::Bool(false),
            }),
            ruff::Pattern::MatchSequence(it) => {
                self.check_comma(&it.patterns);
                PatternKind::Sequence(self.patterns(&it.patterns))
            }
            ruff::Pattern::MatchMapping(it) => PatternKind::Mapping {
                entries: self
                    .exprs(&it.keys)
                    .into_iter()
                    .zip(self.patterns(&it.patterns))
                    .collect(),
                rest: it.rest.as_ref().map(name),
            },
            ruff::Pattern::MatchClass(it) => PatternKind::Class {
                class: self.expr(&it.cls),
                positional: self.patterns(&it.arguments.patterns),
                keywords: (it.arguments.keywords.iter())
                    .map(|keyword| (name(&keyword.attr), self.pattern(&keyword.pattern)))
                    .collect(),
            },
            ruff::Pattern::MatchStar(it) => PatternKind::Star(it.name.as_ref().map(name)),
            ruff::Pattern::MatchAs(it) => PatternKind::As {
                pattern: it.pattern.as_ref().map(|inner| Box::new(self.pattern(inner))),
                name: it.name.as_ref().map(name),
            },
            ruff::Pattern::MatchOr(it) => PatternKind::Or(self.patterns(&it.patterns)),
        }
    }
}
