//! One call: with the arguments that its signature asks for, or wrong ones on purpose.

use pyparity_syntax::Feature::{self, *};
use pyparity_syntax::{Argument, Expr, ExprKind, Kind, ParameterKind, Shape, SignatureParameter};

use super::shapes::Side;
use super::{Entry, Variables, head};
use crate::Maker;
use crate::literal::Pool;
use crate::maker::Context;
use crate::node::{Build, builtin, int, list, name, string, tuple, walrus};
use crate::types::{Holder, Type};

impl Maker {
    /// A call that gives the wanted type.
    pub fn library_value(&mut self, wanted: &Type) -> Option<Expr> {
        let result = match wanted {
            _ if self.dice.percent(20) => "",
            Type::Bool => "bool",
            Type::Int(_) => self.dice.pick(&["size", "int"]),
            Type::AnyFloat => "float",
            Type::Str => "str",
            Type::Of(Holder::List, _) => "list",
            Type::Of(Holder::Tuple, _) => "tuple",
            Type::Of(Holder::Set | Holder::FrozenSet, _) => "set",
            Type::Of(Holder::Iterator, _) => "iterator",
            Type::Dict(_) => "dict",
            _ => "",
        };
        (0..3).find_map(|_| {
            let entry = *self.dice.among(self.library.giving(result).iter())?;
            let mut variables = Variables::default();
            variables.unify(entry.returns, wanted);
            (entry.total || self.at.bold).then_some(())?;
            let ty = self.resolve(&entry, entry.returns, Side::Result, &mut variables)?;
            ty.fits(wanted).then_some(())?;
            let call = self.library_call(&entry, None, variables, false)?;
            if ty == Type::Str { self.clamped(call) } else { Some(call) }
        })
    }

    /// Any call of an entry, on this receiver or a new one, with its type.
    pub fn typed_library_call(
        &mut self,
        entry: &Entry,
        receiver: Option<(Expr, &Type)>,
        misuse: bool,
    ) -> Option<(Expr, Type)> {
        let subject = self.unused_subject();
        let mut variables = subject.as_ref().map(Variables::of_subject).unwrap_or_default();
        if let Some((_, ty)) = receiver {
            let unordered = matches!(ty, Type::Of(_, item) if !item.is_ordered());
            if head(entry.returns) == "arbitrary" || (entry.sorts() && unordered) {
                return None;
            }
            variables = Variables::of_receiver(ty);
        }
        let ty = self.resolve(entry, entry.returns, Side::Result, &mut variables)?;
        let call = self.library_call(entry, receiver.map(|it| it.0), variables, misuse)?;
        Some((call, ty))
    }

    /// A call that is only looked at, and so may be given anything.
    pub fn shown_library_call(&mut self, entry: &Entry) -> Option<Expr> {
        let misuse = self.at.bold && self.dice.percent(7);
        if entry.mutates
            && self.is_operation_of_table()
            && self.has_all(&[NamedExpr, Tuple])
            && let Some(both) = self.call_on_copy(entry, misuse)
        {
            return Some(both);
        }
        let (call, ty) = self.typed_library_call(entry, None, misuse)?;
        Some(self.observe(call, &ty))
    }

    /// `(copy := list(column)).pop(), copy`: what a method gives, and what it leaves.
    fn call_on_copy(&mut self, entry: &Entry, misuse: bool) -> Option<Expr> {
        let class = Feature::global(entry.owner).filter(|&it| self.has(it))?;
        let mut variables =
            self.unused_subject().as_ref().map(Variables::of_subject).unwrap_or_default();
        let (ty, copy) = (self.receiver_type(entry, &mut variables)?, self.names.fresh(""));
        let receiver = walrus(&copy, self.leaf(&ty).through(class));
        let (call, _) = self.typed_library_call(entry, Some((receiver, &ty)), misuse)?;
        Some(tuple([call, self.observe(name(&copy), &ty)]))
    }

    fn library_call(
        &mut self,
        entry: &Entry,
        receiver: Option<Expr>,
        mut variables: Variables,
        misuse: bool,
    ) -> Option<Expr> {
        if (!entry.total || misuse) && !self.dare() {
            return None;
        }
        let class = Feature::global(entry.owner).filter(|&it| self.has(it));
        let function = match (entry.feature.kind(), receiver) {
            (Kind::Builtin, _) => name(entry.name),
            (Kind::StaticMethod, _) => builtin(class?).attribute(entry.name),
            (_, Some(receiver)) => receiver.attribute(entry.name),
            (_, None) => self.receiver(entry, &mut variables)?.attribute(entry.name),
        };
        if entry.feature.kind() == Kind::Field {
            return Some(function);
        }
        let suspends = self.at.suspends || head(entry.returns) == "iterator";
        let context = Context { suspends, feeds: self.at.feeds || entry.mutates, ..self.at };
        let mut arguments =
            self.within(context, |maker| maker.library_arguments(entry, &mut variables))?;
        // Some wrong arguments are accepted, with a result that is open.
        if misuse && !["attribute", "bag", "exponent"].iter().any(|shape| entry.takes(shape)) {
            self.misuse(entry, &mut arguments);
        }
        // A method can also be taken from its class.
        if let (Kind::Method, Some(class)) = (entry.feature.kind(), class)
            && !entry.takes("field")
            && self.dice.percent(4)
            && let ExprKind::Attribute { value, name } = &function.kind
        {
            arguments.insert(0, Argument::Positional((**value).clone()));
            return Some(builtin(class).attribute(name).call_with(arguments));
        }
        Some(function.call_with(arguments))
    }

    fn receiver(&mut self, entry: &Entry, variables: &mut Variables) -> Option<Expr> {
        let ty = self.receiver_type(entry, variables)?;
        Some(match &ty {
            Type::Of(_, member) if head(entry.returns) == "arbitrary" => {
                list(self.several(0, 1, |maker| maker.literal(member))).through(BuiltinSet)
            }
            _ if entry.mutates => self.literal(&ty),
            _ => self.operand(&ty),
        })
    }

    fn library_arguments(
        &mut self,
        entry: &Entry,
        variables: &mut Variables,
    ) -> Option<Vec<Argument>> {
        let rest = entry.parameters.iter().find(|it| it.kind == ParameterKind::VarPositional);
        let spread = rest.filter(|it| head(&it.shape) == "spread");
        let extra = match rest {
            None => 0,
            Some(_) if entry.parameters[0].optional => self.dice.pick(&[1, 2, 2, 1, 3, 0]),
            Some(_) => self.dice.pick(&[0, 0, 0, 1, 1, 2]),
        };
        let mut arguments = Vec::new();
        let mut by_position = true;
        for (place, parameter) in entry.parameters.iter().enumerate() {
            let shape = match spread {
                Some(spread) if place == 0 && extra > 0 => &spread.shape,
                _ => &parameter.shape,
            };
            let ty = match self.resolve(entry, shape, Side::Argument, variables) {
                // The function takes an item of each further iterable too.
                Some(Type::Function(parts)) if spread.is_none() && extra > 0 => {
                    let more = std::iter::repeat_n(&parts[0], extra);
                    Some(Type::Function(more.chain(&*parts).cloned().collect()))
                }
                ty => ty,
            };
            match (parameter.kind, ty) {
                (ParameterKind::VarPositional, Some(ty)) => {
                    arguments.extend((0..extra).map(|_| Argument::Positional(self.operand(&ty))));
                }
                (ParameterKind::VarKeyword, Some(ty)) => {
                    self.library_keywords(entry, &ty, variables, &mut arguments);
                }
                _ if head(shape) == "attribute" && self.has_all(&[UserAttribute, StrConstant]) => {
                    arguments.push(Argument::Positional(string("absent")));
                }
                (_, Some(ty)) if self.passes(parameter, place, by_position) => {
                    // An operation has few columns, and the last parameters must get their turn.
                    let is_crowded =
                        entry.parameters.len() > 2 && !parameter.optional && !ty.is_lazy();
                    let value = if is_crowded && self.table.is_some() && self.dice.percent(35) {
                        self.literal(&ty)
                    } else {
                        self.library_argument(&ty)
                    };
                    by_position &= match parameter.kind {
                        ParameterKind::Plain => !self.maybe(15, &[Keyword]),
                        kind => kind == ParameterKind::PositionalOnly,
                    };
                    arguments.push(match by_position {
                        true => Argument::Positional(value),
                        false => Argument::Keyword(parameter.name.into(), value),
                    });
                }
                _ if parameter.optional => by_position = false,
                _ => return None,
            }
        }
        Some(arguments)
    }

    fn passes(&mut self, parameter: &SignatureParameter, place: usize, by_position: bool) -> bool {
        let possible = match parameter.kind {
            ParameterKind::PositionalOnly => by_position,
            ParameterKind::Plain => by_position || self.has(Keyword),
            _ => self.has(Keyword),
        };
        let chance = if place == 0 { 85 } else { 50 };
        !parameter.optional || (possible && self.dice.percent(chance) && self.dare())
    }

    fn library_argument(&mut self, ty: &Type) -> Expr {
        match ty {
            Type::Either(options) if options.iter().any(Type::is_lazy) => {
                let option = self.option(options);
                self.library_argument(option)
            }
            // What a list holds during and after a failed sort is open, so a key function
            // neither raises nor reaches outside itself.
            Type::Function(_) if self.at.feeds => {
                let careful = Context { bold: false, ..self.at };
                self.within(careful, |maker| maker.closed(|maker| maker.operand(ty)))
            }
            _ => self.operand(ty),
        }
    }

    fn library_keywords(
        &mut self,
        entry: &Entry,
        ty: &Type,
        variables: &mut Variables,
        arguments: &mut Vec<Argument>,
    ) {
        let word = Type::Pool(Pool::Word);
        let keys = self.resolve(entry, &Shape::Variable('K'), Side::Argument, variables);
        if self.has(Keyword) && (entry.takes("field") || keys.is_some_and(|it| word.fits(&it))) {
            for keyword in ["b", "a"] {
                if self.dice.percent(45) {
                    arguments.push(Argument::Keyword(keyword.into(), self.operand(ty)));
                }
            }
        }
    }

    /// Spoils the arguments in one way on which every version of CPython agrees.
    fn misuse(&mut self, entry: &Entry, arguments: &mut Vec<Argument>) {
        let positional =
            arguments.iter().filter(|it| matches!(it, Argument::Positional(_))).count();
        let place = self.dice.below(positional.max(1));
        let is_positional = |it: &SignatureParameter| it.kind <= ParameterKind::Plain;
        match self.dice.below(8) {
            0 if positional > 0 => drop(arguments.remove(positional - 1)),
            1 if entry.parameters.iter().all(is_positional)
                && positional == entry.parameters.len() =>
            {
                arguments.push(Argument::Positional(int(1)));
            }
            2 if self.has(Keyword) && entry.parameters.iter().all(is_positional) => {
                arguments.push(Argument::Keyword("unknown".into(), int(1)));
            }
            _ if positional > 0 => {
                let shape = entry.parameters.get(place).map(|it| &it.shape);
                if shape.is_some_and(checks_its_type) && !(entry.sorts() && entry.mutates) {
                    arguments[place] = Argument::Positional(self.misfit(entry.mutates));
                }
            }
            _ => {}
        }
    }

    /// A value that is seldom right. A container that is being filled gets nothing iterable.
    fn misfit(&mut self, mutates: bool) -> Expr {
        match self.dice.below(if mutates { 3 } else { 7 }) {
            1 => self.literal(&Type::None),
            2 if self.has_floats() => self.float(2.0),
            3 if self.has_strings() => string("a"),
            4 if self.has(List) => list([]),
            5 | 6 if self.has(List) && self.has_strings() => list([string("a"), int(1)]),
            _ => int(1),
        }
    }
}

fn checks_its_type(shape: &Shape) -> bool {
    match shape {
        Shape::Variable(letter) => *letter == 'N',
        Shape::Named(name, _) => !matches!(*name, "any" | "bool" | "real" | "field" | "never"),
        Shape::Either(options) => options.iter().all(checks_its_type),
    }
}
