use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use clap::Args;
use pyparity::report::terminal::{self, plain};
use pyparity::store::{Folder, Status, layout, to_json};

use super::{Exit, console};

const EXAMPLES: &str = "\
Examples:
  pyparity report shard-1 shard-2 shard-3 --out merged
  pyparity report nightly/* --out merged --json";

/// Merge the folders of runs or shards into one, with one report
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Report {
    #[arg(required = true, value_name = "DIR")]
    folders: Vec<PathBuf>,
    /// Where the merged findings and reports go. It adds to what is there
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Print the summary as one JSON object
    #[arg(long)]
    json: bool,
}

impl Report {
    pub fn run(self) -> Result<Exit> {
        let folders = self.folders.iter().map(|path| Folder::open(path));
        let folders = folders.collect::<Result<Vec<_>, _>>()?;
        let merged = Folder::create(&self.out)?;
        merged.absorb(&folders)?;
        let overview = merged.write_reports()?;
        match self.json {
            true => console::print_exactly(to_json(&overview))?,
            false => console::print(terminal::summary(&overview.totals, &overview.findings))?,
        }
        console::note(format_args!("Report: {}", plain(self.out.join(layout::PAGE).display())));
        for (seed, here, count) in overview.partial_runs() {
            console::warn(format_args!(
                "only {here} of the {count} shards of seed {seed} are here"
            ));
        }
        if !overview.findings.is_empty() {
            return Ok(Exit::Divergence);
        }
        if let Some(run) = overview.runs.iter().find(|run| run.status != Status::Complete) {
            bail!("shard {} of seed {} is not complete: {}", run.shard, run.seed, run.status);
        }
        ensure!(overview.totals.compared() > 0, "nothing was compared");
        Ok(Exit::NothingNew)
    }
}
