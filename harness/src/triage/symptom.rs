//! What a divergence looks like at the first point where the two runs part.

use std::cmp::Ordering;
use std::fmt;

use pyparity_engine::{Divergence, Ending, Outcome};
use pyparity_syntax::{Feature, FeatureSet, Kind};
use similar::{Algorithm, DiffTag};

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
    /// For wrong output of a few lines, the way in which it is wrong.
    pub manner: &'static str,
    /// The gist of what each side said, if it raised or crashed.
    pub messages: [String; 2],
    /// The run goes on to behaviour that Python leaves open.
    pub is_open: bool,
    /// What the program has, and what its run reached.
    pub features: FeatureSet,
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
        let Mismatch { divergence, tested, reference, features } = mismatch;
        let shared =
            tested.output.iter().zip(&reference.output).take_while(|(a, b)| a == b).count();
        let agreed = &tested.output[..shared];
        let mut evidence = Self {
            symptom: Symptom::WRONG_OUTPUT,
            line: count_lines(agreed),
            words: Default::default(),
            manner: "",
            messages: Default::default(),
            is_open: tested.open.is_some() || reference.open.is_some(),
            features: *features,
        };
        let [ours, theirs] = [tested, reference].map(|it| act_of(it, it.output.len() == shared));
        let fatal = match &tested.ending {
            Ending::Crash { report } => {
                Some((Act::Crashes, gist(report.lines().next().unwrap_or_default())))
            }
            _ => (*divergence == Divergence::Hang).then(|| (Act::Hangs, String::new())),
        };
        if let Some(fatal) = fatal {
            (evidence.symptom.tested, evidence.messages[0]) = fatal;
            evidence.line = count_lines(&tested.output);
            return evidence;
        }
        evidence.symptom = Symptom { tested: ours.0, reference: theirs.0 };
        evidence.messages = [ours.1, theirs.1];
        if evidence.symptom == Symptom::WRONG_OUTPUT {
            let start = agreed.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
            let lines = [tested, reference].map(|it| lines_of(&it.output[start..]).next());
            evidence.words = differing_words(lines.map(Option::unwrap_or_default));
            evidence.manner = manner(&tested.output, &reference.output, &evidence.words);
        }
        evidence
    }

    /// The differences after the first: how the runs end, and then the lines that were changed.
    pub fn later(&self, mismatch: &Mismatch) -> Vec<Self> {
        /// Matching lines up may take quadratic time.
        const MOST_LINES: usize = 2000;
        let Mismatch { tested, reference, .. } = mismatch;
        let [ours, theirs] =
            [tested, reference].map(|it| Vec::from_iter(lines_of(&it.output).take(MOST_LINES)));
        let mut later = Vec::new();
        if tested.ending.exception() != reference.ending.exception() {
            // The side that raised first is the one that printed less.
            let line = ours.len().min(theirs.len());
            let [ours, theirs] =
                [act_of(tested, ours.len() == line), act_of(reference, theirs.len() == line)];
            let symptom = Symptom { tested: ours.0, reference: theirs.0 };
            let messages = [ours.1, theirs.1];
            later.push(Self { symptom, line, words: Default::default(), messages, ..*self });
        }
        for change in similar::capture_diff_slices(Algorithm::Myers, &ours, &theirs) {
            if let (DiffTag::Replace, wrong, right) = change.as_tag_tuple() {
                later.extend(wrong.zip(right).map(|(at, line)| Self {
                    symptom: Symptom::WRONG_OUTPUT,
                    line,
                    words: differing_words([ours[at], theirs[line]]),
                    messages: Default::default(),
                    ..*self
                }));
            }
        }
        later.retain(|it| it.line != self.line);
        later
    }

    /// The same symptom, with the same message.
    pub fn is_like(&self, other: &Self) -> bool {
        self.symptom == other.symptom && self.messages == other.messages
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

    /// Whether a value is wrong, and not which lines are printed.
    pub fn is_wrong_value(&self) -> bool {
        self.manner.starts_with("wrong")
    }

    /// The types that the two words seem to have.
    pub fn types(&self) -> [&str; 2] {
        self.words.each_ref().map(|word| type_of(word))
    }

    /// All of this that does not depend on the values of one program.
    pub fn outline(&self) -> String {
        let [ours, theirs] = self.types();
        format!("{} {:?} {ours} {theirs}", self.symptom, self.messages)
    }
}

/// What a side does at some point, with the gist of what it says.
fn act_of(side: &Outcome, ends_there: bool) -> (Act, String) {
    match &side.ending {
        Ending::Exception { class, report } if ends_there => {
            let last_line = report.lines().last().unwrap_or_default();
            let message = last_line.split_once(class).map_or(last_line, |(_, it)| it);
            let class = if class.is_empty() { "exception" } else { class };
            (Act::Raises(class.to_owned()), gist(message))
        }
        _ => (Act::Proceeds, String::new()),
    }
}

fn type_of(word: &str) -> &str {
    match word {
        "True" | "False" => "bool",
        _ if word == "None" || names_exception(word) => word,
        _ if word.parse::<f64>().is_err() => "text",
        _ if word.contains(['.', 'e', 'n']) => "float",
        _ => "int",
    }
}

fn differing_words(lines: [&[u8]; 2]) -> [String; 2] {
    let [ours, theirs] = lines.map(String::from_utf8_lossy);
    let same = words(&ours).zip(words(&theirs)).take_while(|(a, b)| a == b).count();
    [&ours, &theirs].map(|it| words(it).nth(same).unwrap_or_default().to_owned())
}

/// Tells apart two bugs in one construct, such as an operand that is evaluated twice and one that
/// should not have been evaluated.
fn manner(tested: &[u8], reference: &[u8], [wrong, right]: &[String; 2]) -> &'static str {
    const FEW_LINES: usize = 32;
    let [ours, theirs] = [tested, reference].map(|output| {
        let mut lines: Vec<_> = lines_of(output).take(FEW_LINES).collect();
        lines.sort();
        lines
    });
    let are_integers = type_of(wrong) == "int" && type_of(right) == "int";
    let signs = [wrong, right].map(|word| (word != "0").then(|| word.starts_with('-')));
    match ours.len().cmp(&theirs.len()) {
        Ordering::Less => "missing output",
        Ordering::Greater if ours.iter().all(|line| theirs.contains(line)) => "repeated output",
        Ordering::Greater => "extra output",
        Ordering::Equal if ours == theirs => "output out of order",
        Ordering::Equal if are_integers && matches!(signs, [Some(a), Some(b)] if a != b) => {
            "wrong sign"
        }
        Ordering::Equal => "wrong output",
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
    const QUOTES: [char; 3] = ['\'', '"', '`'];
    const VARYING: [&str; 7] = ["NoneType", "function", "integer", "string", "was", "were", "are"];
    let mut is_quoted = false;
    let unquoted = message.split_whitespace().filter_map(|word| {
        let word = word.trim_end_matches([':', ',', '.']);
        let is_kept = !is_quoted && !word.starts_with(QUOTES);
        is_quoted = !is_kept && !word.ends_with(QUOTES);
        is_kept.then_some(word)
    });
    let kept = unquoted.filter(|word| {
        word.len() > 2
            && word.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'\'')
            && Feature::global(word).is_none()
            && !VARYING.contains(word)
    });
    let singular = |word| if word == "arguments" { "argument" } else { word };
    kept.map(singular).collect::<Vec<_>>().join(" ")
}
