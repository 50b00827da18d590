//! The `monty` crate as a pyparity engine.

use std::time::Duration;

use monty::MontyRun;
use monty_types::{CompileOptions, ExcType, PrintWriter, ResourceLimits, ResourceTracker};
use pyparity::{Ending, Engine, EngineError, Identity, Limit, Matchup, Outcome, Subset, target};

pub struct Monty;

impl Engine for Monty {
    fn identity(&self) -> Identity {
        Identity::new("monty", "0.0.23")
    }

    fn run(&mut self, source: &str) -> Result<Outcome, EngineError> {
        let limits =
            ResourceLimits { max_duration: Some(Duration::from_secs(2)), ..<_>::default() };
        let (tracker, mut output) = (ResourceTracker::new(limits), String::new());
        let result = MontyRun::new(source.into(), "program.py", vec![], CompileOptions::default())
            .and_then(|it| it.run(vec![], tracker, PrintWriter::collect_string(&mut output)));
        let ending = match result {
            Ok(_) => Ending::Normal,
            Err(error) if error.exc_type() == ExcType::TimeoutError => Ending::Limit(Limit::Time),
            Err(it) => Ending::Exception { class: it.exc_type().to_string(), report: it.summary() },
        };
        Ok(Outcome::new(output, ending))
    }
}

/// Monty against CPython, on the features that Monty turns out to have.
pub fn matchup() -> Result<Matchup, EngineError> {
    let subset = Subset { name: "monty".into(), features: target::probe(|| Monty)? };
    Ok(Matchup::engine(|| Monty).with_subset(subset))
}
