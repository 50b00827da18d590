//! The choices of spelling and layout that one seed makes.

use fastrand::Rng;

/// How often a variation is used where it could be, out of 256.
pub type Rate = u8;

pub struct Style {
    rng: Rng,
    pub indent: &'static str,
    pub brackets: Rate,
    pub numbers: Rate,
    pub strings: Rate,
    pub tight_operators: Rate,
    pub trailing_commas: Rate,
    pub line_breaks: Rate,
    pub continuations: Rate,
    pub one_line_bodies: Rate,
    pub semicolons: Rate,
    pub comments: Rate,
}

impl Style {
    pub fn new(seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let plain = seed == 0 || rng.bool();
        let indent = if plain { 0 } else { rng.usize(..8) };
        let mut rate = |most: Rate| if !plain && rng.u8(..4) == 0 { rng.u8(1..=most) } else { 0 };
        Self {
            indent: ["    ", "    ", "    ", "    ", "  ", " ", "\t", "        "][indent],
            brackets: rate(40),
            numbers: rate(128),
            strings: rate(128),
            tight_operators: rate(255),
            trailing_commas: rate(64),
            line_breaks: rate(24),
            continuations: rate(12),
            one_line_bodies: rate(200),
            semicolons: rate(80),
            comments: rate(32),
            rng,
        }
    }

    #[inline]
    pub fn varies(&mut self, rate: Rate) -> bool {
        rate != 0 && self.rng.u8(..) < rate
    }

    pub fn below(&mut self, end: usize) -> usize {
        self.rng.u32(..end as u32) as usize
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }
}
