//! Turns the panic of an engine in this process into an outcome.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe, PanicHookInfo};
use std::sync::Once;
use std::time::Duration;

use pyparity_engine::{Ending, Engine, EngineError, Identity, Outcome};

thread_local! {
    /// Holds a report while this thread is guarded, which is empty until it panics.
    static REPORT: Cell<Option<String>> = const { Cell::new(None) };
}

/// Runs `work`, and gives a panic as a crash instead of printing it.
pub(crate) fn catch_crash<T>(work: impl FnOnce() -> T) -> Result<T, Ending> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let unguarded = panic::take_hook();
        panic::set_hook(Box::new(move |panic| match REPORT.take() {
            Some(_) => REPORT.set(Some(describe(panic))),
            None => unguarded(panic),
        }));
    });
    let outer = REPORT.replace(Some(String::new()));
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    let report = REPORT.replace(outer).unwrap_or_default();
    result.map_err(|_| Ending::Crash { report })
}

fn describe(panic: &PanicHookInfo) -> String {
    let place = panic.location().map(|place| format!(" at {place}")).unwrap_or_default();
    format!("panic{place}\n{}", panic.payload_as_str().unwrap_or_default())
}

/// An engine that is made anew after it panics, and for each confirmation.
pub(crate) struct Guarded<E, F> {
    engine: E,
    make: F,
    time_limit: Option<Duration>,
}

impl<E: Engine, F: Fn() -> E + Send> Guarded<E, F> {
    pub(crate) fn new(make: F) -> Self {
        Self { engine: make(), make, time_limit: None }
    }

    fn renew(&mut self) {
        self.engine = (self.make)();
        self.engine.set_time_limit(self.time_limit);
    }

    fn guard<T>(&mut self, work: impl FnOnce(&mut E) -> T) -> Result<T, Ending> {
        catch_crash(|| work(&mut self.engine)).inspect_err(|_| self.renew())
    }
}

impl<E: Engine, F: Fn() -> E + Send> Engine for Guarded<E, F> {
    fn identity(&self) -> Identity {
        self.engine.identity()
    }

    fn run(&mut self, source: &str) -> Result<Outcome, EngineError> {
        self.guard(|engine| engine.run(source)).unwrap_or_else(crashed)
    }

    fn run_batch(&mut self, sources: &[&str]) -> Result<Vec<Outcome>, EngineError> {
        self.guard(|engine| engine.run_batch(sources))
            .unwrap_or_else(|_| sources.iter().map(|source| self.run(source)).collect())
    }

    fn run_fresh(&mut self, source: &str) -> Result<Outcome, EngineError> {
        self.renew();
        self.guard(|engine| engine.run_fresh(source)).unwrap_or_else(crashed)
    }

    fn set_time_limit(&mut self, limit: Option<Duration>) {
        self.time_limit = limit;
        self.engine.set_time_limit(limit);
    }
}

fn crashed(ending: Ending) -> Result<Outcome, EngineError> {
    Ok(Outcome::new([], ending))
}
