//! Tells a difference between versions of Python from a bug.

use std::fmt;
use std::str::FromStr;

use pyparity_cpython::Worker;
use pyparity_engine::{Command, Ending, Engine, Identity, Launch, Outcome, Verdict, compare};
use serde::Deserialize;

use super::Target;

/// A version of the language, such as 3.12.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "String")]
pub struct PythonVersion {
    pub major: u8,
    pub minor: u8,
}

impl FromStr for PythonVersion {
    type Err = String;

    /// Anything after the minor version is ignored.
    fn from_str(text: &str) -> Result<Self, String> {
        let mut numbers = text.split('.').map(|number| number.parse().ok());
        match (numbers.next().flatten(), numbers.next().flatten()) {
            (Some(major), Some(minor)) => Ok(Self { major, minor }),
            _ => Err(format!("`{text}` is not a version such as \"3.12\"")),
        }
    }
}

impl TryFrom<String> for PythonVersion {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl fmt::Display for PythonVersion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.major, self.minor)
    }
}

/// Something that Python 3.10, the oldest that the VM agrees with, changed.
struct Change {
    what: &'static str,
    /// A reduced program that meets it has one of these.
    in_source: &'static [&'static str],
    /// And an older Python then prints or raises something with one of these.
    in_outcome: &'static [&'static str],
}

const CHANGED_IN: PythonVersion = PythonVersion { major: 3, minor: 10 };
const CHANGES: &[Change] = &[
    Change {
        what: "a format spec may pad a string with zeros",
        in_source: &["0"],
        in_outcome: &["'=' alignment not allowed in string"],
    },
    Change { what: "`zip` takes `strict`", in_source: &["strict="], in_outcome: &["keyword"] },
    Change {
        what: "the bounds of ranges and slices are plain integers",
        in_source: &[".indices(", "range(True", "range(False"],
        in_outcome: &["(True, ", "(False, ", " True, ", " False, ", " True)", " False)"],
    },
    Change {
        what: "`**=` falls back on `__pow__`",
        in_source: &["__ipow__"],
        in_outcome: &["unsupported operand type(s) for ** or pow()"],
    },
];

/// Says so if the outcome in `tested` is right for another version than the reference's.
///
/// `target` is `None` for the VM.
pub fn version_label(
    source: &str,
    tested: &Outcome,
    target: Option<&Target>,
    reference: &Identity,
) -> Option<String> {
    let reference: PythonVersion = reference.version.parse().ok()?;
    let claimed = target.and_then(Target::python_version);
    let witnessed = witnesses(target).filter(|(version, _)| *version != reference).find_map(
        |(version, mut cpython)| {
            let agrees = compare(tested, &cpython.run(source).ok()?) == Verdict::Agree;
            agrees.then(|| format!("CPython {version} does the same, and {reference} does not"))
        },
    );
    let listed = || {
        claimed.filter(|&claimed| claimed < CHANGED_IN && CHANGED_IN <= reference)?;
        Some(format!("only since {CHANGED_IN}, {}", change_met(source, tested)?.what))
    };
    witnessed.or_else(listed).map(|why| format!("a difference between Python versions: {why}"))
}

/// The embedded CPython, and one of the version that the target claims: itself, or from `PATH`.
fn witnesses(target: Option<&Target>) -> impl Iterator<Item = (PythonVersion, Box<dyn Engine>)> {
    let boxed = |version, engine: Box<dyn Engine>| Some((version, engine));
    let embedded = pyparity_cpython::version().parse().ok();
    let claimed = target.and_then(|target| {
        let version = target.python_version().filter(|&it| Some(it) != embedded)?;
        let on_path = || Launch::parse(&format!("python{version} -I {{}}")).ok();
        let launch = target.plain.clone().filter(|_| target.is_cpython).or_else(on_path)?;
        boxed(version, Box::new(Command::new(launch)))
    });
    embedded.and_then(|version| boxed(version, Box::new(Worker::new()))).into_iter().chain(claimed)
}

fn change_met(source: &str, tested: &Outcome) -> Option<&'static Change> {
    let shown = match &tested.ending {
        Ending::Exception { report, .. } => report.lines().last().unwrap_or_default().into(),
        _ => String::from_utf8_lossy(&tested.output),
    };
    let has_one = |text: &str, parts: &[&str]| parts.iter().any(|part| text.contains(part));
    CHANGES.iter().find(|it| has_one(source, it.in_source) && has_one(&shown, it.in_outcome))
}
