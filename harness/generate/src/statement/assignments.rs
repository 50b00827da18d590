//! Binding and rebinding variables, within the bounds of their types.

use pyparity_syntax::Feature::{self, *};
use pyparity_syntax::{BinaryOp as Op, Block, Expr, StmtKind};

use crate::Maker;
use crate::maker::Context;
use crate::names::Role;
use crate::node::{Build, assign, builtin, delete, int, list, print, slice, tuple, update};
use crate::types::{Holder, Type};

/// Bits enough for all the additions that one program can make to a total.
const ROOM_FOR_SUMS: u16 = 16;

impl Maker {
    /// A value to keep. An int may come of any computation, and then `%` keeps it in bounds.
    pub fn stored(&mut self, ty: &Type) -> Expr {
        match ty {
            Type::Int(bits) if self.dice.percent(45) => {
                self.wrapped_int(*bits).unwrap_or_else(|| self.expr(ty))
            }
            // Errors must come at the statement that expects them.
            _ if ty.is_lazy() => self.careful(ty),
            _ => self.expr(ty),
        }
    }

    pub fn declaration(&mut self, (): &()) -> Option<Block> {
        let ty = self.variable_type();
        let is_fresh = ty.is_mutable() && self.dice.percent(70);
        let careful = Context { bold: false, ..self.at };
        let value = match is_fresh {
            true => self.literal(&ty),
            false => self.within(careful, |maker| maker.stored(&ty)),
        };
        let target = match ty {
            Type::Int(bits @ 5..) if self.dice.percent(40) => {
                self.declare(Type::Int(bits + ROOM_FOR_SUMS), Role::Total(bits))
            }
            _ if is_fresh => self.declare(ty, Role::Fresh(self.at.repeat)),
            _ => self.declare(ty, Role::Plain),
        };
        if !self.maybe(8, &[AnnAssign]) {
            return Some(vec![assign(target, value)]);
        }
        let annotation = Box::new(self.annotation());
        let annotate = |value| StmtKind::AnnAssign {
            target: target.clone().into(),
            annotation: annotation.clone(),
            value,
        };
        // An annotation with no value leaves the variable as it is.
        let bare = self.dice.percent(30).then(|| annotate(None).into());
        Some([annotate(Some(value)).into()].into_iter().chain(bare).collect())
    }

    /// Versions differ on when annotations are evaluated, so they have no effects.
    pub fn annotation(&mut self) -> Expr {
        self.admitted(&[BuiltinInt, BuiltinStr, BuiltinList], |it| it)
            .map_or_else(|| int(0), builtin)
    }

    pub fn declaration_in_branches(&mut self, (): &()) -> Option<Block> {
        let ty = self.scalar_type();
        let test = self.condition().into();
        let values = [self.stored(&ty), self.stored(&ty)];
        let target = self.declare(ty, Role::Plain);
        let [body, orelse] = values.map(|value| vec![assign(target.clone(), value)]);
        Some(vec![StmtKind::If { test, body, orelse }.into()])
    }

    pub fn assignment(&mut self, (): &()) -> Option<Block> {
        let target = self.assignable(|_| true)?;
        Some(vec![assign(target.place(), self.stored(&target.stores()))])
    }

    pub fn chained_assignment(&mut self, (): &()) -> Option<Block> {
        let first = self.assignable(|_| true)?;
        let ty = first.stores();
        let value = self.stored(&ty);
        let value = if self.dice.percent(50) { self.traced(value) } else { value };
        let mut targets = self.several(1, 2, |maker| {
            let other = maker.assignable(|it| it.stores() == ty && it.name != first.name);
            other.map_or_else(|| maker.declare(ty.clone(), Role::Plain), |it| it.place())
        });
        targets.insert(self.dice.below(2), first.place());
        let shown = print(targets.iter().map(|it| self.observe(it.clone(), &ty)));
        Some(vec![StmtKind::Assign { targets, value }.into(), shown])
    }

    /// `a, b = b, a + b`: each value is of the next variable, or at least may use it.
    pub fn parallel_assignment(&mut self, (): &()) -> Option<Block> {
        let first = self.assignable(|_| true)?;
        let second = self.assignable(|it| it.name != first.name && it.ty.fits(&first.stores()));
        let second = second.or_else(|| self.assignable(|it| it.name != first.name))?;
        let values = [(&first, &second), (&second, &first)].map(|(target, other)| {
            match other.ty.fits(&target.stores()) && !self.dice.percent(25) {
                true => other.place(),
                false => self.operand(&target.stores()),
            }
        });
        let targets = [first.place(), second.place()];
        let target = if self.maybe(15, &[List]) { list(targets) } else { tuple(targets) };
        let shown = print([self.observe_variable(&first), self.observe_variable(&second)]);
        Some(vec![assign(target, tuple(values)), shown])
    }

    /// Unbinds a variable, reads it, and binds it again.
    pub fn deletion(&mut self, (): &()) -> Option<Block> {
        let target = self.assignable(|it| it.owner.is_none() && it.ty.is_printable())?;
        let mut out = vec![delete(target.place())];
        if self.can_catch() {
            let again = if self.dice.percent(30) {
                delete(target.place())
            } else {
                print([target.place()])
            };
            out.extend(self.caught(vec![again]));
        }
        out.push(assign(target.place(), self.literal(&target.stores())));
        Some(out)
    }

    pub fn augmented_assignment(&mut self, (): &()) -> Option<Block> {
        let target = self.assignable(|it| !it.ty.is_mutable())?;
        if let Role::Total(bits) = target.role
            && self.dice.percent(65)
        {
            let op = self.admitted(&[Op::Add, Op::Sub, Op::Add, Op::BitXor], Op::feature)?;
            return Some(vec![update(target.place(), op, self.stored(&Type::Int(bits)))]);
        }
        self.updated(target.place(), target.place(), &target.ty, &target.stores())
    }

    /// `target op= value` on an immutable value, and then what brings it back into its type.
    /// `place` is the same place as the target, with no effects.
    pub fn updated(
        &mut self,
        target: Expr,
        place: Expr,
        ty: &Type,
        stores: &Type,
    ) -> Option<Block> {
        let (op, right) = match ty {
            Type::Int(_) => {
                let op = self.admitted(Op::ALL, Op::feature)?;
                let (left, right) = self.int_operands(op, self.widest())?;
                ty.fits(&left).then_some((op, right))?
            }
            Type::Bool => {
                (self.admitted(&[Op::BitAnd, Op::BitOr, Op::BitXor], Op::feature)?, Type::Bool)
            }
            Type::AnyFloat => self.float_operator()?,
            Type::Float => {
                let op = self.admitted(&[Op::Add, Op::Sub, Op::Mult, Op::Div], Op::feature)?;
                (op, Type::Divisor(self.floatable_int()))
            }
            Type::Str | Type::Of(Holder::Tuple, _) => {
                match self.admitted(&[Op::Add, Op::Add, Op::Mult], Op::feature)? {
                    Op::Add => (Op::Add, ty.clone()),
                    op => (op, Type::Int(2)),
                }
            }
            _ => return None,
        };
        let changed = update(target, op, self.operand(&right));
        let needs = |maker: &Self, features: &[Feature]| maker.has_all(features).then_some(());
        let bounded = match stores {
            Type::Int(_) if matches!(op, Op::FloorDiv | Op::RShift) => None,
            Type::Int(bits) => {
                needs(self, &[Mod])?;
                Some(update(place.clone(), Op::Mod, self.modulus(*bits)))
            }
            Type::Str | Type::Of(..) if !self.may_double() => {
                needs(self, &[Assign, Subscript, Slice])?;
                let tail = slice(Some(self.small(-7)), None, None);
                needs(self, &[UnaryOp, USub])?;
                Some(assign(place.clone(), place.clone().index(tail)))
            }
            _ => None,
        };
        let shown = self.dice.percent(60).then(|| print([place]));
        Some([Some(changed), shown, bounded].into_iter().flatten().collect())
    }
}
