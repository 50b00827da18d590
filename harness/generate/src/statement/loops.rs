//! Loops. What ends each of them stands in the program's text.

use pyparity_syntax::Feature::{self, *};
use pyparity_syntax::{BinaryOp, Block, BoolOp, CompareOp, Expr, ExprKind, Stmt, StmtKind};

use crate::Maker;
use crate::expression::ROUNDS;
use crate::literal::Pool;
use crate::maker::Context;
use crate::names::Role;
use crate::node::{Build, assign, boolean, int, name, print, update, walrus, when};
use crate::types::{Holder, Type};

/// No loop is made at a place that already runs more often than this.
const MOST_REPEAT: u32 = 150;

impl Maker {
    fn may_loop(&self) -> Option<()> {
        self.may_nest().filter(|()| self.at.repeat <= MOST_REPEAT)
    }

    fn looping(&self) -> Context {
        Context { repeat: self.at.repeat * ROUNDS, in_loop: true, ..self.at }
    }

    fn loop_else(&mut self, feature: Feature) -> Block {
        let chance = if self.theme.control { 50 } else { 30 };
        if self.maybe(chance, &[feature]) { self.side_block() } else { Block::new() }
    }

    pub fn for_loop(&mut self, (): &()) -> Option<Block> {
        self.may_loop()?;
        let (iter, item) = match self.theme.control {
            true => (self.selectors()?, Type::Pool(Pool::Selector)),
            false => self.any_iterable()?,
        };
        let reused =
            self.assignable(|it| item.fits(&it.stores())).filter(|_| self.dice.percent(25));
        let (target, body) = self.scoped(|maker| {
            let target = match &reused {
                Some(variable) => variable.place(),
                None => maker.loop_target(&item, Role::Plain, false),
            };
            let shown =
                (!maker.theme.control && maker.dice.percent(50)).then(|| print([target.clone()]));
            let body = maker.within(maker.looping(), Self::block);
            (target.into(), shown.into_iter().chain(body).collect())
        });
        let variable = self.names.forgotten.clone();
        let orelse = self.loop_else(ForElse);
        let mut out = vec![StmtKind::For { target, iter: iter.into(), body, orelse }.into()];
        if let Some(variable) = reused {
            out.push(print([self.observe_variable(&variable)]));
        } else if self.dice.percent(20) {
            self.names.forgotten = variable;
            out.extend(self.probe(&()).unwrap_or_default());
        }
        Some(out)
    }

    fn selectors(&mut self) -> Option<Expr> {
        let count = self.dice.pick(&[2, 2, 3, 2, 3, 1, 2, 0]);
        match self.dice.below(4) {
            0 | 1 if self.has(BuiltinRange) => Some(int(count).through(BuiltinRange)),
            _ if !self.has(Tuple) && !self.has(List) => None,
            2 => Some(self.iterable(Holder::Iterable, &Type::Pool(Pool::Selector))),
            _ => Some(self.row_of((0..count).map(int).collect())),
        }
    }

    /// A loop on a counter that nothing else assigns.
    pub fn while_loop(&mut self, (): &()) -> Option<Block> {
        self.may_loop()?;
        let rounds = self.dice.pick(&[2, 3, 2, 3, 1, 4, 2, 0]);
        let op = self.admitted(&[BinaryOp::Add, BinaryOp::Sub], BinaryOp::feature)?;
        let (start, end) = if op == BinaryOp::Add { (0, rounds) } else { (rounds, 0) };
        let counter = self.names.fresh("");
        let next = || name(&counter).binary(op, int(1));
        let step = match self.maybe(60, &[AugAssign]) {
            true => update(name(&counter), op, int(1)),
            false => self.has(BinOp).then(|| assign(name(&counter), next()))?,
        };
        let mut test = self.unfinished(name(&counter), op, end)?;
        let ty = if self.theme.control && rounds < 4 {
            Type::Pool(Pool::Selector)
        } else {
            Type::Int(4)
        };
        self.bind(counter.clone(), ty, Role::Fixed);
        let looping = self.looping();
        let mut first: Vec<Stmt> = vec![step];
        match self.dice.below(10) {
            4 => test = self.traced(test),
            5 if self.has_all(&[BoolOp, And]) => {
                test = test.logical(BoolOp::And, self.within(looping, Self::condition));
            }
            6 | 7 if self.has_all(&[If, Break, BoolConstant, Compare, Eq]) => {
                let done = name(&counter).compare(CompareOp::Eq, int(end));
                first.insert(0, when(done, vec![StmtKind::Break.into()]));
                test = boolean(true);
            }
            8 if rounds > 0 && self.has_all(&[NamedExpr, BinOp]) => {
                test = self.unfinished(walrus(&counter, next()), op, end)?;
                first.clear();
            }
            _ => {}
        }
        let mut body = self.within(looping, Self::block);
        // The step comes first wherever `continue` could skip it.
        let place = if !self.has(Continue) && self.dice.percent(60) { body.len() } else { 0 };
        body.splice(place..place, first);
        let orelse = self.loop_else(WhileElse);
        let looped = StmtKind::While { test: test.into(), body, orelse };
        Some(vec![assign(name(&counter), int(start)), looped.into()])
    }

    /// A test that holds until a counter that goes by this operator reaches the end.
    fn unfinished(&mut self, counter: Expr, op: BinaryOp, end: usize) -> Option<Expr> {
        let upward = op == BinaryOp::Add;
        if !upward && (!self.has(Compare) || self.dice.percent(35)) {
            return Some(counter);
        }
        let (before, after) =
            if upward { (CompareOp::Lt, CompareOp::Gt) } else { (CompareOp::Gt, CompareOp::Lt) };
        let test = self.admitted(&[before, before, after, CompareOp::NotEq], CompareOp::feature)?;
        self.has(Compare).then(|| match test {
            _ if test == after => int(end).compare(after, counter),
            CompareOp::Lt if self.maybe(20, &[ChainedCompare, LtE]) => {
                let rest = vec![(CompareOp::LtE, counter), (test, int(end))];
                ExprKind::Compare { left: int(0).into(), rest }.into()
            }
            _ => counter.compare(test, int(end)),
        })
    }
}
