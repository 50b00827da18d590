//! The hot loop: every thread judges batches of programs until something needs a closer look.

use std::collections::{BTreeMap, VecDeque};
use std::ops::{Range, RangeInclusive};
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use pyparity_engine::{Divergence, EngineError};
use pyparity_syntax::FeatureSet;

use super::programs::Programs;
use super::tally::{SetAside, Tally};
use super::{Observer, Progress};
use crate::Stop;
use crate::judge::{Judge, Judgement, Judges, Mismatch, Origin};
use crate::triage::Triage;

const MAX_BATCH: u64 = 128;
/// Batches grow until they take this long, which bounds how late a request to stop is seen.
const BATCH_TIME: Duration = Duration::from_millis(400);
const ROUND: RangeInclusive<u64> = 128..=65_536;
/// Once a target is known to hang, each further hang is not given the whole time limit.
const TIME_FOR_HANGS: Duration = Duration::from_millis(400);
/// When a target is tested, the VM runs one program in this many to see what they exercise.
const FEATURE_SAMPLING: u64 = 16;

/// A program that diverged.
pub(super) struct Hit {
    pub source: String,
    pub mismatch: Box<Mismatch>,
    /// Set when triage knew it at a glance.
    pub cause: Option<usize>,
}

/// What is kept of a judged program until it is counted.
enum Judged {
    Agreed(Option<FeatureSet>),
    SetAside { why: SetAside, reason: String, source: String },
    Diverged(Hit),
}

/// Hands out positions, and counts results in the order of the run whichever thread ends first.
///
/// So the counts always describe the first so many programs, and do not depend on the threads.
pub(super) struct Ledger {
    pub tally: Tally,
    /// The first position that is not handed out.
    next: u64,
    end: u64,
    /// Results that wait for an earlier one, by the position of the first that is left.
    waiting: BTreeMap<u64, VecDeque<Judged>>,
    /// No position from here on is handed out until the next hunt.
    pause_at: u64,
    batch_size: u64,
}

impl Ledger {
    pub fn new(end: u64) -> Self {
        let (tally, waiting) = Default::default();
        Self { tally, next: 0, end, waiting, pause_at: 0, batch_size: 1 }
    }

    pub fn is_complete(&self) -> bool {
        self.tally.programs == self.end
    }

    /// Counts what can be counted, and takes out the next program if it needs the campaign.
    pub fn take_hit(&mut self) -> Option<Hit> {
        self.count_waiting();
        let mut batch = self.waiting.remove(&self.tally.programs)?;
        let hit = batch.pop_front();
        if !batch.is_empty() {
            self.waiting.insert(self.tally.programs + 1, batch);
        }
        if let Some(Judged::Diverged(hit)) = hit { Some(hit) } else { None }
    }

    /// Once something has been hit, hunts are short, so that what is avoided follows the counts.
    fn resume(&mut self) {
        let round = (self.next / 4).clamp(*ROUND.start(), *ROUND.end());
        let round_end = self.next.saturating_add(round).min(self.end);
        self.pause_at = if self.tally.hits.is_empty() { self.end } else { round_end };
    }

    fn pause(&mut self) {
        self.pause_at = self.next;
    }

    fn claim(&mut self, threads: u64) -> Option<Range<u64>> {
        // The threads share the last programs, but not in ever smaller batches.
        let left = self.pause_at - self.next;
        let share = left.div_ceil(threads).max(self.batch_size / 4);
        let size = self.batch_size.min(share).min(left);
        let positions = self.next..self.next + size;
        (size > 0).then(|| {
            self.next = positions.end;
            positions
        })
    }

    fn deliver(&mut self, position: u64, batch: VecDeque<Judged>, took: Duration) {
        let size = batch.len() as u64;
        if took < BATCH_TIME {
            self.batch_size = self.batch_size.max(size * 2).min(MAX_BATCH);
        } else if took > BATCH_TIME * 3 {
            self.batch_size = size.div_ceil(4);
        }
        if batch.iter().any(|judged| needs_campaign(&self.tally, judged)) {
            self.pause();
        }
        self.waiting.insert(position, batch);
        self.count_waiting();
    }

    fn count_waiting(&mut self) {
        while let Some(mut batch) = self.waiting.remove(&self.tally.programs) {
            while let Some(judged) = batch.pop_front_if(|it| !needs_campaign(&self.tally, it)) {
                match judged {
                    Judged::Agreed(features) => self.tally.agree(features),
                    Judged::SetAside { why, reason, source } => {
                        self.tally.set_aside(why, reason, source);
                    }
                    Judged::Diverged(hit) => self.tally.hit(hit.cause.expect("it was recognized")),
                }
            }
            if !batch.is_empty() {
                self.waiting.insert(self.tally.programs, batch);
                return;
            }
        }
    }
}

/// A cause's first hit is recorded by the campaign.
fn needs_campaign(tally: &Tally, judged: &Judged) -> bool {
    matches!(judged, Judged::Diverged(hit) if hit.cause.is_none_or(|it| tally.hits_of(it) == 0))
}

pub(super) struct Hunt<'a> {
    pub judges: &'a Judges,
    pub triage: &'a Triage<'a>,
    pub programs: &'a Programs,
    pub observer: &'a dyn Observer,
    pub findings: usize,
    pub stop: &'a Stop,
}

impl Hunt<'_> {
    /// Runs on every thread of the current pool. All that was handed out is delivered by the end.
    pub fn run(&self, ledger: &mut Ledger) -> Result<(), EngineError> {
        ledger.resume();
        let ledger = Mutex::new(ledger);
        let results = rayon::broadcast(|thread| {
            let threads = thread.num_threads() as u64;
            let result = self.judges.with(|judge| self.work(judge, &ledger, threads));
            result.inspect_err(|_| lock(&ledger).pause())
        });
        results.into_iter().collect()
    }

    fn work(
        &self,
        judge: &mut Judge,
        ledger: &Mutex<&mut Ledger>,
        threads: u64,
    ) -> Result<(), EngineError> {
        let hangs =
            self.triage.causes().iter().any(|it| it.mismatch.divergence == Divergence::Hang);
        while !self.stop.requested() {
            let Some(positions) = lock(ledger).claim(threads) else { break };
            let started = Instant::now();
            let (sources, origin) = self.programs.batch(positions.clone());
            let texts: Vec<&str> = sources.iter().map(String::as_str).collect();
            judge.set_time_limit((hangs && origin == Origin::Generated).then_some(TIME_FOR_HANGS));
            let judgements = judge.judge_batch(&texts, origin)?;
            judge.set_time_limit(None);
            let batch = positions.clone().zip(sources).zip(judgements);
            let batch = batch
                .map(|((position, source), it)| self.digest(judge, position, source, it))
                .collect::<Result<_, _>>()?;
            let mut ledger = lock(ledger);
            ledger.deliver(positions.start, batch, started.elapsed());
            let programs = ledger.tally.programs;
            self.observer.progress(Progress { programs, findings: self.findings, reducing: false });
        }
        Ok(())
    }

    fn digest(
        &self,
        judge: &mut Judge,
        position: u64,
        source: String,
        judgement: Judgement,
    ) -> Result<Judged, EngineError> {
        let (why, reason) = match judgement {
            Judgement::Agree { features: None } if position.is_multiple_of(FEATURE_SAMPLING) => {
                let watched = judge.watch(&source, Origin::Generated);
                return Ok(Judged::Agreed(watched.ok().map(|watched| watched.features)));
            }
            Judgement::Agree { features } => return Ok(Judged::Agreed(features)),
            Judgement::Diverge(mismatch) if self.stop.requested() => {
                return Ok(Judged::Diverged(Hit { source, mismatch, cause: None }));
            }
            Judgement::Diverge(mismatch) => {
                let cause = self.triage.recognize(judge, &source, &mismatch)?;
                return Ok(Judged::Diverged(Hit { source, mismatch, cause }));
            }
            Judgement::Refused(refusal) => (SetAside::Inconclusive, format!("refused: {refusal}")),
            Judgement::Inconclusive { reason } => (SetAside::Inconclusive, reason),
            Judgement::Unsupported { what } => (SetAside::Unsupported, what),
        };
        Ok(Judged::SetAside { why, reason, source })
    }
}

fn lock<'a, 'b>(ledger: &'a Mutex<&'b mut Ledger>) -> MutexGuard<'a, &'b mut Ledger> {
    ledger.lock().expect("counting does not panic")
}

#[cfg(test)]
mod tests {
    use pyparity_engine::{Ending, Outcome};

    use super::*;

    fn diverged(source: &str) -> Judged {
        let [tested, reference] = ["1", "2"].map(|it| Outcome::new(it, Ending::Normal));
        let (divergence, features) = (Divergence::WrongOutput, FeatureSet::EMPTY);
        let mismatch = Box::new(Mismatch { divergence, tested, reference, features });
        Judged::Diverged(Hit { source: source.into(), mismatch, cause: None })
    }

    #[test]
    fn hits_come_in_the_order_of_the_run_however_batches_arrive() {
        let mut ledger = Ledger::new(5);
        ledger.deliver(3, [diverged("d"), Judged::Agreed(None)].into(), Duration::ZERO);
        ledger.deliver(2, [diverged("c")].into(), Duration::ZERO);
        ledger.deliver(0, [Judged::Agreed(None), diverged("b")].into(), Duration::ZERO);
        let mut hits = Vec::new();
        while let Some(hit) = ledger.take_hit() {
            hits.push(format!("{}{}", hit.source, ledger.tally.programs));
            ledger.tally.hit(hits.len());
        }
        assert_eq!(hits, ["b1", "c2", "d3"]);
        assert!(ledger.is_complete());
    }
}
