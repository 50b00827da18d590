//! Dense pieces: a few operations, each over many values.

use pyparity_syntax::Feature::*;
use pyparity_syntax::{Block, Expr};

use crate::Maker;
use crate::maker::{Context, Form};
use crate::names::{Binding, Role};
use crate::node::{assign, print};
use crate::table::Rows;
use crate::types::{Holder, Type};

/// About how many combinations of values a table has.
const CELLS: u32 = 40;

type Operation = fn(&mut Maker, &Type) -> Option<Expr>;

const OF_TYPE: Operation = |maker, ty| Some(maker.shown_operation(ty));

/// Families of operations that can share columns, with the type that they are about.
const FAMILIES: &[Form<(), (Operation, Type)>] = &[
    (7, &[], |maker, ()| Some((OF_TYPE, maker.sequence_type()?))),
    (7, &[Subscript, Slice], |maker, ()| Some((Maker::sliced, maker.sequence_type()?))),
    (3, &[Subscript], |_, ()| Some((Maker::item_of_container, Type::Shown))),
    (7, &[Compare], |maker, ()| Some((Maker::compared, maker.compared_type()))),
    (4, &[], |_, ()| Some((OF_TYPE, Type::Bool))),
    (2, &[Dict], |maker, ()| Some((OF_TYPE, maker.dict_type()))),
    (4, &[Set], |maker, ()| maker.has_sets().then(|| (OF_TYPE, maker.set_type()))),
    (4, &[], |_, ()| Some((|maker, _| maker.mixed_operation(), Type::Any))),
    (3, &[], |_, ()| Some((|maker, _| maker.truth_test(), Type::Any))),
    (2, &[BinOp, Pow, FloatConstant], |_, ()| Some((|maker, _| maker.exact_power(), Type::Any))),
    (1, &[BuiltinRange, BigInt], |_, ()| {
        Some((|maker, _| maker.wide_range_operation(), Type::Any))
    }),
];

impl Maker {
    /// Adds an operation to a table. Those that cannot raise share a `print`.
    pub fn add_operation(&mut self, rows: &mut Rows, make: impl FnOnce(&mut Self) -> Option<Expr>) {
        let (value, risky) = self.watching(make);
        let row = &mut rows[self.end_operation()];
        match value {
            Some(value) if risky => self.attempt(value, row),
            Some(value) => crate::node::print_also(row, value),
            None => {}
        }
    }

    fn table_of(
        &mut self,
        least: usize,
        most: usize,
        mut make: impl FnMut(&mut Self) -> Option<Expr>,
    ) -> Option<Block> {
        self.theme.literals = self.dice.pick(&[0, 0, 10, 30]);
        self.theme.tracing = 0;
        self.at.depth = 1;
        self.anywhere(|maker| {
            Some(maker.boldly(|maker| {
                maker.tabulate(CELLS, |maker, rows| {
                    for _ in 0..maker.dice.between(least, most) {
                        maker.add_operation(rows, &mut make);
                    }
                })
            }))
        })
    }

    /// Built-ins, or methods of one type.
    pub fn library_table(&mut self, (): &()) -> Option<Block> {
        let owner = self.dice.among(self.library.all.iter())?.owner;
        let most = if owner == "str" { 7 } else { 5 };
        self.table_of(3, most, |maker| {
            let entries = maker.library.members(owner).iter().filter(|it| !it.mutates);
            let entry = *maker.dice.among(entries)?;
            maker.shown_library_call(&entry)
        })
    }

    pub fn operation_table(&mut self, (): &()) -> Option<Block> {
        let (operation, ty) = self.one_of(FAMILIES, &())?;
        self.table_of(2, 4, |maker| operation(maker, &ty))
    }

    pub fn format_table(&mut self, (): &()) -> Option<Block> {
        let kind = self.formatted_kind();
        self.table_of(3, 5, |maker| maker.formatting(kind))
    }

    fn compared_type(&mut self) -> Type {
        match self.dice.below(10) {
            0..=2 => Holder::List.of(self.ordered_type()),
            3 | 4 if self.has(Tuple) => Holder::Tuple.of(self.item_type()),
            5 | 6 if self.has_strings() => Type::Str,
            7 if self.has_sets() => self.set_type(),
            _ => self.plain_type(),
        }
    }

    fn compared(&mut self, ty: &Type) -> Option<Expr> {
        (ty.is_ordered() || self.dare())
            .then(|| self.comparison(crate::expression::ORDERINGS, ty))?
    }

    /// One mutation of a new container for each cell.
    pub fn mutation_table(&mut self, (): &()) -> Option<Block> {
        let ty = self.mutable_type();
        (self.theme.literals, self.theme.tracing, self.at.depth) = (10, 0, 1);
        let fill = |maker: &mut Self, rows: &mut Rows| {
            for _ in 0..maker.dice.between(2, 3) {
                maker.tally.doublings = 0;
                let change = maker.scoped(|maker| maker.mutation_of_new(&ty));
                rows[maker.end_operation()].extend(change.unwrap_or_default());
            }
        };
        self.anywhere(|maker| Some(maker.boldly(|maker| maker.tabulate(CELLS / 2, fill))))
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
        let is_numeric = self.dice.percent(50);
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
