//! The ways out of a block.

use pyparity_syntax::Feature::*;
use pyparity_syntax::{Block, Stmt, StmtKind};

use crate::Maker;
use crate::maker::Form;
use crate::node::{returning, when};
use crate::types::Type;

const JUMPS: &[Form<(), Stmt>] = &[
    (5, &[Return], Maker::return_statement),
    (6, &[Break], |maker, ()| maker.at.in_loop.then(|| StmtKind::Break.into())),
    (6, &[Continue], |maker, ()| maker.at.in_loop.then(|| StmtKind::Continue.into())),
    (6, &[Raise], Maker::raise_statement),
    (4, &[Raise, Reraise], |maker, ()| {
        // With nothing being handled, this is a RuntimeError.
        let is_wanted = maker.at.sheltered && (maker.at.in_handler || maker.dice.percent(6));
        maker.tally.risky |= is_wanted;
        is_wanted.then(|| StmtKind::Raise { exception: None, cause: None }.into())
    }),
];

impl Maker {
    pub fn jump(&mut self) -> Option<Stmt> {
        self.one_of(JUMPS, &())
    }

    pub fn conditional_jump(&mut self, (): &()) -> Option<Block> {
        let jump = self.jump()?;
        let mut body = vec![jump];
        // What follows a jump must not run.
        if self.dice.percent(4) {
            body.push(self.print_marker());
        }
        Some(vec![when(self.condition(), body)])
    }

    pub fn return_statement(&mut self, (): &()) -> Option<Stmt> {
        Some(match self.returns.clone()? {
            Type::None => StmtKind::Return(None).into(),
            Type::Shown if self.dice.percent(12) => StmtKind::Return(None).into(),
            Type::Shown if self.theme.control => {
                let state =
                    self.variable(|it| it.ty == super::STATE).filter(|_| self.dice.percent(70));
                let marker = state.map_or_else(|| self.marker(), |it| it.place());
                returning(if self.dice.percent(if self.tally.guards > 0 { 55 } else { 15 }) {
                    self.traced(marker)
                } else {
                    marker
                })
            }
            Type::Shown => returning(self.shown()),
            ty => returning(self.stored(&ty)),
        })
    }
}
