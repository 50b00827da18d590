//! Reduces a program and keeps the same divergence.
//!
//! While the program may still hold other bugs, a candidate must go wrong in the very same word.
//! Only when nothing more can go on those terms may the values change, and by then the program
//! holds nothing but what its one bug needs.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use pyparity_engine::{Ending, EngineError, Outcome};
use pyparity_reduce::{Oracle, Reducer, Stage};
use pyparity_syntax::Feature;
use rustc_hash::FxHashMap;

use super::replay::{RETRIES, Replay};
use super::symptom::{Act, Evidence, Symptom, names_exception};
use crate::Stop;
use crate::judge::{Judge, Judgement, Judges, Origin};

/// A program with its divergence.
#[derive(Clone, Debug)]
pub struct Case {
    pub source: String,
    pub evidence: Evidence,
}

/// How near to the program so far a candidate's divergence must be.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Likeness {
    Same,
    /// As [`Like`](Self::Like), and with lines still missing, extra or wrong as they were.
    SameManner,
    /// The same symptom and message, with any values.
    Like,
    /// The same, or what lies under it: the exception that was caught, or the wrong value that led
    /// to an exception or a hang.
    Underlying,
}

pub struct Shrinker<'a> {
    judges: &'a Judges,
    stop: &'a Stop,
    /// What the engine under test gets for each candidate.
    time_limit: Option<Duration>,
    /// Each candidate must diverge several times, in fresh processes.
    is_wary: bool,
    is_unsteady: bool,
    judged: Mutex<FxHashMap<String, Option<Evidence>>>,
    failure: Mutex<Option<EngineError>>,
}

impl<'a> Shrinker<'a> {
    pub fn new(replay: Replay<'a>, stop: &'a Stop) -> Self {
        let Replay { judges, time_limit, is_unsteady } = replay;
        let (judged, failure) = Default::default();
        Self { judges, stop, time_limit, is_unsteady, is_wary: false, judged, failure }
    }

    /// For an engine that fails at random too, or that keeps state from one program to the next.
    pub fn wary(self) -> Self {
        Self { is_wary: true, ..self }
    }

    pub fn shrink(mut self, mut case: Case) -> Result<Case, EngineError> {
        let start = Instant::now();
        // A process that is kept alive may word an error otherwise than a fresh one did.
        let again =
            self.judges.with(|judge| self.evidence(judge, &case.source, &case.evidence.symptom))?;
        if let Some(again) = again.filter(|again| again.symptom == case.evidence.symptom) {
            case.evidence = again;
        }
        // A candidate may run into a hang, which is not the bug at hand and is not worth waiting for.
        if self.time_limit.is_none() && !self.judges.tests_vm() {
            self.time_limit = Some(Duration::from_millis(100) + start.elapsed() * 4);
        }
        self.run(&mut case, Stage::Structure, Likeness::Same)?;
        // After a missing line, the word that seemed wrong was one of the next, and held it in place.
        if !case.evidence.is_wrong_value() {
            self.run(&mut case, Stage::Structure, Likeness::SameManner)?;
        }
        self.settle(&mut case)?;
        // Another operator may get by with smaller operands.
        if self.run(&mut case, Stage::Operators, Likeness::Same)? {
            self.settle(&mut case)?;
            self.run(&mut case, Stage::Operators, Likeness::Same)?;
        }
        self.run(&mut case, Stage::Spelling, Likeness::Like)?;
        Ok(case)
    }

    /// Shrinks with any values, until no stage can do more.
    fn settle(&self, case: &mut Case) -> Result<(), EngineError> {
        loop {
            let exposed = self.run(case, Stage::Exposure, Likeness::Underlying)?;
            let simplified = self.run(case, Stage::Structure, Likeness::Like)?;
            if !exposed && !simplified && !self.run(case, Stage::Values, Likeness::Like)? {
                return Ok(());
            }
        }
    }

    /// Runs one stage, and says whether it changed the program.
    fn run(&self, case: &mut Case, stage: Stage, likeness: Likeness) -> Result<bool, EngineError> {
        let mut oracle = Sameness { shrinker: self, anchor: case, likeness, screens: false };
        oracle.screens = !self.judges.tests_vm()
            && self.judges.with(|judge| Ok(oracle.passes_screen(judge, &case.source)))?;
        let source = Reducer::new(self.judges.subset().features, &oracle).run(&case.source, stage);
        if let Some(error) = lock(&self.failure).take() {
            return Err(error);
        }
        let evidence = lock(&self.judged).get(&source).cloned().flatten();
        let Some(evidence) = evidence.filter(|_| source != case.source) else { return Ok(false) };
        *case = Case { source, evidence };
        Ok(true)
    }

    fn evidence(
        &self,
        judge: &mut Judge,
        source: &str,
        expected: &Symptom,
    ) -> Result<Option<Evidence>, EngineError> {
        const WARY_RUNS: usize = 4;
        judge.set_time_limit(self.time_limit);
        let mut evidence = evidence_of(&judge.judge(source, Origin::Candidate)?);
        for _ in 0..if self.is_unsteady { RETRIES } else { 0 } {
            if evidence.as_ref().is_some_and(|it| it.symptom != *expected) {
                evidence = evidence_of(&judge.judge(source, Origin::Candidate)?);
            }
        }
        for _ in 0..if self.is_wary { WARY_RUNS } else { 0 } {
            let Some(first) = &evidence else { break };
            let again = evidence_of(&judge.confirm(source, Origin::Candidate)?);
            if again.is_none_or(|again| again.symptom != first.symptom) {
                evidence = None;
            }
        }
        lock(&self.judged).insert(source.to_owned(), evidence.clone());
        Ok(evidence)
    }

    /// Keeps an engine's failure for the end of the stage, which it also brings about.
    fn with_judge<T>(&self, work: impl FnOnce(&mut Judge) -> Result<T, EngineError>) -> Option<T> {
        self.judges.with(work).map_err(|error| *lock(&self.failure) = Some(error)).ok()
    }
}

pub fn evidence_of(judgement: &Judgement) -> Option<Evidence> {
    if let Judgement::Diverge(mismatch) = judgement { Some(Evidence::of(mismatch)) } else { None }
}

pub fn lock<T>(mutex: &Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().expect("nothing panics under the lock")
}

struct Sameness<'a> {
    shrinker: &'a Shrinker<'a>,
    anchor: &'a Case,
    likeness: Likeness,
    /// The VM does what the reference does with the anchor, so it can spare the target most calls.
    screens: bool,
}

impl Sameness<'_> {
    fn accepts(&self, candidate: &Evidence) -> bool {
        let anchor = &self.anchor.evidence;
        (anchor.is_open || !candidate.is_open)
            && match self.likeness {
                Likeness::Same => anchor.is_same(candidate),
                Likeness::SameManner => {
                    anchor.is_like(candidate) && anchor.manner == candidate.manner
                }
                Likeness::Like => self.is_like(candidate),
                Likeness::Underlying => anchor.is_like(candidate) || self.lies_under(candidate),
            }
    }

    /// Where no block is left, a wrong value is the bug itself and must keep its type. Around a
    /// block, it is a mere label of the path that was taken.
    fn is_like(&self, candidate: &Evidence) -> bool {
        let Case { source, evidence: anchor } = self.anchor;
        anchor.is_like(candidate)
            && (source.contains(":\n")
                || !anchor.is_wrong_value()
                || anchor.types() == candidate.types())
    }

    fn lies_under(&self, candidate: &Evidence) -> bool {
        let Case { source, evidence: anchor } = self.anchor;
        if anchor.symptom != Symptom::WRONG_OUTPUT {
            // Where both sides raise, one of them may only have gone on to a later error.
            let [ours, theirs] =
                [0, 1].map(|side| anchor.messages[side] == candidate.messages[side]);
            let Symptom { tested, reference } = &anchor.symptom;
            return match (&candidate.symptom.tested, &candidate.symptom.reference) {
                (Act::Proceeds, Act::Proceeds) => *tested != Act::Crashes,
                (Act::Proceeds, raised) => raised == reference && theirs,
                (raised, Act::Proceeds) => raised == tested && ours,
                _ => false,
            };
        }
        if anchor.words.iter().any(|word| names_exception(word)) {
            return anchor.is_caught(candidate);
        }
        // An edit may bring in an exception of its own, such as for a name that it left unbound.
        let was_raised = match &candidate.symptom.reference {
            Act::Raises(class) => {
                Feature::named(class).is_none_or(|it| anchor.features.contains(it))
            }
            _ => true,
        };
        let is_fatal = matches!(candidate.symptom.tested, Act::Crashes | Act::Hangs);
        source.contains("except") && was_raised && !is_fatal
    }

    /// Whether the right outcome of a candidate leaves room for the divergence.
    fn passes_screen(&self, judge: &Judge, source: &str) -> bool {
        let Ok(watched) = judge.watch(source, Origin::Candidate) else { return false };
        let Outcome { output, ending, open, .. } = &watched.outcome;
        let Evidence { symptom, words, is_open, .. } = &self.anchor.evidence;
        if open.is_some() && !is_open {
            return false;
        }
        let is_unbound = |class| class == "NameError" && !self.anchor.source.contains("except");
        match (&symptom.reference, self.likeness) {
            (Act::Raises(class), Likeness::Same | Likeness::SameManner | Likeness::Like) => {
                ending.exception() == Some(class)
            }
            (_, Likeness::Same) if *symptom == Symptom::WRONG_OUTPUT => {
                String::from_utf8_lossy(output).contains(&words[1])
            }
            (Act::Raises(_), _) => true,
            // An exception right at the end can only be one that an edit brought in.
            (_, Likeness::SameManner | Likeness::Like)
                if output.is_empty() && symptom.tested != Act::Crashes =>
            {
                *ending == Ending::Normal
            }
            _ => !output.is_empty() || !ending.exception().is_some_and(is_unbound),
        }
    }
}

impl Oracle for Sameness<'_> {
    fn holds(&self, source: &str) -> bool {
        let known = lock(&self.shrinker.judged).get(source).cloned();
        let evidence = self.shrinker.with_judge(|judge| match known {
            _ if self.screens && !self.passes_screen(judge, source) => Ok(None),
            Some(evidence) => Ok(evidence),
            None => self.shrinker.evidence(judge, source, &self.anchor.evidence.symptom),
        });
        evidence.flatten().is_some_and(|evidence| self.accepts(&evidence))
    }

    fn output(&self, source: &str) -> Option<Vec<u8>> {
        self.shrinker.with_judge(|judge| Ok(judge.reference(source)?.output))
    }

    fn stopped(&self) -> bool {
        self.shrinker.stop.requested() || lock(&self.shrinker.failure).is_some()
    }
}
