//! A scratch folder in which to run the command, and targets that are wrong in simple ways.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

pub const PYPARITY: &str = env!("CARGO_BIN_EXE_pyparity");
pub const REPOSITORY: &str = env!("CARGO_MANIFEST_DIR");

/// `sed` scripts for [`Scratch::target`].
pub const LOWER_CASE_NONE: &str = "s/None/none/g";
pub const NUMERIC_TRUE: &str = "s/True/1/g";

pub struct Scratch(TempDir);

#[derive(Debug)]
pub struct Ran {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Scratch {
    pub fn new() -> Self {
        Self(TempDir::with_prefix("pyparity test ").unwrap())
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).with_file_name("")).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: impl AsRef<Path>) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn json(&self, name: impl AsRef<Path>) -> Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    /// The names in a folder, in order.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).into_iter().flatten();
        let names = entries.map(|it| it.unwrap().file_name().into_string().unwrap());
        let mut names: Vec<_> = names.collect();
        names.sort();
        names
    }

    /// The command, with arguments split as a shell would.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(PYPARITY);
        command.args(shlex::split(arguments).unwrap()).current_dir(&self.0);
        command.env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
        command
    }

    pub fn run(&self, arguments: &str) -> Ran {
        self.command(arguments).output().unwrap().into()
    }

    /// Runs a script in which `pyparity` is the command under test.
    pub fn shell(&self, script: &str) -> Ran {
        let folder = Path::new(PYPARITY).with_file_name("");
        let path = format!("{}:{}", folder.display(), std::env::var("PATH").unwrap());
        let mut bash = Command::new("bash");
        bash.args(["-c", script]).env("PATH", path).current_dir(&self.0).output().unwrap().into()
    }

    /// The options for a target that runs `tinypy` and passes its output through `sed`.
    pub fn target(&self, sed: &str) -> String {
        self.target_with("", sed)
    }

    /// As [`Self::target`], with a line of bash that runs first. The program's file is `$1`.
    pub fn target_with(&self, first: &str, sed: &str) -> String {
        let run = format!("'{PYPARITY}' run --engine tree \"$1\"");
        self.write("faults.sed", sed);
        let here = self.0.path().display();
        let script = format!("cd '{here}'\n{first}\nset -o pipefail\n{run} | sed -f faults.sed\n");
        self.write("target.sh", script);
        format!("--subset tinypy --target \"bash '{here}/target.sh' {{}}\"")
    }
}

impl Ran {
    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "\n{}\n{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn prints(self, text: &str) -> Self {
        assert!(self.stdout.contains(text), "no {text:?} in:\n{}", self.stdout);
        self
    }

    #[track_caller]
    pub fn complains(self, text: &str) -> Self {
        assert!(self.stderr.contains(text), "no {text:?} in:\n{}", self.stderr);
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:#?}"))
    }
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let [stdout, stderr] = [output.stdout, output.stderr];
        let [stdout, stderr] = [stdout, stderr].map(|it| String::from_utf8_lossy(&it).into_owned());
        Self { status: output.status.code(), stdout, stderr }
    }
}

/// One field of each object in an array.
pub fn column<'a>(array: &'a Value, field: &str) -> Vec<&'a Value> {
    array.as_array().unwrap().iter().map(|object| &object[field]).collect()
}
