//! Replaces a pattern by a wildcard or by a part of it, and drops its parts.

use pyparity_syntax::{Pattern, PatternKind};

use super::clauses::one_of_several;
use crate::edit::Edit;
use crate::nodes::Nodes;
use crate::program::Program;

pub fn simplify_patterns<'a>(program: &'a Program) -> Vec<Edit<'a>> {
    let patterns = Nodes::of_block(&program.module.body).patterns;
    let edits = |at| simpler(at).into_iter().map(move |kind| Edit::pattern(at, kind.into()));
    patterns.into_iter().flat_map(edits).collect()
}

fn without<T: Clone>(items: &[T], at: usize) -> Vec<T> {
    [&items[..at], &items[at + 1..]].concat()
}

fn simpler(pattern: &Pattern) -> Vec<PatternKind> {
    let mut kinds = vec![PatternKind::As { pattern: None, name: None }];
    match &pattern.kind {
        PatternKind::Value(_) | PatternKind::Singleton(_) => {}
        PatternKind::Star(_) => kinds.push(PatternKind::Star(None)),
        PatternKind::As { pattern, name } => {
            kinds.extend(pattern.iter().map(|inner| inner.kind.clone()));
            kinds.push(PatternKind::As { pattern: None, name: name.clone() });
        }
        PatternKind::Sequence(items) => {
            kinds.extend(items.iter().map(|item| item.kind.clone()));
            kinds.extend((0..items.len()).map(|at| PatternKind::Sequence(without(items, at))));
        }
        PatternKind::Or(choices) => {
            kinds.extend(choices.iter().map(|choice| choice.kind.clone()));
            kinds.extend(
                one_of_several(&choices[1..]).map(|at| PatternKind::Or(without(choices, at))),
            );
        }
        PatternKind::Mapping { entries, rest } => {
            kinds.extend(entries.iter().map(|(_, value)| value.kind.clone()));
            kinds.push(PatternKind::Mapping { entries: entries.clone(), rest: None });
            kinds.extend((0..entries.len()).map(|at| PatternKind::Mapping {
                entries: without(entries, at),
                rest: rest.clone(),
            }));
        }
        PatternKind::Class { class, positional, keywords } => {
            let parts = positional.iter().chain(keywords.iter().map(|(_, value)| value));
            kinds.extend(parts.map(|part| part.kind.clone()));
            let with = |positional, keywords| PatternKind::Class {
                class: class.clone(),
                positional,
                keywords,
            };
            kinds.extend(
                (0..positional.len()).map(|at| with(without(positional, at), keywords.clone())),
            );
            kinds.extend(
                (0..keywords.len()).map(|at| with(positional.clone(), without(keywords, at))),
            );
        }
    }
    kinds
}
