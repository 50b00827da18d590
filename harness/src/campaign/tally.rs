//! The counts of a run in progress. Their size does not grow with the number of programs.

use std::collections::BTreeMap;

use pyparity_syntax::{Feature, FeatureSet};

pub(super) use crate::store::SetAside;

/// Reasons can quote a target's messages, of which there may be no end.
const MAX_REASONS: usize = 200;
const OTHER_REASONS: &str = "other reasons";

pub(super) struct Tally {
    pub programs: u64,
    pub agreed: u64,
    /// By the cause's index in triage.
    pub hits: BTreeMap<usize, u64>,
    pub reasons: BTreeMap<(SetAside, String), Sampled>,
    /// How many programs `exercised` was counted over.
    pub measured: u64,
    pub exercised: [u64; Feature::COUNT],
}

/// A number of programs, and the shortest of them.
pub(super) struct Sampled {
    pub count: u64,
    pub source: String,
}

impl Default for Tally {
    fn default() -> Self {
        let (hits, reasons) = Default::default();
        Self { programs: 0, agreed: 0, hits, reasons, measured: 0, exercised: [0; Feature::COUNT] }
    }
}

impl Tally {
    pub fn agree(&mut self, features: Option<FeatureSet>) {
        self.programs += 1;
        self.agreed += 1;
        if let Some(features) = features {
            self.measured += 1;
            features.iter().for_each(|feature| self.exercised[feature as usize] += 1);
        }
    }

    pub fn set_aside(&mut self, why: SetAside, reason: String, source: String) {
        self.programs += 1;
        let mut key = (why, reason);
        if self.reasons.len() >= MAX_REASONS && !self.reasons.contains_key(&key) {
            key.1 = OTHER_REASONS.into();
        }
        let sampled =
            self.reasons.entry(key).or_insert(Sampled { count: 0, source: String::new() });
        if sampled.count == 0 || source.len() < sampled.source.len() {
            sampled.source = source;
        }
        sampled.count += 1;
    }

    pub fn hit(&mut self, cause: usize) {
        self.programs += 1;
        *self.hits.entry(cause).or_default() += 1;
    }

    pub fn hits_of(&self, cause: usize) -> u64 {
        self.hits.get(&cause).copied().unwrap_or(0)
    }
}
