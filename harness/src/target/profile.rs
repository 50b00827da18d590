//! Profiles: targets as data. `docs/targets.md` describes each key.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use pyparity_engine::{Identity, Launch, Reporting};
use pyparity_syntax::Difference;
use serde::{Deserialize, Deserializer, Serialize, de};

use super::{PythonVersion, TargetError};

macro_rules! builtin_profiles {
    ($($name:literal),*) => {
        /// The profiles that ship in the binary.
        pub const BUILTIN_NAMES: &[&str] = &[$($name),*];
        const BUILTIN_TEXTS: &[&str] = &[$(include_str!(concat!("profiles/", $name, ".toml"))),*];
    };
}

builtin_profiles!("asteval", "cpython", "micropython", "monty", "pypy", "rustpython");

/// Stands for the profile's `script` in its commands.
const SCRIPT_PLACEHOLDER: &str = "{script}";

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Profile {
    extends: Option<String>,
    pub name: Option<String>,
    pub command: String,
    pub mode: Option<Mode>,
    pub file_command: Option<String>,
    pub version_command: Option<String>,
    pub script: Option<String>,
    pub install: Option<String>,
    pub python: Option<PythonVersion>,
    pub directory: Option<PathBuf>,
    #[serde(deserialize_with = "duration")]
    pub time_limit: Option<Duration>,
    pub memory_limit_mb: Option<u32>,
    pub environment: BTreeMap<String, String>,
    pub exceptions: Option<Reporting>,
    pub subset: Option<Difference>,
    /// The folder of the profile's file, where its relative paths are sought first.
    #[serde(skip)]
    folder: PathBuf,
}

/// How programs reach the target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Mode {
    File,
    Pack,
    Exec,
    ExecFile,
    Protocol,
}

impl Profile {
    pub fn resolve(spec: &str) -> Result<Self, TargetError> {
        let path = Path::new(spec);
        let is_file =
            spec.to_lowercase().ends_with(".toml") && (path.exists() || !spec.contains(' '));
        let profile = if let Some(text) = builtin(spec) {
            Self::parse(text)
        } else if is_file {
            let text = fs::read_to_string(path).map_err(|error| error.to_string());
            let folder = path.parent().unwrap_or(path).into();
            text.and_then(|text| Self::parse(&text)).map(|profile| Self { folder, ..profile })
        } else {
            let install = (!spec.contains([' ', '/'])).then(|| {
                format!("Give a command such as 'python3 {{}}', or one of the {}.", builtin_list())
            });
            Ok(Self { command: spec.into(), install, ..Self::default() })
        };
        profile.map_err(|problem| TargetError::Profile { name: spec.into(), problem })
    }

    pub fn parse(text: &str) -> Result<Self, String> {
        // Read by itself first, so that an error points at its line.
        let mut profile: Self = toml::from_str(text).map_err(|error| error.to_string())?;
        if let Some(name) = &profile.extends {
            let unknown = || format!("`extends` names `{name}`, not one of the {}", builtin_list());
            let base = builtin(name).ok_or_else(unknown)?;
            let merged = base.parse().and_then(|mut keys: toml::Table| {
                keys.extend(text.parse::<toml::Table>()?);
                keys.try_into()
            });
            profile = merged.map_err(|error| error.to_string())?;
        }
        if profile.command.is_empty() {
            return Err("it has no `command`".into());
        }
        Ok(profile)
    }

    pub fn name(&self) -> &str {
        self.name.as_deref().unwrap_or(&self.command)
    }

    /// One of the profile's commands, in the surroundings that the profile gives it.
    pub fn launch(&self, command: &str) -> Result<Launch, TargetError> {
        let directory =
            self.directory.as_ref().map(|it| Path::new(".").join(&self.folder).join(it));
        if let Some(missing) = directory.as_ref().filter(|it| !it.is_dir()) {
            return Err(self.error(format!("there is no directory {}", missing.display())));
        }
        let bases = [directory.as_deref(), Some(&self.folder), Some(Path::new("."))];
        let mut launch = Launch::parse_in(command, &Vec::from_iter(bases.into_iter().flatten()))?;
        for word in launch.words.iter_mut().filter(|word| *word == SCRIPT_PLACEHOLDER) {
            *word = self.script.clone().ok_or_else(|| self.error("it has no `script`".into()))?;
        }
        launch.identity = Identity::new(self.name(), "");
        launch.directory = directory;
        launch.environment.extend(self.environment.clone());
        launch.reporting = self.exceptions.clone().unwrap_or_default();
        if let Some(megabytes) = self.memory_limit_mb {
            launch.limits.memory = (megabytes > 0).then_some(u64::from(megabytes) << 20);
        }
        Ok(launch)
    }

    pub fn error(&self, problem: String) -> TargetError {
        TargetError::Profile { name: self.name().into(), problem }
    }
}

fn builtin(name: &str) -> Option<&'static str> {
    BUILTIN_NAMES.iter().position(|&it| it == name).map(|index| BUILTIN_TEXTS[index])
}

fn builtin_list() -> String {
    format!("built-in profiles ({})", BUILTIN_NAMES.join(", "))
}

fn duration<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Duration>, D::Error> {
    match humantime::parse_duration(&String::deserialize(deserializer)?) {
        Ok(Duration::ZERO) => Err(de::Error::custom("a time limit must be above zero")),
        duration => duration.map(Some).map_err(de::Error::custom),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_builtin_profile_parses_and_says_what_to_install() {
        for name in BUILTIN_NAMES {
            let profile = Profile::resolve(name).unwrap();
            profile.launch(&profile.command).unwrap();
            assert!(profile.install.is_some(), "{name}");
        }
    }

    #[test]
    fn a_profile_takes_what_it_does_not_say_from_the_one_it_extends() {
        let profile = Profile::parse("extends = 'micropython'\ncommand = './mine {}'").unwrap();
        assert_eq!((profile.command.as_str(), profile.mode), ("./mine {}", Some(Mode::Exec)));
    }

    #[test]
    fn a_mistake_is_named() {
        for (text, complaint) in [
            ("command = 'a'\ntimeout = '1s'", "unknown field `timeout`"),
            ("command = 'a'\n[exceptions]\nsteam = 'stdout'", "unknown field `steam`"),
            ("command = 'a'\nmode = 'fast'", "unknown variant `fast`"),
            ("command = 'a'\ntime_limit = '0s'", "above zero"),
            ("command = 'a'\npython = 'three'", "such as \"3.12\""),
            ("extends = 'jython'", "micropython"),
            ("", "no `command`"),
        ] {
            let problem = Profile::parse(text).unwrap_err();
            assert!(problem.contains(complaint), "{problem}");
        }
    }
}
