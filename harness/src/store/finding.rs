//! A finding, and the folder of three files that holds it.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use pyparity_engine::{Divergence, Identity, Outcome};
use pyparity_syntax::read_source;
use serde::{Deserialize, Serialize};

use super::{layout, read_json, to_json};
use crate::error::{At, Error};

/// One cause of divergence, reduced and confirmed.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Finding {
    pub format: u32,
    /// The same for the same cause in any run. It names the folder.
    pub id: String,
    pub kind: Divergence,
    pub title: String,
    /// The features without which the reduced program does not diverge.
    pub needs: Vec<String>,
    /// The stage of the VM that is at fault.
    pub blame: Option<String>,
    /// Set when the engines differ only as the Python versions that they follow do.
    pub label: Option<String>,
    pub subset: String,
    pub seed: u64,
    /// The place of the original program in its run, from 1.
    pub first: u64,
    /// The version of pyparity that gives the seed its meaning.
    pub pyparity: String,
    /// What `pyparity check` needs beside the folder.
    pub replay_arguments: Vec<String>,
    pub tested: Side,
    pub reference: Side,
    #[serde(skip)]
    pub minimal: String,
    #[serde(skip)]
    pub original: String,
}

/// An engine, and what it made of the reduced program.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Side {
    pub engine: Identity,
    pub outcome: Outcome,
}

impl Finding {
    pub fn read(folder: &Path) -> Result<Self, Error> {
        let path = folder.join(layout::FINDING);
        let finding: Self = read_json(&path)?;
        if !is_plain_name(&finding.id) {
            return Err("the id may hold only letters, digits, '-', '_' and '.'").at(&path);
        }
        let read = |name| read_source(folder.join(name)).at(&folder.join(name));
        Ok(Self { minimal: read(layout::MINIMAL)?, original: read(layout::ORIGINAL)?, ..finding })
    }

    /// Makes the folder whole or not at all. It must not exist.
    pub fn write(&self, folder: &Path) -> Result<(), Error> {
        let write = || -> io::Result<()> {
            let mut draft = tempfile::tempdir_in(folder.with_file_name(""))?;
            let json = to_json(self);
            for (name, text) in [
                (layout::MINIMAL, &self.minimal),
                (layout::ORIGINAL, &self.original),
                (layout::FINDING, &json),
            ] {
                let mut file = File::create(draft.path().join(name))?;
                file.write_all(text.as_bytes())?;
                file.sync_all()?;
            }
            fs::rename(draft.path(), folder)?;
            draft.disable_cleanup(true);
            Ok(())
        };
        write().at(folder)
    }

    /// The shell command that replays this finding from its folder.
    pub fn replay_command(&self, path: &str) -> String {
        let arguments = self.replay_arguments.iter().map(String::as_str);
        let words = ["pyparity", "check", path].into_iter().chain(arguments);
        shlex::Quoter::new().allow_nul(true).join(words).expect("only a NUL cannot be quoted")
    }
}

/// Whether a stored name can be used for a file without leaving its folder or hiding in it.
pub(super) fn is_plain_name(name: &str) -> bool {
    let is_plain = |it: char| it.is_ascii_alphanumeric() || "-_.".contains(it);
    name.chars().all(is_plain) && name.starts_with(|it| it != '.')
}
