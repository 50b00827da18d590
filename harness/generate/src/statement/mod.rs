//! Statements and blocks.

mod assignments;
mod classes;
mod exceptions;
mod functions;
mod generators;
mod jumps;
mod loops;
mod mutations;
mod patterns;

use pyparity_syntax::Feature::*;
use pyparity_syntax::{Block, Stmt, StmtKind};

use crate::Maker;
use crate::maker::{Context, Form};
use crate::node::{Build, assign, name, print};
use crate::snippet::Snippets;
use crate::types::Type;

const DEF: &[pyparity_syntax::Feature] = &[FunctionDef, Arguments];

/// Statements that compute.
const DATA: &[Form<(), Block>] = &[
    (14, &[], Maker::print_values),
    (7, &[Assign], Maker::declaration),
    (8, &[Assign], Maker::assignment),
    (8, &[AugAssign], Maker::augmented_assignment),
    (2, &[Assign, ChainedAssign], Maker::chained_assignment),
    (2, &[Assign, Tuple, Unpacking], Maker::parallel_assignment),
    (1, &[Assign, If], Maker::declaration_in_branches),
    (10, &[List], Maker::mutation),
    (2, &[], |maker, ()| Some(vec![maker.print_state(0)?])),
    (1, &[], |maker, ()| Some(vec![maker.shown().stmt()])),
    (1, &[Pass], |_, ()| Some(vec![StmtKind::Pass.into()])),
    (1, &[Delete, Assign], Maker::deletion),
    (2, &[], Maker::probe),
    (1, &[Assert], Maker::assertion),
    (6, &[If], Maker::if_statement),
    (4, &[While, Assign], Maker::while_loop),
    (6, &[For], Maker::for_loop),
    (5, &[If], Maker::conditional_jump),
    (6, DEF, Maker::function),
    (2, &[Try], Maker::try_statement),
    (1, &[With, Withitem], Maker::with_statement),
    (1, &[Match, MatchCase], Maker::match_statement),
    (2, &[ClassDef, Assign], Maker::class_statement),
    (2, &[FunctionDef, Arguments, Yield, Assign], Maker::generator),
    (14, &[Yield], Maker::yield_statement),
];

/// Statements that only show the path taken.
const CONTROL: &[Form<(), Block>] = &[
    (6, &[], |maker, ()| Some(vec![maker.milestone()])),
    (12, &[If], Maker::conditional_jump),
    (4, &[If], Maker::if_statement),
    (5, &[While, Assign], Maker::while_loop),
    (7, &[For], Maker::for_loop),
    (14, &[Try], Maker::try_statement),
    (6, &[With, Withitem], Maker::with_statement),
    (2, &[Match, MatchCase], Maker::match_statement),
    (1, DEF, Maker::function),
    (2, &[ClassDef, Assign], Maker::class_statement),
    (2, &[Lambda], |maker, ()| maker.snippet(&INNER_FRAMES, &[])),
    (1, &[FunctionDef, Arguments, Yield, Assign], Maker::generator),
    (1, &[], Maker::probe),
    (1, &[Assert], Maker::assertion),
    (14, &[Yield], Maker::yield_statement),
];

/// Expressions with frames or loops of their own, which must leave the blocks around them intact.
static INNER_FRAMES: Snippets = Snippets::new(&[
    "print([MARK for turn in (0, 1)])",
    "print([turn for turn in (0, 1) if turn])",
    "print((lambda: MARK)())",
    "print(any(turn for turn in (0, 1, 2)))",
]);

/// The type of the variable in which a piece about control keeps its latest marker.
const STATE: Type = Type::Int(13);

/// The statements that start a piece about control.
const OUTERMOST: &[Form<(), Block>] = &[
    (10, &[Try], Maker::try_statement),
    (6, &[For], Maker::for_loop),
    (4, &[While, Assign], Maker::while_loop),
    (4, &[With, Withitem], Maker::with_statement),
    (1, &[If], Maker::if_statement),
    (1, &[Match, MatchCase], Maker::match_statement),
];

const GUARDS: &[Form<(), Block>] =
    &[(3, &[Try], Maker::try_statement), (1, &[With, Withitem], Maker::with_statement)];

impl Maker {
    /// Shows that a place was reached: at once, or later through the state.
    fn milestone(&mut self) -> Stmt {
        match self.assignable(|it| it.ty == STATE).filter(|_| self.dice.percent(50)) {
            Some(state) => assign(state.place(), self.marker()),
            None => self.print_marker(),
        }
    }

    fn outermost_statement(&mut self, out: &mut Block) {
        self.statement_by(out, |maker| maker.one_of(OUTERMOST, &()));
    }

    pub fn statement(&mut self, out: &mut Block) {
        let forms = if self.theme.control { CONTROL } else { DATA };
        self.statement_by(out, |maker| maker.one_of(forms, &()));
    }

    /// Adds what `make` gives. If that may raise where nothing expects it, it is caught.
    pub fn statement_by(&mut self, out: &mut Block, make: impl FnOnce(&mut Self) -> Option<Block>) {
        self.tally.statements_left = self.tally.statements_left.saturating_sub(1);
        let bold = (self.at.sheltered || self.can_catch()) && self.dice.percent(self.theme.errors);
        let context = Context { bold, depth: self.theme.depth, shown_depth: None, ..self.at };
        let bound = self.names.bound.len();
        let (made, risky) = self.watching(|maker| maker.within(context, make));
        let Some(made) = made else {
            self.names.bound.truncate(bound);
            return out.push(self.print_marker());
        };
        if risky && !self.at.sheltered {
            self.names.bound.truncate(bound);
            out.extend(self.caught(made));
        } else {
            self.tally.risky |= risky;
            out.extend(made);
        }
    }

    /// Adds between these numbers of statements, as far as the piece's budget goes.
    pub fn statements(&mut self, least: usize, most: usize, out: &mut Block) {
        for made in 0..self.dice.between(least, most) {
            if made >= least.min(1) && self.tally.statements_left == 0 {
                break;
            }
            self.statement(out);
        }
    }

    /// Whether there is room for a statement that holds blocks.
    fn may_nest(&self) -> Option<()> {
        (self.at.nesting > 0 && self.tally.statements_left > 0).then_some(())
    }

    /// A block inside a statement. Its names end with it, and it may end in a jump.
    fn block(&mut self) -> Block {
        self.inner_block(false)
    }

    /// The body of a `try` or a `with`, out of which jumps matter most.
    fn guarded_block(&mut self) -> Block {
        self.inner_block(true)
    }

    fn inner_block(&mut self, is_guarded: bool) -> Block {
        let chance_of_jump = if is_guarded {
            35
        } else if self.theme.control {
            12
        } else {
            6
        };
        let context = Context { nesting: self.at.nesting.saturating_sub(1), ..self.at };
        let make = |maker: &mut Self| {
            let mut out = Block::new();
            if maker.theme.control && maker.dice.percent(55) {
                let paused = maker.yielding().map(Build::stmt);
                out.push(paused.unwrap_or_else(|| maker.milestone()));
            }
            let wants_guard =
                maker.theme.control && maker.at.in_loop && !is_guarded && maker.at.nesting >= 2;
            if wants_guard && maker.dice.percent(45) {
                maker.statement_by(&mut out, |maker| maker.one_of(GUARDS, &()));
                maker.statements(0, 1, &mut out);
            } else {
                maker.statements(1, 2, &mut out);
            }
            if maker.dice.percent(chance_of_jump) {
                out.extend(maker.jump());
            }
            out
        };
        self.within(context, |maker| maker.scoped(make))
    }

    /// A block that is not the main one of its statement: mostly just a marker.
    fn side_block(&mut self) -> Block {
        let is_full = self.tally.statements_left > 0 && self.dice.percent(65);
        if is_full {
            return self.block();
        }
        let pauses = self.theme.control && self.dice.percent(50);
        pauses
            .then(|| self.yield_statement(&()))
            .flatten()
            .unwrap_or_else(|| vec![self.print_marker()])
    }

    pub fn print_values(&mut self, (): &()) -> Option<Block> {
        if self.at.bold && !self.at.sheltered && self.dice.percent(60) {
            let context = Context { binds: false, ..self.at };
            let (value, risky) = self.watching(|maker| maker.within(context, Self::shown));
            let mut out = Block::new();
            if risky {
                self.attempt(value, &mut out)
            } else {
                out.push(print([value]))
            }
            return Some(out);
        }
        let most = if self.at.bold { 1 } else { 4 - usize::from(self.at.depth.clamp(1, 3)) };
        Some(vec![print(self.several(1, most, Self::shown))])
    }

    /// Reads a name whose block has ended.
    fn probe(&mut self, (): &()) -> Option<Block> {
        let forgotten = self.names.forgotten.take().filter(|_| self.can_catch())?;
        Some(self.caught(vec![print([name(&forgotten)])]))
    }

    fn if_statement(&mut self, (): &()) -> Option<Block> {
        self.may_nest()?;
        let (test, body) = (self.condition().into(), self.block());
        let orelse = match self.dice.below(10) {
            0..=4 => Block::new(),
            5..=7 => self.side_block(),
            _ => {
                self.tally.statements_left = self.tally.statements_left.saturating_sub(1);
                self.if_statement(&()).unwrap_or_default()
            }
        };
        Some(vec![StmtKind::If { test, body, orelse }.into()])
    }

    /// An expression that is careful even in a bold statement.
    pub fn careful(&mut self, ty: &Type) -> pyparity_syntax::Expr {
        self.within(Context { bold: false, ..self.at }, |maker| maker.expr(ty))
    }
}
