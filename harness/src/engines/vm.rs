//! The VM as an engine, and the limits that it runs within.

use pyparity_compile::compile;
use pyparity_engine::{Ending, Engine, EngineError, Identity, Limit, OpenBehaviour, Outcome};
use pyparity_syntax::{Admitted, FeatureSet, Refusal, Subset, Tier, admit};
use pyparity_vm::{Limits, Run, Uncaught, run_program};

use super::guard::catch_crash;
use crate::judge::Watched;

/// A few milliseconds. Many of the reducer's candidates never end, and each costs this much.
pub(crate) const CANDIDATE_FUEL: u64 = 500_000;
/// Far more than any generated program needs, so that running out of it is a hang.
pub(crate) const GENERATED_FUEL: u64 = 20_000_000;

pub(crate) fn limits(fuel: u64) -> Limits {
    Limits { fuel, ..Limits::default() }
}

pub(crate) fn identity() -> Identity {
    Identity::new("pyparity VM", env!("CARGO_PKG_VERSION"))
}

/// Admits, compiles and runs a program. A panic in any of these is a crash.
pub(crate) fn watch(source: &str, subset: &Subset, limits: &Limits) -> Result<Watched, Refusal> {
    let one_line = |it: &Uncaught| match it.message.as_str() {
        "" => it.class.clone(),
        message => format!("{}: {message}", it.class),
    };
    match catch_crash(|| subset.admit(source)) {
        Ok(admitted) => Ok(run(admitted?, limits, one_line)),
        Err(crash) => Ok(Watched { features: FeatureSet::EMPTY, outcome: Outcome::new([], crash) }),
    }
}

fn run(admitted: Admitted, limits: &Limits, report: impl FnOnce(&Uncaught) -> String) -> Watched {
    let features = admitted.features;
    match catch_crash(|| run_program(&compile(admitted), limits)) {
        Ok(run) => Watched { features: features | run.exercised, outcome: outcome_of(run, report) },
        Err(crash) => Watched { features, outcome: Outcome::new([], crash) },
    }
}

fn outcome_of(run: Run, report: impl FnOnce(&Uncaught) -> String) -> Outcome {
    use pyparity_vm::{Ending as VmEnding, Limit as VmLimit};
    let ending = match run.ending {
        VmEnding::Normal => Ending::Normal,
        VmEnding::Exception(it) => Ending::Exception { report: report(&it), class: it.class },
        VmEnding::Limit(VmLimit::Fuel) => Ending::Limit(Limit::Time),
        VmEnding::Limit(VmLimit::Memory) => Ending::Limit(Limit::Memory),
        VmEnding::Limit(VmLimit::Output) => Ending::Limit(Limit::Output),
        VmEnding::Unsupported(what) => Ending::Unsupported { what },
    };
    let open = run
        .open
        .map(|it| OpenBehaviour { reason: it.reason.into(), settled_output: it.settled_output });
    Outcome { open, ..Outcome::new(run.output, ending) }
}

/// The VM as an [`Engine`], with generous limits and full tracebacks.
pub struct Vm {
    file_name: String,
}

impl Vm {
    /// Tracebacks will say that the program was read from this file.
    pub fn new(file_name: impl Into<String>) -> Self {
        Self { file_name: file_name.into() }
    }

    /// Runs what was admitted from `source`.
    pub fn run_admitted(&self, source: &str, admitted: Admitted) -> Outcome {
        run(admitted, &Limits::default(), |it| it.traceback(&self.file_name, source)).outcome
    }
}

impl Engine for Vm {
    fn identity(&self) -> Identity {
        identity()
    }

    fn run(&mut self, source: &str) -> Result<Outcome, EngineError> {
        Ok(match admit(source, Tier::Full.features()) {
            Ok(admitted) => self.run_admitted(source, admitted),
            Err(refusal) => Outcome::new([], Ending::Unsupported { what: refusal.to_string() }),
        })
    }
}
