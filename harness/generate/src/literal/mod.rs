//! Literals: boundary values, and values related to those that the piece has already used.

mod formats;
mod numbers;
mod pools;
mod strings;

pub use formats::Formatted;
pub use pools::Pool;
use pyparity_syntax::Feature::*;
use pyparity_syntax::{Constant, DictItem, Expr, ExprKind};

use crate::Maker;
use crate::dice::Dice;
use crate::node::{Build, boolean, builtin, dict, int, list, none, tuple};
use crate::types::{Holder, Type};

impl Maker {
    /// A value of the type that uses no variable and cannot raise.
    pub fn literal(&mut self, ty: &Type) -> Expr {
        match ty {
            Type::None if self.has(NoneConstant) => none(),
            Type::None => int(0),
            Type::Bool => self.bool_literal(),
            Type::Int(bits) => self.int_literal(*bits),
            Type::Divisor(bits) => self.divisor_literal(*bits),
            Type::Float => self.float_literal(),
            Type::AnyFloat if self.dice.percent(7) => self.nan(),
            Type::AnyFloat => self.float_literal(),
            Type::Str => self.str_literal(),
            Type::Range => self.range_of(Self::literal),
            Type::Pool(pool) => self.pooled(*pool),
            Type::Any => self.any_literal(),
            Type::Shown => {
                let ty = self.plain_type();
                self.literal(&ty)
            }
            Type::Opaque => builtin(BuiltinObject).call([]),
            Type::Of(holder, item) => self.holder_of(*holder, item, Self::literal),
            Type::Pair(parts) => tuple([self.literal(&parts[0]), self.literal(&parts[1])]),
            Type::Dict(parts) => self.dict_of(parts, Self::literal),
            Type::Either(options) => {
                let option = self.option(options);
                self.literal(option)
            }
            Type::Function(signature) => self.closed(|maker| maker.lambda_of(signature)),
        }
    }

    /// One of a union's types. `None` is a single value, so it gets less than its share.
    pub fn option<'a>(&mut self, options: &'a [Type]) -> &'a Type {
        let first = &options[self.dice.below(options.len())];
        if *first == Type::None { &options[self.dice.below(options.len())] } else { first }
    }

    /// The type with ints no wider than the piece's literals.
    pub fn narrowed(&self, ty: &Type) -> Type {
        match ty {
            Type::Int(bits) => Type::Int(self.theme.width.min(*bits)),
            Type::Divisor(bits) => Type::Divisor(self.theme.width.min(*bits)),
            _ => ty.clone(),
        }
    }

    pub fn bool_literal(&mut self) -> Expr {
        let value = self.dice.percent(50);
        if self.has(BoolConstant) { boolean(value) } else { int(value.into()) }
    }

    fn length(&mut self, item: &Type) -> usize {
        let length = self.dice.pick(&[0, 1, 2, 2, 3, 3, 3, 4, 4, 5, 6]);
        if matches!(item, Type::Of(..) | Type::Pair(_)) { length.min(3) } else { length }
    }

    /// A display, or the nearest thing to one, whose items `make` gives.
    pub fn holder_of(
        &mut self,
        holder: Holder,
        item: &Type,
        make: fn(&mut Self, &Type) -> Expr,
    ) -> Expr {
        let items: Vec<_> = (0..self.length(item)).map(|_| make(self, item)).collect();
        match holder {
            Holder::List => list(items),
            Holder::Tuple => tuple(items),
            Holder::Set if items.is_empty() => builtin(BuiltinSet).call([]),
            Holder::Set => ExprKind::Set(items).into(),
            Holder::FrozenSet => self.row_of(items).through(BuiltinFrozenset),
            Holder::View => dict((0..).map(int).zip(items)).method("values", []),
            Holder::Iterator => list(items).through(BuiltinIter),
            Holder::Sequence | Holder::Iterable | Holder::Bag => self.row_of(items),
        }
    }

    pub fn dict_of(
        &mut self,
        [key, value]: &[Type; 2],
        make: fn(&mut Self, &Type) -> Expr,
    ) -> Expr {
        let length = self.length(value).min(4);
        dict((0..length).map(|_| (make(self, key), make(self, value))))
    }

    /// A display that differs a little from another: shorter, longer, reordered or with one change.
    pub fn variant(&mut self, display: &Expr, ty: &Type) -> Option<Expr> {
        fn vary<T>(items: &mut Vec<T>, dice: &mut Dice, new: T) {
            match dice.below(5) {
                0 if items.len() > 1 => drop(items.pop()),
                1 | 2 if items.len() > 1 => items.reverse(),
                3 if !items.is_empty() => {
                    let place = dice.below(items.len());
                    items[place] = new;
                }
                _ => items.push(new),
            }
        }
        let mut variant = display.clone();
        match (&mut variant.kind, ty) {
            (
                ExprKind::List(items) | ExprKind::Tuple(items) | ExprKind::Set(items),
                Type::Of(_, item),
            ) => {
                let new = self.literal(item);
                vary(items, &mut self.dice, new);
            }
            (ExprKind::Dict(items), Type::Dict(parts)) => {
                let new =
                    DictItem { key: Some(self.literal(&parts[0])), value: self.literal(&parts[1]) };
                vary(items, &mut self.dice, new);
            }
            _ => return None,
        }
        Some(variant)
    }

    pub fn range_of(&mut self, make: fn(&mut Self, &Type) -> Expr) -> Expr {
        let bound = Type::Pool(Pool::Near);
        let arguments = match self.dice.pick(&[0, 1, 2, 2, 3]) {
            0 => vec![make(self, &Type::Int(3))],
            1 => vec![make(self, &bound), make(self, &bound)],
            // Ends in the order that the step needs, or most ranges would be empty.
            2 => {
                let (low, high) = (make(self, &bound), int(self.dice.between(3, 12)));
                match self.dice.pick(&[-1, 2, -2, 3, -3]) {
                    step @ ..0 => vec![high, low, self.small(step)],
                    step => vec![low, high, self.small(step)],
                }
            }
            _ => vec![make(self, &bound), make(self, &Type::Int(4)), make(self, &Type::Divisor(2))],
        };
        builtin(BuiltinRange).call(arguments)
    }

    /// Small values of every plain type: empty and not, and equal across types.
    fn any_literal(&mut self) -> Expr {
        let (small, item) = (Type::Int(2), |maker: &mut Self| int(maker.dice.pick(&[1, 1, 0, 2])));
        match self.dice.below(16) {
            3 | 4 => self.literal(&Type::None),
            5 => self.bool_literal(),
            6 | 7 if self.has_floats() => self.pooled(Pool::Dyadic),
            8..=10 if self.has_strings() => self.pooled(Pool::Word),
            11 | 12 if self.has(List) => list(self.several(0, 2, item)),
            13 if self.has(Tuple) => tuple(self.several(0, 2, item)),
            14 if self.has(Dict) => {
                dict(self.several(0, 1, |maker| (maker.literal(&small), int(1))))
            }
            15 if self.maybe(60, &[BuiltinRange]) => int(self.dice.below(3)).through(BuiltinRange),
            15 if self.has(EllipsisConstant) => Constant::Ellipsis.into(),
            _ => self.literal(&small),
        }
    }
}
