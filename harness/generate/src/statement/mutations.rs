//! Changing lists, dicts and sets in place.

use pyparity_syntax::Feature::*;
use pyparity_syntax::{BinaryOp, Block, CompareOp, Expr};

use crate::Maker;
use crate::maker::{Context, Form};
use crate::names::{Binding, Role};
use crate::node::{Build, assign, delete, int, print, update, when};
use crate::types::{Holder, Type};

/// A container that may be iterated over meanwhile grows only while it is shorter than this.
const LONGEST: usize = 9;

const MUTATIONS: &[Form<Binding, Block>] = &[
    (12, &[Attribute], Maker::mutating_call),
    (4, &[Assign, Subscript, SubscriptAssign], |maker, target| {
        let (index, item) = Maker::index_and_item(&target.ty)?;
        (matches!(target.ty, Type::Dict(_)) || maker.dare()).then_some(())?;
        let place = maker.item_place(target, &index);
        Some(vec![assign(place, maker.operand(&item))])
    }),
    (3, &[AugAssign, Subscript, SubscriptAssign], Maker::item_update),
    (2, &[Delete, Subscript, SubscriptDelete], |maker, target| {
        let (index, _) = Maker::index_and_item(&target.ty)?;
        (maker.may_shrink(target) && maker.dare())
            .then(|| vec![delete(maker.item_place(target, &index))])
    }),
    (5, &[Assign, Subscript, Slice, SliceAssign], |maker, target| {
        let Type::Of(Holder::List, item) = &target.ty else { return None };
        let stepped = maker.maybe(50, &[SteppedSliceUpdate]) && maker.dare();
        let place = target.place().index(maker.slice(stepped));
        Some(vec![assign(place, maker.fed(&Type::Of(Holder::Iterable, item.clone())))])
    }),
    (3, &[Delete, Subscript, Slice, SliceDelete], |maker, target| {
        let is_list = matches!(target.ty, Type::Of(Holder::List, _));
        is_list
            .then(|| vec![delete(target.place().index(maker.slice(maker.has(SteppedSliceUpdate))))])
    }),
    (5, &[AugAssign], Maker::in_place_operator),
];

impl Maker {
    /// Mutates a container in sight, and shows it under one of its names.
    pub fn mutation(&mut self, (): &()) -> Option<Block> {
        let target = self.variable(|it| it.ty.is_mutable())?;
        let mut out = self.mutation_of(&target)?;
        let alias = self.variable(|it| it.ty == target.ty)?;
        out.push(print([self.observe_variable(&alias)]));
        Some(out)
    }

    pub fn mutation_of(&mut self, target: &Binding) -> Option<Block> {
        let change = self.one_of(MUTATIONS, target)?;
        if self.is_at_rest(target) || !matches!(target.ty, Type::Of(Holder::List, _)) {
            return Some(change);
        }
        let is_short = target.place().through(BuiltinLen).compare(CompareOp::Lt, int(LONGEST));
        self.has_all(&[If, Compare, Lt, BuiltinLen]).then(|| vec![when(is_short, change)])
    }

    /// Whether it is certain that no loop is going over the container.
    fn is_at_rest(&self, target: &Binding) -> bool {
        matches!(target.role, Role::Fresh(repeat) if repeat == self.at.repeat)
    }

    /// What a loop over a dict does after keys were removed and added is open.
    fn may_shrink(&self, target: &Binding) -> bool {
        self.is_at_rest(target) || !matches!(target.ty, Type::Dict(_))
    }

    /// Makes what is poured into a container. Only a few times may that depend on variables.
    fn feeding<T>(&mut self, make: impl FnOnce(&mut Self) -> T) -> T {
        self.tally.doublings = self.tally.doublings.saturating_add(1);
        self.within(Context { feeds: true, ..self.at }, |maker| match maker.tally.doublings {
            ..=3 => make(maker),
            _ => maker.closed(make),
        })
    }

    fn fed(&mut self, ty: &Type) -> Expr {
        self.feeding(|maker| maker.operand(ty))
    }

    fn mutating_call(&mut self, target: &Binding) -> Option<Block> {
        let owner = match target.ty {
            Type::Of(Holder::List, _) => "list",
            Type::Of(..) => "set",
            _ => self.may_shrink(target).then_some("dict")?,
        };
        (0..3).find_map(|_| {
            let entry =
                *self.dice.among(self.library.members(owner).iter().filter(|it| it.mutates))?;
            let misuse = self.at.bold && self.dice.percent(4);
            let make = |maker: &mut Self| {
                maker.typed_library_call(&entry, Some((target.place(), &target.ty)), misuse)
            };
            let (call, ty) = if entry.extends() { self.feeding(make) } else { make(self) }?;
            let is_quiet = ty == Type::None && !self.dice.percent(25);
            Some(vec![if is_quiet { call.stmt() } else { print([call]) }])
        })
    }

    fn item_place(&mut self, target: &Binding, index: &Type) -> Expr {
        self.perhaps_traced(target.place()).index(self.operand(index))
    }

    /// `container[index] op= value`, in which the container and the index are evaluated once.
    fn item_update(&mut self, target: &Binding) -> Option<Block> {
        let (index, item) = Self::index_and_item(&target.ty).filter(|_| self.dare())?;
        let index = match index {
            Type::Pool(crate::literal::Pool::Index) => self.literal(&Type::Int(1)),
            key => self.literal(&key),
        };
        let place = target.place().index(index.clone());
        let traced = match self.dice.percent(60) {
            true => self.traced(target.place()).index(self.traced(index)),
            false => place.clone(),
        };
        if item.is_mutable() && self.at.repeat == 1 && self.has(Add) {
            return Some(vec![update(traced, BinaryOp::Add, self.literal(&item))]);
        }
        self.updated(traced, place, &item, &item)
    }

    fn in_place_operator(&mut self, target: &Binding) -> Option<Block> {
        // This binds the name as well, so it must be one of this frame.
        (target.level == self.at.level || target.owner.is_some()).then_some(())?;
        let (op, value) = match &target.ty {
            Type::Of(Holder::List, _) if self.tally.doublings < 3 && self.maybe(35, &[Mult]) => {
                (BinaryOp::Mult, self.fed(&Type::Int(2)))
            }
            Type::Of(Holder::List, item) if self.has(Add) => {
                (BinaryOp::Add, self.fed(&Type::Of(Holder::Iterable, item.clone())))
            }
            Type::Of(Holder::Set, _) => {
                let other = self.either_set(&target.ty);
                (self.set_operator()?, self.operand(&other))
            }
            Type::Dict(_) if self.has_all(&[BitOr, DictUnion]) => {
                (BinaryOp::BitOr, self.operand(&target.ty))
            }
            _ => return None,
        };
        Some(vec![update(target.place(), op, value)])
    }
}
