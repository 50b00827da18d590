//! Finds the single operation behind a difference, with no search.
//!
//! A trace of the reference tells which operations ran just before a line that differs, and on
//! which values. Each is run alone. One that diverges there too is a lead: a program of a line or
//! two that has this bug and no other.

use pyparity_engine::EngineError;
use pyparity_reduce::{Operation, Trace};
use pyparity_syntax::visit::{self, VisitorMut};
use pyparity_syntax::{Argument, Block, Expr, ExprKind, FeatureSet, StmtKind, parse, print};
use rustc_hash::FxHashSet;

use super::shrink::{Case, evidence_of};
use super::symptom::{Evidence, Symptom, names_exception};
use crate::judge::{Judge, Origin};

/// How many operations before a difference are looked at, and how many of them are run.
const OPERATIONS_SEEN: usize = 24;
const OPERATIONS_RUN: usize = 6;

pub struct Leads {
    trace: Option<Trace>,
}

impl Leads {
    pub fn of(judge: &mut Judge, source: &str, subset: FeatureSet) -> Result<Self, EngineError> {
        let mut failure = None;
        let trace = Trace::of(source, subset, |traced| {
            judge.reference(traced).map_err(|error| failure = Some(error)).ok().map(|it| it.output)
        });
        failure.map_or(Ok(Self { trace }), Err)
    }

    /// The operation that goes wrong alone in the very way that the program does.
    pub fn explaining(
        &self,
        judge: &mut Judge,
        difference: &Evidence,
    ) -> Result<Option<Case>, EngineError> {
        let Some(trace) = &self.trace else { return Ok(None) };
        let mut operations = trace.operations(difference.line..=difference.line, OPERATIONS_SEEN);
        operations.retain(|operation| may_explain(operation, difference));
        for Operation { source, .. } in operations.into_iter().take(OPERATIONS_RUN) {
            let evidence = evidence_of(&judge.judge(&source, Origin::Candidate)?);
            let explains = |it: &Evidence| difference.is_same(it) || difference.is_caught(it);
            if let Some(evidence) = evidence.filter(|it| !it.is_open && explains(it)) {
                return Ok(Some(Case { source, evidence }));
            }
        }
        Ok(None)
    }
}

/// A wrong word must come from an operation whose right result has the right word.
fn may_explain(operation: &Operation, difference: &Evidence) -> bool {
    let [wrong, right] = &difference.words;
    difference.symptom != Symptom::WRONG_OUTPUT
        || operation.result.is_empty()
        || operation.result.contains(right)
        || names_exception(wrong)
        || !right.starts_with(char::is_alphanumeric)
}

/// A few of the later differences, the likeliest to have other causes than the first: one of each
/// outline, and then some that lie far apart.
pub fn varied(later: Vec<Evidence>, first: &Evidence) -> Vec<Evidence> {
    const MOST: usize = 6;
    let mut outlines = FxHashSet::from_iter([first.outline()]);
    let (novel, rest): (Vec<_>, Vec<_>) =
        later.into_iter().partition(|it| outlines.insert(it.outline()));
    let step = rest.len().div_ceil(MOST / 2).max(1);
    novel.into_iter().chain(rest.into_iter().rev().step_by(step)).take(MOST).collect()
}

/// The program without its output, if it then diverges in how it ends. No earlier difference stands
/// before that one any more.
pub fn silenced(judge: &mut Judge, source: &str) -> Result<Option<Case>, EngineError> {
    struct Silence;
    impl VisitorMut for Silence {
        fn visit_block(&mut self, block: &mut Block) {
            visit::walk_block_mut(self, block);
            for stmt in std::mem::take(block) {
                match stmt.kind {
                    StmtKind::Expr(Expr {
                        kind: ExprKind::Call { function, arguments }, ..
                    }) if *function == Expr::name("print") => {
                        block.extend(arguments.into_iter().filter_map(|argument| match argument {
                            Argument::Positional(it) if !it.is_starred() => {
                                Some(StmtKind::Expr(it).into())
                            }
                            _ => None,
                        }));
                    }
                    kind => block.push(kind.into()),
                }
            }
        }
    }
    let Ok(mut module) = parse(source) else { return Ok(None) };
    Silence.visit_block(&mut module.body);
    let source = print(&module);
    let evidence = evidence_of(&judge.judge(&source, Origin::Candidate)?);
    Ok(evidence.filter(|it| !it.is_open).map(|evidence| Case { source, evidence }))
}
