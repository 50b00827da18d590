use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use pyparity::input::Input;
use pyparity::report::terminal::plain;
use pyparity::store::Finding;

use super::{Exit, console};

const EXAMPLES: &str = "\
Each finding becomes a plain .py file: its reduced program, under a comment that says why.

Examples:
  pyparity accept pyparity-out --into known
  pyparity accept pyparity-out/findings/ID --into known --why 'Documented as deliberate'
  pyparity accept pyparity-out/findings/ID --into corpus/regressions --name floor_of_negative";

/// Keep findings as known divergences or as regression tests
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Accept {
    /// Findings, or folders that hold them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The folder of known divergences or of regressions
    #[arg(long, value_name = "DIR", visible_alias = "known")]
    into: PathBuf,
    /// The file's name, for a single finding [default: its id]
    #[arg(long)]
    name: Option<String>,
    /// The comment's first line [default: the finding's title]
    #[arg(long, value_name = "TEXT")]
    why: Option<String>,
}

impl Accept {
    pub fn run(self) -> Result<Exit> {
        let inputs = Input::under_all(&self.paths)?;
        let folders = inputs.iter().filter(|input| matches!(input, Input::Finding(_)));
        let findings = folders.map(|it| Finding::read(it.path())).collect::<Result<Vec<_>, _>>()?;
        ensure!(!findings.is_empty(), "there are no findings to accept");
        ensure!(self.name.is_none() || findings.len() == 1, "--name is for a single finding");
        fs::create_dir_all(&self.into).with_context(|| self.into.display().to_string())?;
        for finding in &findings {
            let name = self.name.as_ref().unwrap_or(&finding.id).trim_end_matches(".py");
            let path = self.into.join(format!("{name}.py"));
            self.write(finding, &path).with_context(|| path.display().to_string())?;
            console::print(format_args!("{}\n", plain(path.display())))?;
        }
        Ok(Exit::NothingNew)
    }

    fn write(&self, finding: &Finding, path: &Path) -> Result<()> {
        if let Ok(existing) = fs::read_to_string(path) {
            if !existing.ends_with(&finding.minimal) {
                bail!("it holds another program, so choose a name with --name");
            }
            return Ok(());
        }
        let (tested, reference) = (&finding.tested.engine, &finding.reference.engine);
        let why = self.why.as_ref().unwrap_or(&finding.title);
        let comment = plain(format_args!("{why}\nSeen on {tested}, against {reference}."));
        let comment: String = comment.lines().map(|line| format!("# {line}\n")).collect();
        Ok(File::create_new(path)?.write_all((comment + &finding.minimal).as_bytes())?)
    }
}
