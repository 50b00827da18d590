//! Asks long work to end early.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

/// A request to stop, which comes from [`interrupt`](Self::interrupt) or with a deadline.
///
/// Clones share the interrupt.
#[derive(Clone, Debug, Default)]
pub struct Stop {
    interrupted: Arc<AtomicBool>,
    deadline: Option<Instant>,
}

impl Stop {
    /// The same interrupt, with another deadline.
    pub fn with_deadline(&self, deadline: Option<Instant>) -> Self {
        Self { interrupted: self.interrupted.clone(), deadline }
    }

    pub fn interrupt(&self) {
        self.interrupted.store(true, Ordering::Relaxed);
    }

    pub fn interrupted(&self) -> bool {
        self.interrupted.load(Ordering::Relaxed)
    }

    pub fn requested(&self) -> bool {
        self.interrupted() || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }
}
