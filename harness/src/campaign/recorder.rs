//! Turns a run's causes and counts into findings and a summary, and keeps its folder up to date.

use std::path::PathBuf;
use std::time::{Instant, SystemTime};

use pyparity_syntax::Feature;

use super::tally::Tally;
use super::{Campaign, Observer, Results};
use crate::Error;
use crate::input::Input;
use crate::judge::{Judges, Tested};
use crate::known::{KnownList, Standing};
use crate::store::{
    FORMAT, Finding, FindingCount, Folder, KnownEntry, KnownStatus, Reason, RunInfo, SetAside,
    Side, Status, Summary, Totals,
};
use crate::target::version_label;
use crate::triage::{Cause, Triage};

pub(super) struct Recorder<'a> {
    campaign: &'a Campaign,
    info: RunInfo,
    started: Instant,
    folder: Option<Folder>,
    known: KnownList,
    /// What earlier runs on the same engine left in the folder. This run adds its hits to those.
    earlier: KnownList,
    found: Vec<Found>,
}

struct Found {
    cause: usize,
    finding: Finding,
    path: Option<PathBuf>,
    first: u64,
    seconds: f64,
}

impl<'a> Recorder<'a> {
    pub fn start(
        campaign: &'a Campaign,
        judges: &Judges,
        triage: &mut Triage,
    ) -> Result<Self, Error> {
        let (tested, reference) = judges.identities()?;
        let known = Input::under_all(&campaign.known)?;
        let folder = campaign.out.as_deref().map(Folder::create).transpose()?;
        let earlier = folder.as_ref().map(Folder::findings).transpose()?.unwrap_or_default();
        let earlier: Vec<_> = (earlier.into_iter())
            .filter(|(_, finding)| finding.tested.engine.name == tested.name)
            .map(|(path, _)| Input::Finding(path))
            .filter(|finding| !known.contains(finding))
            .collect();
        let info = RunInfo {
            id: format!("{:010x}", super::fresh_seed()),
            started: humantime::format_rfc3339_millis(SystemTime::now()).to_string(),
            status: Status::Unfinished,
            error: None,
            seed: campaign.seed,
            shard: campaign.shard,
            subset: campaign.matchup.subset.name.clone(),
            tested,
            reference,
            jobs: rayon::current_num_threads(),
        };
        let recorder = Self {
            known: KnownList::learn(&known, judges, triage)?,
            earlier: KnownList::learn(&earlier, judges, triage)?,
            started: Instant::now(),
            found: Vec::new(),
            campaign,
            info,
            folder,
        };
        recorder.checkpoint(&Tally::default())?;
        Ok(recorder)
    }

    pub fn findings(&self) -> usize {
        self.found.len()
    }

    /// The program that the tally counted last was the first to hit this cause.
    pub fn first_hit(
        &mut self,
        cause: usize,
        triage: &Triage,
        original: String,
        tally: &Tally,
        observer: &dyn Observer,
    ) -> Result<(), Error> {
        if self.known.entry_of(cause).is_some() {
            return Ok(());
        }
        let first = self.info.shard.index(tally.programs - 1) + 1;
        let seconds = self.seconds();
        let earlier = self.earlier.entry_of(cause).cloned();
        let mut finding = match &earlier {
            Some(path) => Finding::read(path)?,
            None => self.describe(&triage.causes()[cause], original, first),
        };
        let stored = match (&self.folder, earlier) {
            (Some(folder), None) => folder.add_finding(&mut finding).map(Some),
            (_, earlier) => Ok(earlier),
        };
        observer.found(&finding);
        let path = stored.as_ref().ok().cloned().flatten();
        self.found.push(Found { cause, finding, path, first, seconds });
        stored?;
        self.checkpoint(tally)
    }

    pub fn finish(mut self, ending: Result<Status, Error>, tally: &Tally) -> Results {
        self.info.end(ending.map_err(|error| error.to_string()));
        let mut summary = self.summary(tally);
        if let Some(folder) = &self.folder
            && let Err(error) = save_with_samples(folder, &mut summary, tally)
        {
            summary.run.end(Err(error.to_string()));
        }
        Results { summary, findings: self.found.into_iter().map(|it| it.finding).collect() }
    }

    /// Saves the counts so far, which is what remains if the process is killed.
    fn checkpoint(&self, tally: &Tally) -> Result<(), Error> {
        self.folder.as_ref().map_or(Ok(()), |folder| folder.save_run(&self.summary(tally)))
    }

    fn seconds(&self) -> f64 {
        self.started.elapsed().as_micros() as f64 / 1e6
    }

    fn describe(&self, cause: &Cause, original: String, first: u64) -> Finding {
        let mismatch = &cause.mismatch;
        let target = match &self.campaign.matchup.tested {
            Tested::Target(target) => Some(&**target),
            Tested::Vm | Tested::Other(_) => None,
        };
        Finding {
            format: FORMAT,
            id: cause.id.clone(),
            kind: mismatch.divergence,
            title: cause.title.clone(),
            needs: cause.needs.iter().map(|feature| feature.name().to_owned()).collect(),
            blame: cause.blame.clone(),
            label: version_label(&cause.minimal, &mismatch.tested, target, &self.info.reference),
            subset: self.info.subset.clone(),
            seed: self.info.seed,
            first,
            pyparity: env!("CARGO_PKG_VERSION").into(),
            replay_arguments: self.campaign.replay_arguments.clone(),
            tested: Side { engine: self.info.tested.clone(), outcome: mismatch.tested.clone() },
            reference: Side {
                engine: self.info.reference.clone(),
                outcome: mismatch.reference.clone(),
            },
            minimal: cause.minimal.clone(),
            original,
        }
    }

    fn summary(&self, tally: &Tally) -> Summary {
        let reasons: Vec<_> = (tally.reasons.iter())
            .map(|((verdict, reason), sampled)| Reason {
                verdict: *verdict,
                reason: reason.clone(),
                count: sampled.count,
                sample: None,
            })
            .collect();
        let count = |why| reasons.iter().filter(|it| it.verdict == why).map(|it| it.count).sum();
        let exercised = |it: Feature| (it.name().to_owned(), tally.exercised[it as usize]);
        let totals = Totals {
            programs: tally.programs,
            agreed: tally.agreed,
            diverged: tally.hits.values().sum(),
            inconclusive: count(SetAside::Inconclusive),
            unsupported: count(SetAside::Unsupported),
            flaky: count(SetAside::Flaky),
            seconds: self.seconds(),
            findings: self.found.iter().map(|found| found.count(tally)).collect(),
            known: self.known.entries.iter().map(|entry| self.known_entry(entry, tally)).collect(),
            features_measured: tally.measured,
            features: self.campaign.matchup.subset.features.iter().map(exercised).collect(),
            reasons,
        };
        Summary { format: FORMAT, run: self.info.clone(), totals }
    }

    fn known_entry(&self, (path, standing): &(PathBuf, Standing), tally: &Tally) -> KnownEntry {
        let (status, count, reason) = match standing {
            // Entries that share a cause do not count its hits twice.
            Standing::Diverges(cause) if self.known.entry_of(*cause) == Some(path) => {
                (KnownStatus::Diverges, tally.hits_of(*cause), None)
            }
            Standing::Diverges(_) => (KnownStatus::Diverges, 0, None),
            Standing::Fixed => (KnownStatus::Fixed, 0, None),
            Standing::Unchecked(reason) => (KnownStatus::Unchecked, 0, Some(reason.clone())),
        };
        KnownEntry { path: path.display().to_string(), status, count, reason }
    }
}

impl Found {
    fn count(&self, tally: &Tally) -> FindingCount {
        FindingCount {
            path: self.path.as_ref().map(|path| path.display().to_string()),
            count: tally.hits_of(self.cause),
            first: self.first,
            seconds: self.seconds,
            ..FindingCount::of(&self.finding)
        }
    }
}

fn save_with_samples(folder: &Folder, summary: &mut Summary, tally: &Tally) -> Result<(), Error> {
    for (reason, sampled) in summary.totals.reasons.iter_mut().zip(tally.reasons.values()) {
        reason.sample = Some(folder.add_sample(reason, &sampled.source)?.display().to_string());
    }
    folder.save_run(summary)?;
    folder.write_reports().map(drop)
}
