//! Which engines are compared, and on what.

use std::sync::Arc;

use pyparity_cpython::Worker;
use pyparity_engine::{Engine, EngineError};
use pyparity_syntax::{Subset, Tier};

use crate::engines::Guarded;
use crate::target::Target;

/// Makes an engine for each thread that needs one.
pub type EngineFactory = Arc<dyn Fn() -> Result<Box<dyn Engine>, EngineError> + Send + Sync>;

/// The engine under test.
#[derive(Clone)]
pub enum Tested {
    Vm,
    Target(Box<Target>),
    Other(EngineFactory),
}

/// An engine under test, its reference, and the subset on which they should agree.
#[derive(Clone)]
pub struct Matchup {
    pub subset: Subset,
    pub tested: Tested,
    pub reference: EngineFactory,
}

impl Matchup {
    /// The VM against embedded CPython, on `full`.
    pub fn vm() -> Self {
        Self {
            subset: Subset::builtin(Tier::Full),
            tested: Tested::Vm,
            reference: Arc::new(|| Ok(Box::new(Worker::new().started()?))),
        }
    }

    /// An engine written in Rust against embedded CPython, on `full`. Its panics count as crashes.
    pub fn engine<E: Engine + 'static>(make: impl Fn() -> E + Send + Sync + 'static) -> Self {
        let make = Arc::new(make);
        let factory: EngineFactory = Arc::new(move || {
            let make = make.clone();
            Ok(Box::new(Guarded::new(move || make())))
        });
        Self { tested: Tested::Other(factory), ..Self::vm() }
    }

    /// A command against embedded CPython, on the subset of its profile or else on `full`.
    pub fn target(target: &Target) -> Self {
        let vm = Self::vm();
        let subset = target.subset().unwrap_or(vm.subset);
        Self { subset, tested: Tested::Target(Box::new(target.clone())), reference: vm.reference }
    }

    pub fn with_subset(self, subset: Subset) -> Self {
        Self { subset, ..self }
    }

    /// Takes another CPython as the oracle.
    pub fn with_reference(self, reference: &Target) -> Self {
        let reference = reference.clone();
        Self { reference: Arc::new(move || Ok(reference.engine())), ..self }
    }
}
