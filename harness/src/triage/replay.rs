//! Runs a program again, to tell a bug from chance.

use std::time::{Duration, Instant};

use pyparity_engine::EngineError;

use super::shrink::{Case, Shrinker};
use super::symptom::{Act, Evidence};
use crate::Stop;
use crate::judge::{Judge, Judgement, Judges, Mismatch, Origin};

/// How often a finding must repeat, and how often on an engine that has been seen to fail at
/// random: that may be one run in two, in each of thousands of programs.
const REPEATS: usize = 6;
const REPEATS_IF_UNSTEADY: usize = 32;
/// How often an unsteady engine may go wrong in some other way, before a run that counts.
pub const RETRIES: usize = 4;

type Run = fn(&mut Judge, &str, Origin) -> Result<Judgement, EngineError>;

/// The terms on which programs with one divergence are run.
#[derive(Clone, Copy)]
pub struct Replay<'a> {
    pub judges: &'a Judges,
    /// For a hang, the shorter time after which the engine under test is taken to have hung.
    pub time_limit: Option<Duration>,
    pub is_unsteady: bool,
}

impl<'a> Replay<'a> {
    pub fn new(
        judges: &'a Judges,
        evidence: &Evidence,
        is_unsteady: bool,
    ) -> Result<Self, EngineError> {
        let hangs = evidence.symptom.tested == Act::Hangs;
        let time_limit = hangs.then(|| judges.with(short_time_limit)).transpose()?;
        Ok(Self { judges, time_limit, is_unsteady })
    }

    pub fn shrinker(self, stop: &'a Stop) -> Shrinker<'a> {
        Shrinker::new(self, stop)
    }

    /// What a program does now, if it still has its symptom.
    pub fn once(&self, case: &Case) -> Result<Option<Mismatch>, EngineError> {
        self.run(case, self.time_limit, Judge::judge)
    }

    pub fn afresh(&self, case: &Case) -> Result<Option<Mismatch>, EngineError> {
        self.run(case, self.time_limit, Judge::confirm)
    }

    /// Runs a program several times, and last in fresh processes with all of its time.
    pub fn confirm(&self, case: &Case) -> Result<Option<Mismatch>, EngineError> {
        for _ in 0..if self.is_unsteady { REPEATS_IF_UNSTEADY } else { REPEATS } {
            if self.once(case)?.is_none() {
                return Ok(None);
            }
        }
        self.run(case, None, Judge::confirm)
    }

    fn run(
        &self,
        case: &Case,
        limit: Option<Duration>,
        run: Run,
    ) -> Result<Option<Mismatch>, EngineError> {
        // A file gets the VM's most fuel, which a hang would use up.
        let origin = if limit.is_some() { Origin::Candidate } else { Origin::File };
        for _ in 0..=if self.is_unsteady { RETRIES } else { 0 } {
            let judgement = self.judges.with(|judge| {
                judge.set_time_limit(limit);
                run(judge, &case.source, origin)
            })?;
            let Judgement::Diverge(mismatch) = judgement else { break };
            if Evidence::of(&mismatch).symptom == case.evidence.symptom {
                return Ok(Some(*mismatch));
            }
        }
        Ok(None)
    }
}

/// Several times what a program that does nothing takes, once the engine has started.
pub fn short_time_limit(judge: &mut Judge) -> Result<Duration, EngineError> {
    judge.judge("", Origin::Candidate)?;
    let start = Instant::now();
    judge.judge("", Origin::Candidate)?;
    Ok(Duration::from_millis(40) + start.elapsed() * 3)
}
