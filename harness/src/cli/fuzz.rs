use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use clap::Args;
use pyparity::Campaign;
use pyparity::campaign::{Results, Shard, fresh_seed};
use pyparity::report::terminal::{self, plain};
use pyparity::store::{Status, layout, to_json};

use super::engines::{Engines, Unprofiled};
use super::{Exit, console, progress};

const EXAMPLES: &str = "\
Examples:
  pyparity fuzz --subset tinypy --programs 100000
  pyparity fuzz --target 'micropython {}' --time 10m --out findings
  pyparity fuzz --target micropython --known known/ --max-findings 1
  pyparity fuzz --seed 7 --programs 1000000 --shard 2/8 --json";

/// Generate programs, compare them with CPython, and reduce what diverges
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Fuzz {
    #[command(flatten)]
    engines: Engines,
    /// Which programs to generate [default: a fresh one, which is printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Stop after this many programs, all shards together
    #[arg(long, value_name = "N")]
    programs: Option<u64>,
    /// Stop after this long, such as 60s or 2h [default: 10s, unless --programs is given]
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    time: Option<Duration>,
    /// Stop at this many distinct findings that are not known
    #[arg(long, value_name = "N")]
    max_findings: Option<NonZeroUsize>,
    /// Where findings and reports go. A later run adds to what is there
    #[arg(long, value_name = "DIR", default_value = "pyparity-out")]
    out: PathBuf,
    /// Findings or .py files that are counted but fail nothing. May be repeated
    #[arg(long, value_name = "DIR")]
    known: Vec<PathBuf>,
    /// Run these .py files or cargo-fuzz inputs first. May be repeated
    #[arg(long, value_name = "DIR")]
    corpus: Vec<PathBuf>,
    /// Run only the Ith of N parts. Number them from 0 or from 1
    #[arg(long, value_name = "I/N", default_value_t = Shard::WHOLE)]
    shard: Shard,
    /// Keep to the seed's programs, and do not steer away from what has been found
    #[arg(long)]
    no_avoid: bool,
    /// Print the summary as one JSON object
    #[arg(long)]
    json: bool,
}

impl Fuzz {
    pub fn run(self) -> Result<Exit> {
        let defaults = Campaign::new(self.engines.matchup(Unprofiled::Probe)?);
        let campaign = Campaign {
            seed: self.seed.unwrap_or_else(fresh_seed),
            programs: self.programs,
            time: self.time,
            max_findings: self.max_findings,
            jobs: self.engines.jobs,
            shard: self.shard,
            out: Some(self.out.clone()),
            known: self.known,
            corpus: self.corpus,
            avoid: !self.no_avoid,
            replay_arguments: self.engines.arguments(),
            stop: console::stop_on_signal()?,
            ..defaults
        };
        let (subset, seed) = (plain(&campaign.matchup.subset.name), campaign.seed);
        console::note(format_args!("Fuzzing {subset} with --seed {seed}"));
        let Results { summary, findings } = {
            let display = progress::Display::new(&campaign);
            campaign.run_observed(&display)?
        };
        let (run, totals) = (&summary.run, &summary.totals);
        if self.json {
            console::print_exactly(to_json(&summary))?;
            if totals.findings.iter().any(|finding| finding.path.is_none()) {
                // The JSON holds no programs, and one could not be stored.
                console::note(terminal::summary(totals, &findings));
            }
        } else {
            console::print(terminal::summary(totals, &findings))?;
            let engines = plain(format_args!("{} against {}", run.tested, run.reference));
            console::print(format_args!("{engines}, on {subset}, with seed {seed}\n"))?;
        }
        if let Some(error) = &run.error {
            bail!("{error}");
        }
        console::note(format_args!("Report: {}", plain(self.out.join(layout::PAGE).display())));
        if !findings.is_empty() {
            return Ok(Exit::Divergence);
        }
        ensure!(run.status == Status::Complete, "interrupted before the run was complete");
        ensure!(totals.compared() > 0, "nothing was compared");
        Ok(Exit::NothingNew)
    }
}

/// A bare number is seconds.
fn parse_time(text: &str) -> Result<Duration, humantime::DurationError> {
    text.parse().map(Duration::from_secs).or_else(|_| humantime::parse_duration(text))
}
