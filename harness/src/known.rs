//! Lists of divergences that are already known, and so fail nothing.

use std::path::PathBuf;

use pyparity_engine::EngineError;
use rayon::prelude::*;

use crate::error::Error;
use crate::input::Input;
use crate::judge::{Judgement, Judges, Mismatch, Origin};
use crate::triage::Triage;

/// Stored programs, each with what it does today.
#[derive(Default)]
pub struct KnownList {
    pub entries: Vec<(PathBuf, Standing)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Standing {
    /// By the cause with this index in triage.
    Diverges(usize),
    Fixed,
    /// This matchup cannot tell, for this reason.
    Unchecked(String),
}

impl KnownList {
    /// Runs each entry, and teaches triage the causes of those that still diverge.
    pub fn learn(inputs: &[Input], judges: &Judges, triage: &mut Triage) -> Result<Self, Error> {
        let judged = inputs.par_iter().map(|input| {
            let source = input.read(&judges.subset().features)?;
            let judgement = judges.with(|judge| judge.judge(&source, Origin::File))?;
            Ok((source, judgement))
        });
        let judged: Vec<_> = judged.collect::<Result<_, Error>>()?;
        let mut entries = Vec::new();
        for (input, (source, judgement)) in inputs.iter().zip(judged) {
            let standing = match judgement {
                Judgement::Agree { .. } => Standing::Fixed,
                Judgement::Diverge(_) => match triage.learn(&source)? {
                    Some(cause) => Standing::Diverges(cause),
                    None => Standing::Unchecked("it does not always diverge".into()),
                },
                Judgement::Refused(refusal) => Standing::Unchecked(refusal.to_string()),
                Judgement::Inconclusive { reason } | Judgement::Unsupported { what: reason } => {
                    Standing::Unchecked(reason)
                }
            };
            entries.push((input.path().to_owned(), standing));
        }
        Ok(Self { entries })
    }

    /// The first entry that diverges by this cause.
    pub fn entry_of(&self, cause: usize) -> Option<&PathBuf> {
        let mut entries = self.entries.iter();
        entries.find(|(_, standing)| *standing == Standing::Diverges(cause)).map(|(path, _)| path)
    }

    /// The entry that a divergent program repeats, which may take a reduction to see.
    pub fn entry_for(
        &self,
        source: &str,
        mismatch: &Mismatch,
        triage: &mut Triage,
    ) -> Result<Option<&PathBuf>, EngineError> {
        if self.entries.is_empty() {
            return Ok(None);
        }
        Ok(triage.identify(source, mismatch)?.cause().and_then(|cause| self.entry_of(cause)))
    }
}
