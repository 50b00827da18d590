//! What a run may use, and what came of it.

use pyparity_syntax::{FeatureSet, Span};

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// Roughly, instructions executed: some hundreds of millions a second.
    pub fuel: u64,
    /// Bytes by which the process may grow.
    pub memory: usize,
    /// Bytes that the program may print.
    pub output: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self { fuel: 5_000_000_000, memory: 1 << 30, output: 16 << 20 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Fuel,
    Memory,
    Output,
}

#[derive(Clone, Debug)]
pub struct Run {
    pub output: Vec<u8>,
    pub ending: Ending,
    pub open: Option<Open>,
    /// The features that only a run can show: built-ins, methods and special methods that were
    /// called, big integers, stepped slices of each type.
    pub exercised: FeatureSet,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Ending {
    Normal,
    Exception(Uncaught),
    Limit(Limit),
    /// The program reached something that Python has and the VM does not.
    Unsupported(String),
}

/// The first point at which a run touched behaviour that Python leaves open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Open {
    pub reason: &'static str,
    /// How many bytes had been printed by then.
    pub settled_output: usize,
}

/// An exception that ended a run.
#[derive(Clone, Debug, PartialEq)]
pub struct Uncaught {
    pub class: String,
    pub message: String,
    /// The name of each function that it passed through and the place in it, outermost first.
    pub frames: Vec<(String, Span)>,
}

impl Uncaught {
    /// The report that `python` would print for `source`, had it been read from `path`.
    pub fn traceback(&self, path: &str, source: &str) -> String {
        const REPEATS_SHOWN: usize = 3;
        let mut report = String::from("Traceback (most recent call last):\n");
        for repeats in self.frames.chunk_by(|a, b| a.1.start == b.1.start) {
            let (function, span) = &repeats[0];
            let before = source.as_bytes().iter().take(span.start as usize);
            let line = before.filter(|&&byte| byte == b'\n').count();
            let text = source.lines().nth(line).unwrap_or_default().trim();
            let frame =
                format!("  File \"{path}\", line {}, in {function}\n    {text}\n", line + 1);
            report += &frame.repeat(repeats.len().min(REPEATS_SHOWN));
            if let Some(hidden @ 1..) = repeats.len().checked_sub(REPEATS_SHOWN) {
                report += &format!("  [Previous line repeated {hidden} more times]\n");
            }
        }
        let separator = if self.message.is_empty() { "" } else { ": " };
        format!("{report}{}{separator}{}\n", self.class, self.message)
    }
}
