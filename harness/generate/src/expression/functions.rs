//! Calls of the program's own functions, and functions as values.

use pyparity_syntax::Feature::*;
use pyparity_syntax::{Argument, Expr, ParameterKind};

use super::iterables::ROUNDS;
use crate::Maker;
use crate::maker::Context;
use crate::names::{Binding, Frame, Role, Slot};
use crate::node::{Build, builtin, dict, lambda, list, parameters, string};
use crate::types::Type;

impl Maker {
    /// A function in sight that suits and can be called this often. The calls are charged to it.
    fn routine(&mut self, times: u32, suits: impl Fn(&[Slot], &Type) -> bool) -> Option<Binding> {
        let (calls, bold) = (self.at.repeat.saturating_mul(times), self.at.bold);
        let index = self.find(|it| {
            matches!(&it.role, Role::Routine(routine) if routine.calls_left >= calls
                && it.home != Frame::Class
                && (bold || !routine.risky)
                && suits(&routine.slots, &it.ty))
        })?;
        if let Role::Routine(routine) = &mut self.names.bound[index].role {
            routine.calls_left -= calls;
            self.tally.risky |= routine.risky;
        }
        Some(self.names.bound[index].clone())
    }

    pub fn routine_value(&mut self, wanted: &Type) -> Option<Expr> {
        let routine = self.routine(1, |_, result| result.fits(wanted))?;
        Some(self.call_routine(&routine))
    }

    /// A call whose arguments bind, passed in any of the ways that the subset has.
    pub fn call_routine(&mut self, binding: &Binding) -> Expr {
        let Role::Routine(routine) = &binding.role else { return binding.place() };
        let (mut positional, mut keywords) = (Vec::new(), Vec::new());
        let mut by_position = true;
        for slot in routine.slots.iter() {
            let (kind, ty) = (slot.kind, &slot.ty);
            let possible = match kind {
                ParameterKind::PositionalOnly | ParameterKind::VarPositional => by_position,
                ParameterKind::Plain => by_position || self.has(Keyword),
                ParameterKind::KeywordOnly | ParameterKind::VarKeyword => self.has(Keyword),
            };
            if slot.optional && !(possible && self.dice.percent(50)) {
                by_position = false;
                continue;
            }
            by_position &= kind != ParameterKind::Plain || !self.maybe(15, &[Keyword]);
            match kind {
                ParameterKind::VarPositional => {
                    positional.extend(self.several(1, 2, |it| it.operand(ty)))
                }
                ParameterKind::VarKeyword => keywords.push(("b".into(), self.operand(ty))),
                ParameterKind::KeywordOnly => keywords.push((slot.name.clone(), self.operand(ty))),
                _ if by_position => positional.push(self.operand(ty)),
                _ => keywords.insert(0, (slot.name.clone(), self.operand(ty))),
            }
        }
        if self.maybe(8, &[Starred, StarArgument, List]) {
            let rest = positional.split_off(self.dice.below(positional.len() + 1));
            positional.push(list(rest).starred());
        }
        let mut arguments: Vec<_> = positional.into_iter().map(Argument::Positional).collect();
        if !keywords.is_empty() && self.maybe(20, &[MappingArgument, Dict, StrConstant]) {
            let entries = keywords.into_iter().map(|(name, value)| (string(&name), value));
            arguments.push(Argument::Mapping(dict(entries)));
        } else {
            arguments
                .extend(keywords.into_iter().map(|(name, value)| Argument::Keyword(name, value)));
        }
        binding.place().call_with(arguments)
    }

    /// A function with these parameters and this result.
    pub fn function_value(&mut self, signature: &[Type]) -> Expr {
        let (result, given) = signature.split_last().expect("a result");
        let takes = |slots: &[Slot]| {
            let fits =
                |(slot, ty): (&Slot, &Type)| slot.kind <= ParameterKind::Plain && ty.fits(&slot.ty);
            slots.len() == given.len() && slots.iter().zip(given).all(fits)
        };
        if let Some(routine) = self.routine(ROUNDS, |slots, ty| takes(slots) && ty.fits(result)) {
            return routine.place();
        }
        if let Some(found) =
            self.variable(|it| matches!(&it.ty, Type::Function(it) if **it == *signature))
        {
            return found.place();
        }
        let function = match (given, result) {
            _ if !self.dice.percent(35) => None,
            ([Type::Int(_) | Type::Float], _) if given[0].fits(result) => Some(BuiltinAbs),
            ([Type::Str], Type::Int(8..)) => Some(BuiltinLen),
            ([Type::Int(..=33) | Type::Any | Type::Float], Type::Str) => Some(BuiltinStr),
            ([_], _) if Type::Bool.fits(result) => Some(BuiltinBool),
            _ => None,
        };
        function.filter(|&it| self.has(it)).map_or_else(|| self.lambda_of(signature), builtin)
    }

    pub fn lambda_of(&mut self, signature: &[Type]) -> Expr {
        let (result, given) = signature.split_last().expect("a result");
        let inside = Context { binds: false, depth: 1, shown_depth: None, ..self.at };
        let make = |maker: &mut Self| {
            let mut names = Vec::new();
            for ty in given {
                names.push(maker.shadowing(ty));
                maker.bind(names[names.len() - 1].clone(), ty.clone(), Role::Fixed);
            }
            lambda(parameters(&names), maker.lambda_body(result))
        };
        self.within(inside.inside(Frame::Function, ROUNDS), |maker| maker.scoped(make))
    }

    /// An expression that mostly depends on the lambda's parameters.
    fn lambda_body(&mut self, result: &Type) -> Expr {
        let literals = std::mem::replace(&mut self.theme.literals, 15);
        let body = match self.at.level < 5 && self.dice.percent(75) {
            true => self.operation(result),
            false => self.leaf(result),
        };
        self.theme.literals = literals;
        body
    }

    /// A call of a function that is a value.
    pub fn applied_function(&mut self, wanted: &Type) -> Option<Expr> {
        let gives = |ty: &Type| matches!(ty, Type::Function(it) if it[it.len() - 1].fits(wanted));
        let signature = match self.variable(|it| gives(&it.ty)).map(|it| it.ty) {
            Some(Type::Function(signature)) => signature,
            _ => [self.scalar_type(), wanted.clone()].into(),
        };
        let function = self.function_value(&signature);
        let given = &signature[..signature.len() - 1];
        Some(function.call(given.iter().map(|ty| self.operand(ty))))
    }
}
