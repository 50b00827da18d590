//! Finds and reads the programs that paths name: files, folders, findings and libFuzzer's inputs.

use std::fs;
use std::path::{Path, PathBuf};

use arbitrary::{Arbitrary, Unstructured};
use pyparity_generate::Generator;
use pyparity_syntax::{FeatureSet, read_source};
use walkdir::WalkDir;

use crate::error::{At, Error};
use crate::fuzzing::Text;
use crate::store::layout;

/// A stored program.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    Python(PathBuf),
    /// A finding's folder, which stands for its reduced program.
    Finding(PathBuf),
    /// Bytes from which the generator makes the program.
    Bytes(PathBuf),
    /// An input of the `source` fuzz target, which reads as much of it as is UTF-8.
    Text(PathBuf),
}

impl Input {
    /// The one program at a path, which is a file or a finding.
    pub fn at(path: &Path) -> Self {
        if path.join(layout::FINDING).is_file() {
            Self::Finding(path.into())
        } else if path.ends_with(layout::FINDING) {
            Self::Finding(path.with_file_name(""))
        } else if !is_from_libfuzzer(path) {
            Self::Python(path.into())
        } else if path.parent().is_some_and(|target| target.ends_with("source")) {
            Self::Text(path.into())
        } else {
            Self::Bytes(path.into())
        }
    }

    /// Every program at or under a path, in order of name. Of a run's folder, only the findings.
    pub fn under(root: &Path) -> Result<Vec<Self>, Error> {
        let mut inputs = Vec::new();
        let mut walk = WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter();
        while let Some(entry) = walk.next() {
            let entry = entry.map_err(|error| {
                let path = error.path().unwrap_or(root).to_owned();
                let cause = error.io_error().map_or_else(|| error.to_string(), |it| it.to_string());
                Error::Invalid { path, cause }
            })?;
            let (path, named) = (entry.path(), entry.depth() == 0);
            let hidden = !named && entry.file_name().as_encoded_bytes().starts_with(b".");
            if !entry.file_type().is_dir() {
                let is_python = path.extension().is_some_and(|extension| extension == "py");
                if named || !hidden && (is_python || is_from_libfuzzer(path)) {
                    inputs.push(Self::at(path));
                }
            } else if hidden || !named && holds_samples(path) {
                walk.skip_current_dir();
            } else if let finding @ Self::Finding(_) = Self::at(path) {
                inputs.push(finding);
                walk.skip_current_dir();
            }
        }
        Ok(inputs)
    }

    pub fn under_all(roots: &[PathBuf]) -> Result<Vec<Self>, Error> {
        let inputs = roots.iter().map(|root| Self::under(root));
        Ok(inputs.collect::<Result<Vec<_>, _>>()?.concat())
    }

    pub fn path(&self) -> &Path {
        let (Self::Python(path) | Self::Finding(path) | Self::Bytes(path) | Self::Text(path)) =
            self;
        path
    }

    /// The program's text. Bytes give a program that has only these features.
    pub fn read(&self, features: &FeatureSet) -> Result<String, Error> {
        match self {
            Self::Python(path) => read_source(path).at(path),
            Self::Finding(folder) => Self::Python(folder.join(layout::MINIMAL)).read(features),
            Self::Text(path) => {
                let bytes = fs::read(path).at(path)?;
                Ok(Text::arbitrary(&mut Unstructured::new(&bytes)).at(path)?.0.into())
            }
            Self::Bytes(path) => {
                let bytes = fs::read(path).at(path)?;
                Ok(Generator::new(*features).source(&mut Unstructured::new(&bytes)))
            }
        }
    }
}

/// libFuzzer names a file by the SHA-1 of its bytes, after a prefix such as `crash-`.
fn is_from_libfuzzer(path: &Path) -> bool {
    let name = path.file_name().and_then(|name| name.to_str()).unwrap_or_default();
    let (kind, hash) = name.rsplit_once('-').unwrap_or(("", name));
    ["crash", "timeout", "oom", "leak", "slow-unit", "minimized-from"].contains(&kind)
        && path.extension().is_none()
        || hash.len() == 40 && hash.bytes().all(|byte| byte.is_ascii_hexdigit())
}

fn holds_samples(folder: &Path) -> bool {
    folder.ends_with(layout::SAMPLES) && folder.with_file_name(layout::RUNS).is_dir()
}
