//! Finds the first candidate that holds, on many threads, with the result of one.

use std::hash::{BuildHasher, RandomState};
use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use pyparity_syntax::{FeatureSet, admit};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::Oracle;

pub struct Search<'a> {
    pub subset: FeatureSet,
    pub oracle: &'a dyn Oracle,
    /// Keyed by hash, so that memory does not grow with the size of the candidates.
    verdicts: Mutex<FxHashMap<u64, bool>>,
    hasher: RandomState,
}

impl<'a> Search<'a> {
    pub fn new(subset: FeatureSet, oracle: &'a dyn Oracle) -> Self {
        Self { subset, oracle, verdicts: Mutex::default(), hasher: RandomState::new() }
    }

    /// Whether a candidate is in the subset and the oracle holds for it.
    pub fn holds(&self, source: &str) -> bool {
        let verdicts = || self.verdicts.lock().expect("nothing panics under the lock");
        let key = self.hasher.hash_one(source);
        if let Some(&verdict) = verdicts().get(&key) {
            return verdict;
        }
        let verdict = !self.oracle.stopped()
            && admit(source, &self.subset).is_ok()
            && self.oracle.holds(source);
        verdicts().insert(key, verdict);
        verdict
    }

    /// The lowest index whose candidate holds, with that candidate.
    ///
    /// Threads take indexes in order, so all below a success are tried to the end, and each thread
    /// wastes one call at most on those above it.
    pub fn first(
        &self,
        indexes: Range<usize>,
        candidate: impl Fn(usize) -> Option<String> + Sync,
    ) -> Option<(usize, String)> {
        let next = AtomicUsize::new(indexes.start);
        let end = AtomicUsize::new(indexes.end);
        let work = |_| loop {
            let index = next.fetch_add(1, Relaxed);
            if index >= end.load(Relaxed) || self.oracle.stopped() {
                return None;
            }
            if let Some(source) = candidate(index).filter(|source| self.holds(source)) {
                end.fetch_min(index, Relaxed);
                return Some((index, source));
            }
        };
        (0..rayon::current_num_threads().min(indexes.len())).into_par_iter().filter_map(work).min()
    }
}

/// Parts of a sequence to take out: all of it, its halves, its quarters and so on down to single
/// items, the later ones first.
pub fn chunks(length: usize) -> impl Iterator<Item = Range<usize>> {
    widths(length).flat_map(move |width| chunks_of(length, width))
}

/// The powers of two, from the first that covers `length` down to 1.
fn widths(length: usize) -> impl Iterator<Item = usize> {
    (0..=length.next_power_of_two().ilog2()).rev().map(|power| 1 << power)
}

/// The chunks of one width, but for a last one so short that the next width has it too.
fn chunks_of(length: usize, width: usize) -> impl Iterator<Item = Range<usize>> {
    (0..length.div_ceil(width))
        .rev()
        .map(move |index| index * width..length.min((index + 1) * width))
        .filter(move |chunk| chunk.len() > width / 2)
}
