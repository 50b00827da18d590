//! Subsets: named sets of features, declared in TOML as differences from one another.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use crate::{Admitted, Feature, FeatureSet, Refusal, Tier};

const TIERS: [Tier; 3] = [Tier::TinyPy, Tier::Core, Tier::Full];

/// Files that extend one another more often than this are taken to do so in a circle.
const MAX_EXTENSIONS: usize = 32;

#[derive(Clone, Debug, PartialEq)]
pub struct Subset {
    pub name: String,
    pub features: FeatureSet,
}

/// What a subset's file holds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Difference {
    /// A built-in subset, or a file's path from the file that names it.
    pub extends: String,
    #[serde(default, skip_serializing_if = "FeatureSet::is_empty")]
    pub add: FeatureSet,
    #[serde(default, skip_serializing_if = "FeatureSet::is_empty")]
    pub remove: FeatureSet,
}

#[derive(Debug, thiserror::Error)]
pub enum SubsetError {
    #[error("`{name}` is no file and none of the subsets tinypy, core and full{hint}")]
    Unknown { name: String, hint: String },
    #[error("cannot read the subset {}: {error}", path.display())]
    Unreadable { path: PathBuf, error: std::io::Error },
    #[error("the subset {name} is not valid: {error}")]
    Invalid { name: String, error: Box<toml::de::Error> },
    #[error("{0} is both added and removed")]
    Contradictory(Feature),
    #[error("the subset {} extends itself", .0.display())]
    Circular(PathBuf),
}

impl Tier {
    pub fn name(self) -> &'static str {
        match self {
            Self::TinyPy => "tinypy",
            Self::Core => "core",
            Self::Full => "full",
        }
    }

    /// As [`FeatureSet::up_to`], but worked out once.
    pub fn features(self) -> &'static FeatureSet {
        static FEATURES: LazyLock<[FeatureSet; 3]> = LazyLock::new(|| TIERS.map(FeatureSet::up_to));
        &FEATURES[self as usize]
    }
}

impl Subset {
    pub fn builtin(tier: Tier) -> Self {
        Self { name: tier.name().into(), features: *tier.features() }
    }

    /// A built-in subset by its name, or else a file, whose stem is then the name.
    pub fn load(name_or_path: impl AsRef<Path>) -> Result<Self, SubsetError> {
        Self::load_from(Path::new(""), name_or_path.as_ref(), 0)
    }

    /// Reads the text of a subset's file.
    pub fn from_toml(name: &str, text: &str) -> Result<Self, SubsetError> {
        Ok(Self { name: name.into(), features: Difference::from_toml(name, text)?.resolve()? })
    }

    /// The shortest way to declare these features.
    pub fn difference(features: &FeatureSet) -> Difference {
        let from = |tier: Tier| Difference {
            extends: tier.name().into(),
            add: *features - *tier.features(),
            remove: *tier.features() - *features,
        };
        let differences = TIERS.into_iter().map(from);
        differences.min_by_key(|it| it.add.len() + it.remove.len()).expect("there are tiers")
    }

    /// As [`admit`](crate::admit), with this subset's name in the offences.
    pub fn admit(&self, source: &str) -> Result<Admitted, Refusal> {
        crate::admit::admit_to(source, &self.features, &self.name)
    }

    fn load_from(folder: &Path, given: &Path, depth: usize) -> Result<Self, SubsetError> {
        if let Some(tier) = TIERS.into_iter().find(|tier| given.as_os_str() == tier.name()) {
            return Ok(Self::builtin(tier));
        }
        let path = folder.join(given);
        if depth > MAX_EXTENSIONS {
            return Err(SubsetError::Circular(path));
        }
        let shown = path.display().to_string();
        let text = crate::read_source(&path).map_err(|error| match error.kind() {
            std::io::ErrorKind::NotFound => {
                let hint = hint(&given.to_string_lossy(), TIERS.into_iter().map(Tier::name));
                SubsetError::Unknown { name: shown.clone(), hint }
            }
            _ => SubsetError::Unreadable { path: path.clone(), error },
        })?;
        let difference = Difference::from_toml(&shown, &text)?;
        let features = difference.resolve_in(path.parent().unwrap_or(folder), depth + 1)?;
        Ok(Self { name: path.file_stem().unwrap_or_default().to_string_lossy().into(), features })
    }
}

impl Difference {
    pub fn resolve(&self) -> Result<FeatureSet, SubsetError> {
        self.resolve_in(Path::new(""), 0)
    }

    fn from_toml(name: &str, text: &str) -> Result<Self, SubsetError> {
        let invalid = |error| SubsetError::Invalid { name: name.into(), error: Box::new(error) };
        toml::from_str(text).map_err(invalid)
    }

    fn resolve_in(&self, folder: &Path, depth: usize) -> Result<FeatureSet, SubsetError> {
        if let Some(both) = (self.add & self.remove).iter().next() {
            return Err(SubsetError::Contradictory(both));
        }
        let base = Subset::load_from(folder, self.extends.as_ref(), depth)?;
        Ok((base.features | self.add) - self.remove)
    }
}

/// What offences call a set of features.
pub(crate) fn name_of(features: &FeatureSet) -> &'static str {
    TIERS.into_iter().find(|tier| tier.features() == features).map_or("the subset", Tier::name)
}

/// Suggests the nearest of the names, if one is near.
pub(crate) fn hint(typed: &str, names: impl Iterator<Item = &'static str>) -> String {
    let typed = typed.to_lowercase();
    let likeness = |name: &str| {
        let name = name.to_lowercase();
        let member = name.rsplit('.').next().unwrap_or_default();
        let of = |name| strsim::normalized_damerau_levenshtein(&typed, name);
        of(&name).max(of(member) * 0.99)
    };
    let nearest = names.map(|name| (likeness(name), name)).max_by(|a, b| a.0.total_cmp(&b.0));
    let near = nearest.filter(|(likeness, _)| *likeness >= 0.5);
    near.map(|(_, name)| format!("; did you mean `{name}`?")).unwrap_or_default()
}
