//! Expressions that are only printed. They may be long, NaN, or of a type that is not known.

use pyparity_syntax::Feature::*;
use pyparity_syntax::{BinaryOp, CompareOp, Expr, ExprKind, UnaryOp};

use crate::Maker;
use crate::literal::Pool;
use crate::maker::{Context, Form};
use crate::node::{Build, builtin, list, tuple};
use crate::types::{Holder, Type};

const SHOWN: &[Form<(), Expr>] = &[
    (8, &[], |maker, ()| Some(maker.shown_operation(&Type::Int(maker.widest())))),
    (3, &[], |maker, ()| Some(maker.shown_operation(&Type::Bool))),
    (12, &[], |maker, ()| {
        let ty = maker.variable(|it| it.ty != Type::Shown)?.ty;
        Some(maker.shown_operation(&if ty.is_int() { Type::Int(maker.widest()) } else { ty }))
    }),
    (4, &[], |maker, ()| maker.routine_value(&Type::Shown)),
    (2, &[FloatConstant], |maker, ()| Some(maker.shown_operation(&Type::AnyFloat))),
    (2, &[StrConstant], |maker, ()| Some(maker.shown_operation(&Type::Str))),
    (3, &[], |maker, ()| {
        let ty = maker.sequence_type()?;
        Some(maker.shown_operation(&ty))
    }),
    (1, &[Dict], |maker, ()| {
        let ty = maker.dict_type();
        Some(maker.shown_operation(&ty))
    }),
    (1, &[Set], |maker, ()| {
        let ty = maker.has_sets().then(|| maker.set_type())?;
        Some(maker.shown_operation(&ty))
    }),
    (1, &[List], |maker, ()| {
        let ty = maker.has_iterators().then(|| Holder::Iterator.of(maker.item_type()))?;
        Some(maker.shown_operation(&ty))
    }),
    (8, &[], |maker, ()| {
        let entry = *maker.dice.among(maker.library.all.iter())?;
        maker.shown_library_call(&entry)
    }),
    (3, &[Subscript], |maker, ()| maker.item_of_container(&Type::Shown)),
    (2, &[], |maker, ()| maker.mixed_operation()),
    (1, &[BinOp, Pow, FloatConstant], |maker, ()| maker.exact_power()),
    (1, &[BuiltinRange, BigInt], |maker, ()| maker.wide_range_operation()),
    (1, &[Tuple, List], |maker, ()| {
        let items = maker.several(1, 3, |maker| maker.operand(&Type::Shown));
        Some(if maker.dice.percent(50) { list(items) } else { tuple(items) })
    }),
    (1, &[Set], |maker, ()| maker.set_summary()),
    (1, &[ModuleName, Compare, Eq, StrConstant], |maker, ()| {
        let is_wanted = maker.dice.percent(10);
        is_wanted.then(|| builtin(ModuleName).compare(CompareOp::Eq, maker.text("other")))
    }),
    (12, &[Yield], |maker, ()| maker.yielding()),
];

impl Maker {
    pub fn shown(&mut self) -> Expr {
        self.one_of(SHOWN, &()).unwrap_or_else(|| self.leaf(&Type::Shown))
    }

    pub fn shown_operation(&mut self, ty: &Type) -> Expr {
        let context = Context { shown_depth: Some(self.at.depth), ..self.at };
        let value = self.within(context, |maker| maker.operation(ty));
        self.observe(value, ty)
    }

    /// A `yield`, whose value is what was sent.
    pub fn yielding(&mut self) -> Option<Expr> {
        let item = self.yields.clone().filter(|_| self.at.binds)?;
        let value = if self.theme.control { self.marker() } else { self.operand(&item) };
        Some(ExprKind::Yield(Some(value.into())).into())
    }

    /// The binary operators that any two small values can be given.
    pub fn mixed_operator(&mut self) -> Option<BinaryOp> {
        self.admitted(BinaryOp::ALL, BinaryOp::feature).filter(|op| match op {
            BinaryOp::Pow => false,
            BinaryOp::Mod => self.has(PercentFormat) || !self.has_strings(),
            BinaryOp::BitOr => self.has(DictUnion) || !self.has(Dict),
            _ => true,
        })
    }

    /// An operation on values of any types, which mostly do not suit it.
    pub fn mixed_operation(&mut self) -> Option<Expr> {
        let value = self.dare().then(|| self.operand(&Type::Any))?;
        Some(match self.dice.below(10) {
            6 | 7 if self.has(UnaryOp) => {
                value.unary(self.admitted(UnaryOp::ALL, UnaryOp::feature)?)
            }
            8 if self.has(Subscript) => {
                // Indexing a literal number would make CPython warn, which is slow.
                self.traced(value).index(self.operand(&Type::Any))
            }
            9 if self.has_all(&[Compare, In]) => {
                value.compare(CompareOp::In, self.operand(&Type::Any))
            }
            _ if self.has(BinOp) => value.binary(self.mixed_operator()?, self.operand(&Type::Any)),
            _ => return None,
        })
    }

    /// What a range answers without being iterated over.
    pub fn wide_range_operation(&mut self) -> Option<Expr> {
        let (ty, number) = (Type::Pool(Pool::WideRange), Type::Int(70));
        let range = self.dare().then(|| self.operand(&ty))?;
        Some(match self.dice.below(6) {
            1 if self.has(Subscript) => range.index(self.operand(&number)),
            2 if self.has_all(&[Subscript, Slice]) => range.index(self.slice(true)),
            3 if self.has_all(&[Compare, In]) => {
                self.operand(&number).compare(CompareOp::In, range)
            }
            4 if self.has_all(&[Compare, Eq]) => range.compare(CompareOp::Eq, self.operand(&ty)),
            5 if self.has(BuiltinLen) => range.through(BuiltinLen),
            _ => range,
        })
    }

    /// What can be asked of a set whatever its order.
    fn set_summary(&mut self) -> Option<Expr> {
        let summaries = [BuiltinLen, BuiltinMin, BuiltinMax, BuiltinSum, BuiltinAll, BuiltinAny];
        let summary =
            self.admitted(&summaries, |it| it).filter(|_| self.has_sets() && self.dare())?;
        let set = match summary {
            BuiltinLen => {
                let keys = self.several(2, 6, |maker| maker.operand(&Type::Pool(Pool::Key)));
                ExprKind::Set(keys).into()
            }
            _ => self.operand(&Holder::Set.of(Type::Pool(Pool::Member))),
        };
        Some(set.through(summary))
    }
}
