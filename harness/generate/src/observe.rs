//! Making values, errors and the order of evaluation show in the output.

use pyparity_syntax::Feature::{self, *};
use pyparity_syntax::{Block, Expr, Stmt};

use crate::Maker;
use crate::helpers::Helper;
use crate::names::Binding;
use crate::node::{Build, builtin, handler, int, lambda, name, print, try_except};
use crate::types::{Holder, Type};

/// What [`Build::type_name`] needs.
pub const TYPE_NAME: &[Feature] = &[BuiltinType, Attribute, TypeName];

impl Maker {
    /// An expression that shows a value in a way that every implementation must agree on.
    pub fn observe(&mut self, value: Expr, ty: &Type) -> Expr {
        match ty {
            Type::Of(Holder::FrozenSet, _) if self.maybe(35, &[BuiltinType]) => {
                value.through(BuiltinType)
            }
            Type::Of(Holder::Set | Holder::FrozenSet | Holder::Bag, _) => {
                value.through(BuiltinSorted)
            }
            Type::Of(Holder::Iterator | Holder::Iterable | Holder::Sequence, _) => {
                value.through(BuiltinList)
            }
            Type::Function(signature) => {
                let (result, parameters) = signature.split_last().expect("a result");
                let arguments: Vec<_> = parameters.iter().map(|ty| self.literal(ty)).collect();
                self.observe(value.call(arguments), result)
            }
            Type::Opaque => value.type_name(),
            Type::Str | Type::Any if self.maybe(30, &[BuiltinRepr]) => value.through(BuiltinRepr),
            _ => value,
        }
    }

    pub fn observe_variable(&mut self, variable: &Binding) -> Expr {
        self.observe(variable.place(), &variable.ty)
    }

    /// Prints the variables from this place in the list on.
    pub fn print_state(&mut self, from: usize) -> Option<Stmt> {
        let mut values = Vec::new();
        for index in from.max(self.at.floor)..self.names.bound.len() {
            let binding = self.names.bound[index].clone();
            if binding.is_variable() && self.can_see(binding.home, binding.level) {
                values.push(self.observe_variable(&binding));
            }
        }
        (!values.is_empty()).then(|| print(values))
    }

    pub fn print_marker(&mut self) -> Stmt {
        print([self.marker()])
    }

    /// The value, announcing its evaluation if the subset has functions.
    pub fn traced(&mut self, value: Expr) -> Expr {
        match self.helper(Helper::Trace) {
            Some(trace) => trace.call([self.marker(), value]),
            None => value,
        }
    }

    /// The value, traced at the piece's rate.
    pub fn perhaps_traced(&mut self, value: Expr) -> Expr {
        if self.dice.percent(self.theme.tracing) { self.traced(value) } else { value }
    }

    pub fn can_catch(&self) -> bool {
        self.has_all(&[Try, ExceptHandler]) && (self.has(Exception) || self.has(BareExcept))
    }

    /// Runs the block, and goes on after an exception, showing its class as well as the subset
    /// can. With no `try` the block is as it was.
    pub fn caught(&mut self, body: Block) -> Block {
        self.caught_as(Exception, body)
    }

    pub fn caught_as(&mut self, class: Feature, body: Block) -> Block {
        if !self.can_catch() {
            return body;
        }
        self.tally.guards += 1;
        if self.has_all(TYPE_NAME) && self.has_all(&[class, ExceptAs]) {
            let report = vec![print([name("error").type_name()])];
            let handlers = vec![handler(Some(builtin(class)), Some("error".into()), report)];
            return vec![try_except(body, handlers)];
        }
        let common = [TypeError, ValueError, ArithmeticError, LookupError, NameError, class];
        let classes = common.into_iter().filter(|&it| self.has(it)).map(|it| Some(builtin(it)));
        let rest = (!self.has(class)).then_some(None);
        let handlers = classes.chain(rest).zip(900..);
        let handlers = handlers.map(|(class, mark)| handler(class, None, vec![print([int(mark)])]));
        vec![try_except(body, handlers.collect())]
    }

    /// Prints a value or the class of its exception. The expression neither binds nor yields.
    pub fn attempt(&mut self, value: Expr, out: &mut Block) {
        if self.is_in_reach_of_lambdas()
            && self.has(Lambda)
            && let Some(attempt) = self.helper(Helper::Attempt)
        {
            out.push(attempt.call([lambda(Vec::new(), value)]).stmt());
        } else {
            out.extend(self.caught(vec![print([value])]));
        }
    }
}
