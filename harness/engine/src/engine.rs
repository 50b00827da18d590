//! What an implementation provides in order to be tested.

use serde::{Deserialize, Serialize};

use crate::Outcome;

/// Something that runs Python programs. Each thread of a campaign has its own.
pub trait Engine: Send {
    fn identity(&self) -> Identity;

    /// Runs one program. Whatever the program does, a crash or a hang too, is an outcome.
    fn run(&mut self, source: &str) -> Result<Outcome, EngineError>;

    /// Runs independent programs and gives their outcomes in order, perhaps faster than `run`.
    fn run_batch(&mut self, sources: &[&str]) -> Result<Vec<Outcome>, EngineError> {
        sources.iter().map(|source| self.run(source)).collect()
    }

    /// Runs one program where no earlier one can have left a trace, to confirm a divergence.
    fn run_fresh(&mut self, source: &str) -> Result<Outcome, EngineError> {
        self.run(source)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Identity {
    pub name: String,
    pub version: String,
}

/// The engine could not be used at all, which says nothing about the program.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct EngineError(pub String);
