//! The rules for variables: which built-ins a program reads, and which names it may bind.

use std::borrow::Cow;

use super::Admission;
use crate::scope::{CLASS_CELL, ScopeId, ScopeKind};
use crate::visit::Use;
use crate::{Feature, Name, Span, withheld};

pub const BINDS_DEBUG: &str = "`__debug__` cannot be bound";

impl<'a> Admission<'a, '_> {
    /// Finds the features that show in the scopes alone.
    pub(super) fn check_scopes(&mut self) {
        let scopes = self.scopes;
        for (name, symbol) in &scopes[ScopeId::MODULE].symbols {
            if symbol.is_read && symbol.bindings == 0 {
                match Feature::global(name) {
                    Some(feature) if self.subset.contains(feature) => self.features.insert(feature),
                    Some(_) => self.has_refused_global = true,
                    None => self.has_refused_global |= withheld::is_global(name),
                }
            }
        }
        for (_, scope) in scopes.iter().skip(1) {
            if scopes[scope.frame].kind == ScopeKind::GeneratorExpression {
                continue;
            }
            for symbol in scope.symbols.values().filter(|it| !it.variable.is_global()) {
                let owner = &scopes[symbol.variable.scope];
                let is_outer = owner.frame != scope.frame && owner.kind != ScopeKind::Class;
                self.need_if(is_outer, Feature::Closure, symbol.span);
            }
        }
    }

    /// The built-in that a name surely means here.
    pub(super) fn builtin(&self, name: &str) -> Option<Feature> {
        Feature::global(name).filter(|_| self.is_unbound_global(name))
    }

    fn is_unbound_global(&self, name: &str) -> bool {
        let variable = self.scopes.resolve(self.place.scope, name);
        variable.is_some_and(|it| it.is_global() && self.scopes[it].bindings == 0)
    }

    /// Whether reading the name here may give the built-in, whatever the program binds.
    pub(super) fn may_reach_builtin(&self, name: &str) -> bool {
        let variable = self.scopes.resolve(self.place.scope, name);
        variable.is_some_and(|it| it.is_global() || self.scopes[it.scope].kind == ScopeKind::Class)
    }

    #[inline]
    pub(super) fn name(&mut self, name: &'a Name, usage: Use, span: Span) {
        if name.starts_with("__") {
            self.underscored_name(name, usage, span);
        } else if usage == Use::Read {
            if self.has_refused_global || name.ends_with("attr") {
                self.read(name, span);
            }
        } else if usage == Use::Bind && self.is_in(ScopeKind::Class) {
            self.defined_attributes.insert(name);
        }
    }

    fn read(&mut self, name: &str, span: Span) {
        self.read_global(name, span);
        if super::attribute::reflection(name).is_some() && self.may_reach_builtin(name) {
            let message = format_args!("`{name}` must be called directly, with a literal name");
            self.offences.add(span, message);
        }
    }

    pub(super) fn read_global(&mut self, name: &str, span: Span) {
        if self.is_unbound_global(name) {
            match Feature::global(name) {
                Some(feature) => self.need(feature, span),
                None if withheld::is_global(name) => self.offences.outside(span, name, None),
                None => {}
            }
        }
    }

    fn underscored_name(&mut self, name: &'a Name, usage: Use, span: Span) {
        let in_class = self.is_in(ScopeKind::Class);
        if !withheld::is_dunder(name) {
            self.note_private(name, span);
        } else if name == "__debug__" && usage != Use::Read {
            self.offences.add(span, BINDS_DEBUG);
        } else if name == CLASS_CELL {
            let reads_cell = usage == Use::Read && !in_class;
            self.need_if(reads_cell, Feature::ObjectClass, span);
            self.refuse_if(!reads_cell, span, "`__class__` may only be read, in a method");
        } else if in_class && usage != Use::Read {
            self.attribute(name, usage, span);
        } else if withheld::is_global(name) || usage != Use::Read && Feature::global(name).is_some()
        {
            // CPython itself reads these, so binding one is no mere shadowing.
            let binding = if usage == Use::Read { "" } else { "binding " };
            self.offences.outside(span, format_args!("{binding}{name}"), None);
        } else if usage == Use::Read {
            self.read_global(name, span);
        }
    }

    pub(super) fn note_private(&mut self, name: &str, span: Span) {
        let is_mangled = matches!(self.scope().mangle(name), Cow::Owned(_));
        self.need_if(is_mangled, Feature::PrivateName, span);
    }
}
