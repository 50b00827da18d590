use anyhow::Result;
use clap::Args;
use pyparity::target::Target;

use super::{Exit, console};

const EXAMPLES: &str = "\
Example:
  pyparity probe --target 'mypython {}' > mypython.toml
  pyparity fuzz --target mypython.toml";

/// Learn which features a target has, and print a profile to edit and check in
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Probe {
    /// A command in which {} is the program's file, a profile's name, or a profile's TOML file
    #[arg(long, value_name = "CMD|PROFILE")]
    target: String,
}

impl Probe {
    pub fn run(self) -> Result<Exit> {
        console::print_exactly(Target::resolve(&self.target)?.probe()?.profile_text())?;
        Ok(Exit::NothingNew)
    }
}
