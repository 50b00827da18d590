//! What a divergence looks like at the first point where the two runs part.

use std::fmt;

use pyparity_engine::{Divergence, Ending};
use pyparity_syntax::{Feature, Kind};

use crate::judge::Mismatch;

/// What one side does at that point.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Act {
    /// It prints something, or ends normally.
    Proceeds,
    Raises(String),
    Crashes,
    Hangs,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Symptom {
    pub tested: Act,
    pub reference: Act,
}

/// A symptom, with the details that tell two divergences of that symptom apart.
#[derive(Clone, Debug)]
pub struct Evidence {
    pub symptom: Symptom,
    /// How many lines come before the difference.
    pub line: usize,
    /// For wrong output, the first word in which the lines differ: tested, then reference.
    pub words: [String; 2],
    /// The gist of what the side that raised or crashed said.
    pub message: String,
    /// The run goes on to behaviour that Python leaves open.
    pub is_open: bool,
}

impl Symptom {
    pub const WRONG_OUTPUT: Self = Self { tested: Act::Proceeds, reference: Act::Proceeds };
}

impl fmt::Display for Symptom {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.tested, &self.reference) {
            (Act::Crashes, _) => write!(f, "crash"),
            (Act::Hangs, _) => write!(f, "hang"),
            (Act::Raises(ours), Act::Raises(theirs)) => write!(f, "{ours} instead of {theirs}"),
            (Act::Raises(class), _) => write!(f, "unexpected {class}"),
            (Act::Proceeds, Act::Raises(class)) => write!(f, "missing {class}"),
            (Act::Proceeds, _) => write!(f, "wrong output"),
        }
    }
}

impl Evidence {
    /// A crash or a hang counts wherever it comes; otherwise the first difference does.
    pub fn of(mismatch: &Mismatch) -> Self {
        let Mismatch { divergence, tested, reference, .. } = mismatch;
        let shared =
            tested.output.iter().zip(&reference.output).take_while(|(a, b)| a == b).count();
        let agreed = &tested.output[..shared];
        let line = agreed.iter().filter(|&&byte| byte == b'\n').count();
        let is_open = tested.open.is_some() || reference.open.is_some();
        let [ours, theirs] = [tested, reference].map(|it| match &it.ending {
            Ending::Exception { class, report } if it.output.len() == shared => {
                let class = if class.is_empty() { "exception" } else { class };
                (Act::Raises(class.to_owned()), gist(report.lines().last().unwrap_or_default()))
            }
            _ => (Act::Proceeds, String::new()),
        });
        let ends_with = |tested, message| Self {
            symptom: Symptom { tested, reference: Act::Proceeds },
            line: count_lines(&mismatch.tested.output),
            words: Default::default(),
            message,
            is_open,
        };
        match (divergence, &tested.ending) {
            (Divergence::Hang, _) => return ends_with(Act::Hangs, String::new()),
            (_, Ending::Crash { report }) => {
                return ends_with(Act::Crashes, gist(report.lines().next().unwrap_or_default()));
            }
            _ => {}
        }
        let symptom = Symptom { tested: ours.0, reference: theirs.0 };
        if symptom != Symptom::WRONG_OUTPUT {
            let message = format!("{}|{}", ours.1, theirs.1);
            return Self { symptom, line, words: Default::default(), message, is_open };
        }
        let start = agreed.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
        let lines = [tested, reference].map(|it| lines_of(&it.output[start..]).next());
        Self { is_open, ..Self::of_lines(line, lines.map(Option::unwrap_or_default)) }
    }

    fn of_lines(line: usize, lines: [&[u8]; 2]) -> Self {
        let [ours, theirs] = lines.map(String::from_utf8_lossy);
        let same = words(&ours).zip(words(&theirs)).take_while(|(a, b)| a == b).count();
        let words = [&ours, &theirs].map(|it| words(it).nth(same).unwrap_or_default().to_owned());
        Self { symptom: Symptom::WRONG_OUTPUT, line, words, message: String::new(), is_open: false }
    }

    /// The lines that differ after the first, for as long as the two outputs seem to be in step.
    pub fn later(&self, mismatch: &Mismatch) -> Vec<Self> {
        const OUT_OF_STEP: usize = 4;
        let pairs = lines_of(&mismatch.tested.output).zip(lines_of(&mismatch.reference.output));
        let mut in_a_row = 0;
        let in_step = pairs.enumerate().take_while(|(_, (ours, theirs))| {
            in_a_row = if ours == theirs { 0 } else { in_a_row + 1 };
            in_a_row < OUT_OF_STEP
        });
        let differing =
            in_step.filter(|(line, (ours, theirs))| *line != self.line && ours != theirs);
        differing.map(|(line, (ours, theirs))| Self::of_lines(line, [ours, theirs])).collect()
    }

    /// The same symptom, with the same message.
    pub fn is_like(&self, other: &Self) -> bool {
        self.symptom == other.symptom && self.message == other.message
    }

    /// The same symptom, with the same message and the same wrong word.
    pub fn is_same(&self, other: &Self) -> bool {
        self.is_like(other) && self.words == other.words
    }

    /// Whether this is `other` with its exception caught and the class printed.
    pub fn is_caught(&self, other: &Self) -> bool {
        let agrees = |word: &String, act: &Act| match act {
            Act::Raises(class) => class == word,
            Act::Proceeds => !names_exception(word),
            Act::Crashes | Act::Hangs => false,
        };
        self.words.iter().any(|word| names_exception(word))
            && agrees(&self.words[0], &other.symptom.tested)
            && agrees(&self.words[1], &other.symptom.reference)
    }

    /// All of this that does not depend on the values of one program.
    pub fn outline(&self) -> String {
        let [ours, theirs] = self.words.each_ref().map(|word| match word.as_str() {
            "True" | "False" => "bool",
            word if word == "None" || names_exception(word) => word,
            word if word.parse::<f64>().is_err() => "text",
            word if word.contains(['.', 'e', 'n']) => "float",
            _ => "int",
        });
        format!("{} {} {ours} {theirs}", self.symptom, self.message)
    }
}

pub fn names_exception(word: &str) -> bool {
    Feature::named(word).is_some_and(|feature| feature.kind() == Kind::Exception)
}

fn lines_of(output: &[u8]) -> impl Iterator<Item = &[u8]> {
    output.split_inclusive(|&byte| byte == b'\n')
}

fn count_lines(output: &[u8]) -> usize {
    output.iter().filter(|&&byte| byte == b'\n').count()
}

/// Numbers and names whole, and every other character alone.
fn words(mut line: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let ends_word = |it: char| !it.is_alphanumeric() && !"_.+-".contains(it);
        let length = line.find(ends_word).unwrap_or(line.len());
        let word;
        (word, line) = line.split_at(length.max(line.chars().next()?.len_utf8()));
        Some(word)
    })
}

/// A message without the values, types, operators and names that one program put into it.
fn gist(message: &str) -> String {
    let is_quote = |word: &str| word.contains(['\'', '"', '`']);
    // What follows a quoted value or a second colon is often more of that value.
    let text = message.splitn(3, ": ").take(2).flat_map(str::split_whitespace);
    let mut quotes = 0;
    let unquoted = text.filter(|word| {
        let was_inside = quotes % 2 == 1;
        quotes +=
            usize::from(word.starts_with(['\'', '"'])) + usize::from(word.ends_with(['\'', '"']));
        !was_inside && !is_quote(word)
    });
    let plain = unquoted.map(|word| word.trim_end_matches([':', ',', 's']));
    let kept = plain.filter(|word| {
        word.len() > 2
            && word.bytes().all(|byte| byte.is_ascii_alphabetic())
            && Feature::global(word).is_none()
            && !["NoneType", "function", "integer", "string", "were"].contains(word)
    });
    kept.collect::<Vec<_>>().join(" ")
}
