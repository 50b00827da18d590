//! Remembers what divergences that look alike turned out to be, and says when to look again.

use rustc_hash::FxHashMap;

use super::CauseIndex;

/// Each look that finds nothing new lets more pass unexamined, up to a bound, so that a rare bug
/// which looks like a common one is still met. A look that finds something new starts over.
pub struct Memory {
    /// How many fruitless looks it takes to let one more pass.
    patience: usize,
    longest_gap: usize,
    records: FxHashMap<String, Record>,
}

#[derive(Default)]
struct Record {
    /// With how often each was the answer.
    causes: Vec<(usize, CauseIndex)>,
    fruitless: usize,
    passed: usize,
}

impl Memory {
    pub fn new(patience: usize, longest_gap: usize) -> Self {
        Self { patience, longest_gap, records: FxHashMap::default() }
    }

    /// The likeliest of the causes that fit, unless there is none or a look is due.
    pub fn guess(&mut self, key: &str, fits: impl Fn(CauseIndex) -> bool) -> Option<CauseIndex> {
        let record = self.records.get_mut(key)?;
        let &(_, cause) = record.causes.iter().filter(|&&(_, cause)| fits(cause)).max()?;
        if record.passed >= (record.fruitless / self.patience).min(self.longest_gap) {
            return None;
        }
        record.passed += 1;
        Some(cause)
    }

    /// Notes what a look found.
    pub fn note(&mut self, key: String, cause: CauseIndex) {
        let record = self.records.entry(key).or_default();
        record.passed = 0;
        if let Some((count, _)) = record.causes.iter_mut().find(|(_, known)| *known == cause) {
            *count += 1;
            record.fruitless += 1;
        } else {
            record.causes.push((1, cause));
            record.fruitless = self.patience.min(record.fruitless);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn looks_among(memory: &mut Memory, copies: usize) -> usize {
        let mut look =
            || memory.guess("key", |_| true).is_none().then(|| memory.note("key".into(), 7));
        (0..copies).filter(|_| look().is_some()).count()
    }

    #[test]
    fn copies_are_looked_at_ever_more_rarely_but_never_not_at_all() {
        let mut memory = Memory::new(1, 100);
        assert!(looks_among(&mut memory, 1000) < 50);
        looks_among(&mut memory, 10_000);
        assert_eq!(looks_among(&mut memory, 1010), 10);
    }

    #[test]
    fn a_cause_that_does_not_fit_is_never_guessed() {
        let mut memory = Memory::new(1, 100);
        looks_among(&mut memory, 1000);
        assert_eq!(memory.guess("key", |cause| cause != 7), None);
    }
}
