//! Generators, and the scripts that step them. A script ends by exhausting its generators, since
//! when an abandoned one runs its `finally` is open.

use pyparity_syntax::Feature::*;
use pyparity_syntax::{Block, Expr, ExprKind, Name, Stmt};

use super::functions::Plan;
use crate::Maker;
use crate::literal::Pool;
use crate::maker::Context;
use crate::names::{Binding, Frame, Role};
use crate::node::{Build, assign, builtin, for_each, handler, int, name, none, print, try_except};
use crate::table::Rows;
use crate::types::{Holder, Type};

impl Maker {
    pub fn generator(&mut self, (): &()) -> Option<Block> {
        self.may_define()?;
        (self.at.frame != Frame::Class && self.has_iterators()).then_some(())?;
        let item = if self.theme.control { Type::Int(12) } else { self.item_type() };
        // Versions differ on what `close` gives when the generator returns a value.
        let closes = self.maybe(35, &[Attribute, GeneratorClose, BaseException]);
        let result = if self.has(Return) && !closes { Type::Shown } else { Type::None };
        let plan = |given| Plan { given, result: result.clone(), yields: Some(item.clone()) };
        let mut out = Block::new();
        let guards = self.tally.guards;
        let outer_delegate = self.names.delegate.take();
        let source = (self.at.level == 0 && self.maybe(35, &[YieldFrom])).then(|| {
            self.tally.statements_left += 2;
            (self.names.fresh(""), self.define(plan(Vec::new()), &mut out))
        });
        self.names.delegate = source.as_ref().map(|(variable, _)| variable.clone());
        let mut given = self.parameter_types();
        given.truncate(1);
        let generator = self.define(plan(given), &mut out);
        self.names.delegate = outer_delegate;
        let may_be_abandoned = source.is_none() && guards == self.tally.guards;
        let context = Context { bold: false, depth: 0, ..self.at };
        let literals = std::mem::replace(&mut self.theme.literals, 0);
        let cells = if self.at.repeat == 1 { 16 } else { 3 };
        let fill = |maker: &mut Self, rows: &mut Rows| {
            let script = maker.script(&generator, source.as_ref(), closes);
            rows.of(maker.end_operation()).statements.extend(script);
        };
        out.extend(self.within(context, |maker| maker.tabulate(cells, fill)));
        self.theme.literals = literals;
        if may_be_abandoned && matches!(&generator.role, Role::Routine(it) if !it.risky) {
            self.names.bound.push(generator);
        }
        Some(out)
    }

    fn script(
        &mut self,
        generator: &Binding,
        source: Option<&(Name, Binding)>,
        closes: bool,
    ) -> Block {
        let running = name(&self.names.fresh(""));
        let mut out = Block::new();
        out.extend(source.map(|(variable, inner)| assign(name(variable), inner.place().call([]))));
        let call = self.call_routine(generator);
        out.push(assign(running.clone(), call.clone()));
        // A second one from the same function must have a state of its own.
        let twin = (source.is_none() && self.maybe(20, &[BuiltinNext]))
            .then(|| name(&self.names.fresh("")));
        if let Some(twin) = &twin {
            out.push(assign(twin.clone(), call));
            self.attempt(builtin(BuiltinNext).call([twin.clone(), int(0)]), &mut out);
        }
        if self.can_catch()
            && self.has_all(&[BuiltinNext, For, BuiltinRange])
            && self.dice.percent(85)
        {
            let count = self.leaf(&Type::Pool(Pool::Selector)).through(BuiltinRange);
            let advance = vec![print([running.clone().through(BuiltinNext)])];
            let mut steps = vec![for_each(name(&self.names.fresh("")), count, advance)];
            steps
                .extend(self.several(usize::from(!closes), 2, |maker| maker.step(running.clone())));
            if closes {
                steps.insert(
                    self.dice.between(1, steps.len()),
                    running.clone().method("close", []).stmt(),
                );
            }
            out.extend(self.stepping(steps));
        }
        let sources = source.map(|(variable, _)| name(variable));
        for unfinished in [running].into_iter().chain(sources).chain(twin) {
            let rest = unfinished.through(BuiltinList);
            // A generator that put off its closing raises GeneratorExit when it goes on.
            if closes {
                out.extend(self.caught_as(BaseException, vec![print([rest])]))
            } else {
                self.attempt(rest, &mut out)
            }
        }
        out
    }

    fn step(&mut self, running: Expr) -> Stmt {
        match self.dice.below(8) {
            2..=4 if self.has_all(&[Attribute, GeneratorSend]) => {
                let sent = if self.maybe(15, &[NoneConstant]) { none() } else { self.marker() };
                print([running.method("send", [sent])])
            }
            // Versions differ on a StopIteration thrown into a generator that has not started.
            5..=7 if self.has_all(&[Attribute, GeneratorThrow, Exception]) => {
                let class = Some(self.exception_class()).filter(|&it| it != StopIteration);
                let class = builtin(class.unwrap_or(Exception));
                print([running
                    .method("throw", [if self.dice.percent(50) { class.call([]) } else { class }])])
            }

            _ => print([running.through(BuiltinNext)]),
        }
    }

    /// Runs the steps, and shows the value that the generator returns.
    fn stepping(&mut self, steps: Block) -> Block {
        if !self.has_all(&[ExceptAs, Attribute, StopIteration, StopIterationValue]) {
            return self.caught(steps);
        }
        let returned = vec![print([int(0), name("stop").attribute("value")])];
        let handlers = vec![handler(Some(builtin(StopIteration)), Some("stop".into()), returned)];
        self.caught(vec![try_except(steps, handlers)])
    }

    pub fn yield_statement(&mut self, (): &()) -> Option<Block> {
        let item = self.yields.clone()?;
        let value = match self.names.delegate.take_if(|_| self.dice.percent(60)) {
            Some(source) => self.delegation(name(&source)),
            None if self.maybe(20, &[YieldFrom]) => {
                let items = self.operand(&Holder::Iterable.of(item));
                self.delegation(items)
            }
            None => self.yielding()?,
        };
        Some(vec![if self.dice.percent(50) { print([self.marker(), value]) } else { value.stmt() }])
    }

    fn delegation(&mut self, source: Expr) -> Expr {
        ExprKind::YieldFrom(source.into()).into()
    }

    /// Makes sure that the body yields, and that it delegates if it was to.
    pub fn complete_generator(&mut self, body: &mut Block) {
        let value = match self.names.delegate.take() {
            Some(source) => Some(self.delegation(name(&source))),
            None => self.yielding(),
        };
        body.extend(value.map(|value| print([value])));
    }
}
