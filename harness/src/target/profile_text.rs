//! Writes a target's profile as commented TOML, to edit and check in.

use std::fmt::{Display, Write};

use pyparity_syntax::{Feature, Subset};
use serde::Serialize;
use toml::Value;

use super::Target;

const LINE_WIDTH: usize = 96;

const MODES: &str = "\
How programs reach the target. Findings are confirmed as plain files in any mode.
  file       one process for each program
  pack       several programs in each file
  exec       one process runs many programs through `exec`, reading them from stdin
  exec-file  the same, for a target that cannot read stdin
  protocol   `command` speaks pyparity's protocol itself
The exec modes are much faster, but right only if `exec` is the target's own: a compiler
that runs on CPython hands `exec` to CPython, and then every program agrees.";

pub fn write(target: &Target) -> String {
    let (profile, launch) = (&target.profile, &target.launch);
    let mut page = Page::default();
    page.comment("A pyparity profile. Use it with `pyparity fuzz --target THIS_FILE.toml`.");
    page.key("", "name", profile.name.as_ref());
    page.key("`{}` is the program's file. No shell runs this.", "command", Some(&profile.command));
    page.key(MODES, "mode", Some(target.mode()));
    page.key("Runs one file, to confirm a finding.", "file_command", profile.file_command.as_ref());
    page.key("Prints the target's version.", "version_command", profile.version_command.as_ref());
    page.key("Takes the place of `{script}` in the commands.", "script", profile.script.as_ref());
    page.key(
        "The version of Python that it claims.",
        "python",
        profile.python.map(|it| it.to_string()),
    );
    page.key(
        "Where it runs, in place of a scratch directory.",
        "directory",
        profile.directory.as_ref(),
    );
    let seconds = launch.limits.time.as_secs_f64().ceil();
    let time = profile
        .time_limit
        .map_or(format!("{seconds}s"), |it| humantime::format_duration(it).to_string());
    page.key("A program that takes longer has hung.", "time_limit", Some(time));
    let megabytes = launch.limits.memory.unwrap_or(0) >> 20;
    page.key(
        "0 lifts the cap, as a build with AddressSanitizer needs.",
        "memory_limit_mb",
        Some(megabytes),
    );
    page.key("Added to its environment.", "environment", Some(&profile.environment));

    let reporting = &launch.reporting;
    page.table("How it reports an uncaught exception.", "exceptions");
    page.key("", "stream", Some(reporting.stream));
    page.key("", "opening", Some(&reporting.opening));
    page.key("", "status", Some(reporting.status));
    page.key(
        "An error with one of these phrases is not a bug.",
        "unsupported",
        Some(&reporting.unsupported),
    );

    if let Some(features) = &target.features {
        let difference = Subset::difference(features);
        page.table("What it has. A feature that is present but wrong stays in.", "subset");
        page.key("", "extends", Some(&difference.extends));
        page.features("add", difference.add.iter());
        page.features("remove", difference.remove.iter());
    }
    page.text
}

#[derive(Default)]
struct Page {
    text: String,
}

impl Page {
    fn line(&mut self, line: impl Display) {
        _ = writeln!(self.text, "{line}");
    }

    fn comment(&mut self, comment: &str) {
        if !self.text.is_empty() && !comment.is_empty() {
            self.line("");
        }
        comment.lines().for_each(|line| self.line(format_args!("# {line}")));
    }

    fn table(&mut self, comment: &str, name: &str) {
        self.comment(comment);
        self.line(format_args!("[{name}]"));
    }

    /// Writes nothing if there is no value.
    fn key(&mut self, comment: &str, key: &str, value: Option<impl Serialize>) {
        if let Some(Ok(value)) = value.map(Value::try_from) {
            self.comment(comment);
            self.line(format_args!("{key} = {value}"));
        }
    }

    fn features(&mut self, key: &str, features: impl Iterator<Item = Feature>) {
        let mut lines: Vec<String> = Vec::new();
        for entry in features.map(|feature| format!(" \"{feature}\",")) {
            match lines.last_mut().filter(|line| line.len() + entry.len() <= LINE_WIDTH) {
                Some(line) => line.push_str(&entry),
                None => lines.push(format!("   {entry}")),
            }
        }
        if !lines.is_empty() {
            self.line(format_args!("{key} = [\n{}\n]", lines.join("\n")));
        }
    }
}
