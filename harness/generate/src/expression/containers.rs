//! Lists, tuples, dicts and sets: displays, operators, items and slices.

use pyparity_syntax::Feature::*;
use pyparity_syntax::{BinaryOp, DictItem, Element, Expr, ExprKind};

use crate::Maker;
use crate::literal::Pool;
use crate::maker::Form;
use crate::node::{Build, list, slice, tuple};
use crate::types::{Holder, RANGE_BITS, Type};

const SEQUENCES: &[Form<Type, Expr>] = &[
    (4, &[], Maker::display),
    (7, &[], Maker::sliced),
    (3, &[BinOp, Add], Maker::concatenation),
    (3, &[BinOp, Mult], Maker::repetition),
    (2, &[Starred, StarDisplay], |maker, ty| {
        let Type::Of(holder, item) = ty else { return None };
        let items = maker.starred_items(Holder::Iterable, item);
        maker.grown(if *holder == Holder::List { list(items) } else { tuple(items) })
    }),
    (7, &[ListComp, Comprehension], |maker, ty| {
        let Type::Of(Holder::List, item) = ty else { return None };
        let (made, is_product) = maker.comprehension(|maker| Element::List(maker.expr(item)))?;
        if is_product { maker.grown(made) } else { Some(made) }
    }),
];

const DICTS: &[Form<Type, Expr>] = &[
    (4, &[], Maker::display),
    (3, &[MappingDisplay], |maker, ty| {
        let Type::Dict(parts) = ty else { return None };
        let items = maker.several(1, 3, |maker| match maker.dice.percent(60) {
            true => DictItem { key: None, value: maker.operand(ty) },
            false => {
                DictItem { key: Some(maker.operand(&parts[0])), value: maker.operand(&parts[1]) }
            }
        });
        Some(ExprKind::Dict(items).into())
    }),
    (2, &[BinOp, BitOr, DictUnion], |maker, ty| {
        Some(maker.operand(ty).binary(BinaryOp::BitOr, maker.operand(ty)))
    }),
    (4, &[DictComp, Comprehension], |maker, ty| {
        let Type::Dict(parts) = ty else { return None };
        let entry = |maker: &mut Maker| Element::Dict(maker.expr(&parts[0]), maker.expr(&parts[1]));
        Some(maker.comprehension(entry)?.0)
    }),
];

const SETS: &[Form<Type, Expr>] = &[
    (2, &[], Maker::display),
    (8, &[BinOp], |maker, ty| {
        let op = maker.set_operator()?;
        let other = maker.either_set(ty);
        Some(maker.operand(ty).binary(op, maker.operand(&other)))
    }),
    (2, &[SetComp, Comprehension], |maker, ty| {
        let Type::Of(Holder::Set, item) = ty else { return None };
        Some(maker.comprehension(|maker| Element::Set(maker.expr(item)))?.0)
    }),
    (1, &[Starred, StarDisplay], |maker, ty| {
        let Type::Of(Holder::Set, item) = ty else { return None };
        Some(ExprKind::Set(maker.starred_items(Holder::Iterable, item)).into())
    }),
    (2, &[BinOp, DictViewSetOperation, Dict, Attribute, DictKeys], |maker, ty| {
        let Type::Of(Holder::Set, item) = ty else { return None };
        let op = maker.set_operator()?;
        let keys = maker.operand(&Type::dict((**item).clone(), Type::Any)).method("keys", []);
        let other = maker.operand(ty);
        Some(if maker.dice.percent(30) { other.binary(op, keys) } else { keys.binary(op, other) })
    }),
];

impl Maker {
    pub fn sequence_operation(&mut self, ty: &Type) -> Option<Expr> {
        self.one_of(SEQUENCES, ty)
    }

    pub fn dict_operation(&mut self, ty: &Type) -> Option<Expr> {
        self.one_of(DICTS, ty)
    }

    pub fn set_operation(&mut self, ty: &Type) -> Option<Expr> {
        self.one_of(SETS, ty)
    }

    pub fn set_operator(&mut self) -> Option<BinaryOp> {
        let ops = [BinaryOp::BitOr, BinaryOp::BitAnd, BinaryOp::Sub, BinaryOp::BitXor];
        self.admitted(&ops, BinaryOp::feature)
    }

    /// The set's type, or now and then the other kind of set with the same members.
    pub fn either_set(&mut self, ty: &Type) -> Type {
        match ty {
            Type::Of(Holder::Set, item) if self.maybe(20, &[BuiltinFrozenset]) => {
                Type::Of(Holder::FrozenSet, item.clone())
            }
            Type::Of(Holder::FrozenSet, item) if self.dice.percent(50) => {
                Type::Of(Holder::Set, item.clone())
            }
            _ => ty.clone(),
        }
    }

    fn display(&mut self, ty: &Type) -> Option<Expr> {
        match ty {
            Type::Of(holder, item) => Some(self.holder_of(*holder, item, Self::operand)),
            Type::Dict(parts) => Some(self.dict_of(parts, Self::operand)),
            _ => None,
        }
    }

    fn starred_items(&mut self, holder: Holder, item: &Type) -> Vec<Expr> {
        self.several(1, 3, |maker| match maker.dice.percent(65) {
            true => maker.operand(&holder.of(item.clone())).starred(),
            false => maker.operand(item),
        })
    }

    pub fn concatenation(&mut self, ty: &Type) -> Option<Expr> {
        let sum = self.operand(ty).binary(BinaryOp::Add, self.operand(ty));
        self.grown(sum)
    }

    pub fn repetition(&mut self, ty: &Type) -> Option<Expr> {
        let (sequence, times) = (self.operand(ty), self.operand(&Type::Int(2)));
        let (left, right) =
            if self.dice.percent(30) { (times, sequence) } else { (sequence, times) };
        self.grown(left.binary(BinaryOp::Mult, right))
    }

    pub fn sliced(&mut self, ty: &Type) -> Option<Expr> {
        self.has_all(&[Subscript, Slice]).then(|| {
            let stepped = match ty {
                Type::Str => self.has(SteppedStrSlice),
                Type::Of(Holder::Tuple, _) => self.has(SteppedTupleSlice),
                _ => true,
            };
            self.operand(ty).index(self.slice(stepped))
        })
    }

    /// A slice of any shape. It has a step only if `stepped`.
    pub fn slice(&mut self, stepped: bool) -> Expr {
        let index = if self.has(BigInt) { Pool::Index } else { Pool::Near };
        let bound = Type::Pool(index).or(Type::None);
        let [lower, upper] = [(); 2].map(|()| self.dice.percent(72).then(|| self.operand(&bound)));
        let step = (stepped && self.maybe(55, &[SteppedSlice])).then(|| {
            match self.dice.percent(8) && self.dare() {
                true => self.operand(&Type::Int(1).or(Type::None)),
                false if self.has(BigInt) => self.operand(&Type::Pool(Pool::Step)),
                false => self.operand(&Type::Divisor(2)),
            }
        });
        slice(lower, upper, step)
    }

    /// The type of the index of a container, and of what it gives.
    pub fn index_and_item(container: &Type) -> Option<(Type, Type)> {
        let index = Type::Pool(Pool::Index);
        Some(match container {
            Type::Of(Holder::List | Holder::Tuple, item) => (index, (**item).clone()),
            Type::Pair(parts) => (index, parts[0].clone().or(parts[1].clone())),
            Type::Dict(parts) => (parts[0].clone(), parts[1].clone()),
            Type::Str => (index, Type::Str),
            Type::Range => (index, Type::Int(RANGE_BITS)),
            _ => return None,
        })
    }

    pub fn item_of_container(&mut self, wanted: &Type) -> Option<Expr> {
        let gives = |ty: &Type| Self::index_and_item(ty).is_some_and(|(_, item)| item.fits(wanted));
        let container = match self.variable(|it| gives(&it.ty)) {
            Some(variable) => variable.ty,
            None if *wanted == Type::Shown && self.maybe(25, &[Dict]) => self.dict_type(),
            None if *wanted == Type::Shown => self.sequence_type()?,
            None if wanted.is_item() && self.has(Tuple) => Holder::Tuple.of(wanted.clone()),
            None => return None,
        };
        let (index, _) = Self::index_and_item(&container)?;
        self.dare().then(|| self.operand(&container).index(self.operand(&index)))
    }
}
