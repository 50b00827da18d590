//! How to start another executable.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::path::{self, Path, PathBuf};
use std::process;
use std::time::Duration;

use crate::{EngineError, Identity, Limits, Reporting};

/// Stands for the program's file in a command.
pub const FILE_PLACEHOLDER: &str = "{}";

/// A command and all that surrounds it.
#[derive(Clone, Debug)]
pub struct Launch {
    pub identity: Identity,
    /// The executable and its arguments. No shell reads them.
    pub words: Vec<String>,
    /// Where it runs, if not in a scratch directory.
    pub directory: Option<PathBuf>,
    /// Added to the environment that it inherits.
    pub environment: BTreeMap<String, String>,
    pub limits: Limits,
    pub reporting: Reporting,
}

impl Launch {
    pub fn new(identity: Identity, words: Vec<String>) -> Self {
        // CPython and its relatives otherwise go by the locale, and hash at random.
        let environment = [("PYTHONIOENCODING", "utf-8"), ("PYTHONHASHSEED", "0")];
        Self {
            identity,
            words,
            directory: None,
            environment: environment.map(|(name, value)| (name.into(), value.into())).into(),
            limits: Limits::default(),
            reporting: Reporting::default(),
        }
    }

    /// Splits a command as a shell would. Relative paths in it start from the current directory.
    pub fn parse(command: &str) -> Result<Self, EngineError> {
        Self::parse_in(command, &[Path::new(".")])
    }

    /// Like [`parse`](Self::parse), with relative paths that start from the first of `bases`
    /// that has them.
    pub fn parse_in(command: &str, bases: &[&Path]) -> Result<Self, EngineError> {
        let words = shlex::split(command)
            .ok_or_else(|| EngineError(format!("the command `{command}` has an unclosed quote")))?;
        if words.is_empty() {
            return Err(EngineError("the command is empty".into()));
        }
        let words = words.into_iter().map(|word| anchor(word, bases)).collect();
        Ok(Self::new(Identity::new(command, ""), words))
    }

    /// The time that a program gets when it is asked to take no longer than `shorter`.
    pub(crate) fn time_limit(&self, shorter: Option<Duration>) -> Duration {
        shorter.map_or(self.limits.time, |shorter| shorter.min(self.limits.time))
    }

    /// `file` takes the place of each placeholder, or comes last if there is none.
    pub(crate) fn command(&self, file: Option<&Path>) -> Result<process::Command, EngineError> {
        let mut words: Vec<OsString> = self.words.iter().map(|word| fill(word, file)).collect();
        if !self.words.iter().any(|word| word.contains(FILE_PLACEHOLDER)) {
            words.extend(file.map(OsString::from));
        }
        let (executable, arguments) =
            words.split_first().ok_or_else(|| EngineError("the command is empty".into()))?;
        let mut command = process::Command::new(executable);
        command.args(arguments).envs(&self.environment);
        Ok(command)
    }
}

fn fill(word: &str, file: Option<&Path>) -> OsString {
    let Some(file) = file else { return word.into() };
    word.split(FILE_PLACEHOLDER).map(OsStr::new).collect::<Vec<_>>().join(file.as_os_str())
}

/// Makes a word absolute if it names something under a base, since the command runs elsewhere.
/// A bare word such as `run` stays as it is, even beside a file of that name.
fn anchor(word: String, bases: &[&Path]) -> String {
    let value_start = if word.starts_with('-') { word.find('=').map_or(0, |at| at + 1) } else { 0 };
    let (option, value) = word.split_at(value_start);
    let is_meant = |path: &PathBuf| {
        value.contains('/') && path.exists() || value.contains('.') && path.is_file()
    };
    match bases.iter().map(|base| base.join(value)).find(is_meant).map(path::absolute) {
        Some(Ok(path)) if Path::new(value).is_relative() => format!("{option}{}", path.display()),
        _ => word,
    }
}
