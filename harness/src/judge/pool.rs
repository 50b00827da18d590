//! Judges for many threads.

use std::sync::Mutex;

use pyparity_engine::{Ending, EngineError, Identity, Limit};
use pyparity_syntax::Subset;
use pyparity_vm::Limits;

use super::{Judge, Matchup, Tested};
use crate::engines::vm;

/// Lends each thread a [`Judge`] of one matchup, and keeps their processes alive in between.
pub struct Judges {
    matchup: Matchup,
    candidate_fuel: u64,
    idle: Mutex<Vec<Judge>>,
}

impl Judges {
    pub fn new(matchup: Matchup) -> Self {
        Self { matchup, candidate_fuel: vm::CANDIDATE_FUEL, idle: Mutex::default() }
    }

    /// Judges that let a candidate run about as long as `source` does, in order to reduce it.
    pub fn for_reducing(matchup: Matchup, source: &str) -> Self {
        let is_enough = |&fuel: &u64| {
            vm::watch(source, &matchup.subset, &vm::limits(fuel))
                .is_ok_and(|watched| watched.outcome.ending != Ending::Limit(Limit::Time))
        };
        let needed = std::iter::successors(Some(vm::CANDIDATE_FUEL / 2), |fuel| Some(fuel * 4))
            .take_while(|&fuel| fuel <= Limits::default().fuel)
            .find(is_enough);
        Self {
            candidate_fuel: needed.map_or(vm::CANDIDATE_FUEL, |fuel| fuel * 2),
            ..Self::new(matchup)
        }
    }

    pub fn subset(&self) -> &Subset {
        &self.matchup.subset
    }

    pub fn tests_vm(&self) -> bool {
        matches!(self.matchup.tested, Tested::Vm)
    }

    /// The engine under test and the reference.
    pub fn identities(&self) -> Result<(Identity, Identity), EngineError> {
        self.with(|judge| Ok(judge.identities()))
    }

    /// Lends an idle judge, or a new one.
    pub fn with<T>(
        &self,
        work: impl FnOnce(&mut Judge) -> Result<T, EngineError>,
    ) -> Result<T, EngineError> {
        let idle = || self.idle.lock().expect("pushing and popping do not panic");
        let lent = idle().pop();
        let mut judge = lent.map_or_else(|| Judge::new(&self.matchup, self.candidate_fuel), Ok)?;
        let result = work(&mut judge)?;
        judge.set_time_limit(None);
        idle().push(judge);
        Ok(result)
    }
}
