//! Splits a run among machines.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// Part `I/N` of a run: every Nth program, starting with the Ith.
///
/// `0/N` is `N/N`, so that jobs may be numbered from 0 or from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Shard {
    number: u32,
    count: u32,
}

impl Shard {
    pub const WHOLE: Self = Self { number: 1, count: 1 };

    /// The index in the whole run of this shard's program at `position`. Both count from 0.
    pub fn index(self, position: u64) -> u64 {
        position * u64::from(self.count) + u64::from(self.number - 1)
    }

    /// How many of a run's programs fall to this shard.
    pub fn share_of(self, programs: u64) -> u64 {
        programs.saturating_sub(u64::from(self.number - 1)).div_ceil(self.count.into())
    }

    pub fn count(self) -> u32 {
        self.count
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let numbers = text.split_once('/').map(|(number, count)| (number.parse(), count.parse()));
        match numbers {
            Some((Ok(0), Ok(count @ 1..))) => Ok(Self { number: count, count }),
            Some((Ok(number), Ok(count @ 1..))) if number <= count => Ok(Self { number, count }),
            _ => Err("expected I/N, such as 2/4, where N is at least 1 and I is at most N".into()),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}

impl TryFrom<String> for Shard {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shards_add_up_to_the_run_whether_numbered_from_zero_or_one() {
        for (first, programs) in [(0, 10), (1, 10), (1, 2), (0, 0)] {
            let shards = (first..first + 4).map(|it| format!("{it}/4").parse::<Shard>().unwrap());
            let mut indexes: Vec<_> = shards
                .flat_map(|shard| (0..shard.share_of(programs)).map(move |it| shard.index(it)))
                .collect();
            indexes.sort_unstable();
            assert_eq!(indexes, Vec::from_iter(0..programs));
        }
    }

    #[test]
    fn a_shard_outside_its_run_is_an_error() {
        for text in ["5/4", "0/0", "1", "-1/4", "a/b", ""] {
            assert!(text.parse::<Shard>().is_err(), "{text}");
        }
    }
}
