//! The command line. Each command has a file, with its arguments and its work.

mod accept;
mod check;
mod console;
mod dump;
mod engines;
mod fuzz;
mod generate;
mod probe;
mod progress;
mod reduce;
mod refusal;
mod report;
mod run;

use std::process::ExitCode;
use std::sync::LazyLock;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};

const AFTER_HELP: &str = "\
Examples:
  pyparity fuzz                                     the built-in VM against CPython, for 10 seconds
  pyparity fuzz --target 'micropython {}' --time 5m your implementation against CPython
  pyparity check program.py                         compare on one file
  pyparity help fuzz                                a command's options, with more examples

Exit status:
  0  nothing new
  1  a divergence that is not known
  2  anything else: usage, a refused file, a target that does not start, nothing compared";

static VERSION: LazyLock<String> =
    LazyLock::new(|| format!("{} ({})", env!("CARGO_PKG_VERSION"), pyparity_cpython::identity()));

/// Finds bugs in Python implementations by comparing them with CPython
#[derive(Parser)]
#[command(name = "pyparity", version = VERSION.as_str(), after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Fuzz(fuzz::Fuzz),
    Check(check::Check),
    Reduce(reduce::Reduce),
    Gen(generate::Generate),
    Run(run::Run),
    Dump(dump::Dump),
    Probe(probe::Probe),
    Report(report::Report),
    Accept(accept::Accept),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(pyparity completions bash)")]
    Completions {
        shell: clap_complete::Shell,
    },
}

/// How a command ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    NothingNew = 0,
    /// Or, for `run`, an uncaught exception.
    Divergence = 1,
    Trouble = 2,
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(exit as u8)
    }
}

pub fn main() -> Exit {
    let result = match Cli::parse().command {
        Command::Fuzz(command) => command.run(),
        Command::Check(command) => command.run(),
        Command::Reduce(command) => command.run(),
        Command::Gen(command) => command.run(),
        Command::Run(command) => command.run(),
        Command::Dump(command) => command.run(),
        Command::Probe(command) => command.run(),
        Command::Report(command) => command.run(),
        Command::Accept(command) => command.run(),
        Command::Completions { shell } => completions(shell),
    };
    result.unwrap_or_else(|error| {
        match error.downcast_ref::<refusal::Refused>() {
            Some(refused) => console::note(refused),
            None => console::error(format_args!("{error:#}")),
        }
        Exit::Trouble
    })
}

fn completions(shell: clap_complete::Shell) -> Result<Exit> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "pyparity", &mut script);
    console::print_exactly(script)?;
    Ok(Exit::NothingNew)
}
