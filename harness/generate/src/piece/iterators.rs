//! Laziness: how far an iterator reads, what it gives once it has ended, and what a loop sees of
//! changes to its container.

use pyparity_syntax::Feature::*;
use pyparity_syntax::{Block, CompareOp};

use crate::Maker;
use crate::helpers::Helper;
use crate::maker::Context;
use crate::names::Role;
use crate::node::{Build, assign, for_each, int, name, print, when};
use crate::snippet::Snippets;
use crate::types::{Holder, Type};

/// Iterators over `SOURCE`. None can fail on items of any type.
static ADAPTERS: Snippets = Snippets::new(&[
    "iter(SOURCE)",
    "enumerate(SOURCE, 1)",
    "zip(SOURCE, 'ab')",
    "zip((1, 2), SOURCE)",
    "zip(SOURCE, SOURCE)",
    "zip(SOURCE, (1, 2, 3), strict=True)",
    "map(lambda item: print(MARK) or item, SOURCE)",
    "map(lambda first, second: (first, second), SOURCE, (1, 2))",
    "filter(lambda item: print(MARK) or item, SOURCE)",
    "filter(None, SOURCE)",
    "(print(MARK) or item for item in SOURCE)",
    "((item, n) for item in SOURCE if item for n in (1, 2))",
    "iter(lambda inner=iter(SOURCE): next(inner, 0), 0)",
    "reversed(SOURCE)",
]);

static STEPS: Snippets = Snippets::new(&[
    "next(IT)",
    "next(IT)",
    "next(IT), next(IT)",
    "next(IT, None)",
    "list(IT)",
    "any(IT)",
    "all(IT)",
    "1 in IT",
    "iter(IT) is IT",
    "list(zip(IT, IT))",
    "list(zip(IT, [0]))",
    "[*IT]",
    "bool(IT)",
    "for item in IT:\n print(item)\n break",
    "item, = IT\nprint(item)",
    "for item in IT: print(item, next(IT, None))",
]);

static DICT_SOURCES: Snippets = Snippets::new(&[
    "SOURCE",
    "SOURCE.items()",
    "SOURCE.values()",
    "SOURCE.keys()",
    "reversed(SOURCE)",
    "reversed(SOURCE.items())",
]);

static LIST_SOURCES: Snippets = Snippets::new(&[
    "SOURCE",
    "SOURCE",
    "SOURCE",
    "reversed(SOURCE)",
    "enumerate(SOURCE)",
    "SOURCE[:]",
]);

/// Changes to a dict under iteration whose outcome is defined: none replaces a key by another.
static DICT_CHANGES: Snippets = Snippets::new(&[
    "SOURCE[MARK] = 0",
    "SOURCE.popitem()",
    "SOURCE.clear()",
    "SOURCE.pop(list(SOURCE)[0])",
    "SOURCE[list(SOURCE)[-1]] = MARK",
]);

impl Maker {
    /// An iterator over a list that may change, stepped to its end and beyond.
    pub fn stepped_iterator(&mut self, (): &()) -> Option<Block> {
        (self.has_iterators() && self.can_catch()).then_some(())?;
        let ty = Holder::List.of(self.dice.among([Type::Int(2), Type::Any].into_iter())?);
        let value = self.literal(&ty);
        let items = self.declare(ty, Role::Fresh(1));
        let list = self.names.bound.last()?.clone();
        let mut out = vec![assign(items.clone(), value)];
        let iterator = name(&self.names.fresh(""));
        let source = match self.dice.percent(35).then(|| self.helper(Helper::Watch)).flatten() {
            Some(watch) => {
                out.push(assign(iterator.clone(), watch.call([items])));
                iterator.clone()
            }
            None => items,
        };
        let adapted = self.expression_from(&ADAPTERS, &source)?;
        out.push(assign(iterator.clone(), adapted));
        self.theme.depth = 1;
        for _ in 0..self.dice.between(3, 6) {
            match self.dice.percent(25) {
                true => self.statement_by(&mut out, |maker| maker.mutation_of(&list)),
                false => self.try_snippet(&STEPS, &[("IT", &iterator)], &mut out),
            }
        }
        self.attempt(iterator.through(BuiltinList), &mut out);
        self.tally.risky = true;
        Some(out)
    }

    /// A loop whose container changes in one of its rounds, for each choice of the round.
    pub fn mutation_in_loop(&mut self, (): &()) -> Option<Block> {
        (self.can_catch() && self.has_all(&[AugAssign, Add, Tuple])).then_some(())?;
        let is_dict = self.maybe(35, &[Dict]);
        let ty = if is_dict {
            Type::dict(self.member_type(), Type::Int(4))
        } else {
            Holder::List.of(Type::Int(4))
        };
        let value = self.literal(&ty);
        let [round, count, item] = [(); 3].map(|()| name(&self.names.fresh("")));
        // The change is made once, so the container cannot keep the loop going.
        let container = self.declare(ty, Role::Fresh(3));
        let binding = self.names.bound.last()?.clone();
        let change = match is_dict {
            true => self.snippet(&DICT_CHANGES, &[("SOURCE", &container)])?,
            false => {
                let context = Context { repeat: 3, bold: true, depth: 1, ..self.at };
                self.watching(|maker| maker.within(context, |maker| maker.mutation_of(&binding)))
                    .0?
            }
        };
        let source =
            self.expression_from(if is_dict { &DICT_SOURCES } else { &LIST_SOURCES }, &container)?;
        let body = vec![
            print([item.clone()]),
            when(count.clone().compare(CompareOp::Eq, round.clone()), change),
            crate::node::update(count.clone(), pyparity_syntax::BinaryOp::Add, int(1)),
        ];
        let mut run = vec![assign(container.clone(), value), assign(count, int(0))];
        run.extend(self.caught(vec![for_each(item, source, body)]));
        run.push(print([container]));
        Some(vec![for_each(round, crate::node::tuple([0, 1, 2].map(int)), run)])
    }
}
