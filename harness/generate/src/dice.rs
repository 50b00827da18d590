//! Where choices come from. Bytes that have run out read as zero, which is the simplest choice.

pub enum Dice {
    Seeded(fastrand::Rng),
    Bytes(std::vec::IntoIter<u8>),
}

impl Dice {
    pub fn from_bytes(bytes: &[u8]) -> Self {
        Self::Bytes(Vec::from(bytes).into_iter())
    }

    /// A number in `0..limit`, for a limit of at most 65,536.
    #[inline]
    pub fn below(&mut self, limit: usize) -> usize {
        match self {
            Self::Seeded(rng) => (((rng.u64(..) >> 32) * limit as u64) >> 32) as usize,
            Self::Bytes(bytes) => {
                let mut next = || usize::from(bytes.next().unwrap_or(0));
                let high = next() << 8;
                let fraction = if limit > 256 { high | next() } else { high };
                (fraction * limit) >> 16
            }
        }
    }

    /// A number in `low..=high`.
    pub fn between(&mut self, low: usize, high: usize) -> usize {
        low + self.below(high - low + 1)
    }

    #[inline]
    pub fn percent(&mut self, chance: u8) -> bool {
        chance > 0 && self.below(100) + usize::from(chance) >= 100
    }

    pub fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())]
    }

    /// Like [`Self::pick`], but an option is the more likely the earlier it stands.
    pub fn pick_early<T: Copy>(&mut self, options: &[T]) -> T {
        let reach = self.between(1, options.len());
        options[self.below(reach.max(options.len() / 3))]
    }

    /// One of the options, if there are any.
    pub fn among<T>(&mut self, mut options: impl Iterator<Item = T> + Clone) -> Option<T> {
        match options.clone().count() {
            0 => None,
            count => options.nth(self.below(count)),
        }
    }

    pub fn word(&mut self) -> u64 {
        match self {
            Self::Seeded(rng) => rng.u64(..),
            Self::Bytes(bytes) => {
                u64::from_le_bytes(std::array::from_fn(|_| bytes.next().unwrap_or(0)))
            }
        }
    }
}
