//! The commands in the README, the docs and the help.

use std::fs;
use std::path::Path;

use crate::support::{REPOSITORY, Scratch};

/// Each fenced block of each page: the words after its fence, and its text.
fn blocks() -> Vec<Vec<(String, String)>> {
    let root = Path::new(REPOSITORY);
    let pages = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = pages.chain([root.join("README.md")]).filter_map(|it| fs::read_to_string(it).ok());
    let blocks_of = |page: String| {
        let fenced = page.split("\n```").skip(1).step_by(2).filter_map(|it| it.split_once('\n'));
        fenced.map(|(info, text)| (info.into(), text.into())).collect()
    };
    pages.map(blocks_of).collect()
}

/// `--help` comes last, so the options before it are parsed first.
#[test]
fn every_command_shown_has_only_options_that_exist() {
    let scratch = Scratch::new();
    let help = scratch.shell(
        "for it in fuzz check reduce gen run dump probe report accept; do pyparity help $it; done",
    );
    let texts = blocks().concat().into_iter().map(|(_, text)| text).chain([help.stdout]);
    let text = texts.collect::<Vec<_>>().join("\n").replace("\\\n", " ");
    let commands = text.lines().map(|line| line.trim().trim_start_matches("$ "));
    let commands = commands.filter_map(|line| {
        line.strip_prefix("pyparity ").or(line.strip_prefix("cargo run --release -- "))
    });
    let mut count = 0;
    for words in commands.filter_map(shlex::split) {
        let words =
            words.iter().take_while(|word| ![">", "|", "||", "&&"].contains(&word.as_str()));
        let words: Vec<_> = words.collect();
        // Variables stand for values, and other lines that start with the name are output.
        let is_command = words[0].chars().all(|it| it.is_ascii_lowercase()) && words[0] != "help";
        if is_command && !words.iter().any(|word| word.contains('$')) {
            let output = scratch.command("").args(&words).arg("--help").output().unwrap();
            assert!(output.status.success(), "{words:?}: {}", output.stderr.escape_ascii());
            count += 1;
        }
    }
    assert!(count > 30);
}

/// A page's `console tested` blocks are one session. `…` in the output stands for any text.
#[test]
fn sessions_print_what_the_docs_show() {
    let mut count = 0;
    for page in blocks() {
        let scratch = Scratch::new();
        for (_, session) in page.iter().filter(|(info, _)| info == "console tested") {
            for step in format!("\n{session}").split("\n$ ").skip(1) {
                let (command, shown) = step.split_once('\n').unwrap_or((step, ""));
                let printed = scratch.shell(&format!("exec 2>&1; {command}")).stdout;
                assert!(matches(shown.trim_end(), printed.trim_end()), "$ {command}\n{printed}");
                count += 1;
            }
        }
    }
    assert!(count > 10);
}

fn matches(shown: &str, printed: &str) -> bool {
    let Some((start, rest)) = shown.split_once('…') else { return shown == printed };
    printed.strip_prefix(start).is_some_and(|printed| {
        (0..=printed.len()).filter_map(|at| printed.get(at..)).any(|tail| matches(rest, tail))
    })
}
