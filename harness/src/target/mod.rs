//! Another Python implementation: its profile, the engines that drive it, and what it admits.

mod engine;
mod first_contact;
mod probe;
mod profile;
mod profile_text;
mod version;

use std::path::Path;
use std::time::Duration;

use pyparity_engine::{Engine, EngineError, Identity, Launch};
use pyparity_syntax::{FeatureSet, Subset, Tier};

pub use probe::probe;
pub use profile::BUILTIN_NAMES;
use profile::{Mode, Profile};
pub use version::{PythonVersion, version_label};

/// Packing pays for a command that takes this long to start, once the probe has tried it there.
const SLOW_START: Duration = Duration::from_millis(15);
/// A command this slow has its programs packed even if it was not probed.
const VERY_SLOW_START: Duration = Duration::from_millis(150);

#[derive(Debug, thiserror::Error)]
pub enum TargetError {
    #[error("the profile {name} is not usable: {problem}")]
    Profile { name: String, problem: String },
    #[error("{problem}{}", hint.as_ref().map(|it| format!("\n{it}")).unwrap_or_default())]
    DoesNotRun { problem: String, hint: Option<String> },
    #[error(transparent)]
    Engine(#[from] EngineError),
}

/// An implementation that has been seen to run `print(1)`.
#[derive(Clone, Debug)]
pub struct Target {
    profile: Profile,
    /// Runs one file. A target that speaks the protocol need not have such a command.
    plain: Option<Launch>,
    /// The profile's `command`, for its `mode`.
    launch: Launch,
    /// How long `print(1)` took.
    start_up: Duration,
    /// Whether the command is a CPython and nothing more.
    is_cpython: bool,
    features: Option<FeatureSet>,
}

impl Target {
    /// `spec` is the name of a built-in profile, the path of a `.toml` profile, or a command.
    pub fn resolve(spec: &str) -> Result<Self, TargetError> {
        first_contact::meet(Profile::resolve(spec)?)
    }

    /// A CPython that takes the embedded one's place as the oracle.
    pub fn reference(spec: &str) -> Result<Self, TargetError> {
        let mut target = Self::resolve(spec)?;
        // Behind a wrapper, `exec` might not be the Python that was asked for.
        if target.is_cpython {
            target.profile.mode.get_or_insert(Mode::Exec);
        }
        Ok(target)
    }

    /// The same target, with the subset that it turns out to have.
    pub fn probe(&self) -> Result<Self, TargetError> {
        let mut probed = self.clone();
        let mode = if self.mode() == Mode::File { Mode::Pack } else { self.mode() };
        probed.features = Some(probe(|| engine::build(self, mode))?);
        if self.start_up >= SLOW_START {
            probed.profile.mode.get_or_insert(Mode::Pack);
        }
        Ok(probed)
    }

    /// A new engine. Its processes start when they are first needed.
    pub fn engine(&self) -> Box<dyn Engine> {
        engine::build(self, self.mode())
    }

    pub fn identity(&self) -> Identity {
        self.launch.identity.clone()
    }

    /// What it admits, if its profile says or it has been probed.
    pub fn subset(&self) -> Option<Subset> {
        self.features.map(|features| Subset { name: "the target's subset".into(), features })
    }

    /// The features of `full` that its subset lacks.
    pub fn left_out(&self) -> FeatureSet {
        self.features.map(|it| FeatureSet::up_to(Tier::Full) - it).unwrap_or_default()
    }

    /// Its profile with all that has been learned, as commented TOML.
    pub fn profile_text(&self) -> String {
        profile_text::write(self)
    }

    /// The version of Python that it claims to be.
    pub fn python_version(&self) -> Option<PythonVersion> {
        self.profile.python
    }

    fn mode(&self) -> Mode {
        let by_start_up = if self.start_up < VERY_SLOW_START { Mode::File } else { Mode::Pack };
        self.profile.mode.unwrap_or(by_start_up)
    }
}

/// Says what is wrong with a profile's text, and starts nothing.
pub fn check_profile(text: &str) -> Result<(), String> {
    Profile::parse(text).map(drop)
}

fn file_name(path: &str) -> &str {
    Path::new(path).file_name().and_then(|name| name.to_str()).unwrap_or(path)
}
