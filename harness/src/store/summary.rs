//! The counts of a run, and how those of several runs add up.

use std::collections::BTreeMap;
use std::fmt;

use pyparity_engine::{Divergence, Identity};
use serde::{Deserialize, Serialize};

use super::Finding;
use crate::campaign::Shard;

/// One run. This is what `fuzz --json` prints.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Summary {
    pub format: u32,
    #[serde(flatten)]
    pub run: RunInfo,
    #[serde(flatten)]
    pub totals: Totals,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RunInfo {
    #[serde(rename = "run")]
    pub id: String,
    /// In RFC 3339.
    pub started: String,
    pub status: Status,
    pub error: Option<String>,
    pub seed: u64,
    pub shard: Shard,
    pub subset: String,
    pub tested: Identity,
    pub reference: Identity,
    pub jobs: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// Still running, or killed.
    Unfinished,
    Complete,
    Interrupted,
    Failed,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Totals {
    /// The sum of the five counts that follow.
    pub programs: u64,
    pub agreed: u64,
    /// Hits of findings and of known divergences.
    pub diverged: u64,
    pub inconclusive: u64,
    pub unsupported: u64,
    pub flaky: u64,
    pub seconds: f64,
    /// Those that are not known, in the order found.
    pub findings: Vec<FindingCount>,
    pub known: Vec<KnownEntry>,
    pub reasons: Vec<Reason>,
    /// How many programs `features` was counted over.
    pub features_measured: u64,
    /// For each feature of the subset, how many programs exercised it.
    pub features: BTreeMap<String, u64>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FindingCount {
    pub id: String,
    pub kind: Divergence,
    pub title: String,
    pub label: Option<String>,
    /// The finding's folder, if it was written.
    pub path: Option<String>,
    pub count: u64,
    /// The place in the run, from 1, of the first program that hit it.
    pub first: u64,
    /// When in the run it was found.
    pub seconds: f64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct KnownEntry {
    pub path: String,
    pub status: KnownStatus,
    pub count: u64,
    /// Why it could not be checked.
    pub reason: Option<String>,
}

/// In the order in which one run's word overrules another's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum KnownStatus {
    Unchecked,
    Fixed,
    Diverges,
}

/// Why some programs neither agreed nor gave a finding.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Reason {
    pub verdict: SetAside,
    pub reason: String,
    pub count: u64,
    /// The file that holds one of them.
    pub sample: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SetAside {
    /// A divergence that did not repeat in fresh processes.
    Flaky,
    Inconclusive,
    Unsupported,
}

impl RunInfo {
    /// The first error stands, since later ones tend to follow from it.
    pub(crate) fn end(&mut self, ending: Result<Status, String>) {
        self.status = *ending.as_ref().unwrap_or(&Status::Failed);
        self.error = self.error.take().or(ending.err());
    }
}

impl FindingCount {
    /// A finding of which nothing more is known than its folder says.
    pub(crate) fn of(finding: &Finding) -> Self {
        Self {
            id: finding.id.clone(),
            kind: finding.kind,
            title: finding.title.clone(),
            label: finding.label.clone(),
            path: None,
            count: 1,
            first: finding.first,
            seconds: 0.0,
        }
    }
}

impl Totals {
    /// How many programs got a verdict that says something about the engine under test.
    pub fn compared(&self) -> u64 {
        self.agreed.saturating_add(self.diverged)
    }

    pub(crate) fn add(&mut self, run: &Self) {
        let add = |sum: &mut u64, more: u64| *sum = sum.saturating_add(more);
        add(&mut self.programs, run.programs);
        add(&mut self.agreed, run.agreed);
        add(&mut self.diverged, run.diverged);
        add(&mut self.inconclusive, run.inconclusive);
        add(&mut self.unsupported, run.unsupported);
        add(&mut self.flaky, run.flaky);
        add(&mut self.features_measured, run.features_measured);
        self.seconds += run.seconds;
        for (feature, &count) in &run.features {
            add(self.features.entry(feature.clone()).or_default(), count);
        }
        merge(
            &mut self.findings,
            &run.findings,
            |it| it.id.clone(),
            |sum, more| {
                add(&mut sum.count, more.count);
                sum.first = sum.first.min(more.first);
                sum.seconds = sum.seconds.min(more.seconds);
            },
        );
        merge(
            &mut self.known,
            &run.known,
            |it| it.path.clone(),
            |sum, more| {
                add(&mut sum.count, more.count);
                sum.status = sum.status.max(more.status);
                sum.reason = sum.reason.take().and(more.reason.clone());
            },
        );
        merge(
            &mut self.reasons,
            &run.reasons,
            |it| (it.verdict, it.reason.clone()),
            |sum, more| {
                add(&mut sum.count, more.count);
            },
        );
    }
}

fn merge<T: Clone, K: Ord>(
    sums: &mut Vec<T>,
    more: &[T],
    key: impl Fn(&T) -> K,
    combine: impl Fn(&mut T, &T),
) {
    let mut places: BTreeMap<_, _> = sums.iter().map(&key).zip(0..).collect();
    for item in more {
        let place = *places.entry(key(item)).or_insert(sums.len());
        match sums.get_mut(place) {
            Some(sum) => combine(sum, item),
            None => sums.push(item.clone()),
        }
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl fmt::Display for KnownStatus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl fmt::Display for SetAside {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}
