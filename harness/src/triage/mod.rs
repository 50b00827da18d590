//! The way from a program that diverges to a few lines, with one finding for each cause.
//!
//! [`Triage::recognize`] is the cheap question, which every divergence is asked: is this a cause
//! that we have? [`Triage::investigate`] is the dear one: it reduces, confirms, groups and blames.

mod blame;
mod cause;
mod leads;
mod memory;
mod needs;
mod operands;
mod replay;
mod shrink;
mod symptom;

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use pyparity_compile::passes;
use pyparity_engine::EngineError;
use pyparity_syntax::FeatureSet;

pub use blame::{Blame, blame};
pub use cause::Cause;

use crate::Stop;
use crate::judge::{Judge, Judgement, Judges, Mismatch, Origin};
use leads::{Leads, silenced, varied};
use memory::Memory;
use needs::Grain;
use replay::{Replay, short_time_limit};
use shrink::{Case, lock};
use symptom::{Act, Evidence, Symptom};

/// A place in [`Triage::causes`].
pub type CauseIndex = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Investigated {
    Old(CauseIndex),
    New(CauseIndex),
    /// It did not diverge in the same way each time.
    Flaky,
}

impl Investigated {
    pub fn cause(self) -> Option<CauseIndex> {
        match self {
            Self::Old(cause) | Self::New(cause) => Some(cause),
            Self::Flaky => None,
        }
    }
}

/// The causes that a run knows, and what it has learnt about telling them at a glance.
pub struct Triage<'a> {
    judges: &'a Judges,
    stop: Stop,
    causes: Vec<Cause>,
    hits: Vec<AtomicUsize>,
    /// By outline: whether to look for leads at all.
    outlines: Mutex<Memory>,
    /// By a lead's operation and operand types: whether to reduce it.
    leads: Mutex<Memory>,
    /// By outline, for programs with no lead: whether to reduce the whole of one.
    wholes: Mutex<Memory>,
    has_seen_flaky: bool,
}

/// What a look at a program's leads comes to.
enum Survey {
    Known(CauseIndex),
    /// A lead to reduce, with its key. It may come from a later difference than the first.
    Lead(Box<Case>, String),
    Whole,
}

impl<'a> Triage<'a> {
    pub fn new(judges: &'a Judges, stop: Stop) -> Self {
        Self {
            judges,
            stop,
            causes: Vec::new(),
            hits: Vec::new(),
            outlines: Mutex::new(Memory::new(8, 32)),
            leads: Mutex::new(Memory::new(1, 256)),
            wholes: Mutex::new(Memory::new(1, 256)),
            has_seen_flaky: false,
        }
    }

    pub fn causes(&self) -> &[Cause] {
        &self.causes
    }

    /// What the common causes need, for the generator to spend less on.
    pub fn avoided(&self) -> Vec<FeatureSet> {
        let hits: Vec<_> = self.hits.iter().map(|hits| hits.load(Relaxed)).collect();
        let common = (hits.iter().sum::<usize>() / 50).max(1);
        let causes = self.causes.iter().zip(hits).filter(|(_, hits)| *hits >= common);
        causes.map(|(cause, _)| cause.needs).filter(|needs| !needs.is_empty()).collect()
    }

    /// The known cause of a divergence, or `None` if it should be investigated.
    pub fn recognize(
        &self,
        judge: &mut Judge,
        source: &str,
        mismatch: &Mismatch,
    ) -> Result<Option<CauseIndex>, EngineError> {
        if self.causes.is_empty() {
            return Ok(None);
        }
        let evidence = Evidence::of(mismatch);
        let outline = glance(&evidence, mismatch);
        let mut cause = lock(&self.outlines).guess(&outline, &mismatch.features);
        if cause.is_none()
            && let Survey::Known(known) = self.survey(judge, source, mismatch, &evidence)?
        {
            self.note(&self.outlines, outline, known, mismatch.features);
            cause = Some(known);
        }
        Ok(cause.inspect(|&cause| _ = self.hits[cause].fetch_add(1, Relaxed)))
    }

    /// Reduces a program on all threads of the current pool, and finds or adds its cause.
    pub fn investigate(
        &mut self,
        source: &str,
        mismatch: &Mismatch,
    ) -> Result<Investigated, EngineError> {
        let evidence = Evidence::of(mismatch);
        let whole = Case { source: source.to_owned(), evidence: evidence.clone() };
        let survey = self.judges.with(|judge| self.survey(judge, source, mismatch, &evidence))?;
        let (investigated, note) = match survey {
            Survey::Known(cause) => (Investigated::Old(cause), None),
            Survey::Lead(lead, key) => {
                (self.resolve(*lead)?, Some((&self.leads, key, FeatureSet::EMPTY)))
            }
            Survey::Whole => {
                (self.resolve(whole)?, Some((&self.wholes, evidence.outline(), mismatch.features)))
            }
        };
        if let Some(cause) = investigated.cause() {
            note.into_iter()
                .for_each(|(memory, key, features)| self.note(memory, key, cause, features));
            self.note(&self.outlines, glance(&evidence, mismatch), cause, mismatch.features);
            self.hits[cause].fetch_add(1, Relaxed);
        }
        Ok(investigated)
    }

    /// As [`investigate`](Self::investigate), but with no guess: the first difference is reduced.
    pub fn identify(
        &mut self,
        source: &str,
        mismatch: &Mismatch,
    ) -> Result<Investigated, EngineError> {
        self.resolve(starting_point(self.judges, source, mismatch)?)
    }

    /// The cause of a program that is known to have diverged, or `None` if it no longer does.
    pub fn learn(&mut self, source: &str) -> Result<Option<CauseIndex>, EngineError> {
        let judgement = self.judges.with(|judge| judge.judge(source, Origin::File))?;
        let Judgement::Diverge(mismatch) = judgement else { return Ok(None) };
        let case = starting_point(self.judges, source, &mismatch)?;
        let replay = Replay::new(self.judges, &case.evidence, self.has_seen_flaky)?;
        let minimal = replay.shrinker(&self.stop).shrink(case)?;
        if let Some(known) = self.cause_of(&minimal) {
            return Ok(Some(known));
        }
        let cause = match replay.once(&minimal)? {
            Some(reduced) => Cause::new(minimal, reduced),
            None => {
                let evidence = Evidence::of(&mismatch);
                Cause::new(Case { source: source.to_owned(), evidence }, *mismatch)
            }
        };
        self.add(cause).map(Some)
    }

    fn note(&self, memory: &Mutex<Memory>, key: String, cause: CauseIndex, features: FeatureSet) {
        lock(memory).note(key, cause, self.causes[cause].needs & features);
    }

    /// Looks at the later differences too, so that a new bug is not hidden behind an old one.
    fn survey(
        &self,
        judge: &mut Judge,
        source: &str,
        mismatch: &Mismatch,
        first: &Evidence,
    ) -> Result<Survey, EngineError> {
        let leads = Leads::of(judge, source, self.judges.subset().features)?;
        let recall = |lead: Case| {
            let key = cause::title(&lead, Grain::Types);
            let known = lock(&self.leads).guess(&key, &FeatureSet::EMPTY);
            known.map_or(Survey::Lead(lead.into(), key), Survey::Known)
        };
        let survey = match first_lead(judge, &leads, first)? {
            Some(lead) => recall(lead),
            None => lock(&self.wholes)
                .guess(&first.outline(), &mismatch.features)
                .map_or(Survey::Whole, Survey::Known),
        };
        if let Survey::Known(_) = survey {
            for difference in &varied(first.later(mismatch), first) {
                let mut lead = leads.explaining(judge, difference)?.map(recall);
                let key = difference.outline();
                if lead.is_none()
                    && difference.symptom != Symptom::WRONG_OUTPUT
                    && lock(&self.leads).guess(&key, &FeatureSet::EMPTY).is_none()
                {
                    lead = silenced(judge, source)?.map(|case| Survey::Lead(case.into(), key));
                }
                if let Some(lead @ Survey::Lead(..)) = lead {
                    return Ok(lead);
                }
            }
        }
        Ok(survey)
    }

    fn resolve(&mut self, case: Case) -> Result<Investigated, EngineError> {
        let replay = Replay::new(self.judges, &case.evidence, self.has_seen_flaky)?;
        if replay.once(&case)?.is_some() {
            let mut shrinker = replay.shrinker(&self.stop);
            for is_last_try in [false, true] {
                let minimal = shrinker.shrink(case.clone())?;
                if let Some(known) = self.cause_of(&minimal) {
                    return Ok(Investigated::Old(known));
                }
                if let Some(mismatch) = replay.confirm(&minimal)? {
                    return self.add(Cause::new(minimal, mismatch)).map(Investigated::New);
                }
                // Chance or an earlier program misled the reduction, but the bug may be real.
                if is_last_try || replay.confirm(&case)?.is_none() {
                    break;
                }
                shrinker = replay.shrinker(&self.stop).wary();
            }
        }
        self.has_seen_flaky = true;
        Ok(Investigated::Flaky)
    }

    fn cause_of(&self, minimal: &Case) -> Option<CauseIndex> {
        let title = cause::title(minimal, Grain::Values);
        self.causes.iter().position(|cause| cause.title == title)
    }

    fn add(&mut self, mut cause: Cause) -> Result<CauseIndex, EngineError> {
        if self.judges.tests_vm() {
            let blamed = self
                .judges
                .with(|judge| blame(&cause.minimal, passes::ALL, |it| judge.reference(it)))?;
            cause.blame = Some(blamed.to_string());
        }
        self.causes.push(cause);
        self.hits.push(AtomicUsize::new(0));
        Ok(self.causes.len() - 1)
    }
}

/// The smallest program found that has the same divergence, or the best so far once stopped.
pub fn reduce(
    judges: &Judges,
    source: &str,
    mismatch: &Mismatch,
    stop: &Stop,
) -> Result<String, EngineError> {
    let case = starting_point(judges, source, mismatch)?;
    let replay = Replay::new(judges, &case.evidence, false)?;
    let minimal = replay.shrinker(stop).shrink(case.clone())?;
    if stop.requested() || replay.afresh(&minimal)?.is_some() {
        return Ok(minimal.source);
    }
    Ok(replay.shrinker(stop).wary().shrink(case)?.source)
}

/// What tells divergences apart with no further run: the first difference, and unequal endings.
fn glance(first: &Evidence, mismatch: &Mismatch) -> String {
    let endings = [&mismatch.tested, &mismatch.reference].map(|it| it.ending.exception());
    format!("{} {:?}", first.outline(), Some(endings).filter(|[ours, theirs]| ours != theirs))
}

/// The lead behind a program's first difference, or else the whole program.
fn starting_point(judges: &Judges, source: &str, mismatch: &Mismatch) -> Result<Case, EngineError> {
    let evidence = Evidence::of(mismatch);
    let lead = judges.with(|judge| {
        let leads = Leads::of(judge, source, judges.subset().features)?;
        first_lead(judge, &leads, &evidence)
    })?;
    let lead = lead.filter(|lead| lead.source.len() < source.len());
    Ok(lead.unwrap_or(Case { source: source.to_owned(), evidence }))
}

fn first_lead(
    judge: &mut Judge,
    leads: &Leads,
    first: &Evidence,
) -> Result<Option<Case>, EngineError> {
    if first.symptom.tested == Act::Hangs {
        let limit = short_time_limit(judge)?;
        judge.set_time_limit(Some(limit));
    }
    let lead = leads.explaining(judge, first);
    judge.set_time_limit(None);
    lead
}
