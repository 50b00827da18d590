use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser};
use pyparity_compile::{compile, dump, passes};
use pyparity_syntax::{sexpr, tokens};

use super::engines::{Builtin, SubsetOption};
use super::refusal::read_admitted;
use super::{Exit, console};

const EXAMPLES: &str = "\
Examples:
  pyparity dump program.py --stage code
  pyparity dump program.py --stage cfg | dot -Tsvg > cfg.svg";

/// Show a stage of the VM's compiler
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Dump {
    /// A Python file, a finding or a libFuzzer artifact
    file: PathBuf,
    #[arg(long, value_parser = stages(), default_value = "code")]
    stage: String,
    #[command(flatten)]
    subset: SubsetOption,
}

fn stages() -> PossibleValuesParser {
    let stage = |name, help: String| PossibleValue::new(name).help(help);
    let early = [("tokens", "The tokens"), ("ast", "The tree, as S-expressions")];
    let late = [("cfg", "The control-flow graph, for Graphviz"), ("code", "The stack code")];
    let [early, late] = [early, late].map(|it| it.map(|(name, help)| stage(name, help.into())));
    let passes =
        passes::ALL.iter().map(|it| stage(it.name, format!("Python without {}", it.removes)));
    PossibleValuesParser::new(early.into_iter().chain(passes).chain(late))
}

impl Dump {
    pub fn run(self) -> Result<Exit> {
        let (source, admitted) = read_admitted(&self.file, &Builtin::Vm.subset(&self.subset)?)?;
        console::print_exactly(match self.stage.as_str() {
            "tokens" => tokens(&source)?,
            "ast" => sexpr(&admitted.module),
            "cfg" => dump::graphviz(admitted),
            "code" => dump::listing(&compile(admitted), &source),
            pass => {
                let mut outputs = passes::outputs(admitted, passes::ALL).into_iter();
                outputs.find(|(name, _)| *name == pass).expect("clap checked the name").1
            }
        })?;
        Ok(Exit::NothingNew)
    }
}
