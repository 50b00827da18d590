//! What reduction asks of its caller.

/// Decides which candidates are kept. Any `Fn(&str) -> bool` is one.
pub trait Oracle: Sync {
    /// Whether the program still shows what is wanted. It may be one that never ends.
    fn holds(&self, source: &str) -> bool;

    /// What a program prints on a Python that is trusted and has all of the language.
    ///
    /// With this, expressions are replaced by the values that they had. The program is one that
    /// holds, with calls added that print those values.
    fn output(&self, _source: &str) -> Option<Vec<u8>> {
        None
    }

    /// Once this is true, reduction gives its best so far.
    fn stopped(&self) -> bool {
        false
    }
}

impl<F: Fn(&str) -> bool + Sync> Oracle for F {
    fn holds(&self, source: &str) -> bool {
        self(source)
    }
}
