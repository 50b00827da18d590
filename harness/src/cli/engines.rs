//! The options that choose the engines and the subset.

use std::num::NonZeroUsize;

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};
use pyparity::target::Target;
use pyparity::{Matchup, Subset, Tier, TreeWalker};
use pyparity_cpython::Worker;

use super::console;

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum Builtin {
    /// The compiler and the stack machine
    #[default]
    Vm,
    /// The plain evaluator of tinypy
    Tree,
    /// The embedded CPython
    Cpython,
}

impl Builtin {
    pub fn widest(self) -> Subset {
        Subset::builtin(if self == Self::Tree { Tier::TinyPy } else { Tier::Full })
    }

    pub fn subset(self, chosen: &SubsetOption) -> Result<Subset> {
        let widest = self.widest();
        let Some(subset) = chosen.load()? else { return Ok(widest) };
        ensure!(
            subset.features.is_subset(&widest.features),
            "this engine runs only {}",
            widest.name
        );
        Ok(subset)
    }
}

#[derive(Args)]
pub struct SubsetOption {
    /// tinypy, core, full or a TOML file [default: the widest that the engine admits]
    #[arg(long, value_name = "NAME|FILE")]
    subset: Option<String>,
}

impl SubsetOption {
    fn load(&self) -> Result<Option<Subset>> {
        Ok(self.subset.as_deref().map(Subset::load).transpose()?)
    }
}

#[derive(Args)]
pub struct Engines {
    #[command(flatten)]
    subset: SubsetOption,
    /// Test this in place of the VM: a command in which {} is the program's file, a profile's
    /// name, or a profile's TOML file
    #[arg(long, value_name = "CMD|PROFILE")]
    target: Option<String>,
    /// Test another built-in engine
    #[arg(long, conflicts_with = "target")]
    engine: Option<Builtin>,
    /// Take another CPython as the oracle, such as 'python3.14 {}'
    #[arg(long, value_name = "CMD")]
    reference: Option<String>,
    /// Threads, each with its own processes [default: one for each core]
    #[arg(long, short, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,
}

/// What to do about a target whose subset nothing states.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Unprofiled {
    Probe,
    AssumeFull,
}

impl Engines {
    pub fn matchup(&self, unprofiled: Unprofiled) -> Result<Matchup> {
        let mut matchup = match &self.target {
            Some(target) => self.against_target(target, unprofiled)?,
            None => {
                let engine = self.engine.unwrap_or_default();
                let matchup = match engine {
                    Builtin::Vm => Matchup::vm(),
                    Builtin::Tree => Matchup::engine(|| TreeWalker),
                    Builtin::Cpython => Matchup::engine(Worker::new),
                };
                matchup.with_subset(engine.subset(&self.subset)?)
            }
        };
        if let Some(reference) = &self.reference {
            matchup = matchup.with_reference(&Target::reference(reference)?);
        }
        Ok(matchup)
    }

    /// The options that set up the same comparison again.
    pub fn arguments(&self) -> Vec<String> {
        let engine = self.engine.and_then(|it| it.to_possible_value());
        let options = [
            ("--target", self.target.as_deref()),
            ("--engine", engine.as_ref().map(|it| it.get_name())),
            ("--reference", self.reference.as_deref()),
            ("--subset", self.subset.subset.as_deref()),
        ];
        let given = options.into_iter().filter_map(|(name, value)| Some([name, value?]));
        given.flatten().map(String::from).collect()
    }

    fn against_target(&self, target: &str, unprofiled: Unprofiled) -> Result<Matchup> {
        let subset = self.subset.load()?;
        let mut target = Target::resolve(target)?;
        if let Some(subset) = subset {
            return Ok(Matchup::target(&target).with_subset(subset));
        }
        if unprofiled == Unprofiled::Probe && target.subset().is_none() {
            console::note(format_args!("Probing {}", target.identity()));
            target = target.probe()?;
            let left_out: Vec<_> = target.left_out().iter().map(|it| it.name()).collect();
            if !left_out.is_empty() {
                console::note(format_args!("Left out, as it lacks them: {}", left_out.join(", ")));
            }
        }
        Ok(Matchup::target(&target))
    }
}
