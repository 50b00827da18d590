//! The programs of a run, by their position in it.

use std::ops::Range;

use pyparity_generate::Generator;

use super::Shard;
use crate::judge::Origin;

/// Stored programs first, then generated ones.
pub(super) struct Programs {
    pub stored: Vec<String>,
    pub generator: Generator,
    pub seed: u64,
    pub shard: Shard,
}

impl Programs {
    /// The programs at these positions in the shard, and the origin to judge them by.
    pub fn batch(&self, positions: Range<u64>) -> (Vec<String>, Origin) {
        let stored = self.stored.len() as u64;
        let indexes = positions.clone().map(|position| self.shard.index(position));
        let sources = indexes.map(|index| match index.checked_sub(stored) {
            Some(index) => self.generator.nth(self.seed, index),
            None => self.stored[index as usize].clone(),
        });
        let has_stored = self.shard.index(positions.start) < stored;
        (sources.collect(), if has_stored { Origin::File } else { Origin::Generated })
    }
}
