//! A differential fuzzer for Python implementations.
//!
//! pyparity generates programs in a subset of Python, runs each on an engine under test and on
//! CPython, and reduces every disagreement to a few lines, one for each cause. This crate is the
//! harness behind the `pyparity` command. An implementation written in Rust implements [`Engine`],
//! and gets [campaigns](Campaign), [reduction](reduce) and [fuzz targets](fuzzing).
//!
//! ```
//! use pyparity::{Campaign, Engine, EngineError, Identity, Matchup, Outcome, Subset, Tier};
//!
//! /// The tree evaluator, with a fault: it prints `None` in lower case.
//! struct Faulty(pyparity::TreeWalker);
//!
//! impl Engine for Faulty {
//!     fn identity(&self) -> Identity {
//!         Identity::new("faulty", "1.0")
//!     }
//!
//!     fn run(&mut self, source: &str) -> Result<Outcome, EngineError> {
//!         let outcome = self.0.run(source)?;
//!         let output = String::from_utf8_lossy(&outcome.output).replace("None", "none");
//!         Ok(Outcome::new(output, outcome.ending))
//!     }
//! }
//!
//! let matchup = Matchup::engine(|| Faulty(pyparity::TreeWalker));
//! let matchup = matchup.with_subset(Subset::builtin(Tier::TinyPy));
//! let results = Campaign { seed: 1, programs: Some(100), ..Campaign::new(matchup) }.run()?;
//! assert_eq!(results.findings[0].minimal, "print(None)\n");
//! # Ok::<(), pyparity::Error>(())
//! ```
//!
//! A package that links this crate into an executable needs the build script that
//! [`pyparity_cpython`] describes.

pub mod campaign;
mod engines;
mod error;
pub mod fuzzing;
pub mod input;
pub mod judge;
pub mod known;
pub mod report;
mod stop;
pub mod store;
pub mod target;
mod threads;
pub mod triage;

pub use campaign::Campaign;
pub use engines::{TreeWalker, Vm};
pub use error::Error;
pub use judge::Matchup;
pub use pyparity_engine::{Divergence, Ending, Engine, EngineError, Identity, Limit, Outcome};
pub use pyparity_syntax::{Feature, FeatureSet, Subset, Tier};
pub use stop::Stop;
pub use threads::{STACK_BYTES, thread_pool};

use judge::{Judgement, Judges, Origin};

/// The smallest program that diverges as `source` does, or else the verdict on `source`.
///
/// Uses the current rayon pool. Once `stop` is requested, it gives the smallest so far.
pub fn reduce(
    matchup: Matchup,
    source: &str,
    stop: &Stop,
) -> Result<Result<String, Judgement>, EngineError> {
    let judges = Judges::for_reducing(matchup, source);
    match judges.with(|judge| judge.confirm(source, Origin::File))? {
        Judgement::Diverge(mismatch) => triage::reduce(&judges, source, &mismatch, stop).map(Ok),
        other => Ok(Err(other)),
    }
}
