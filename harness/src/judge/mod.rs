//! Gives the verdict on a program: admits it, runs it on both sides and compares.
//!
//! The VM has two parts in this. It may be the engine under test. And whichever engine that is, it
//! is the watcher: it goes first, and says whether a program ends, whether it rests on open
//! behaviour, and whether it stays in the subset while it runs.

mod judgement;
mod matchup;
mod pool;

use std::time::Duration;

use pyparity_engine::{Ending, Engine, EngineError, Identity, Outcome, Verdict, compare};
use pyparity_syntax::{FeatureSet, Kind, Refusal, Subset};

pub use judgement::{Judgement, Mismatch, Origin, Watched};
pub use matchup::{EngineFactory, Matchup, Tested};
pub use pool::Judges;

use crate::engines::vm;

/// What the reference gets for a program that exhausted the VM. Only a prompt end says anything.
const SECOND_OPINION_TIME: Duration = Duration::from_millis(200);

/// One engine under test and one reference, for one thread.
pub struct Judge {
    subset: Subset,
    /// `None` when the VM is under test.
    target: Option<Box<dyn Engine>>,
    reference: Box<dyn Engine>,
    candidate_fuel: u64,
    expects_hang: bool,
}

/// What is known of a program before any process has run it.
enum Screened {
    Decided(Judgement),
    Watched(Watched),
    /// A generated program for a target. The VM looks at it only if it diverges.
    Trusted,
}

#[derive(Clone, Copy)]
enum Process {
    Shared,
    Fresh,
}

impl Judge {
    fn new(matchup: &Matchup, candidate_fuel: u64) -> Result<Self, EngineError> {
        Ok(Self {
            subset: matchup.subset.clone(),
            reference: (matchup.reference)()?,
            target: match &matchup.tested {
                Tested::Vm => None,
                Tested::Target(target) => Some(target.engine()),
                Tested::Other(make) => Some(make()?),
            },
            candidate_fuel,
            expects_hang: false,
        })
    }

    fn identities(&self) -> (Identity, Identity) {
        let tested = self.target.as_ref().map_or_else(vm::identity, Engine::identity);
        (tested, self.reference.identity())
    }

    pub fn judge(&mut self, source: &str, origin: Origin) -> Result<Judgement, EngineError> {
        self.judge_alone(source, origin, Process::Shared)
    }

    /// Judges in fresh processes, where no earlier program can have left a trace.
    pub fn confirm(&mut self, source: &str, origin: Origin) -> Result<Judgement, EngineError> {
        self.judge_alone(source, origin, Process::Fresh)
    }

    /// Judges many programs with one trip to each engine.
    pub fn judge_batch(
        &mut self,
        sources: &[&str],
        origin: Origin,
    ) -> Result<Vec<Judgement>, EngineError> {
        let mut screened = Vec::with_capacity(sources.len());
        let mut undecided = Vec::with_capacity(sources.len());
        for source in sources {
            let program = self.screen(source, origin, Process::Shared)?;
            if !matches!(program, Screened::Decided(_)) {
                undecided.push(*source);
            }
            screened.push(program);
        }
        let mut references = self.reference.run_batch(&undecided)?.into_iter();
        let mut tested = match &mut self.target {
            Some(target) => target.run_batch(&undecided)?.into_iter(),
            None => Vec::new().into_iter(),
        };
        if references.len() != undecided.len()
            || self.target.is_some() && tested.len() != undecided.len()
        {
            return Err(EngineError("an engine did not give one outcome for each program".into()));
        }
        let judged = sources.iter().zip(screened).map(|(source, screened)| {
            self.conclude(source, screened, |_| {
                Ok((tested.next(), references.next().expect("the outcomes were counted")))
            })
        });
        judged.collect()
    }

    /// Runs a program on the reference alone. The caller vouches for it.
    pub fn reference(&mut self, source: &str) -> Result<Outcome, EngineError> {
        self.reference.run(source)
    }

    /// Runs a program on the VM alone.
    pub fn watch(&self, source: &str, origin: Origin) -> Result<Watched, Refusal> {
        let limits = match origin {
            Origin::File => pyparity_vm::Limits::default(),
            Origin::Generated => vm::limits(vm::GENERATED_FUEL),
            Origin::Candidate => vm::limits(self.candidate_fuel),
        };
        vm::watch(source, &self.subset, &limits)
    }

    /// Gives the engine under test less time while a hang is reduced, until the judge is returned.
    pub fn set_time_limit(&mut self, limit: Option<Duration>) {
        self.expects_hang = limit.is_some();
        if let Some(target) = &mut self.target {
            target.set_time_limit(limit);
        }
    }

    fn judge_alone(
        &mut self,
        source: &str,
        origin: Origin,
        process: Process,
    ) -> Result<Judgement, EngineError> {
        let screened = self.screen(source, origin, process)?;
        self.conclude(source, screened, |judge| {
            let tested = judge.target.as_mut().map(|target| process.run(target, source));
            Ok((tested.transpose()?, process.run(&mut judge.reference, source)?))
        })
    }

    fn screen(
        &mut self,
        source: &str,
        origin: Origin,
        process: Process,
    ) -> Result<Screened, EngineError> {
        if self.target.is_some() {
            return Ok(match origin {
                Origin::Generated => Screened::Trusted,
                Origin::File | Origin::Candidate => {
                    self.vouch(source, origin).map_or_else(Screened::Decided, Screened::Watched)
                }
            });
        }
        let watched = match self.watch(source, origin) {
            Ok(watched) => watched,
            Err(refusal) => return Ok(Screened::Decided(Judgement::Refused(refusal))),
        };
        Ok(match &watched.outcome.ending {
            Ending::Normal | Ending::Exception { .. } | Ending::Crash { .. } => {
                Screened::Watched(watched)
            }
            Ending::Limit(_) if origin != Origin::Candidate || self.expects_hang => {
                self.reference.set_time_limit(Some(SECOND_OPINION_TIME));
                let reference = process.run(&mut self.reference, source);
                self.reference.set_time_limit(None);
                let unfinished = inconclusive("the VM", &watched.outcome.ending);
                Screened::Decided(match self.verdict(watched, None, reference?) {
                    Judgement::Inconclusive { .. } => unfinished,
                    decided => decided,
                })
            }
            ending @ (Ending::Limit(_) | Ending::Unsupported { .. }) => {
                Screened::Decided(inconclusive("the VM", ending))
            }
        })
    }

    /// A comparison of two other engines stands only on a program that the VM has seen through.
    fn vouch(&self, source: &str, origin: Origin) -> Result<Watched, Judgement> {
        let watched = self.watch(source, origin).map_err(Judgement::Refused)?;
        match &watched.outcome.ending {
            Ending::Normal | Ending::Exception { .. } => Ok(watched),
            ending => Err(inconclusive("the VM, as the watcher,", ending)),
        }
    }

    /// `run` gives the outcomes of the target, if there is one, and of the reference.
    fn conclude(
        &mut self,
        source: &str,
        screened: Screened,
        run: impl FnOnce(&mut Self) -> Result<(Option<Outcome>, Outcome), EngineError>,
    ) -> Result<Judgement, EngineError> {
        let watched = match screened {
            Screened::Decided(judgement) => return Ok(judgement),
            Screened::Watched(watched) => Some(watched),
            Screened::Trusted => None,
        };
        let (tested, reference) = run(self)?;
        if let Some(watched) = watched {
            return Ok(self.verdict(watched, tested, reference));
        }
        if tested.as_ref().is_some_and(|tested| compare(tested, &reference) == Verdict::Agree) {
            return Ok(Judgement::Agree { features: None });
        }
        Ok(match self.vouch(source, Origin::Generated) {
            Ok(watched) => self.verdict(watched, tested, reference),
            Err(judgement) => judgement,
        })
    }

    fn verdict(
        &self,
        watched: Watched,
        target: Option<Outcome>,
        mut reference: Outcome,
    ) -> Judgement {
        let Watched { outcome, features } = watched;
        let tested = match target {
            Some(tested) => {
                reference.open = outcome.open;
                tested
            }
            None => outcome,
        };
        match compare(&tested, &reference) {
            Verdict::Agree => Judgement::Agree { features: Some(features) },
            Verdict::Inconclusive { reason } => Judgement::Inconclusive { reason },
            Verdict::Unsupported { what } => Judgement::Unsupported { what },
            Verdict::Diverge(divergence) => match self.lacked_by_target(features) {
                Some(what) => Judgement::Unsupported { what },
                None => Judgement::Diverge(Box::new(Mismatch {
                    divergence,
                    tested,
                    reference,
                    features,
                })),
            },
        }
    }

    /// Something outside the target's subset that only the run shows, such as a big integer.
    fn lacked_by_target(&self, reached: FeatureSet) -> Option<String> {
        self.target.as_ref()?;
        let mut outside = (reached - self.subset.features).iter();
        // An exception or a special method takes part without the program naming it.
        let feature = outside.find(|it| !matches!(it.kind(), Kind::Exception | Kind::Special))?;
        Some(format!("the run reaches {feature}, which is not in the subset"))
    }
}

impl Process {
    fn run(self, engine: &mut Box<dyn Engine>, source: &str) -> Result<Outcome, EngineError> {
        match self {
            Self::Shared => engine.run(source),
            Self::Fresh => engine.run_fresh(source),
        }
    }
}

fn inconclusive(engine: &str, ending: &Ending) -> Judgement {
    Judgement::Inconclusive { reason: format!("{engine} {ending}") }
}
