//! Comparisons and conditions.

use pyparity_syntax::Feature::*;
use pyparity_syntax::{BinaryOp, BoolOp, CompareOp as Op, Expr, ExprKind, UnaryOp};

use crate::Maker;
use crate::literal::Pool;
use crate::maker::Form;
use crate::node::{Build, int};
use crate::types::{Holder, Type};

pub const ORDERINGS: &[Op] = &[Op::Eq, Op::Lt, Op::LtE, Op::Gt, Op::GtE, Op::NotEq];

const BOOLS: &[Form<(), Expr>] = &[
    (14, &[Compare], |maker, ()| {
        let ty = match maker.maybe(25, &[FloatConstant]) {
            true => Type::Int(maker.widest()).or(Type::AnyFloat),
            false => Type::Int(maker.widest()),
        };
        maker.comparison(ORDERINGS, &ty)
    }),
    (6, &[Compare, List], |maker, ()| {
        let ty = maker.type_in_use(Type::is_ordered, Maker::ordered_type);
        maker.comparison(ORDERINGS, &ty)
    }),
    (4, &[Compare], |maker, ()| {
        let ty = maker.type_in_use(Type::is_item, Maker::plain_type);
        maker.comparison(&[Op::Eq, Op::NotEq], &ty)
    }),
    (1, &[Compare], |maker, ()| maker.dare().then(|| maker.comparison(ORDERINGS, &Type::Any))?),
    (1, &[Compare, Set], |maker, ()| {
        let ty = maker.has_sets().then(|| maker.set_type())?;
        maker.comparison(ORDERINGS, &ty)
    }),
    (5, &[Compare], |maker, ()| maker.membership()),
    (3, &[Compare], |maker, ()| maker.identity()),
    (3, &[UnaryOp, Not], |maker, ()| Some(maker.deeper(Maker::condition).unary(UnaryOp::Not))),
    (1, &[BinOp, BoolConstant], |maker, ()| {
        let ops = [BinaryOp::BitAnd, BinaryOp::BitOr, BinaryOp::BitXor];
        let op = maker.admitted(&ops, BinaryOp::feature)?;
        Some(maker.operand(&Type::Bool).binary(op, maker.operand(&Type::Bool)))
    }),
];

impl Maker {
    pub fn bool_operation(&mut self) -> Option<Expr> {
        self.one_of(BOOLS, &())
    }

    /// The type of a variable in sight that suits, or else a new one.
    pub fn type_in_use(&mut self, suits: fn(&Type) -> bool, new: fn(&mut Self) -> Type) -> Type {
        self.variable(|it| suits(&it.ty)).map_or_else(|| new(self), |it| it.ty)
    }

    pub fn comparison(&mut self, ops: &[Op], ty: &Type) -> Option<Expr> {
        let links = if self.maybe(if self.table.is_some() { 8 } else { 25 }, &[ChainedCompare]) {
            self.dice.between(2, 3)
        } else {
            1
        };
        let left = self.operand(ty).into();
        let mut rest = Vec::with_capacity(links);
        for _ in 0..links {
            let op = self.admitted(ops, Op::feature)?;
            let right = self.operand(ty);
            rest.push((
                op,
                if links > 1 && self.dice.percent(20) { self.traced(right) } else { right },
            ));
        }
        Some(ExprKind::Compare { left, rest }.into())
    }

    pub fn membership(&mut self) -> Option<Expr> {
        let op = self.admitted(&[Op::In, Op::NotIn], Op::feature)?;
        let container = match self.variable(|it| matches!(it.ty, Type::Of(..) | Type::Dict(_))) {
            Some(variable) => variable.ty,
            None if self.maybe(20, &[Dict]) => self.dict_type(),
            None if self.has_sets() && self.dice.percent(15) => self.set_type(),
            None if self.maybe(12, &[List]) => Holder::Iterable.of(self.item_type()),
            None => self.sequence_type()?,
        };
        let item = match &container {
            Type::Of(Holder::Set | Holder::FrozenSet, _) | Type::Dict(_) => Type::Pool(Pool::Key),
            Type::Of(_, item) => (**item).clone(),
            Type::Range if self.dice.percent(35) => Type::Any,
            Type::Range => Type::Pool(Pool::Near),
            _ => Type::Pool(Pool::Part),
        };
        Some(self.operand(&item).compare(op, self.operand(&container)))
    }

    /// `is` tells something only about singletons and mutable values.
    fn identity(&mut self) -> Option<Expr> {
        let op = self.admitted(&[Op::Is, Op::IsNot], Op::feature)?;
        if let Some(variable) = self.variable(|it| it.ty.is_mutable()) {
            return Some(variable.place().compare(op, self.operand(&variable.ty)));
        }
        self.has_all(&[NoneConstant, BoolConstant]).then_some(())?;
        // A literal number here would make CPython warn, which is slow.
        let left = match self.variable(|it| it.ty.is_item()) {
            Some(variable) => variable.place(),
            None => self.column(&Type::Any).unwrap_or_else(|| self.operand(&Type::Bool)),
        };
        Some(left.compare(op, self.literal(&Type::None.or(Type::Bool))))
    }

    /// An operation that gives one of its operands, or a bool, by their truth.
    pub fn truth_test(&mut self) -> Option<Expr> {
        let ty = Type::Any.or(self.plain_type());
        let first = self.operand(&ty);
        Some(match self.dice.below(5) {
            3 if self.has_all(&[UnaryOp, Not]) => first.unary(UnaryOp::Not),
            4 if self.has(IfExp) => crate::node::conditional(first, int(1), int(2)),
            _ => {
                let op =
                    self.admitted(BoolOp::ALL, BoolOp::feature).filter(|_| self.has(BoolOp))?;
                let nests = self.at.depth > 0 && self.dice.percent(40);
                let rest =
                    if nests { self.deeper(Self::truth_test)? } else { self.operand(&Type::Any) };
                if self.dice.percent(30) {
                    rest.logical(op, first)
                } else {
                    first.logical(op, rest)
                }
            }
        })
    }

    /// Something that is tested for its truth.
    pub fn condition(&mut self) -> Expr {
        if self.theme.control
            && let Some(selector) = self.selection()
        {
            return selector;
        }
        match self.dice.below(10) {
            0 | 1 => {
                let ty = self.type_in_use(Type::is_printable, Self::plain_type);
                self.expr(&ty)
            }
            2 | 3 if self.at.depth > 0 && self.has(BoolOp) => {
                let values = self.several(2, 3, |maker| maker.deeper(Self::condition));
                match self.admitted(BoolOp::ALL, BoolOp::feature) {
                    Some(op) => ExprKind::BoolOp { op, values }.into(),
                    None => self.leaf(&Type::Bool),
                }
            }
            _ if self.at.depth == 0 => self
                .comparison(ORDERINGS, &Type::Int(self.widest()))
                .filter(|_| self.has(Compare))
                .unwrap_or_else(|| self.leaf(&Type::Bool)),
            _ => self.operation(&Type::Bool),
        }
    }

    /// A test that holds on some of the runs through a piece.
    fn selection(&mut self) -> Option<Expr> {
        let selector = self.variable(|it| it.ty == Type::Pool(Pool::Selector))?.place();
        let op = self.admitted(&[Op::Eq, Op::Eq, Op::Eq, Op::NotEq, Op::Gt], Op::feature);
        Some(match op.filter(|_| self.has(Compare)) {
            Some(Op::Gt) | None => selector,
            Some(op) => {
                // Mostly another value than the last test's, or the first jump would hide this one.
                self.tally.selections += if self.dice.percent(25) { 3 } else { 1 };
                selector.compare(op, int(self.tally.selections % Pool::SELECTORS))
            }
        })
    }
}
