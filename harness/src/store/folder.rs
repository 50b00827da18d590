//! A folder that runs write to, one after another or at once.
//!
//! Findings and each run's summary are the record, and every file appears whole or not at all. The
//! reports are derived from them.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File, Permissions};
use std::hash::{BuildHasher, Hash};
use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use rustc_hash::FxBuildHasher;
use serde::Serialize;

use super::finding::is_plain_name;
use super::{
    FORMAT, Finding, FindingCount, Reason, RunInfo, Summary, Totals, layout, read_json, to_json,
};
use crate::error::{At, Error};
use crate::report;

pub struct Folder {
    root: PathBuf,
}

/// All the runs in a folder, added up. This is `summary.json`.
#[derive(Clone, Debug, Serialize)]
pub struct Overview {
    pub format: u32,
    pub runs: Vec<RunInfo>,
    #[serde(flatten)]
    pub totals: Totals,
    /// In the order of the totals' findings.
    #[serde(skip)]
    pub findings: Vec<Finding>,
}

impl Folder {
    pub fn create(root: &Path) -> Result<Self, Error> {
        for part in [layout::FINDINGS, layout::RUNS] {
            fs::create_dir_all(root.join(part)).at(root)?;
        }
        Ok(Self { root: root.into() })
    }

    pub fn open(root: &Path) -> Result<Self, Error> {
        fs::read_dir(root).at(root)?;
        let folder = Self { root: root.into() };
        if folder.list(layout::RUNS)?.is_empty() {
            return Err("no run of `pyparity fuzz` was written here").at(root);
        }
        Ok(folder)
    }

    pub fn findings(&self) -> Result<Vec<(PathBuf, Finding)>, Error> {
        let folders = self.list(layout::FINDINGS)?.into_iter().filter(|path| path.is_dir());
        folders.map(|path| Finding::read(&path).map(|finding| (path, finding))).collect()
    }

    pub fn runs(&self) -> Result<Vec<Summary>, Error> {
        let read = |path: &PathBuf| match read_json::<Summary>(path)? {
            summary if is_plain_name(&summary.run.id) => Ok(summary),
            _ => Err("the run's name is not a plain file name").at(path),
        };
        let mut runs = self.list(layout::RUNS)?.iter().map(read).collect::<Result<Vec<_>, _>>()?;
        runs.sort_by(|a, b| a.run.started.cmp(&b.run.started));
        Ok(runs)
    }

    /// Stores a finding unless its cause is here already, and gives its folder.
    ///
    /// The id changes if a finding on another engine has it.
    pub fn add_finding(&self, finding: &mut Finding) -> Result<PathBuf, Error> {
        let _lock = self.lock()?;
        loop {
            let path = self.root.join(layout::FINDINGS).join(&finding.id);
            if !path.exists() {
                return finding.write(&path).map(|()| path);
            }
            if Finding::read(&path)?.tested.engine.name == finding.tested.engine.name {
                return Ok(path);
            }
            finding.id = format!("{}-{}", finding.id, short_hash(&finding.tested.engine.name));
        }
    }

    pub fn add_sample(&self, reason: &Reason, source: &str) -> Result<PathBuf, Error> {
        let samples = self.root.join(layout::SAMPLES);
        fs::create_dir_all(&samples).at(&samples)?;
        let path = self.sample_path(reason);
        replace(&path, source).map(|()| path)
    }

    pub fn save_run(&self, summary: &Summary) -> Result<(), Error> {
        let path = self.root.join(layout::RUNS).join(format!("{}.json", summary.run.id));
        replace(&path, &to_json(summary))
    }

    /// Copies in the runs and findings of other folders. Doing so twice changes nothing.
    ///
    /// Findings are one if they have the same id, or the same reduced program, on the same engine.
    pub fn absorb(&self, others: &[Self]) -> Result<(), Error> {
        let key = |it: &Finding| (it.tested.engine.name.clone(), it.kind, it.minimal.clone());
        let mut ids: BTreeMap<_, _> =
            self.findings()?.into_iter().map(|(_, it)| (key(&it), it.id)).collect();
        for other in others {
            let mut renamed = BTreeMap::new();
            for (_, mut finding) in other.findings()? {
                let old_id = finding.id.clone();
                finding.id = ids.get(&key(&finding)).unwrap_or(&old_id).clone();
                self.add_finding(&mut finding)?;
                ids.insert(key(&finding), finding.id.clone());
                renamed.insert(old_id, finding.id);
            }
            for mut summary in other.runs()? {
                for count in &mut summary.totals.findings {
                    count.id = renamed.get(&count.id).unwrap_or(&count.id).clone();
                }
                for reason in &summary.totals.reasons {
                    if let Ok(source) = fs::read_to_string(other.sample_path(reason)) {
                        self.add_sample(reason, &source)?;
                    }
                }
                self.save_run(&summary)?;
            }
        }
        Ok(())
    }

    /// Writes the JSON summary, the Markdown summary and the page.
    pub fn write_reports(&self) -> Result<Overview, Error> {
        let _lock = self.lock()?;
        let overview = self.overview()?;
        replace(&self.root.join(layout::SUMMARY), &to_json(&overview))?;
        replace(&self.root.join(layout::MARKDOWN), &report::markdown(&overview))?;
        replace(&self.root.join(layout::PAGE), &report::page(&overview))?;
        Ok(overview)
    }

    fn overview(&self) -> Result<Overview, Error> {
        let runs = self.runs()?;
        let mut totals = Totals::default();
        runs.iter().for_each(|run| totals.add(&run.totals));
        for reason in &mut totals.reasons {
            let path = self.sample_path(reason);
            reason.sample = path.exists().then(|| path.display().to_string());
        }
        // The folders decide what is listed: one may be deleted, or be the last act of a killed run.
        let counts: BTreeMap<_, _> = totals.findings.iter().map(|it| (&it.id, it)).collect();
        let listed = self.findings()?.into_iter().map(|(path, finding)| {
            let count = counts
                .get(&finding.id)
                .map_or_else(|| FindingCount::of(&finding), |&it| it.clone());
            (FindingCount { path: Some(path.display().to_string()), ..count }, finding)
        });
        let mut listed: Vec<_> = listed.collect();
        listed.sort_by_key(|(count, _)| count.first);
        let findings;
        (totals.findings, findings) = listed.into_iter().unzip();
        let runs = runs.into_iter().map(|summary| summary.run).collect();
        Ok(Overview { format: FORMAT, runs, totals, findings })
    }

    fn sample_path(&self, reason: &Reason) -> PathBuf {
        let name = format!("{}-{}.py", reason.verdict, short_hash(&reason.reason));
        self.root.join(layout::SAMPLES).join(name)
    }

    /// What a part of the folder holds, without drafts. Archives drop a part that is empty.
    fn list(&self, part: &str) -> Result<Vec<PathBuf>, Error> {
        let folder = self.root.join(part);
        if !folder.exists() {
            return Ok(Vec::new());
        }
        let names = fs::read_dir(&folder).at(&folder)?.map(|it| Ok(it?.file_name()));
        let names: BTreeSet<_> = names.collect::<io::Result<_>>().at(&folder)?;
        let finished = names.iter().filter(|name| !name.as_encoded_bytes().starts_with(b"."));
        Ok(finished.map(|name| folder.join(name)).collect())
    }

    /// Keeps other runs out until it is dropped, or the process dies.
    fn lock(&self) -> Result<File, Error> {
        let path = self.root.join(".lock");
        let file = File::create(&path).at(&path)?;
        file.lock().at(&path)?;
        Ok(file)
    }
}

impl Overview {
    /// For each run of which only some shards are here: its seed, how many are, and of how many.
    pub fn partial_runs(&self) -> Vec<(u64, usize, u32)> {
        let mut shards = BTreeMap::<_, BTreeSet<_>>::new();
        for run in &self.runs {
            shards.entry((run.seed, run.shard.count())).or_default().insert(run.shard.index(0));
        }
        let runs = shards.into_iter().map(|((seed, count), here)| (seed, here.len(), count));
        runs.filter(|&(_, here, count)| here < count as usize).collect()
    }
}

/// Writes a file so that readers see the old text or the new, and never a part.
fn replace(path: &Path, text: &str) -> Result<(), Error> {
    let write = || -> io::Result<()> {
        let mut draft = tempfile::Builder::new()
            .permissions(Permissions::from_mode(0o666))
            .tempfile_in(path.with_file_name(""))?;
        draft.as_file_mut().write_all(text.as_bytes())?;
        draft.persist(path)?;
        Ok(())
    };
    write().at(path)
}

fn short_hash(value: impl Hash) -> String {
    format!("{:08x}", FxBuildHasher.hash_one(value) as u32)
}
