//! Functions whose bodies are random statements, and the calls that drive them.

use pyparity_syntax::Feature::*;
use pyparity_syntax::{Block, Expr, Name, Parameter, ParameterKind, StmtKind};

use crate::Maker;
use crate::helpers::Helper;
use crate::literal::Pool;
use crate::maker::Context;
use crate::names::{Binding, Frame, Role, Routine, Slot};
use crate::node::{Build, assign, decorated_def, parameter, print};
use crate::types::{Holder, Type};

/// About how often a function is called by the code right after it.
const CALLS: u32 = 9;

/// No function is defined at a place that runs more often than this.
const MOST_REPEAT: u32 = 50;

/// What a function is to take and give.
pub struct Plan {
    pub given: Vec<Type>,
    pub result: Type,
    pub yields: Option<Type>,
}

impl Maker {
    pub fn may_define(&self) -> Option<()> {
        let is_nested = self.at.level > 0 && !self.has(NestedFunction);
        self.may_nest().filter(|()| !is_nested && self.at.repeat <= MOST_REPEAT)
    }

    pub fn parameter_types(&mut self) -> Vec<Type> {
        match self.theme.control {
            _ if !self.has(Arg) => Vec::new(),
            true => vec![
                Type::Pool(Pool::Selector);
                if self.at.level == 0 && self.maybe(50, &[For]) { 2 } else { 1 }
            ],
            false => {
                (0..self.dice.pick(&[1, 2, 2, 1, 3, 0])).map(|_| self.variable_type()).collect()
            }
        }
    }

    pub fn function(&mut self, (): &()) -> Option<Block> {
        self.may_define()?;
        let result = match self.dice.below(10) {
            _ if !self.has(Return) => Type::None,
            _ if self.theme.control => Type::Shown,
            7 | 8 => Type::Shown,
            9 => Type::None,
            _ => self.variable_type(),
        };
        let plan = Plan { given: self.parameter_types(), result, yields: None };
        let mut out = Block::new();
        let function = self.define(plan, &mut out);
        // A method is driven when its class is complete.
        if self.at.frame != Frame::Class {
            self.drive(&function, &mut out);
        }
        self.names.bound.push(function);
        Some(out)
    }

    /// Calls a function on many arguments, and prints what comes of each call.
    pub fn drive(&mut self, function: &Binding, out: &mut Block) {
        let Role::Routine(routine) = &function.role else { return };
        let show = |maker: &mut Self, out: &mut Block| {
            let call = maker.call_routine(function);
            let value = maker.observe(call, &function.ty);
            if routine.risky { maker.attempt(value, out) } else { out.push(print([value])) }
        };
        let cells = if self.at.repeat == 1 { CALLS } else { 3 };
        let context = Context { bold: false, binds: false, depth: 1, ..self.at };
        let literals = self.theme.literals;
        // Without `for`, a table defines functions, which only the top level can be sure to have.
        let has_tables = self.has(For) || (self.at.level == 0 && self.theme.control);
        if has_tables && !routine.slots.is_empty() && (self.theme.control || self.dice.percent(60))
        {
            self.theme.literals = 0;
            let fill = |maker: &mut Self, rows: &mut crate::table::Rows| {
                let mut call = Block::new();
                show(maker, &mut call);
                rows.of(maker.end_operation()).statements.extend(call);
            };
            out.extend(self.within(context, |maker| maker.tabulate(cells, fill)));
        } else {
            self.theme.literals = 65;
            let most = if routine.slots.is_empty() || cells < CALLS { 2 } else { 5 };
            for _ in 0..self.dice.between(2, most) {
                self.within(context, |maker| show(maker, out));
            }
        }
        self.theme.literals = literals;
    }

    /// Adds a `def`, and gives the binding that it would have.
    pub fn define(&mut self, plan: Plan, out: &mut Block) -> Binding {
        let name = self.names.fresh("f_");
        let decorators = self.decorators(Decorator);
        let kinds = self.parameter_kinds(&plan.given);
        let defaults = self.defaults(&plan.given, &kinds);
        let calls = CALLS.max(self.at.repeat * 3);
        let inside = Context {
            repeat: calls,
            nesting: self.at.nesting.saturating_sub(1),
            binds: true,
            bold: false,
            suspends: plan.yields.is_some(),
            sheltered: match self.can_catch() {
                true => self.theme.control || self.dice.percent(35),
                false => self.at.sheltered,
            },
            ..self.at.inside(Frame::Function, 1)
        };
        let is_method = self.at.frame == Frame::Class;
        let outer_returns = self.returns.replace(plan.result.clone());
        let outer_yields = std::mem::replace(&mut self.yields, plan.yields.clone());
        let make = |maker: &mut Self| {
            let own = maker.names.bound.len();
            let mut parameters: Vec<_> =
                is_method.then(|| maker.receiver_parameter()).into_iter().collect();
            let mut slots = Vec::new();
            for ((ty, kind), default) in plan.given.iter().zip(kinds).zip(defaults) {
                slots.push(maker.add_parameter(ty, kind, default, &mut parameters));
            }
            if is_method && slots.first().is_some_and(|it| it.kind == ParameterKind::PositionalOnly)
            {
                parameters[0].kind = ParameterKind::PositionalOnly;
            }
            (parameters, slots, maker.function_body(own, &plan))
        };
        let ((parameters, slots, body), risky) =
            self.watching(|maker| maker.within(inside, |maker| maker.scoped(make)));
        (self.returns, self.yields) = (outer_returns, outer_yields);
        let mut definition = decorated_def(decorators, &name, parameters, body);
        if let StmtKind::FunctionDef(function) = &mut definition.kind {
            function.returns = self.maybe(4, &[Annotation]).then(|| self.annotation());
        }
        out.push(definition);
        let ty = plan.yields.map_or(plan.result, |item| Holder::Iterator.of(item));
        let routine = Routine { slots: slots.into(), calls_left: calls * 3, risky };
        let (home, level) = (self.at.frame, self.at.level);
        Binding { name, owner: None, ty, role: Role::Routine(routine), home, level }
    }

    pub fn decorators(&mut self, feature: pyparity_syntax::Feature) -> Vec<Expr> {
        match self.maybe(4, &[feature]).then(|| self.helper(Helper::Note)).flatten() {
            Some(note) => self.several(2, 2, |maker| note.clone().call([maker.marker()])),
            None => Vec::new(),
        }
    }

    fn parameter_kinds(&mut self, given: &[Type]) -> Vec<ParameterKind> {
        let mut kinds = vec![ParameterKind::Plain; given.len()];
        if let Some(last) =
            given.last().filter(|_| !self.theme.control && self.names.delegate.is_none())
        {
            if self.maybe(8, &[PositionalOnly]) {
                kinds[0] = ParameterKind::PositionalOnly;
            }
            kinds[given.len() - 1] = match self.dice.below(16) {
                13 if self.has_all(&[KeywordOnly, Keyword]) => ParameterKind::KeywordOnly,
                14 if last.is_item() && self.has_all(&[VarPositional, Tuple]) => {
                    ParameterKind::VarPositional
                }
                15 if last.is_item() && self.has_all(&[VarKeyword, Dict]) => {
                    ParameterKind::VarKeyword
                }
                _ => kinds[given.len() - 1],
            };
        }
        kinds
    }

    /// Defaults for the last parameters. One that is mutable is shared between calls.
    fn defaults(&mut self, given: &[Type], kinds: &[ParameterKind]) -> Vec<Option<Expr>> {
        let mut defaults = vec![None; given.len()];
        for (index, ty) in given.iter().enumerate().rev() {
            let chance = if ty.is_mutable() { 60 } else { 20 };
            let is_rest =
                matches!(kinds[index], ParameterKind::VarPositional | ParameterKind::VarKeyword);
            if self.theme.control
                || is_rest
                || ty.is_lazy()
                || !self.maybe(chance, &[DefaultParameter])
            {
                break;
            }
            defaults[index] = Some(self.deeper(|maker| maker.careful(ty)));
        }
        defaults
    }

    fn add_parameter(
        &mut self,
        ty: &Type,
        kind: ParameterKind,
        default: Option<Expr>,
        parameters: &mut Vec<Parameter>,
    ) -> Slot {
        let inside = match kind {
            ParameterKind::VarPositional => Holder::Tuple.of(ty.clone()),
            ParameterKind::VarKeyword => Type::dict(Type::Pool(Pool::Word), ty.clone()),
            _ => ty.clone(),
        };
        let optional = default.is_some() || inside != *ty;
        let name = self.shadowing(&inside);
        let annotation = self.maybe(4, &[Annotation]).then(|| self.annotation().into());
        parameters.push(Parameter { annotation, ..parameter(&name, kind, default) });
        self.bind(name.clone(), inside, Role::Plain);
        Slot { name, kind, ty: ty.clone(), optional }
    }

    fn function_body(&mut self, own: usize, plan: &Plan) -> Block {
        let mut body = Block::new();
        if !self.theme.control {
            self.outer_variables(&mut body);
        }
        match (self.theme.control, self.at.level) {
            (true, 1) => {
                let state =
                    self.maybe(45, &[Assign]).then(|| self.declare(super::STATE, Role::Plain));
                body.extend(state.clone().map(|it| assign(it, self.marker())));
                self.outermost_statement(&mut body);
                self.statements(0, 1, &mut body);
                body.extend(state.map(|it| print([it])));
            }
            (false, 1) => self.statements(1, 4, &mut body),
            _ => self.statements(1, 2, &mut body),
        }
        if plan.yields.is_some() {
            self.complete_generator(&mut body);
        }
        if !self.theme.control && self.dice.percent(60) {
            body.extend(self.print_state(own));
        }
        if !matches!(plan.result, Type::None | Type::Shown) || self.maybe(70, &[Return]) {
            self.statement_returning(&mut body);
        }
        body
    }

    /// The last statement of a function, which must give a result if it ends at all.
    fn statement_returning(&mut self, body: &mut Block) {
        let bold = self.at.sheltered && self.dice.percent(self.theme.errors);
        let context = Context { bold, depth: self.theme.depth, ..self.at };
        body.extend(self.within(context, |maker| maker.return_statement(&())));
    }

    /// Makes variables from outside assignable: by `global` or `nonlocal`, or as locals that
    /// shadow them.
    fn outer_variables(&mut self, body: &mut Block) {
        let mut shadows = Block::new();
        for _ in 0..self.dice.pick(&[0, 1, 1, 2]) {
            let level = self.at.level;
            let is_outer = |it: &Binding| it.level < level && it.owner.is_none();
            let Some(outer) =
                self.variable(|it| is_outer(it) && matches!(it.role, Role::Plain | Role::Total(_)))
            else {
                break;
            };
            // Of the bindings with one name, the innermost is the one that counts.
            let innermost = self.names.bound.iter().rfind(|it| it.name == outer.name);
            if innermost.is_none_or(|it| it.level != outer.level) {
                continue;
            }
            let names: Vec<Name> = vec![outer.name.clone()];
            match outer.home {
                Frame::Module if self.maybe(80, &[Global]) => {
                    body.push(StmtKind::Global(names).into())
                }
                Frame::Function if self.maybe(80, &[Nonlocal]) => {
                    body.push(StmtKind::Nonlocal(names).into())
                }
                _ if self.has(Closure) || !self.has(NestedFunction) => {
                    shadows.push(assign(outer.place(), self.literal(&outer.stores())));
                    self.bind(outer.name, outer.ty, outer.role);
                    continue;
                }
                _ => continue,
            }
            self.names.bound.push(Binding { level, ..outer });
        }
        body.append(&mut shadows);
    }
}
