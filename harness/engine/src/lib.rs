//! Runs Python programs on any implementation and compares the outcomes.

mod engine;
mod outcome;

pub use engine::{Engine, EngineError, Identity};
pub use outcome::{Ending, Limit, OpenBehaviour, Outcome};
