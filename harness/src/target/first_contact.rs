//! The first runs of a target: whether it works at all, and what its profile leaves unsaid.

use std::time::Duration;

use pyparity_engine::{
    Command, Ending, Engine, EngineError, FILE_PLACEHOLDER, Identity, Launch, Outcome, Reporting,
    Transcript,
};

use super::profile::{Mode, Profile};
use super::{Target, TargetError, file_name};

const CANARY: &str = "print(1)\n";
const CANARY_OUTPUT: &[u8] = b"1\n";
const CANARY_TRIES: usize = 3;
/// Ways to raise that even `tinypy` has. There are several, since one may be what a target gets
/// wrong.
const MISTAKES: [&str; 3] = ["print(1 // 0)\n", "\nprint(unbound)\n", "\n\nprint(None + 1)\n"];
const ASKS_VERSION: &str = "\
import sys
print(sys.version_info[0], sys.version_info[1], sys.version_info[2])
print(sys.implementation.name)
";
const TIME_TO_START: Duration = Duration::from_secs(20);
/// Unless its profile says otherwise, a program gets this, or many times the start-up if longer.
const TIME_LIMIT: Duration = Duration::from_secs(2);
const START_UPS_IN_TIME_LIMIT: u32 = 10;

pub fn meet(profile: Profile) -> Result<Target, TargetError> {
    let launch = profile.launch(&profile.command)?;
    let plain = match (&profile.file_command, profile.mode) {
        (Some(command), _) => Some(profile.launch(command)?),
        (None, Some(Mode::Protocol)) => None,
        (None, _) => Some(launch.clone()),
    };
    let subset = profile.subset.as_ref().map(|subset| subset.resolve()).transpose();
    let features = subset.map_err(|error| profile.error(error.to_string()))?;
    let mut target =
        Target { profile, plain, launch, start_up: Duration::ZERO, is_cpython: false, features };
    target.set_time_limit(target.profile.time_limit.unwrap_or(TIME_TO_START));
    target.pass_canary().map_err(|EngineError(problem)| TargetError::DoesNotRun {
        problem,
        hint: target.profile.install.clone(),
    })?;
    let by_start_up = TIME_LIMIT.max(target.start_up * START_UPS_IN_TIME_LIMIT);
    target.set_time_limit(target.profile.time_limit.unwrap_or(by_start_up));
    target.learn_reporting()?;
    target.learn_versions()?;
    Ok(target)
}

impl Target {
    fn launches(&mut self) -> impl Iterator<Item = &mut Launch> {
        self.plain.iter_mut().chain([&mut self.launch])
    }

    fn set_time_limit(&mut self, time: Duration) {
        self.launches().for_each(|launch| launch.limits.time = time);
    }

    fn pass_canary(&mut self) -> Result<(), EngineError> {
        if let Some(plain) = &self.plain {
            let mut command = Command::new(plain.clone());
            let mut transcript = command.transcript(CANARY)?;
            // A target that fails only now and then is for a campaign to report.
            for _ in 1..CANARY_TRIES {
                if transcript
                    .status
                    .is_ok_and(|it| !it.success() || transcript.stdout != CANARY_OUTPUT)
                {
                    transcript = command.transcript(CANARY)?;
                }
            }
            self.start_up = transcript.time;
            let stderr = transcript.stderr.clone();
            self.expect_canary(&plain.reporting.read(transcript), &stderr)?;
        }
        match self.mode() {
            Mode::File | Mode::Pack => Ok(()),
            Mode::Exec | Mode::ExecFile | Mode::Protocol => {
                self.expect_canary(&self.engine().run(CANARY)?, b"")
            }
        }
    }

    fn expect_canary(&self, outcome: &Outcome, stderr: &[u8]) -> Result<(), EngineError> {
        if outcome.output == CANARY_OUTPUT && outcome.ending == Ending::Normal {
            return Ok(());
        }
        let report = match &outcome.ending {
            Ending::Exception { report, .. } | Ending::Crash { report } if stderr.is_empty() => {
                report.as_bytes()
            }
            _ => stderr,
        };
        let start = |bytes: &[u8], length: usize| {
            String::from_utf8_lossy(&bytes[..bytes.len().min(length)]).into_owned()
        };
        let (name, ending) = (self.profile.name(), &outcome.ending);
        let (output, report) = (start(&outcome.output, 400), start(report, 4000));
        let problem =
            format!("`{name}` fails `print(1)`: it printed {output:?} and {ending}\n{report}");
        Err(EngineError(problem.trim_end().into()))
    }

    fn learn_reporting(&mut self) -> Result<(), EngineError> {
        let Some(plain) = self.plain.clone().filter(|_| self.profile.exceptions.is_none()) else {
            return Ok(());
        };
        let mut command = Command::new(plain);
        let mut samples = Vec::new();
        for mistake in MISTAKES {
            samples
                .extend(Some(command.transcript(&[CANARY, mistake].concat())?).filter(has_raised));
            let reporting = Reporting::learn(&samples, CANARY_OUTPUT);
            let is_settled =
                samples.len() > 1 || !samples.is_empty() && reporting == Reporting::default();
            self.launches().for_each(|launch| launch.reporting = reporting.clone());
            if is_settled {
                break;
            }
        }
        Ok(())
    }

    fn learn_versions(&mut self) -> Result<(), TargetError> {
        let mut identity = self.identity();
        if let Some(command) = &self.profile.version_command {
            let mut launch = self.profile.launch(command)?;
            launch.limits.time = TIME_TO_START;
            // With the profile's `command` changed, this one may well be missing.
            let said =
                Command::new(launch).transcript("").map(|it| [it.stdout, it.stderr].concat());
            identity.version =
                version_in(&String::from_utf8_lossy(&said.unwrap_or_default())).into();
        }
        if let Some(plain) = self.plain.clone().filter(is_bare_executable) {
            let is_named_python = file_name(&plain.words[0]).starts_with("python");
            let said = Command::new(plain).run(ASKS_VERSION)?.output;
            let said = String::from_utf8_lossy(&said);
            let said: Vec<_> = said.split_whitespace().collect();
            if let [major, minor, micro, "cpython"] = said[..]
                && is_named_python
            {
                self.is_cpython = true;
                let name = self.profile.name.as_deref().unwrap_or("CPython");
                identity = Identity::new(name, format!("{major}.{minor}.{micro}"));
            }
            if let [major, minor, ..] = said[..] {
                self.profile.python =
                    self.profile.python.or(format!("{major}.{minor}").parse().ok());
            }
        }
        self.launches().for_each(|launch| launch.identity = identity.clone());
        Ok(())
    }
}

/// Whether a run that should have raised shows any sign of it.
fn has_raised(transcript: &Transcript) -> bool {
    let complains = |bytes: &[u8]| String::from_utf8_lossy(bytes).to_lowercase().contains("error");
    match transcript.status.map(|status| status.code()) {
        Ok(Some(0)) => complains(&transcript.stdout) || complains(&transcript.stderr),
        Ok(Some(_)) => true,
        Ok(None) | Err(_) => false,
    }
}

/// With a script before the program, `sys` would tell of the Python that runs the script.
fn is_bare_executable(launch: &Launch) -> bool {
    launch.words[1..].iter().all(|word| word == FILE_PLACEHOLDER || word.starts_with('-'))
}

/// The last word that looks like a version number.
fn version_in(text: &str) -> &str {
    let is_version =
        |word: &&str| word.starts_with(|it: char| it.is_ascii_digit()) && word.contains('.');
    text.split_whitespace().rfind(is_version).unwrap_or("")
}
