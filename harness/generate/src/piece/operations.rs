//! Dense pieces: a few operations, each over many values.

use pyparity_syntax::Feature::*;
use pyparity_syntax::{Block, CompareOp, Expr};

use crate::Maker;
use crate::expression::ORDERINGS;
use crate::maker::{Context, Form};
use crate::names::{Binding, Role};
use crate::node::{Build, assign, print};
use crate::table::Rows;
use crate::types::{Holder, Type};

/// About how many combinations of values a table has.
const CELLS: u32 = 100;

/// The most calls in a sweep that are cheap and that are not, and the tries to find them.
const SWEEP_CHEAP: usize = 12;
const SWEEP_COSTLY: usize = 6;
const SWEEP_DRAWS: usize = 32;

type Operation = fn(&mut Maker, &Type) -> Option<Expr>;

const OF_TYPE: Operation = |maker, ty| Some(maker.shown_operation(ty));

/// Families of operations that can share columns, with the type that they are about.
const FAMILIES: &[Form<(), (Operation, Type)>] = &[
    (7, &[], |maker, ()| Some((OF_TYPE, maker.sequence_type()?))),
    (7, &[Subscript, Slice], |maker, ()| Some((Maker::sliced, maker.sequence_type()?))),
    (3, &[Subscript], |_, ()| Some((Maker::item_of_container, Type::Shown))),
    (4, &[], |_, ()| Some((OF_TYPE, Type::Bool))),
    (2, &[Dict], |maker, ()| Some((OF_TYPE, maker.dict_type()))),
    (6, &[Set], |maker, ()| maker.has_sets().then(|| (OF_TYPE, maker.set_type()))),
    (5, &[], |_, ()| Some((|maker, _| maker.mixed_operation(), Type::Any))),
    (3, &[Compare], |_, ()| Some((Maker::compared, Type::Any))),
    (1, &[BuiltinPow], |_, ()| Some((|maker, _| maker.modular_power(), Type::Any))),
    (2, &[Compare], |_, ()| Some((|maker, _| maker.membership(), Type::Any))),
    (3, &[], |_, ()| Some((|maker, _| maker.truth_test(), Type::Any))),
    (2, &[BinOp, Pow, FloatConstant], |_, ()| Some((|maker, _| maker.exact_power(), Type::Any))),
    (1, &[BuiltinRange, BigInt], |_, ()| {
        Some((|maker, _| maker.wide_range_operation(), Type::Any))
    }),
];

impl Maker {
    /// A table that `fill` gives its operations, at the top level or in a function.
    pub fn dense(&mut self, cells: u32, fill: impl FnOnce(&mut Self, &mut Rows)) -> Option<Block> {
        self.theme.literals = self.dice.pick(&[0, 0, 5, 20]);
        (self.theme.tracing, self.at.depth) = (0, 1);
        self.anywhere(|maker| Some(maker.boldly(|maker| maker.tabulate(cells, fill))))
    }

    fn table_of(
        &mut self,
        least: usize,
        most: usize,
        mut make: impl FnMut(&mut Self) -> Option<Expr>,
    ) -> Option<Block> {
        self.dense(CELLS, |maker, rows| {
            for _ in 0..maker.dice.between(least, most) {
                maker.add_operation(rows, &mut make);
            }
        })
    }

    /// A few built-ins or methods of any kind.
    pub fn library_table(&mut self, (): &()) -> Option<Block> {
        self.table_of(3, 4, |maker| {
            let entry = *maker.dice.among(maker.library.stragglers().iter())?;
            maker.shown_library_call(&entry)
        })
    }

    /// Many of the built-ins and methods that take one type, on one long column of it.
    pub fn library_sweep(&mut self, (): &()) -> Option<Block> {
        let (subject, ty) = self.library_subject()?;
        self.dense(CELLS, |maker, rows| {
            maker.set_subject(&ty);
            let (mut cheap, mut costly) = (SWEEP_CHEAP, SWEEP_COSTLY);
            for _ in 0..SWEEP_DRAWS {
                let Some(&entry) = maker.dice.among(maker.library.about(subject).iter()) else {
                    return;
                };
                let budget = if entry.is_cheap() { &mut cheap } else { &mut costly };
                // Only a call with further arguments can be worth making twice.
                if *budget > 0
                    && (entry.combines()
                        || maker.unseen(|_| Some((entry.feature as usize, ()))).is_some())
                {
                    *budget -= 1;
                    maker.add_operation(rows, |maker| maker.shown_library_call(&entry));
                }
            }
        })
    }

    pub fn operation_table(&mut self, (): &()) -> Option<Block> {
        let (operation, ty) = self.one_of(FAMILIES, &())?;
        self.table_of(2, 4, |maker| operation(maker, &ty))
    }

    pub fn comparison_table(&mut self, (): &()) -> Option<Block> {
        self.table_of(2, 2, |maker| {
            let ty = maker.compared_type();
            maker.compared(&ty)
        })
    }

    pub fn format_table(&mut self, (): &()) -> Option<Block> {
        let kind = self.formatted_kind();
        self.table_of(2, 3, |maker| maker.formatting(kind))
    }

    fn compared_type(&mut self) -> Type {
        match self.dice.below(10) {
            0 | 1 => Holder::List.of(self.ordered_type()),
            2 | 3 if self.has(Tuple) => Holder::Tuple.of(self.ordered_type()),
            4 if self.has_strings() => Type::Str,
            5 | 6 if self.has_sets() => self.set_type(),
            7 if self.has(Dict) => Type::dict(self.key_type(), Type::Int(1)),
            _ => self.plain_type(),
        }
    }

    /// Every comparison of two values at once, or one that may fail.
    fn compared(&mut self, ty: &Type) -> Option<Expr> {
        let is_total =
            ty.is_ordered() || matches!(ty, Type::Of(Holder::Set | Holder::FrozenSet, _));
        if !is_total && self.dice.percent(45) && self.dare() {
            return self.comparison(&ORDERINGS[1..5], ty);
        }
        let ops = if is_total { ORDERINGS } else { &[CompareOp::Eq, CompareOp::NotEq] };
        let other = self.either_set(ty);
        let (left, right) = (self.leaf(ty), self.leaf(&other));
        let ops = ops.iter().filter(|op| self.has(op.feature()));
        Some(self.row_of(ops.map(|&op| left.clone().compare(op, right.clone())).collect()))
    }

    /// One mutation of a new container for each cell.
    pub fn mutation_table(&mut self, (): &()) -> Option<Block> {
        let ty = self.mutable_type();

        let fill = |maker: &mut Self, rows: &mut Rows| {
            for _ in 0..maker.dice.between(2, 3) {
                maker.tally.doublings = 0;
                let change = maker.scoped(|maker| maker.mutation_of_new(&ty));
                rows.of(maker.end_operation()).statements.extend(change.unwrap_or_default());
            }
        };
        self.dense(CELLS / 4, fill)
    }

    fn mutation_of_new(&mut self, ty: &Type) -> Option<Block> {
        let value = self.literal(ty);
        let (name, role) = (self.names.fresh(""), Role::Fresh(self.at.repeat));
        self.bind(name, ty.clone(), role);
        let target: Binding = self.names.bound.last()?.clone();
        let (change, risky) = self.watching(|maker| maker.mutation_of(&target));
        let mut out = vec![assign(target.place(), value)];
        out.extend(if risky { self.caught(change?) } else { change? });
        out.push(print([self.observe_variable(&target)]));
        Some(out)
    }

    /// Operations on literals alone, which compilers fold. Deep ones try the parser's precedence.
    pub fn literal_operations(&mut self, (): &()) -> Option<Block> {
        let depth = self.dice.pick(&[1, 1, 1, 2, 3]);
        (self.theme.literals, self.theme.tracing) = (100, 0);
        if depth > 1 {
            self.theme.width = self.dice.pick(&[4, 4, self.theme.width]);
        }
        let is_numeric = self.dice.percent(40);
        let fill = |maker: &mut Self, rows: &mut Rows| {
            for _ in 0..[12, 7, 4][usize::from(depth) - 1] {
                let bold =
                    maker.can_catch() && maker.dice.percent(if is_numeric { 10 } else { 50 });
                let context = Context { depth, bold, ..maker.at };
                maker.add_operation(rows, |maker| {
                    Some(maker.within(context, |maker| {
                        if is_numeric { maker.number() } else { maker.shown() }
                    }))
                });
            }
        };
        Some(self.tabulate(2, fill))
    }

    fn number(&mut self) -> Expr {
        let ty = if self.maybe(25, &[FloatConstant]) {
            Type::AnyFloat
        } else {
            Type::Int(self.widest())
        };
        self.operation(&ty)
    }
}
