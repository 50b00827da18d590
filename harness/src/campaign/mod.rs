//! A campaign: generates programs, judges them on every core, and keeps one finding per cause.
//!
//! It alternates between two phases. In the [hunt](hunt) all threads judge batches. When one meets
//! a divergence that triage does not know, they pause, and the divergences are investigated in the
//! order of the run, each with all threads.

mod hunt;
mod programs;
mod recorder;
mod shard;
mod tally;

use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use pyparity_generate::Generator;
use pyparity_syntax::admit;

use self::hunt::{Hit, Hunt, Ledger};
use self::programs::Programs;
use self::recorder::Recorder;
pub use self::shard::Shard;
use crate::input::Input;
use crate::judge::{Judges, Matchup};
use crate::store::{Finding, SetAside, Status, Summary};
use crate::triage::{Investigated, Triage};
use crate::{Error, Stop, thread_pool};

/// How long a campaign runs when it is given no budget.
pub const DEFAULT_TIME: Duration = Duration::from_secs(10);
/// A reduction may go on this long after the time is up, or the last finding would be a large one.
const REDUCTION_GRACE: Duration = Duration::from_secs(5);
const CUT_SHORT: &str = "it diverged, but the run ended before its cause was known";

/// The settings of a run. [`Campaign::new`] gives the defaults.
#[derive(Clone)]
pub struct Campaign {
    pub matchup: Matchup,
    pub seed: u64,
    /// How many programs the whole run has, all shards together.
    pub programs: Option<u64>,
    /// Counted from when the known lists are loaded.
    pub time: Option<Duration>,
    /// Stop at this many distinct findings that are not known.
    pub max_findings: Option<NonZeroUsize>,
    /// Threads, each with its own engines. One for each core by default.
    pub jobs: Option<NonZeroUsize>,
    pub shard: Shard,
    /// The folder for findings and reports. With none, nothing is written.
    pub out: Option<PathBuf>,
    /// Files and folders of known divergences.
    pub known: Vec<PathBuf>,
    /// Files and folders of programs or generator inputs, to run before the generated ones.
    pub corpus: Vec<PathBuf>,
    /// Spend less of the run on what triggers the causes that it has hit.
    pub avoid: bool,
    /// The arguments with which `pyparity check` sets up the same matchup.
    pub replay_arguments: Vec<String>,
    pub stop: Stop,
}

/// Is told how a campaign is going.
pub trait Observer: Sync {
    fn progress(&self, _progress: Progress) {}
    fn found(&self, _finding: &Finding) {}
}

impl Observer for () {}

#[derive(Clone, Copy, Debug)]
pub struct Progress {
    pub programs: u64,
    pub findings: usize,
    /// A divergence is being confirmed and reduced.
    pub reducing: bool,
}

/// What a campaign gives back.
#[derive(Debug)]
pub struct Results {
    pub summary: Summary,
    /// In the order of the summary's findings.
    pub findings: Vec<Finding>,
}

/// A seed that is short enough to type, and that JSON readers take exactly.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(()) >> 24
}

impl Campaign {
    pub fn new(matchup: Matchup) -> Self {
        Self {
            matchup,
            seed: fresh_seed(),
            programs: None,
            time: None,
            max_findings: None,
            jobs: None,
            shard: Shard::WHOLE,
            out: None,
            known: Vec::new(),
            corpus: Vec::new(),
            avoid: true,
            replay_arguments: Vec::new(),
            stop: Stop::default(),
        }
    }

    /// The time that the run may take, if that is bounded.
    pub fn time_budget(&self) -> Option<Duration> {
        self.time.or(self.programs.is_none().then_some(DEFAULT_TIME))
    }

    pub fn run(&self) -> Result<Results, Error> {
        self.run_observed(&())
    }

    /// An error means that the run could not start. One that comes later is in the summary's
    /// status, so that what was found is not lost.
    pub fn run_observed(&self, observer: &dyn Observer) -> Result<Results, Error> {
        thread_pool(self.jobs)?.install(|| {
            let judges = Judges::new(self.matchup.clone());
            let (stop, stop_reducing) = (self.stop.child(), self.stop.child());
            let mut triage = Triage::new(&judges, stop_reducing.clone());
            let mut run = Run {
                campaign: self,
                programs: self.programs()?,
                recorder: Recorder::start(self, &judges, &mut triage)?,
                ledger: Ledger::new(self.shard.share_of(self.programs.unwrap_or(u64::MAX))),
                judges: &judges,
                triage,
                stop_reducing: &stop_reducing,
                observer,
            };
            if let Some(deadline) = self.time_budget().and_then(|it| Instant::now().checked_add(it))
            {
                stop.set_deadline(deadline);
                stop_reducing.set_deadline(deadline + REDUCTION_GRACE);
            }
            let ending = run.search(&stop);
            Ok(run.recorder.finish(ending, &run.ledger.tally))
        })
    }

    fn generator(&self) -> Generator {
        Generator::new(self.matchup.subset.features)
    }

    fn programs(&self) -> Result<Programs, Error> {
        let features = &self.matchup.subset.features;
        let inputs = Input::under_all(&self.corpus)?;
        let mut stored =
            inputs.iter().map(|it| it.read(features)).collect::<Result<Vec<_>, _>>()?;
        stored.retain(|source| admit(source, features).is_ok());
        Ok(Programs { stored, generator: self.generator(), seed: self.seed, shard: self.shard })
    }
}

/// A campaign in progress.
struct Run<'a> {
    campaign: &'a Campaign,
    judges: &'a Judges,
    observer: &'a dyn Observer,
    triage: Triage<'a>,
    stop_reducing: &'a Stop,
    programs: Programs,
    ledger: Ledger,
    recorder: Recorder<'a>,
}

impl Run<'_> {
    fn search(&mut self, stop: &Stop) -> Result<Status, Error> {
        while !self.ledger.is_complete() && !stop.requested() {
            if self.campaign.avoid && !self.ledger.tally.hits.is_empty() {
                self.programs.generator =
                    self.campaign.generator().avoiding(&self.triage.avoided());
            }
            let Self { judges, observer, ref triage, ref programs, .. } = *self;
            let findings = self.recorder.findings();
            Hunt { judges, triage, programs, observer, findings, stop }.run(&mut self.ledger)?;
            while let Some(hit) = self.ledger.take_hit() {
                self.examine(hit)?;
                let max_findings = self.campaign.max_findings;
                if max_findings.is_some_and(|max| self.recorder.findings() >= max.get()) {
                    return Ok(Status::Complete);
                }
                if stop.requested() {
                    break;
                }
            }
        }
        let cut_short = stop.interrupted() && !self.ledger.is_complete();
        Ok(if cut_short { Status::Interrupted } else { Status::Complete })
    }

    fn examine(&mut self, hit: Hit) -> Result<(), Error> {
        let tally = &mut self.ledger.tally;
        let findings = self.recorder.findings();
        self.observer.progress(Progress { programs: tally.programs, findings, reducing: true });
        let could_be_old = !self.triage.causes().is_empty();
        let investigated = match hit.cause {
            Some(cause) => Investigated::Old(cause),
            None => self.triage.investigate(&hit.source, &hit.mismatch)?,
        };
        let cause = match investigated {
            // Half reduced, a known bug looks new.
            Investigated::New(_) if could_be_old && self.stop_reducing.requested() => {
                tally.set_aside(SetAside::Inconclusive, CUT_SHORT.into(), hit.source);
                return Ok(());
            }
            Investigated::Old(cause) | Investigated::New(cause) => cause,
            Investigated::Flaky => {
                tally.set_aside(SetAside::Flaky, hit.mismatch.divergence.to_string(), hit.source);
                return Ok(());
            }
        };
        tally.hit(cause);
        if tally.hits_of(cause) == 1 {
            self.recorder.first_hit(cause, &self.triage, hit.source, tally, self.observer)?;
        }
        Ok(())
    }
}
