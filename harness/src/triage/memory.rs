//! Remembers what divergences that look alike turned out to be, and says when to look again.

use pyparity_syntax::FeatureSet;
use rustc_hash::FxHashMap;

use super::CauseIndex;

/// Each look that finds nothing new lets more pass unexamined, up to a bound, so that a rare bug
/// which looks like a common one is still met. One that finds something new halves the gap.
pub struct Memory {
    /// How many fruitless looks it takes to let one more pass.
    patience: usize,
    longest_gap: usize,
    records: FxHashMap<String, Record>,
}

#[derive(Default)]
struct Record {
    answers: Vec<Answer>,
    fruitless: usize,
    passed: usize,
}

struct Answer {
    cause: CauseIndex,
    count: usize,
    /// Those of the cause's needs that each program had for which it was the answer.
    needs: FeatureSet,
}

impl Memory {
    pub fn new(patience: usize, longest_gap: usize) -> Self {
        Self { patience, longest_gap, records: FxHashMap::default() }
    }

    /// The likeliest cause for a program with these features, unless none fits or a look is due.
    pub fn guess(&mut self, key: &str, features: &FeatureSet) -> Option<CauseIndex> {
        let record = self.records.get_mut(key)?;
        let fitting = record.answers.iter().filter(|answer| answer.needs.is_subset(features));
        let cause = fitting.max_by_key(|answer| answer.count)?.cause;
        if record.passed >= (record.fruitless / self.patience).min(self.longest_gap) {
            return None;
        }
        record.passed += 1;
        Some(cause)
    }

    /// Notes what a look found.
    pub fn note(&mut self, key: String, cause: CauseIndex, needs: FeatureSet) {
        let record = self.records.entry(key).or_default();
        record.passed = 0;
        if let Some(answer) = record.answers.iter_mut().find(|answer| answer.cause == cause) {
            answer.count += 1;
            answer.needs = answer.needs & needs;
            record.fruitless += 1;
        } else {
            record.answers.push(Answer { cause, count: 1, needs });
            record.fruitless = self.patience.max(record.fruitless / 2);
        }
    }
}

#[cfg(test)]
mod tests {
    use pyparity_syntax::Feature;

    use super::*;

    const NEEDS: FeatureSet = FeatureSet::of(&[Feature::Mod]);

    fn looks_among(memory: &mut Memory, copies: usize) -> usize {
        let mut look =
            || memory.guess("", &NEEDS).is_none().then(|| memory.note("".into(), 7, NEEDS));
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
    fn a_cause_is_never_guessed_for_a_program_that_lacks_its_needs() {
        let mut memory = Memory::new(1, 100);
        memory.note("".into(), 7, NEEDS);
        assert_eq!(memory.guess("", &FeatureSet::of(&[Feature::Add])), None);
        assert_eq!(memory.guess("", &NEEDS), Some(7));
    }
}
