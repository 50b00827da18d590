//! A function with any kinds of parameter, and calls that bind or just fail to.

use pyparity_syntax::Feature::*;
use pyparity_syntax::{Argument, Block, CompareOp, Expr, Parameter, ParameterKind as Kind};

use crate::Maker;
use crate::helpers::Helper;
use crate::node::{
    Build, assign, builtin, class, conditional, decorated_def, dict, for_each, int, lambda, list,
    name, parameter, returning, string, tuple,
};

const NAMES: [&str; 5] = ["a", "b", "c", "d", "other"];

impl Maker {
    pub fn argument_binding(&mut self, (): &()) -> Option<Block> {
        self.can_catch().then_some(())?;
        let parameters = self.any_parameters();
        let mut out = Block::new();
        let function = self.echoing_function(parameters.clone(), &mut out);
        for _ in 0..self.dice.between(2, 4) {
            let call = function.clone().call_with(self.near_arguments(&parameters));
            self.attempt(call, &mut out);
        }
        if self.has_all(&[For, Starred, StarArgument, MappingArgument, Keyword, Dict, StrConstant])
        {
            let mappings = self.several(3, 4, |maker| {
                let names = maker.keyword_names(&parameters, 0);
                dict(names.into_iter().map(|it| (string(it), maker.marker())))
            });
            let values = tuple([1, 2, 3, 4].map(int));
            let first = values.index(crate::node::slice(None, Some(name("n")), None));
            let mut call = Block::new();
            let arguments =
                vec![Argument::Positional(first.starred()), Argument::Mapping(name("named"))];
            self.attempt(function.call_with(arguments), &mut call);
            let inner = for_each(name("n"), tuple([0, 1, 2, 3, 4].map(int)), call);
            out.push(for_each(name("named"), tuple(mappings), vec![inner]));
        }
        Some(out)
    }

    fn any_parameters(&mut self) -> Vec<Parameter> {
        let kinds = [
            (Kind::PositionalOnly, PositionalOnly, 35),
            (Kind::Plain, Arg, 75),
            (Kind::Plain, Arg, 55),
            (Kind::VarPositional, VarPositional, 35),
            (Kind::KeywordOnly, KeywordOnly, 45),
            (Kind::VarKeyword, VarKeyword, 40),
        ];
        let (mut parameters, mut has_defaults) = (Vec::new(), false);
        for ((kind, feature, chance), own) in
            kinds.into_iter().zip(["a", "b", "c", "rest", "d", "named"])
        {
            if !self.maybe(chance, &[feature]) {
                continue;
            }
            has_defaults = match kind {
                Kind::PositionalOnly | Kind::Plain => {
                    has_defaults || self.maybe(35, &[DefaultParameter])
                }
                Kind::KeywordOnly => self.maybe(60, &[DefaultParameter]),
                Kind::VarPositional | Kind::VarKeyword => false,
            };
            let default = has_defaults.then(|| self.traced_marker(25));
            parameters.push(parameter(own, kind, default));
        }
        parameters
    }

    fn traced_marker(&mut self, chance: u8) -> Expr {
        let marker = self.marker();
        if self.dice.percent(chance) { self.traced(marker) } else { marker }
    }

    /// Defines something callable that returns its parameters.
    fn echoing_function(&mut self, mut parameters: Vec<Parameter>, out: &mut Block) -> Expr {
        let mut echo: Vec<_> = parameters.iter().map(|it| name(&it.name)).collect();
        // A default is made once, so a list keeps what earlier calls put in it.
        let first = parameters.iter_mut().find(|it| it.default.is_some());
        if let Some(first) = first.filter(|_| {
            self.maybe(
                50,
                &[List, Attribute, ListAppend, IfExp, Compare, Is, BuiltinType, BuiltinList],
            )
        }) {
            first.default = Some(list([]).into());
            let is_list =
                name(&first.name).through(BuiltinType).compare(CompareOp::Is, builtin(BuiltinList));
            echo.push(conditional(is_list, name(&first.name).method("append", [int(0)]), int(0)));
        }
        let echo = tuple(echo);
        let function = self.names.fresh("f_");
        let mut decorators = self.decorators(Decorator);
        if self.maybe(40, &[Decorator])
            && let Some(wrap) = self.helper(Helper::Wrap)
        {
            decorators
                .extend(self.several(2, 2, |maker| wrap.clone().call([maker.traced_marker(40)])));
        }
        match self.dice.below(10) {
            6 | 7 if self.has_all(&[Lambda, Assign]) => {
                out.push(assign(name(&function), lambda(parameters, echo)))
            }
            8 | 9 if self.has_all(&[ClassDef, Attribute, UserAttribute]) => {
                let kind = parameters.first().map_or(Kind::Plain, |it| it.kind.min(Kind::Plain));
                parameters.insert(0, parameter("self", kind, None));
                let owner = self.names.fresh("C");
                let method =
                    decorated_def(decorators, &function, parameters, vec![returning(echo)]);
                out.push(class(&owner, Vec::new(), vec![method]));
                return name(&owner).call([]).attribute(&function);
            }
            _ => out.push(decorated_def(decorators, &function, parameters, vec![returning(echo)])),
        }
        name(&function)
    }

    /// Mostly the names of parameters that this many positional arguments leave open.
    fn keyword_names(&mut self, parameters: &[Parameter], filled: usize) -> Vec<&'static str> {
        let is_open = |name: &str| {
            let mut open = parameters.iter().enumerate();
            open.any(|(at, it)| {
                it.name == name
                    && (it.kind == Kind::KeywordOnly || (it.kind == Kind::Plain && at >= filled))
            })
        };
        let mut names = NAMES.to_vec();
        names.retain(|name| self.dice.percent(if is_open(name) { 65 } else { 13 }));
        if self.dice.percent(50) {
            names.reverse();
        }
        names
    }

    fn near_arguments(&mut self, parameters: &[Parameter]) -> Vec<Argument> {
        let positional = parameters.iter().filter(|it| it.kind <= Kind::VarPositional).count();
        let count = self
            .dice
            .between(positional.saturating_sub(2), positional + 1)
            .min(positional + self.dice.below(2));
        let mut arguments = Vec::new();
        for _ in 0..count {
            let value = self.traced_marker(15);
            let is_starred = self.maybe(20, &[Starred, StarArgument]);
            arguments.push(Argument::Positional(if is_starred {
                tuple([value]).starred()
            } else {
                value
            }));
        }
        if !self.has(Keyword) {
            return arguments;
        }
        let names = self.keyword_names(parameters, count);
        for &keyword in &names {
            let value = self.traced_marker(15);
            arguments.push(match self.maybe(25, &[MappingArgument, Dict, StrConstant]) {
                true => Argument::Mapping(dict([(string(keyword), value)])),
                false => Argument::Keyword(keyword.into(), value),
            });
        }
        // A keyword that is given twice, and one that is no string.
        if let Some(first) =
            names.first().filter(|_| self.maybe(10, &[MappingArgument, Dict, StrConstant]))
        {
            let key = if self.dice.percent(25) { int(1) } else { string(first) };
            arguments.push(Argument::Mapping(dict([(key, int(0))])));
        }
        arguments
    }
}
