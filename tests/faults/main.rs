//! pyparity against a Python with planted faults: they are found, reduced, grouped and blamed.

mod blame;
mod grouping;
mod reduction;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

const FAULTY_PYTHON: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/faults/faulty_python.py");

/// A folder to work in, with a target that is kept alive.
struct Lab {
    folder: TempDir,
    subset: &'static str,
}

impl Lab {
    fn new(subset: &'static str, faults: &[&str]) -> Self {
        let lab = Self { folder: TempDir::new().unwrap(), subset };
        lab.plant(faults);
        lab
    }

    fn plant(&self, faults: &[&str]) {
        let faults = faults.join(",");
        let command =
            shlex::try_join(["python3", "-S", FAULTY_PYTHON, "--fault", &faults]).unwrap();
        let profile = format!(
            "command = {command:?}\nfile_command = {:?}\nmode = 'protocol'\n",
            format!("{command} {{}}")
        );
        self.write("faulty.toml", &profile);
    }

    fn write(&self, name: &str, text: &str) -> PathBuf {
        let path = self.folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, text).unwrap();
        path
    }

    fn read(&self, path: impl AsRef<Path>) -> String {
        fs::read_to_string(self.folder.path().join(path)).unwrap()
    }

    /// Runs pyparity on the target. The arguments are split at spaces.
    fn run(&self, arguments: &str) -> Output {
        Command::new(env!("CARGO_BIN_EXE_pyparity"))
            .args(arguments.split(' '))
            .args(["--subset", self.subset, "--target", "faulty.toml"])
            .current_dir(&self.folder)
            .output()
            .unwrap()
    }

    /// The exit status and the JSON of a command.
    fn json(&self, arguments: &str) -> (i32, Value) {
        let output = self.run(&format!("{arguments} --json"));
        let json = serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"));
        (output.status.code().unwrap(), json)
    }

    fn reduce(&self, source: &str) -> String {
        self.write("program.py", source);
        let output = self.run("reduce program.py");
        assert!(!output.stdout.is_empty(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    }
}

fn findings(summary: &Value) -> &[Value] {
    summary["findings"].as_array().unwrap()
}

fn path_of(finding: &Value) -> &str {
    finding["path"].as_str().unwrap()
}
