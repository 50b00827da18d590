//! Things to iterate over, and comprehensions.

use pyparity_syntax::Feature::*;
use pyparity_syntax::{Comprehension, Element, Expr, ExprKind, ForClause};

use crate::Maker;
use crate::helpers::Helper;
use crate::literal::Pool;
use crate::maker::{Context, Form};
use crate::names::{Frame, Role};
use crate::node::{Build, int, name, tuple};
use crate::types::{Holder, RANGE_BITS, Type};

/// About how many items a short container has.
pub const ROUNDS: u32 = 4;

const SEQUENCES: &[Form<Type, Expr>] = &[
    (6, &[List], |maker, item| Some(maker.expr(&Holder::List.of(item.clone())))),
    (3, &[Tuple], |maker, item| Some(maker.expr(&Holder::Tuple.of(item.clone())))),
    (6, &[BuiltinRange], |maker, item| match item {
        Type::Int(RANGE_BITS..) => Some(maker.expr(&Type::Range)),
        _ => Type::Pool(Pool::Selector)
            .fits(item)
            .then(|| int(maker.dice.pick(&[2, 3, 2, 3, 1, 0])).through(BuiltinRange)),
    }),
    (6, &[], |maker, item| (*item == Type::Str).then(|| maker.expr(&Type::Str))),
];

const ITERABLES: &[Form<Type, Expr>] = &[
    (12, &[], |maker, item| maker.one_of(SEQUENCES, item)),
    (2, &[Dict], Maker::dict_iterable),
    (3, &[], |maker, item| {
        let iterator = Holder::Iterator.of(item.clone());
        maker.has_iterators().then(|| match maker.at.feeds {
            true => maker.closed(|maker| maker.expr(&iterator)),
            false => maker.expr(&iterator),
        })
    }),
    (1, &[], |maker, item| {
        let sequence = maker.closed(|maker| maker.one_of(SEQUENCES, item))?;
        Some(maker.helper(Helper::Watch)?.call([sequence]))
    }),
];

const ITERATORS: &[Form<Type, Expr>] = &[
    (2, &[], |maker, item| {
        Some(maker.operand(&Holder::Iterable.of(item.clone())).through(BuiltinIter))
    }),
    (6, &[], |maker, item| maker.library_value(&Holder::Iterator.of(item.clone()))),
    (5, &[GeneratorExp, Comprehension], |maker, item| {
        Some(maker.comprehension(|maker| Element::Generator(maker.expr(item)))?.0)
    }),
];

impl Maker {
    pub fn iterable(&mut self, holder: Holder, item: &Type) -> Expr {
        let wanted = holder.of(item.clone());
        let is_walkable = |ty: &Type| {
            holder == Holder::Bag || !matches!(ty, Type::Of(Holder::Set | Holder::FrozenSet, _))
        };
        if let Some(subject) = self.unused_subject().filter(is_walkable)
            && subject.item().is_some_and(|it| it.fits(item))
            && let Some(column) = self.column(&subject)
        {
            return column;
        }
        let (feeds, suspends) = (self.at.feeds, self.at.suspends);
        let suits = |ty: &Type| match ty {
            Type::Of(Holder::Iterator, _) if feeds || holder == Holder::Bag => false,
            Type::Of(Holder::View, _) if suspends => false,
            _ => ty.fits(&wanted),
        };
        if !self.dice.percent(35)
            && let Some(variable) = self.variable(|it| suits(&it.ty))
        {
            return variable.place();
        }
        let made = match holder {
            Holder::Sequence => self.one_of(SEQUENCES, item),
            Holder::Bag if self.has_sets() && self.dice.percent(55) => {
                let set = self.either_set(&Holder::Set.of(item.clone()));
                Some(self.expr(&set))
            }
            // Versions differ on how far a set's methods read an iterator.
            Holder::Bag => self.one_of(SEQUENCES, item),
            _ => self.one_of(ITERABLES, item),
        };
        made.unwrap_or_else(|| self.literal(&wanted))
    }

    /// A dict or one of its views.
    fn dict_iterable(&mut self, item: &Type) -> Option<Expr> {
        let is_key = |ty: &Type| matches!(ty, Type::Pool(Pool::Key | Pool::Member | Pool::Word));
        let (ty, view) = match item {
            Type::Pair(parts) if is_key(&parts[0]) => (Type::Dict(parts.clone()), DictItems),
            _ if is_key(item) => (Type::dict(item.clone(), self.item_type()), DictKeys),
            _ => (Type::dict(self.key_type(), item.clone()), DictValues),
        };
        // Replacing keys under a suspended iteration has an open outcome.
        let dict = match self.at.suspends {
            true => self.closed(|maker| maker.expr(&ty)),
            false => self.expr(&ty),
        };
        if view == DictKeys && self.dice.percent(60) {
            return Some(dict);
        }
        let (_, method) = view.member()?;
        self.has_all(&[Attribute, view]).then(|| dict.method(method, []))
    }

    pub fn iterator_operation(&mut self, item: &Type) -> Option<Expr> {
        self.within(Context { suspends: true, ..self.at }, |maker| maker.one_of(ITERATORS, item))
    }

    /// Something worth looping over, with the type of its items.
    pub fn any_iterable(&mut self) -> Option<(Expr, Type)> {
        (self.has(List) || self.has(Tuple)).then_some(())?;
        if self.at.depth > 0
            && self.dice.percent(20)
            && let Some(&entry) = self.dice.among(self.library.giving("iterator").iter())
            && let Some((call, Type::Of(_, item))) = self.typed_library_call(&entry, None, false)
        {
            return Some((call, (*item).clone()));
        }
        let in_use = self.variable(|it| matches!(it.ty, Type::Of(..) | Type::Dict(_) | Type::Str));
        let item = match in_use.filter(|_| !self.dice.percent(25)).map(|it| it.ty) {
            Some(Type::Of(_, item)) => (*item).clone(),
            Some(Type::Dict(parts)) if self.dice.percent(50) => Type::Pair(parts),
            Some(Type::Dict(parts)) => parts[0].clone(),
            Some(ty) => ty,
            None if self.dice.percent(35) => Type::Int(RANGE_BITS),
            None if self.dice.percent(20) => self.member_type(),
            None => self.item_type(),
        };
        Some((self.operand(&Holder::Iterable.of(item.clone())), item))
    }

    /// Binds the variables of a loop over such items, and gives its target.
    pub fn loop_target(&mut self, item: &Type, role: Role, shadows: bool) -> Expr {
        match item {
            Type::Pair(parts) if self.maybe(75, &[Tuple, Unpacking]) => {
                tuple([0, 1].map(|index| self.loop_target(&parts[index], role.clone(), shadows)))
            }
            _ if shadows => {
                let variable = self.shadowing(item);
                self.bind(variable.clone(), item.clone(), role);
                name(&variable)
            }
            _ => self.declare(item.clone(), role),
        }
    }

    /// A comprehension, and whether it has a second clause, which multiplies its length.
    pub fn comprehension(
        &mut self,
        element: impl FnOnce(&mut Self) -> Element,
    ) -> Option<(Expr, bool)> {
        let outside = Context { binds: false, ..self.at };
        let first = self.within(outside, Self::any_iterable)?;
        let is_product = self.dice.percent(20);
        let inside =
            outside.inside(Frame::Function, if is_product { ROUNDS * ROUNDS } else { ROUNDS });
        let make = |maker: &mut Self| {
            // In a function, CPython 3.12 and later mix up a variable that shadows another with
            // the one that further scopes capture.
            let shadows = maker.at.depth == 0 && maker.at.level == 1;
            let mut clauses = vec![maker.clause(first, shadows)];
            if is_product {
                let second = maker.any_iterable()?;
                clauses.push(maker.clause(second, false));
            }
            let made = Comprehension { element: element(maker), clauses };
            Some((ExprKind::Comprehension(made.into()).into(), is_product))
        };
        self.within(inside, |maker| maker.scoped(|maker| maker.deeper(make)))
    }

    fn clause(&mut self, (iter, item): (Expr, Type), shadows: bool) -> ForClause {
        let target = self.loop_target(&item, Role::Fixed, shadows);
        let count = self.dice.pick(&[0, 0, 0, 0, 1, 1, 1, 2]);
        ForClause { target, iter, conditions: (0..count).map(|_| self.condition()).collect() }
    }
}
