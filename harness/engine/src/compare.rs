//! Decides whether two outcomes of one program show a bug.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Ending, Limit, Outcome};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    Agree,
    Diverge(Divergence),
    /// A limit was hit, or the result rests on what Python leaves open.
    Inconclusive {
        reason: String,
    },
    /// The engine under test said that it does not implement something. That is not a bug.
    Unsupported {
        what: String,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Divergence {
    WrongOutput,
    /// An exception of another class, or on one side only.
    WrongException,
    Crash,
    Hang,
}

impl Divergence {
    pub const fn name(self) -> &'static str {
        match self {
            Self::WrongOutput => "wrong-output",
            Self::WrongException => "wrong-exception",
            Self::Crash => "crash",
            Self::Hang => "hang",
        }
    }
}

impl fmt::Display for Divergence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name().replace('-', " "))
    }
}

/// The first line on which two outputs differ. A side that has ended by then has no line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Difference<'a> {
    /// Counted from 1.
    pub line: usize,
    pub tested: Option<&'a [u8]>,
    pub reference: Option<&'a [u8]>,
}

/// Lines keep their line ends.
pub fn first_difference<'a>(tested: &'a [u8], reference: &'a [u8]) -> Option<Difference<'a>> {
    let lines = |output: &'a [u8]| output.split_inclusive(|&byte| byte == b'\n');
    let (mut tested, mut reference) = (lines(tested), lines(reference));
    (1..)
        .map(|line| Difference { line, tested: tested.next(), reference: reference.next() })
        .find(|it| it.tested != it.reference || it.tested.is_none())
        .filter(|it| it.tested != it.reference)
}

/// Compares what is printed and the class of an uncaught exception, but not its message.
pub fn compare(tested: &Outcome, reference: &Outcome) -> Verdict {
    let open = [&tested.open, &reference.open].into_iter().flatten();
    let Some(open) = open.min_by_key(|open| open.settled_output) else {
        return compare_settled(tested, reference);
    };
    let [ours, theirs] =
        [tested, reference].map(|it| &it.output[..it.output.len().min(open.settled_output)]);
    if ours == theirs {
        Verdict::Inconclusive { reason: open.reason.clone() }
    } else {
        compare_settled(tested, reference)
    }
}

const NOT_IMPLEMENTED: &str = "NotImplementedError";

fn compare_settled(tested: &Outcome, reference: &Outcome) -> Verdict {
    let same_ending = end_alike(&tested.ending, &reference.ending);
    if same_ending && tested.output == reference.output {
        return Verdict::Agree;
    }
    let inconclusive = |side: &str, outcome: &Outcome| Verdict::Inconclusive {
        reason: format!("{side} {}", outcome.ending),
    };
    // When one output only goes on for longer, the endings tell why.
    let outputs_conflict = !tested.output.starts_with(&reference.output)
        && !reference.output.starts_with(&tested.output);
    if was_cut_short(&reference.ending) && !outputs_conflict {
        return inconclusive("the reference", reference);
    }
    let printed_more = tested.output.len() > reference.output.len();
    match &tested.ending {
        Ending::Crash { .. } => Verdict::Diverge(Divergence::Crash),
        Ending::Limit(Limit::Time) if !reference.slow && !was_cut_short(&reference.ending) => {
            Verdict::Diverge(Divergence::Hang)
        }
        _ if caught_not_implemented(tested, reference) => {
            Verdict::Unsupported { what: format!("a {NOT_IMPLEMENTED} that the program caught") }
        }
        _ if outputs_conflict => Verdict::Diverge(Divergence::WrongOutput),
        Ending::Limit(_) | Ending::Unsupported { .. } if printed_more => {
            Verdict::Diverge(Divergence::WrongOutput)
        }
        Ending::Limit(_) => inconclusive("the engine under test", tested),
        Ending::Unsupported { what } => Verdict::Unsupported { what: what.clone() },
        Ending::Exception { class, report } if class == NOT_IMPLEMENTED && !same_ending => {
            Verdict::Unsupported { what: report.lines().last().unwrap_or(class).to_owned() }
        }
        _ if same_ending => Verdict::Diverge(Divergence::WrongOutput),
        Ending::Normal | Ending::Exception { .. } => Verdict::Diverge(Divergence::WrongException),
    }
}

fn end_alike(tested: &Ending, reference: &Ending) -> bool {
    match (tested.exception(), reference.exception()) {
        (Some(ours), Some(theirs)) => ours == theirs || ours.is_empty(),
        _ => *tested == Ending::Normal && *reference == Ending::Normal,
    }
}

/// Whether the engine's resources, and not the program, may have decided where the run ended.
fn was_cut_short(ending: &Ending) -> bool {
    match ending {
        Ending::Normal => false,
        Ending::Exception { class, .. } => class == "MemoryError" || class == "RecursionError",
        Ending::Crash { .. } | Ending::Limit(_) | Ending::Unsupported { .. } => true,
    }
}

/// Programs that catch an exception print its class and go on.
fn caught_not_implemented(tested: &Outcome, reference: &Outcome) -> bool {
    let names_it = |line: Option<&[u8]>| {
        line.is_some_and(|line| String::from_utf8_lossy(line).contains(NOT_IMPLEMENTED))
    };
    first_difference(&tested.output, &reference.output)
        .is_some_and(|difference| names_it(difference.tested) && !names_it(difference.reference))
}
