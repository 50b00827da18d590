use std::collections::BTreeMap;
use std::fmt::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use pyparity::input::Input;
use pyparity::judge::{Judge, Judgement, Judges, Mismatch, Origin};
use pyparity::known::KnownList;
use pyparity::report::plural;
use pyparity::report::terminal::{self, BAD, DOUBTFUL, GOOD, plain};
use pyparity::store::{FORMAT, Finding, to_json};
use pyparity::triage::Triage;
use pyparity::{Divergence, EngineError, Identity, Outcome, Stop, thread_pool};
use pyparity_syntax::Lines;
use rayon::prelude::*;
use serde::Serialize;

use super::engines::{Engines, Unprofiled};
use super::refusal::Refused;
use super::{Exit, console};

const EXAMPLES: &str = "\
Examples:
  pyparity check program.py
  pyparity check tests/ --target 'pypy3 {}' --json
  pyparity check pyparity-out/findings --target micropython
  pyparity check fuzz/artifacts/differential";

/// Compare with CPython on files, folders, findings or libFuzzer artifacts
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Check {
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    engines: Engines,
    /// Findings or .py files whose divergences fail nothing. May be repeated
    #[arg(long, value_name = "DIR")]
    known: Vec<PathBuf>,
    /// Print the verdicts as one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
enum Verdict {
    Agree,
    Diverge,
    Known,
    Flaky,
    Inconclusive,
    Unsupported,
    Refused,
}

#[derive(Serialize)]
struct Report {
    format: u32,
    subset: String,
    tested: Identity,
    reference: Identity,
    files: Vec<Checked>,
}

#[derive(Serialize)]
struct Checked {
    path: String,
    verdict: Verdict,
    /// Empty when the engines agree.
    reason: String,
    #[serde(flatten)]
    evidence: Option<Evidence>,
    #[serde(skip)]
    detail: Detail,
}

#[derive(Serialize)]
struct Evidence {
    kind: Divergence,
    tested: Outcome,
    reference: Outcome,
}

enum Detail {
    None,
    Refused(Refused),
    Diverged(String, Box<Mismatch>),
}

impl Check {
    pub fn run(self) -> Result<Exit> {
        let inputs = Input::under_all(&self.paths)?;
        let count = NonZeroUsize::new(inputs.len());
        ensure!(count.is_some(), "there are no .py files, findings or artifacts to check");
        let judges = Judges::new(self.engines.matchup(Unprofiled::AssumeFull)?);
        let alone = inputs.len() == 1 && self.known.is_empty();
        let pool = thread_pool(if alone { count } else { self.engines.jobs })?;
        let report = pool.install(|| self.report(&inputs, &judges))?;
        warn_of_other_engines(&inputs, &report.tested);
        for file in &report.files {
            if let Detail::Refused(refused) = &file.detail {
                console::note(refused);
            }
        }
        match self.json {
            true => console::print_exactly(to_json(&report))?,
            false => console::print(&report)?,
        }
        let any = |verdict| report.files.iter().any(|file| file.verdict == verdict);
        Ok(if any(Verdict::Diverge) {
            Exit::Divergence
        } else if any(Verdict::Refused) || !any(Verdict::Agree) && !any(Verdict::Known) {
            Exit::Trouble
        } else {
            Exit::NothingNew
        })
    }

    fn report(&self, inputs: &[Input], judges: &Judges) -> Result<Report> {
        let checked = inputs.par_iter().map(|it| judges.with(|judge| check(it, judges, judge)));
        let mut files: Vec<_> = checked.collect::<Result<_, _>>()?;
        let mut triage = Triage::new(judges, Stop::default());
        let known = KnownList::learn(&Input::under_all(&self.known)?, judges, &mut triage)?;
        for file in &mut files {
            if let Detail::Diverged(source, mismatch) = &file.detail
                && let Some(entry) = known.entry_for(source, mismatch, &mut triage)?
            {
                file.verdict = Verdict::Known;
                file.reason = format!("{}, as in {}", file.reason, entry.display());
            }
        }
        let (tested, reference) = judges.identities()?;
        let subset = judges.subset().name.clone();
        Ok(Report { format: FORMAT, subset, tested, reference, files })
    }
}

fn check(input: &Input, judges: &Judges, judge: &mut Judge) -> Result<Checked, EngineError> {
    let path = input.path().display().to_string();
    let checked = |verdict, reason| Checked {
        path: path.clone(),
        verdict,
        reason,
        evidence: None,
        detail: Detail::None,
    };
    let source = match input.read(&judges.subset().features) {
        Ok(source) => source,
        Err(error) => return Ok(checked(Verdict::Refused, error.to_string())),
    };
    let mut judgement = judge.judge(&source, Origin::File)?;
    if let Judgement::Diverge(first) = &judgement {
        let once = format!("{} once, but not in fresh processes", first.divergence);
        judgement = judge.confirm(&source, Origin::File)?;
        if let Judgement::Agree { .. } = judgement {
            return Ok(checked(Verdict::Flaky, once));
        }
    }
    Ok(match judgement {
        Judgement::Agree { .. } => checked(Verdict::Agree, String::new()),
        Judgement::Inconclusive { reason } => checked(Verdict::Inconclusive, reason),
        Judgement::Unsupported { what } => checked(Verdict::Unsupported, what),
        Judgement::Refused(refusal) => {
            let lines = Lines::new(&source);
            let offences = refusal.offences.iter().map(|offence| {
                let (line, column) = lines.position(offence.span.start);
                format!("{line}:{column}: {}", offence.message)
            });
            let detail = Detail::Refused(Refused::new(input.path(), &source, &refusal));
            Checked { detail, ..checked(Verdict::Refused, offences.collect::<Vec<_>>().join("\n")) }
        }
        Judgement::Diverge(mismatch) => {
            let Mismatch { divergence: kind, tested, reference, .. } = (*mismatch).clone();
            Checked {
                evidence: Some(Evidence { kind, tested, reference }),
                detail: Detail::Diverged(source, mismatch),
                ..checked(Verdict::Diverge, kind.to_string())
            }
        }
    })
}

/// A finding that is replayed on the wrong engine would look fixed.
fn warn_of_other_engines(inputs: &[Input], tested: &Identity) {
    let folders = inputs.iter().filter(|input| matches!(input, Input::Finding(_)));
    let mut findings = folders.filter_map(|it| Some((it.path(), Finding::read(it.path()).ok()?)));
    if let Some((path, other)) = findings.find(|(_, it)| it.tested.engine.name != tested.name) {
        let (path, engine) = (path.display().to_string(), &other.tested.engine);
        let replay = other.replay_command(&path);
        console::warn(format_args!("{path} was found on {engine}. To replay it there: {replay}"));
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut counts = BTreeMap::<_, u64>::new();
        for Checked { path, verdict, reason, detail, .. } in &self.files {
            *counts.entry(*verdict).or_default() += 1;
            let style = match verdict {
                Verdict::Agree | Verdict::Known => GOOD,
                Verdict::Diverge | Verdict::Refused => BAD,
                Verdict::Flaky | Verdict::Inconclusive | Verdict::Unsupported => DOUBTFUL,
            };
            write!(f, "{style}{verdict}{style:#}: {}", plain(path))?;
            if let Some(reason) = reason.lines().next() {
                write!(f, ": {}", plain(reason))?;
            }
            f.write_char('\n')?;
            if let (Verdict::Diverge, Detail::Diverged(_, it)) = (verdict, detail) {
                let sides = [(&self.tested, &it.tested), (&self.reference, &it.reference)];
                write!(f, "{}", terminal::outcomes(sides))?;
            }
        }
        if self.files.len() > 1 {
            let counts: Vec<_> = counts.iter().map(|(it, count)| format!("{count} {it}")).collect();
            writeln!(f, "{}: {}", plural(self.files.len(), "program"), counts.join(", "))?;
        }
        Ok(())
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}
