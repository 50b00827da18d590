//! What a newcomer meets first.

use std::process::Stdio;

use crate::support::{Ran, Scratch};

#[test]
fn the_version_names_the_cpython() {
    Scratch::new().run("--version").exits(0).prints("(CPython 3.");
}

#[test]
fn each_command_has_help_with_an_example() {
    let scratch = Scratch::new();
    for name in "fuzz check reduce gen run dump probe report accept completions".split(' ') {
        let help = scratch.run(&format!("{name} --help")).exits(0).stdout;
        assert!(help.split_once("Example").unwrap().1.contains(&format!("pyparity {name} ")));
    }
}

#[test]
fn completions_load_in_bash() {
    let script = "source <(pyparity completions bash) && complete -p pyparity";
    Scratch::new().shell(script).exits(0).prints("-F _pyparity");
}

#[test]
fn usage_errors_are_exit_2() {
    let scratch = Scratch::new();
    for arguments in ["", "fuzz --jobs 0", "fuzz --shard 5/4", "fuzz --time soon", "gen --count 2"]
    {
        assert!(!scratch.run(arguments).exits(2).stderr.is_empty());
    }
    assert!(scratch.list(".").is_empty());
}

#[test]
fn a_mistyped_subset_or_feature_gets_a_suggestion() {
    let scratch = Scratch::new();
    scratch.run("gen --subset tinpy").exits(2).complains("did you mean `tinypy`");
    scratch.write("mine.toml", "extends = 'tinypy'\nremove = ['Whle']\n");
    scratch.run("gen --subset mine.toml").exits(2).complains("did you mean `While`");
}

#[test]
fn colour_is_off_in_a_pipe_and_under_no_color() {
    let scratch = Scratch::new();
    scratch.write("a.py", "print(1)\n");
    let is_coloured = |variables: &[&str]| {
        let mut command = scratch.command("check a.py");
        command.envs(variables.iter().map(|name| (name, "1")));
        command.output().unwrap().stdout.contains(&0x1b)
    };
    assert!(!is_coloured(&[]));
    assert!(is_coloured(&["CLICOLOR_FORCE"]));
    assert!(!is_coloured(&["CLICOLOR_FORCE", "NO_COLOR"]));
}

#[test]
fn a_closed_pipe_is_a_quiet_end() {
    let scratch = Scratch::new();
    scratch.write("a.py", "print(1)\n");
    for arguments in ["gen --seed 1", "run a.py", "check a.py", "completions zsh", "--help"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = scratch.command(arguments).stdout(writer).stderr(Stdio::piped()).output();
        assert_eq!(Ran::from(output.unwrap()).exits(0).stderr, "", "{arguments}");
    }
}

#[test]
fn output_that_cannot_be_written_is_an_error() {
    Scratch::new().shell("pyparity gen > /dev/full").exits(2).complains("cannot write to stdout");
}

#[test]
fn another_python_in_the_environment_changes_nothing() {
    let scratch = Scratch::new();
    scratch.write("a.py", "print(1)\n");
    scratch.write("encodings/__init__.py", "raise SystemExit(9)\n");
    let mut command = scratch.command("check a.py");
    command.env_clear().env("PYTHONHOME", "/nowhere").env("PYTHONPATH", scratch.path("."));
    for minor in 10..20 {
        scratch.write(&format!("libpython3.{minor}.so.1.0"), "not a library");
    }
    command.env("LD_LIBRARY_PATH", scratch.path("."));
    Ran::from(command.output().unwrap()).exits(0).prints("agree");
}
