//! What an implementation provides in order to be tested.

use std::fmt;
use std::time::Duration;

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

    /// Shortens the time that a program gets, so that reducing a hang is quick. It never gives
    /// more than the engine's own limit, which `None` restores.
    fn set_time_limit(&mut self, _limit: Option<Duration>) {}
}

impl<E: Engine + ?Sized> Engine for Box<E> {
    fn identity(&self) -> Identity {
        (**self).identity()
    }

    fn run(&mut self, source: &str) -> Result<Outcome, EngineError> {
        (**self).run(source)
    }

    fn run_batch(&mut self, sources: &[&str]) -> Result<Vec<Outcome>, EngineError> {
        (**self).run_batch(sources)
    }

    fn run_fresh(&mut self, source: &str) -> Result<Outcome, EngineError> {
        (**self).run_fresh(source)
    }

    fn set_time_limit(&mut self, limit: Option<Duration>) {
        (**self).set_time_limit(limit);
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Identity {
    pub name: String,
    pub version: String,
}

impl Identity {
    pub fn new(name: impl Into<String>, version: impl Into<String>) -> Self {
        Self { name: name.into(), version: version.into() }
    }
}

impl fmt::Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(format!("{} {}", self.name, self.version).trim_end())
    }
}

/// What one program may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// Time spent waiting for a busy machine's processors does not count.
    pub time: Duration,
    /// Bytes of writable memory for each process, if capped.
    pub memory: Option<u64>,
    /// Bytes printed.
    pub output: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self { time: Duration::from_secs(10), memory: Some(2 << 30), output: 16 << 20 }
    }
}

/// The engine could not be used at all, which says nothing about the program.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct EngineError(pub String);
