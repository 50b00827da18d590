//! Pieces that are sequences of random statements, each kind with its own leaning.

use pyparity_syntax::Feature::*;
use pyparity_syntax::{Block, Expr};

use crate::Maker;
use crate::maker::Context;
use crate::names::Role;
use crate::node::{Build, assign, print};
use crate::snippet::Snippets;
use crate::types::{Holder, Type};

/// The same container, or a copy of it.
static LISTS: Snippets = Snippets::new(&[
    "SOURCE",
    "SOURCE",
    "SOURCE",
    "SOURCE",
    "SOURCE[:]",
    "SOURCE.copy()",
    "list(SOURCE)",
    "SOURCE * 1",
    "SOURCE + []",
    "[] + SOURCE",
    "[*SOURCE]",
    "SOURCE or []",
    "SOURCE[0:99]",
    "(lambda a: a)(SOURCE)",
    "[a for a in SOURCE]",
    "sum([SOURCE], [])",
]);
static DICTS: Snippets = Snippets::new(&[
    "SOURCE",
    "SOURCE",
    "SOURCE",
    "SOURCE.copy()",
    "dict(SOURCE)",
    "{**SOURCE}",
    "(lambda a: a)(SOURCE)",
]);
static SETS: Snippets = Snippets::new(&[
    "SOURCE",
    "SOURCE",
    "SOURCE",
    "SOURCE.copy()",
    "set(SOURCE)",
    "SOURCE | set()",
    "SOURCE.union()",
    "SOURCE & SOURCE",
]);

static VIEWS: Snippets = Snippets::new(&["SOURCE.keys()", "SOURCE.values()", "SOURCE.items()"]);

/// Shallow copies share what they hold.
static HOLDERS: Snippets = Snippets::new(&[
    "[SOURCE] * 2",
    "[SOURCE] * 2",
    "2 * [SOURCE]",
    "(SOURCE,) * 2",
    "(SOURCE,)",
    "[SOURCE][:]",
    "[SOURCE].copy()",
    "list((SOURCE,))",
    "[SOURCE] + []",
    "{1: SOURCE}.copy()",
    "dict.fromkeys((1, 2), SOURCE)",
    "dict(a=SOURCE)",
    "{}.setdefault(1, SOURCE)",
    "{}.get(1, SOURCE)",
    "(lambda *a: a)(*SOURCE)",
    "tuple(SOURCE)",
    "(lambda a=SOURCE: a)()",
    "[SOURCE for a in (1, 2)]",
    "max([SOURCE])",
    "sorted([SOURCE])",
]);

impl Maker {
    fn declarations(&mut self, least: usize, most: usize) -> Block {
        let mut out = Block::new();
        for _ in 0..if self.has(Assign) { self.dice.between(least, most) } else { 0 } {
            self.statement_by(&mut out, |maker| maker.deeper(|maker| maker.declaration(&())));
        }
        out
    }

    /// Variables, functions, loops and branches, and then the final state.
    pub fn computation(&mut self, (): &()) -> Option<Block> {
        self.anywhere(|maker| {
            let mut out = maker.declarations(1, 3);
            maker.tally.statements_left = maker.dice.between(4, 8);
            if maker.maybe(40, &[FunctionDef, Arguments]) {
                maker.statement_by(&mut out, |maker| maker.function(&()));
            }
            maker.statements(2, 5, &mut out);
            out.extend(maker.print_state(0));
            Some(out)
        })
    }

    /// Blocks inside blocks, with jumps that selectors turn on and off.
    pub fn control_flow(&mut self, (): &()) -> Option<Block> {
        let mut out = self.start_control();
        match self.dice.below(5) {
            0 if self.has(For) => {
                let sheltered = Context { sheltered: self.can_catch(), ..self.at };
                out.extend(self.within(sheltered, |maker| maker.for_loop(&()))?);
            }
            _ if self.has_all(&[FunctionDef, Arguments]) => out.extend(self.function(&())?),
            _ => self.statements(2, 3, &mut out),
        }
        Some(out)
    }

    pub fn stepped_generator(&mut self, (): &()) -> Option<Block> {
        let mut out = self.start_control();
        self.tally.statements_left = self.dice.between(3, 6);
        out.extend(self.generator(&())?);
        Some(out)
    }

    fn start_control(&mut self) -> Block {
        self.theme.control = true;
        self.theme.depth = 1;
        self.at.nesting = 4;
        self.tally.statements_left = self.dice.between(4, 9);
        let mut out = Block::new();
        self.define_exceptions(&mut out);
        out
    }

    /// Straight-line code in which most leaves announce their evaluation.
    pub fn evaluation_order(&mut self, (): &()) -> Option<Block> {
        self.theme.width = 4;
        let mut out = self.declarations(1, 2);
        self.tally.statements_left = 2;
        if self.dice.percent(40) {
            self.statement_by(&mut out, |maker| maker.function(&()));
        }
        self.theme.tracing = 80;
        self.theme.depth = self.dice.pick(&[1, 2, 1]);
        self.at.nesting = 0;
        self.tally.statements_left = 5;
        self.statements(3, 5, &mut out);
        out.extend(self.print_state(0));
        Some(out)
    }

    pub fn mutable_type(&mut self) -> Type {
        match self.dice.below(10) {
            5..=7 if self.has(Dict) => self.dict_type(),
            8 | 9 if self.has_sets() => Holder::Set.of(self.member_type()),
            _ => Holder::List.of(self.item_type()),
        }
    }

    /// One container under several names, among them copies and views, changed step by step.
    pub fn aliased_container(&mut self, (): &()) -> Option<Block> {
        self.anywhere(|maker| {
            let (ty, fresh) = (maker.mutable_type(), Role::Fresh(maker.at.repeat));
            let value = maker.literal(&ty);
            let first = maker.declare(ty.clone(), fresh.clone());
            let mut out = vec![assign(first.clone(), value)];
            for _ in 0..maker.dice.between(2, 3) {
                let (value, derived) = maker.derived(&first, &ty)?;
                let role = if derived == ty { fresh.clone() } else { Role::Fixed };
                out.push(assign(maker.declare(derived, role), value));
            }
            (maker.theme.depth, maker.theme.errors) = (1, 60);
            for _ in 0..maker.dice.between(2, 5) {
                let target = maker.variable(|it| it.ty == ty)?;
                maker.statement_by(&mut out, |maker| maker.mutation_of(&target));
                out.extend(maker.print_state(0));
            }
            maker.statement_by(&mut out, |maker| maker.print_values(&()));
            if maker.dice.percent(12) {
                maker.contain_itself(first, &ty, &mut out);
            }
            Some(out)
        })
    }

    /// The container itself or a copy, or else something to look at that may hold it or its items.
    fn derived(&mut self, original: &Expr, ty: &Type) -> Option<(Expr, Type)> {
        let (same, others) = match ty {
            Type::Of(Holder::List, _) => (&LISTS, &HOLDERS),
            Type::Dict(_) => (&DICTS, if self.dice.percent(60) { &VIEWS } else { &HOLDERS }),
            _ => return Some((self.expression_from(&SETS, original)?, ty.clone())),
        };
        let (snippets, ty) =
            if self.dice.percent(40) { (others, Type::Shown) } else { (same, ty.clone()) };
        Some((self.expression_from(snippets, original)?, ty))
    }

    /// The last thing done to a container, since only printing it is safe afterwards.
    fn contain_itself(&mut self, container: Expr, ty: &Type, out: &mut Block) {
        let item = if self.maybe(40, &[Tuple]) {
            crate::node::tuple([container.clone()])
        } else {
            container.clone()
        };
        out.push(match ty {
            Type::Of(Holder::List, _) if self.has(ListAppend) => {
                container.clone().method("append", [item]).stmt()
            }
            Type::Dict(_) if self.has(SubscriptAssign) => {
                assign(container.clone().index(crate::node::int(7)), item)
            }
            _ => return,
        });
        out.push(print([container]));
    }
}
