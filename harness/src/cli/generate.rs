use std::fs;
use std::num::NonZeroU64;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;
use pyparity::campaign::{Shard, fresh_seed};
use pyparity::report::plural;
use pyparity::thread_pool;
use pyparity_generate::Generator;
use rayon::prelude::*;

use super::engines::{Builtin, SubsetOption};
use super::{Exit, console};

const EXAMPLES: &str = "\
These are the programs that `fuzz` runs with the same seed while it has found nothing. Each file is
named for its place in the run.

Examples:
  pyparity gen --subset tinypy
  pyparity gen --seed 7 --count 1000 --out programs";

/// Generate programs without running them
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Generate {
    #[command(flatten)]
    subset: SubsetOption,
    /// Which programs to generate [default: a fresh one, which is printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many programs, all shards together
    #[arg(long, value_name = "N", default_value = "1")]
    count: NonZeroU64,
    /// Write them to DIR/*.py, and not one to stdout
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Write only the Ith of N parts
    #[arg(long, value_name = "I/N", default_value_t = Shard::WHOLE, requires = "out")]
    shard: Shard,
}

impl Generate {
    pub fn run(self) -> Result<Exit> {
        let generator = Generator::new(Builtin::Vm.subset(&self.subset)?.features);
        ensure!(self.count.get() == 1 || self.out.is_some(), "several programs need --out DIR");
        let seed = self.seed.unwrap_or_else(|| {
            let seed = fresh_seed();
            console::note(format_args!("Generating with --seed {seed}"));
            seed
        });
        let Some(out) = &self.out else {
            console::print_exactly(generator.nth(seed, 0))?;
            return Ok(Exit::NothingNew);
        };
        fs::create_dir_all(out).with_context(|| out.display().to_string())?;
        let width = self.count.to_string().len().max(6);
        let write = |position| {
            let index = self.shard.index(position);
            let path = out.join(format!("{:0width$}.py", index + 1));
            fs::write(&path, generator.nth(seed, index)).with_context(|| path.display().to_string())
        };
        let count = self.shard.share_of(self.count.get());
        thread_pool(None)?.install(|| (0..count).into_par_iter().try_for_each(write))?;
        console::note(format_args!("Wrote {} to {}", plural(count, "program"), out.display()));
        Ok(Exit::NothingNew)
    }
}
