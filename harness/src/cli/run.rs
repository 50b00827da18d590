use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;
use pyparity::{Ending, Engine, TreeWalker, Vm};
use pyparity_cpython::Worker;

use super::engines::{Builtin, SubsetOption};
use super::refusal::read_admitted;
use super::{Exit, console};

const EXAMPLES: &str = "\
An uncaught exception gives a traceback and exit status 1.

Examples:
  pyparity run program.py
  pyparity run program.py --engine cpython";

/// Run a file on one engine, as `python FILE` would
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Run {
    /// A Python file, a finding or a libFuzzer artifact
    file: PathBuf,
    #[arg(long, value_enum, default_value_t)]
    engine: Builtin,
    #[command(flatten)]
    subset: SubsetOption,
}

impl Run {
    pub fn run(self) -> Result<Exit> {
        let subset = self.engine.subset(&self.subset)?;
        let (source, admitted) = read_admitted(&self.file, &subset)?;
        let name = self.file.display().to_string();
        let outcome = match self.engine {
            Builtin::Vm => Vm::new(name).run_admitted(&source, admitted),
            Builtin::Tree => TreeWalker.run(&source)?,
            Builtin::Cpython => Worker::new().with_tracebacks(name).run(&source)?,
        };
        console::print_exactly(&outcome.output)?;
        match outcome.ending {
            Ending::Normal => Ok(Exit::NothingNew),
            Ending::Exception { report, .. } => {
                console::note(report.trim_end());
                Ok(Exit::Divergence)
            }
            Ending::Crash { report } => bail!("the engine crashed: {report}"),
            ending @ (Ending::Limit(_) | Ending::Unsupported { .. }) => {
                bail!("{} {ending}", self.file.display())
            }
        }
    }
}
