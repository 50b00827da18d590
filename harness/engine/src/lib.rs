//! Runs Python programs on any implementation and compares the outcomes.

mod compare;
mod engine;
mod outcome;

pub use compare::{Difference, Divergence, Verdict, compare, first_difference};
pub use engine::{Engine, EngineError, Identity, Limits};
pub use outcome::{Ending, Limit, OpenBehaviour, Outcome, PROMPTLY};
