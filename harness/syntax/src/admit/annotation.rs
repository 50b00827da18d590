//! Annotations. CPython evaluates them up to 3.13 and not after, so only those are admitted that
//! can neither fail nor have an effect.

use super::Admission;
use crate::Feature;
use crate::tree::*;

impl<'a> Admission<'a, '_> {
    /// No version evaluates the annotation of a function's variable, so any name may stand there.
    pub(super) fn annotation(&mut self, annotation: &'a Expr, is_evaluated: bool) {
        let message = "an annotation may hold only constants, built-in types and earlier classes";
        self.refuse_if(!self.is_inert(annotation, is_evaluated), annotation.span, message);
        self.expr(annotation);
    }

    /// Notes a statement at the top of the module that leaves a class in a global for good.
    pub(super) fn note_class(&mut self, stmt: &'a Stmt) {
        if let StmtKind::ClassDef(class) = &stmt.kind
            && class.decorators.is_empty()
            && let Some(variable) = self.scopes.resolve(self.place.scope, &class.name)
            && self.scopes[variable].bindings == 1
        {
            self.classes.insert(&class.name);
        }
    }

    fn is_inert(&self, expr: &Expr, is_evaluated: bool) -> bool {
        match &expr.kind {
            ExprKind::Constant(_) => true,
            ExprKind::Tuple(items) | ExprKind::List(items) => {
                items.iter().all(|item| self.is_inert(item, is_evaluated))
            }
            _ => self.is_type(expr, is_evaluated),
        }
    }

    fn is_type(&self, expr: &Expr, is_evaluated: bool) -> bool {
        let is_none = |it: &Expr| it.kind == ExprKind::Constant(Constant::None);
        match &expr.kind {
            ExprKind::Name(name) => {
                !is_evaluated || self.builtin(name).is_some_and(is_class) || self.is_earlier(name)
            }
            ExprKind::Subscript { value, index } => {
                let builtin = value.as_name().and_then(|name| self.builtin(name));
                (builtin.is_some_and(is_generic) || !is_evaluated && value.as_name().is_some())
                    && self.is_inert(index, is_evaluated)
            }
            ExprKind::BinOp { left, op: BinaryOp::BitOr, right } => {
                !(is_none(left) && is_none(right))
                    && [left, right].iter().all(|it| is_none(it) || self.is_type(it, is_evaluated))
            }
            _ => false,
        }
    }

    fn is_earlier(&self, name: &str) -> bool {
        let variable = self.scopes.resolve(self.place.scope, name);
        variable.is_some_and(|it| it.is_global() && self.classes.contains(&**self.scopes.name(it)))
    }
}

fn is_generic(builtin: Feature) -> bool {
    use Feature::*;
    [BuiltinList, BuiltinDict, BuiltinTuple, BuiltinSet, BuiltinFrozenset, BuiltinType]
        .contains(&builtin)
}

fn is_class(builtin: Feature) -> bool {
    use Feature::*;
    [BuiltinInt, BuiltinFloat, BuiltinBool, BuiltinStr, BuiltinObject, BuiltinRange, BuiltinSlice]
        .contains(&builtin)
        || is_generic(builtin)
        || builtin.kind() == crate::Kind::Exception
}
