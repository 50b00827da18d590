//! `raise`, `assert`, `try` and `with`.

use pyparity_syntax::Feature::{self, *};
use pyparity_syntax::{Block, ExceptHandler, Expr, Stmt, StmtKind, WithItem};

use crate::Maker;
use crate::helpers::Helper;
use crate::maker::Context;
use crate::names::Role;
use crate::node::{Build, builtin, class, handler, name, none, print, string, tuple, when};
use crate::observe::TYPE_NAME;
use crate::types::Type;

/// The classes that programs raise. Those that harnesses read as a limit or a gap are not.
const RAISED: &[Feature] = &[
    ValueError,
    KeyError,
    ZeroDivisionError,
    IndexError,
    TypeError,
    Exception,
    LookupError,
    ArithmeticError,
    RuntimeError,
    StopIteration,
    AssertionError,
    OverflowError,
    AttributeError,
    NameError,
    UnboundLocalError,
    EOFError,
];

impl Maker {
    /// One of the few built-in classes that this piece uses.
    pub fn exception_class(&mut self) -> Feature {
        if self.theme.exceptions.len() < 3
            && let Some(class) = self.admitted(RAISED, |it| it)
        {
            self.theme.exceptions.push(class);
        }
        self.dice.among(self.theme.exceptions.iter().copied()).unwrap_or(Exception)
    }

    /// Defines exception classes for the piece to raise and catch.
    pub fn define_exceptions(&mut self, out: &mut Block) {
        while self.theme.own_exceptions.len() < 2
            && self.maybe(20, &[ClassDef, Inheritance, ExceptionSubclass, Pass, Exception])
        {
            let (own, base) = (self.names.fresh("E"), self.raised_class());
            out.push(class(&own, vec![base], Block::new()));
            self.theme.own_exceptions.push(own);
        }
    }

    fn raised_class(&mut self) -> Expr {
        match self.dice.among(self.theme.own_exceptions.iter()) {
            Some(own) if self.dice.percent(50) => name(own),
            _ => builtin(self.exception_class()),
        }
    }

    fn raised(&mut self) -> Expr {
        let class = self.raised_class();
        if self.dice.percent(60) { class.call([self.marker()]) } else { class }
    }

    pub fn raise_statement(&mut self, (): &()) -> Option<Stmt> {
        (self.at.sheltered && self.has(Exception)).then_some(())?;
        self.tally.risky = true;
        let exception = match self.dice.percent(3) {
            true => self.marker(),
            false => self.raised(),
        };
        let chance = if self.at.in_handler { 45 } else { 12 };
        let cause =
            self.maybe(chance, &[RaiseFrom]).then(|| match self.maybe(40, &[NoneConstant]) {
                true => none().into(),
                false => self.raised().into(),
            });
        Some(StmtKind::Raise { exception: Some(exception), cause }.into())
    }

    pub fn assertion(&mut self, (): &()) -> Option<Block> {
        (self.at.sheltered || self.can_catch()).then_some(())?;
        self.tally.risky = true;
        let test = self.condition();
        let message = self.dice.percent(60).then(|| {
            let marker = self.marker();
            self.traced(marker).into()
        });
        Some(vec![StmtKind::Assert { test, message }.into()])
    }

    pub fn try_statement(&mut self, (): &()) -> Option<Block> {
        self.may_nest()?;
        self.tally.guards += 1;
        let has_finally = self.maybe(55, &[TryFinally]);
        let handlers = match self.can_catch() {
            true => self.dice.pick(if has_finally { &[0, 1, 0, 1, 2] } else { &[1, 1, 2, 1, 3] }),
            false => has_finally.then_some(0)?,
        };
        let sheltered = Context { sheltered: self.at.sheltered || self.can_catch(), ..self.at };
        // The body leaves some of the budget to the other blocks.
        let saved = self.tally.statements_left / 3;
        self.tally.statements_left -= saved;
        let (mut body, mut raises) =
            self.watching(|maker| maker.within(sheltered, Self::guarded_block));
        self.tally.statements_left += saved;
        if !raises && handlers > 0 && self.has_all(&[If, Raise, Exception]) {
            let raise = self.within(sheltered, |maker| maker.raise_statement(&()))?;
            body.insert(self.dice.below(2), when(self.condition(), vec![raise]));
            raises = true;
        }
        self.tally.risky |= raises;
        let handling = Context { in_handler: true, ..sheltered };
        let handlers: Vec<_> = (1..=handlers)
            .map(|place| self.within(handling, |maker| maker.except_clause(place == handlers)))
            .collect();
        let has_else = !handlers.is_empty() && self.maybe(35, &[TryElse]);
        let orelse = if has_else { self.within(sheltered, Self::else_block) } else { Block::new() };
        let finalbody =
            if has_finally { self.within(sheltered, Self::final_block) } else { Block::new() };
        let caught = handlers.iter().find_map(|it| it.name.clone());
        let made = pyparity_syntax::Try { body, handlers, orelse, finalbody };
        let mut out = vec![StmtKind::Try(made.into()).into()];
        if caught.is_some() && self.dice.percent(40) {
            self.names.forgotten = caught;
            out.extend(self.probe(&()).unwrap_or_default());
        }
        Some(out)
    }

    /// What is raised here must pass the handlers by.
    fn else_block(&mut self) -> Block {
        let raise = self.maybe(50, &[If, Raise]).then(|| self.raise_statement(&())).flatten();
        match raise {
            Some(raise) => vec![self.print_marker(), when(self.condition(), vec![raise])],
            None => self.side_block(),
        }
    }

    fn final_block(&mut self) -> Block {
        let mut out = vec![self.milestone()];
        match self.dice.below(10) {
            3..=5 if self.has(If) => out.extend(self.conditional_jump(&()).unwrap_or_default()),
            6 | 7 => out.extend(self.jump()),
            8 | 9 => out.extend(self.side_block()),
            _ => {}
        }
        out
    }

    fn except_clause(&mut self, is_last: bool) -> ExceptHandler {
        let class = match self.dice.below(12) {
            _ if !self.has(Exception) => None,
            4 | 5 => {
                let base = self.exception_class().base_exception();
                Some(builtin(base.filter(|&it| self.has(it)).unwrap_or(Exception)))
            }
            6 | 7 if self.has(Tuple) => Some(tuple(self.several(1, 3, Self::raised_class))),
            8 | 9 => Some(builtin(Exception)),
            10 if is_last && self.has(BareExcept) => None,
            11 if self.yields.is_some() && self.has(GeneratorExit) => Some(builtin(GeneratorExit)),
            _ => Some(self.raised_class()),
        };
        let class = class.map(|class| self.perhaps_traced(class));
        let is_named = class.is_some() && self.has_all(TYPE_NAME) && self.maybe(45, &[ExceptAs]);
        let caught = is_named.then(|| self.names.fresh(""));
        let mut shown = vec![self.marker()];
        shown.extend(caught.as_ref().map(|caught| self.exception_shown(name(caught))));
        let mut body = vec![print(shown)];
        match self.dice.below(10) {
            2..=4 if self.has(If) => body.extend(self.conditional_jump(&()).unwrap_or_default()),
            5 => body.extend(self.jump()),
            6..=9 => body.extend(self.side_block()),
            _ => {}
        }
        handler(class, caught, body)
    }

    /// An exception's class, and now and then the classes of those behind it.
    pub fn exception_shown(&mut self, exception: Expr) -> Expr {
        match self.dice.percent(25).then(|| self.helper(Helper::Chain)).flatten() {
            Some(chain) => chain.call([exception]),
            None => exception.type_name(),
        }
    }

    pub fn with_statement(&mut self, (): &()) -> Option<Block> {
        self.may_nest()?;
        let manager = self.helper(Helper::Manager)?;
        self.tally.guards += 1;
        let sheltered = Context { sheltered: self.at.sheltered || self.can_catch(), ..self.at };
        let most = if self.maybe(35, &[MultipleWith]) { 3 } else { 1 };
        let make = |maker: &mut Self| {
            let items = maker.several(most.min(2), most, |maker| maker.with_item(manager.clone()));
            let named =
                items.iter().filter_map(|it| it.target.clone()).filter(|it| it.as_name().is_some());
            let named: Vec<_> = named.collect();
            let mut body: Block = (!named.is_empty()).then(|| print(named)).into_iter().collect();
            body.extend(maker.guarded_block());
            StmtKind::With { items, body }
        };
        Some(vec![self.within(sheltered, |maker| maker.scoped(make)).into()])
    }

    fn with_item(&mut self, manager: Expr) -> WithItem {
        let mut arguments = vec![self.marker()];
        if self.dice.percent(55) {
            let answer = if self.dice.percent(60) { Type::Bool } else { Type::Any };
            arguments.push(self.literal(&answer));
            if self.at.sheltered && self.dice.percent(20) {
                self.tally.risky = true;
                arguments.push(string(self.dice.pick(&["exit", "enter"])));
            }
        }
        let target = match self.dice.below(20) {
            9..=18 => Some(self.declare(Type::Int(12), Role::Plain)),
            // A target that cannot be assigned fails inside the manager.
            19 if self.at.sheltered && self.has_all(&[Tuple, Unpacking]) => {
                self.tally.risky = true;
                Some(tuple([name(&self.names.fresh(""))]))
            }
            _ => None,
        };
        WithItem { context: manager.call(arguments), target }
    }
}
