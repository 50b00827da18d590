//! Tells a difference between versions of Python from a bug.

use std::fmt;
use std::str::FromStr;

use pyparity_cpython::Worker;
use pyparity_engine::{Command, Engine, Identity, Launch, Outcome, Verdict, compare};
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

/// Says so if a CPython of another version than the reference gives the outcome in `tested`.
///
/// The witnesses are the embedded CPython, the target if it is a CPython itself, and the
/// `python3.X` on `PATH` of the version that the target claims. `target` is `None` for the VM.
pub fn version_label(
    source: &str,
    tested: &Outcome,
    target: Option<&Target>,
    reference: &Identity,
) -> Option<String> {
    let reference: PythonVersion = reference.version.parse().ok()?;
    let embedded = pyparity_cpython::version().parse().ok();
    let claimed = target.and_then(Target::python_version).filter(|&it| Some(it) != embedded);
    let mut witnesses: Vec<(_, Box<dyn Engine>)> = vec![(embedded?, Box::new(Worker::new()))];
    if let Some((target, version)) = target.zip(claimed) {
        let on_path = || Launch::parse(&format!("python{version} -I {{}}")).ok();
        let launch = target.plain.clone().filter(|_| target.is_cpython).or_else(on_path)?;
        witnesses.push((version, Box::new(Command::new(launch))));
    }
    witnesses.into_iter().filter(|(version, _)| *version != reference).find_map(|(version, mut it)| {
        (compare(tested, &it.run(source).ok()?) == Verdict::Agree).then(|| {
            format!("a difference between Python versions: CPython {version} does the same, and {reference} does not")
        })
    })
}
