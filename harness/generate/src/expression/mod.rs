//! Expressions of a wanted type.

mod containers;
mod functions;
mod iterables;
mod logic;
mod numbers;
mod shown;
mod text;

pub use iterables::ROUNDS;
pub use logic::ORDERINGS;
use pyparity_syntax::Feature::*;
use pyparity_syntax::{BinaryOp, BoolOp, Expr, ExprKind};

use crate::Maker;
use crate::literal::Pool;
use crate::maker::{Context, Form};
use crate::names::Role;
use crate::node::{Build, conditional, int, slice, walrus};
use crate::types::{Holder, Type};

/// The forms that give a value of any type.
const ANY_TYPE: &[Form<Type, Expr>] = &[
    (6, &[], Maker::routine_value),
    (3, &[IfExp], |maker, ty| {
        let test = maker.deeper(Maker::condition);
        Some(conditional(test, maker.operand(ty), maker.operand(ty)))
    }),
    (3, &[BoolOp], |maker, ty| {
        let op = maker.admitted(BoolOp::ALL, BoolOp::feature)?;
        let values = maker.several(2, 3, |maker| maker.operand(ty));
        Some(ExprKind::BoolOp { op, values }.into())
    }),
    (2, &[NamedExpr], |maker, ty| {
        maker.at.binds.then_some(())?;
        let target = maker.assignable(|it| it.owner.is_none() && it.stores().fits(ty))?;
        Some(walrus(&target.name, maker.operand(&target.stores())))
    }),
    (4, &[Subscript], Maker::item_of_container),
    (7, &[], Maker::library_value),
    (1, &[Lambda], Maker::applied_function),
    (1, &[], |maker, ty| {
        let value = maker.operand(ty);
        Some(maker.traced(value))
    }),
];

impl Maker {
    pub fn expr(&mut self, ty: &Type) -> Expr {
        if self.at.depth > 0 && self.dice.percent(55) { self.operation(ty) } else { self.leaf(ty) }
    }

    pub fn deeper<T>(&mut self, make: impl FnOnce(&mut Self) -> T) -> T {
        let depth = self.at.depth.saturating_sub(1);
        self.within(Context { depth, shown_depth: None, ..self.at }, make)
    }

    pub fn operand(&mut self, ty: &Type) -> Expr {
        self.deeper(|maker| maker.expr(ty))
    }

    /// An expression that is no leaf, if the type has any.
    pub fn operation(&mut self, ty: &Type) -> Expr {
        let is_abstract =
            matches!(ty, Type::Of(Holder::Iterable | Holder::Bag | Holder::Sequence, _));
        let general = self.table.is_none() && !is_abstract && self.dice.percent(35);
        let made = match ty {
            Type::Shown => return self.shown(),
            Type::Of(Holder::Iterator, _) if self.at.feeds => None,
            _ if general => self.one_of(ANY_TYPE, ty),
            _ => None,
        };
        made.or_else(|| self.operation_of_type(ty)).unwrap_or_else(|| self.leaf(ty))
    }

    fn operation_of_type(&mut self, ty: &Type) -> Option<Expr> {
        match ty {
            Type::Bool => self.bool_operation(),
            Type::Int(bits) => self.int_operation(*bits),
            Type::Divisor(bits) => self.divisor_operation(*bits),
            Type::Float => self.float_operation(),
            Type::AnyFloat => self.any_float_operation(),
            Type::Str => self.str_operation(),
            Type::Pool(Pool::Index | Pool::Near | Pool::Count) => self.int_operation(3),
            Type::Pool(Pool::Exponent | Pool::Shift) if self.has(BinOp) => {
                let op = self
                    .admitted(&[BinaryOp::Pow, BinaryOp::Add, BinaryOp::Mult], BinaryOp::feature)?;
                let small = Type::Pool(Pool::Selector);
                Some(self.leaf(&small).binary(op, self.leaf(&small)))
            }
            Type::Range if self.dice.percent(50) => self.sliced(ty),
            Type::Range => Some(self.range_of(Self::operand)),
            Type::Of(Holder::List | Holder::Tuple, _) => self.sequence_operation(ty),
            Type::Of(Holder::Set | Holder::FrozenSet, _) => self.set_operation(ty),
            Type::Of(Holder::Iterator, item) => self.iterator_operation(item),
            Type::Dict(_) => self.dict_operation(ty),
            Type::Pair(parts) => {
                Some(crate::node::tuple([self.operand(&parts[0]), self.operand(&parts[1])]))
            }
            Type::Either(options) => {
                let option = self.option(options);
                Some(self.operation(option))
            }
            Type::Of(Holder::View | Holder::Sequence | Holder::Iterable | Holder::Bag, _) => None,
            Type::None | Type::Pool(_) | Type::Any | Type::Shown => None,
            Type::Opaque | Type::Function(_) => None,
        }
    }

    /// A column, a variable or a literal.
    pub fn leaf(&mut self, ty: &Type) -> Expr {
        let value = match ty {
            Type::Of(holder @ (Holder::Iterable | Holder::Bag | Holder::Sequence), item) => {
                return self.iterable(*holder, item);
            }
            Type::Either(options) if options.iter().any(Type::is_lazy) => {
                let option = self.option(options);
                return self.leaf(option);
            }
            Type::Function(signature) => self.function_value(signature),
            _ => self.named_value(ty).unwrap_or_else(|| self.literal(ty)),
        };
        self.perhaps_traced(value)
    }

    fn named_value(&mut self, ty: &Type) -> Option<Expr> {
        if self.dice.percent(self.theme.literals) || (ty.is_lazy() && self.at.feeds) {
            return None;
        }
        // Inside a table, what a lambda or a comprehension binds comes before the columns.
        let level = if self.table.is_some() { self.at.level } else { 0 };
        let inner = self.find(|it| it.is_variable() && it.level >= level && it.ty.fits(ty));
        match inner.map(|index| &self.names.bound[index]) {
            Some(found) if self.table.is_none() || matches!(found.role, Role::Fixed) => {
                Some(found.place())
            }
            _ if ty.is_lazy() => None,
            _ => self.column(ty),
        }
    }

    fn is_shown(&self) -> bool {
        self.at.shown_depth == Some(self.at.depth)
    }

    /// A sequence that may be long, cut short unless it is only looked at.
    pub fn clamped(&mut self, sequence: Expr) -> Option<Expr> {
        if self.is_shown() {
            return Some(sequence);
        }
        self.has_all(&[Subscript, Slice]).then(|| sequence.index(slice(None, Some(int(7)), None)))
    }

    /// Whether a stored value may multiply in length here. A piece allows it a few times.
    pub fn may_double(&mut self) -> bool {
        let allowed = self.at.repeat == 1 && self.tally.doublings < 2;
        self.tally.doublings += u8::from(allowed);
        allowed
    }

    /// A sequence that may be a few times as long as its operands.
    fn grown(&mut self, sequence: Expr) -> Option<Expr> {
        if self.is_shown() || self.may_double() { Some(sequence) } else { self.clamped(sequence) }
    }
}
