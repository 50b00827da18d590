//! Reading, binding and deleting variables and other targets.

use pyparity_syntax::scope::{ScopeId, ScopeKind, Variable};
use pyparity_syntax::{Constant, Expr, ExprKind, Name, Span};

use super::Lowering;
use crate::code::{Global, Location, Op, Operand};

/// Where a name's value is.
enum Place {
    Direct(Operand),
    Cell {
        slot: u32,
        captured: bool,
    },
    /// A name that the class body binds.
    InClass(u32),
}

impl<'a> Lowering<'a> {
    pub(super) fn frame(&self) -> ScopeId {
        self.scopes[self.scope].frame
    }

    pub(super) fn slot(&self, variable: Variable) -> u32 {
        self.layout.slot(self.scopes, self.frame(), variable)
    }

    #[inline]
    fn place(&mut self, name: &str) -> Place {
        match self.scopes.resolve(self.scope, name) {
            Some(variable) if variable.is_global() => {
                Place::Direct(Operand::global(variable.index))
            }
            Some(variable) => {
                let (owner, slot) = (&self.scopes[variable.scope], self.slot(variable));
                if self.scopes[variable].is_captured {
                    Place::Cell { slot, captured: owner.frame != self.frame() }
                } else if owner.kind == ScopeKind::Class {
                    Place::InClass(slot)
                } else {
                    Place::Direct(Operand::local(slot))
                }
            }
            None => Place::Direct(self.added_by_pass(name)),
        }
    }

    fn added_by_pass(&mut self, name: &str) -> Operand {
        let Some(number) = self.names.temporary_number(name) else { return self.global(name) };
        while self.temporaries.len() <= number {
            let local = self.add_local();
            self.temporaries.push(local);
        }
        self.temporaries[number]
    }

    fn global(&mut self, name: &str) -> Operand {
        if let Some(variable) = self.scopes.resolve(ScopeId::MODULE, name) {
            return Operand::global(variable.index);
        }
        let globals = &mut self.program.globals;
        Operand::global(*self.added_globals.entry(name.into()).or_insert_with(|| {
            globals.push(Global { name: name.into(), assigned: false });
            globals.len() as u32 - 1
        }))
    }

    fn add_local(&mut self) -> Operand {
        let locals = &mut self.code().locals;
        locals.push(Name::const_new(".hidden"));
        Operand::local(locals.len() as u32 - 1)
    }

    /// A local for lowering's own use, until `held` is set back.
    pub(super) fn hold(&mut self) -> Operand {
        if self.held == self.hidden.len() {
            let local = self.add_local();
            self.hidden.push(local);
        }
        self.held += 1;
        self.hidden[self.held - 1]
    }

    /// Pops the stack into such a local.
    pub(super) fn hold_top(&mut self, span: Span) -> Operand {
        let local = self.hold();
        self.emit(Op::Store(local), span);
        local
    }

    pub(super) fn load(&mut self, name: &str, span: Span) {
        let op = match self.place(name) {
            Place::Direct(operand) => Op::Load(operand),
            Place::Cell { slot, captured } => Op::LoadCell { slot, captured },
            Place::InClass(slot) => {
                Op::LoadInClass { slot, global: self.global(&self.scopes[self.scope].mangle(name)) }
            }
        };
        self.emit(op, span);
    }

    pub(super) fn store(&mut self, name: &str, span: Span) {
        let op = match self.place(name) {
            Place::Direct(operand) => {
                if let Location::Global(index) = operand.location() {
                    self.program.globals[index as usize].assigned = true;
                }
                Op::Store(operand)
            }
            Place::Cell { slot, .. } => Op::StoreCell(slot),
            Place::InClass(slot) => Op::Store(Operand::local(slot)),
        };
        self.emit(op, span);
    }

    /// Unbinds a name, whether it is bound or not.
    pub(super) fn clear(&mut self, name: &str, span: Span) {
        match self.place(name) {
            Place::Direct(operand) => self.emit(Op::Clear(operand), span),
            Place::InClass(slot) => self.emit(Op::Clear(Operand::local(slot)), span),
            Place::Cell { slot, captured } => {
                self.load_constant(&Constant::None, span);
                self.emit_all([Op::StoreCell(slot), Op::DeleteCell { slot, captured }], span);
            }
        }
    }

    /// Pops the stack into a target.
    pub(super) fn assign(&mut self, target: &'a Expr) {
        let span = target.span;
        match &target.kind {
            ExprKind::Name(name) => self.store(name, span),
            ExprKind::Attribute { value, name } => {
                self.expr(value);
                let site = self.site(name);
                self.emit(Op::SetAttribute { site }, span);
            }
            ExprKind::Subscript { value, index } => {
                self.exprs_then([&**value, index], Op::SetItem, span);
            }
            ExprKind::Tuple(items) | ExprKind::List(items) => {
                self.unpack(items.len(), items.iter().position(Expr::is_starred), span);
                items.iter().for_each(|item| self.assign(item));
            }
            ExprKind::Starred(inner) => self.assign(inner),
            other => unreachable!("admission refuses {} as a target", other.production()),
        }
    }

    pub(super) fn unpack(&mut self, count: usize, star: Option<usize>, span: Span) {
        let op = match star {
            Some(at) => Op::UnpackStar { before: at as u32, after: (count - at - 1) as u32 },
            None => Op::Unpack(count as u32),
        };
        self.emit(op, span);
    }

    pub(super) fn delete(&mut self, target: &'a Expr) {
        let span = target.span;
        match &target.kind {
            ExprKind::Name(name) => {
                let op = match self.place(name) {
                    Place::Direct(operand) => Op::Delete(operand),
                    Place::InClass(slot) => Op::Delete(Operand::local(slot)),
                    Place::Cell { slot, captured } => Op::DeleteCell { slot, captured },
                };
                self.emit(op, span);
            }
            ExprKind::Attribute { value, name } => {
                self.expr(value);
                let site = self.site(name);
                self.emit(Op::DeleteAttribute { site }, span);
            }
            ExprKind::Subscript { value, index } => {
                self.exprs_then([&**value, index], Op::DeleteItem, span);
            }
            ExprKind::Tuple(items) | ExprKind::List(items) => {
                items.iter().for_each(|item| self.delete(item));
            }
            other => unreachable!("admission refuses {} as a target", other.production()),
        }
    }
}
