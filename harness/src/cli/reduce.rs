use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;
use pyparity::input::Input;
use pyparity::judge::Judgement;
use pyparity::thread_pool;

use super::engines::{Engines, Unprofiled};
use super::refusal::Refused;
use super::{Exit, console};

const EXAMPLES: &str = "\
Ctrl-C prints the smallest program so far.

Examples:
  pyparity reduce failing.py --target 'micropython {}' > small.py
  pyparity reduce fuzz/artifacts/differential/crash-*";

/// Print the smallest program that diverges as a file does
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Reduce {
    /// A Python file, a finding or a libFuzzer artifact
    file: PathBuf,
    #[command(flatten)]
    engines: Engines,
}

impl Reduce {
    pub fn run(self) -> Result<Exit> {
        let matchup = self.engines.matchup(Unprofiled::AssumeFull)?;
        let source = Input::at(&self.file).read(&matchup.subset.features)?;
        let stop = console::stop_on_signal()?;
        let pool = thread_pool(self.engines.jobs)?;
        let why_not = match pool.install(|| pyparity::reduce(matchup, &source, &stop))? {
            Ok(smallest) => {
                console::print_exactly(smallest)?;
                if stop.interrupted() {
                    console::warn("interrupted, so a smaller program may exist");
                }
                return Ok(Exit::Divergence);
            }
            Err(Judgement::Refused(refusal)) => bail!(Refused::new(&self.file, &source, &refusal)),
            Err(Judgement::Inconclusive { reason }) => format!("inconclusive: {reason}"),
            Err(Judgement::Unsupported { what }) => format!("unsupported: {what}"),
            Err(Judgement::Agree { .. } | Judgement::Diverge(_)) => "the engines agree".into(),
        };
        bail!("{} does not diverge, so there is nothing to reduce ({why_not})", self.file.display())
    }
}
