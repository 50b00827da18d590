//! Asks long work to end early.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Instant;

/// A request to stop, which comes from [`interrupt`](Self::interrupt) or with a deadline.
///
/// Clones share both.
#[derive(Clone, Debug, Default)]
pub struct Stop {
    interrupted: Arc<AtomicBool>,
    deadline: Arc<OnceLock<Instant>>,
}

impl Stop {
    /// Shares the interrupt, but has no deadline until it is given its own.
    pub fn child(&self) -> Self {
        Self { interrupted: self.interrupted.clone(), deadline: Arc::default() }
    }

    /// The first deadline that is set holds.
    pub fn set_deadline(&self, deadline: Instant) {
        self.deadline.get_or_init(|| deadline);
    }

    pub fn interrupt(&self) {
        self.interrupted.store(true, Ordering::Relaxed);
    }

    pub fn interrupted(&self) -> bool {
        self.interrupted.load(Ordering::Relaxed)
    }

    pub fn requested(&self) -> bool {
        self.interrupted() || self.deadline.get().is_some_and(|&it| Instant::now() >= it)
    }
}
