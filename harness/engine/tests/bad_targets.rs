//! Targets that misbehave are contained. Here the target is `sh`, so each program is a script.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::Stdio;
use std::time::Duration;
use std::{env, fs, process, thread};

use pyparity_engine::{Command, Ending, Engine, Launch, Limit, Outcome, Packed, Session};

fn shell() -> Command {
    Command::new(Launch::parse("sh {}").unwrap())
}

fn text(outcome: Outcome) -> String {
    String::from_utf8(outcome.output).unwrap().trim_end().into()
}

fn comes_to_hold(condition: impl Fn() -> bool) -> bool {
    (0..2000).any(|_| {
        thread::sleep(Duration::from_millis(5));
        condition()
    })
}

/// A zombie has no command line.
fn ends(pid: &str) -> bool {
    assert!(pid.parse::<u32>().is_ok(), "{pid:?}");
    comes_to_hold(|| fs::read(format!("/proc/{pid}/cmdline")).unwrap_or_default().is_empty())
}

#[test]
fn a_missing_command_is_an_error_that_names_it() {
    let error = Command::new(Launch::parse("no-such-python {}").unwrap()).run("").unwrap_err();
    assert!(error.0.contains("cannot start `no-such-python`"), "{error}");
    assert!(Launch::parse("python 'a").is_err());
    assert!(Launch::parse(" ").is_err());
}

#[test]
fn output_need_not_be_text_and_stdin_is_closed() {
    assert_eq!(shell().run(r"cat; printf '\377'").unwrap(), Outcome::new(b"\xff", Ending::Normal));
}

#[test]
fn a_flood_on_either_stream_is_cut_off() {
    let mut shell = shell();
    assert_eq!(shell.run("yes").unwrap().ending, Ending::Limit(Limit::Output));
    shell.set_time_limit(Some(Duration::from_millis(100)));
    let transcript = shell.transcript("exec yes >&2").unwrap();
    assert_eq!(transcript.status, Err(Limit::Time));
    assert!(transcript.stderr.len() < 1 << 20);
}

#[test]
fn a_crash_keeps_the_output_before_it() {
    let outcome = shell().run("echo 1; echo oh >&2; kill -SEGV $$").unwrap();
    let crash = Ending::Crash { report: "signal: 11 (SIGSEGV)\noh".into() };
    assert_eq!((text(outcome.clone()).as_str(), outcome.ending), ("1", crash));
}

#[test]
fn children_end_with_their_program_even_if_they_hold_its_output() {
    let mut shell = shell();
    let outcome = shell.run("sleep 600 & echo $!").unwrap();
    assert_eq!(outcome.ending, Ending::Normal);
    assert!(ends(&text(outcome)));

    shell.set_time_limit(Some(Duration::from_millis(300)));
    let outcome = shell.run("sleep 600 & echo $!; wait").unwrap();
    assert_eq!(outcome.ending, Ending::Limit(Limit::Time));
    assert!(ends(&text(outcome)));
}

#[test]
fn a_child_that_leaves_the_group_ends_with_the_engine() {
    let script =
        "setsid sh -c 'echo $$ > pid; exec sleep 600' & until [ -s pid ]; do :; done; cat pid";
    let outcome = shell().run(script).unwrap();
    assert!(ends(&text(outcome)));
}

#[test]
fn each_program_finds_an_empty_scratch_directory_which_is_removed() {
    let mut shell = shell();
    let directory = text(shell.run("mkdir a; touch a/b c; pwd").unwrap());
    assert_eq!(text(shell.run("ls").unwrap()), "program.py");
    drop(shell);
    assert!(!Path::new(&directory).exists());
}

#[test]
fn relative_paths_in_a_command_still_work() {
    let launch = Launch::parse("grep -c --file=tests/../Cargo.toml -Fx Cargo.toml -h {}").unwrap();
    let lines = fs::read_to_string("Cargo.toml").unwrap().lines().count();
    assert_eq!(text(Command::new(launch).run("[package]\n").unwrap()), format!("{lines}\n1"));
}

#[test]
fn a_process_killed_from_outside_is_run_again() {
    let folder = tempfile::tempdir().unwrap();
    let once = folder.path().join("once");
    let script = format!("mkdir '{}' && kill -KILL $$; echo 1", once.display());
    assert_eq!(shell().run(&script).unwrap().output, b"1\n");
    assert!(matches!(shell().run("kill -KILL $$").unwrap().ending, Ending::Crash { .. }));

    let mut python = Session::exec(Launch::parse("python3 -IS {}").unwrap());
    let dies_once = format!(
        "import os\nif os.path.exists({once:?}):\n    os.rmdir({once:?})\n    os.kill(os.getpid(), 9)\nprint(2)"
    );
    let outcomes = python.run_batch(&["print(1)", &dies_once, "print(3)"]).unwrap();
    assert_eq!(outcomes, ["1\n", "2\n", "3\n"].map(|it| Outcome::new(it, Ending::Normal)));
}

#[test]
fn a_session_pins_a_crash_on_its_program_and_goes_on() {
    let mut python = Session::exec(Launch::parse("python3 -IS {}").unwrap());
    let outcomes = python.run_batch(&["print(1)", "import os; os.abort()", "print(3)"]).unwrap();
    let crashed: Vec<_> =
        outcomes.iter().map(|it| matches!(it.ending, Ending::Crash { .. })).collect();
    assert_eq!(crashed, [false, true, false]);
    assert_eq!(outcomes[2].output, b"3\n");
}

#[test]
fn an_error_that_escapes_the_driver_reads_as_it_does_from_a_plain_file() {
    let fatal = "import os; os.write(2, b'fatal: RuntimeError: bad state'); os._exit(1)";
    let launch = Launch::parse("python3 -IS {}").unwrap();
    let ending = Session::exec(launch.clone()).run(fatal).unwrap().ending;
    assert_eq!(ending.exception(), Some("RuntimeError"));
    assert_eq!(ending, Command::new(launch).run(fatal).unwrap().ending);
}

#[test]
fn a_session_is_restarted_now_and_then() {
    let mut python = Session::exec(Launch::parse("python3 -IS {}").unwrap()).restarting_after(2);
    let [a, b, c] = [(); 3].map(|()| text(python.run("import os; print(os.getpid())").unwrap()));
    assert!(a == b && b != c);
}

#[test]
fn a_server_that_breaks_the_protocol_is_an_error() {
    let error = |script: &str| {
        let launch = Launch::parse(&format!("sh -c '{script}'")).unwrap();
        Session::new(launch).run("").unwrap_err().0
    };
    assert!(error("echo no licence >&2; exit 3").ends_with("\nno licence"));
    assert!(error("echo pyparity 1; read n mark; echo $mark fine $mark").contains("protocol"));
}

#[test]
fn packing_starts_few_processes_and_reruns_what_differs_alone() {
    let folder = tempfile::tempdir().unwrap();
    let log = folder.path().join("log");
    // A Python that counts its starts, and takes 7 for 8.
    let command = format!("sh -c 'echo >> {}; sed s/7$/8/ $0 | python3 -IS' {{}}", log.display());
    let reference = Session::exec(Launch::parse("python3 -IS {}").unwrap());
    let mut packed = Packed::new(Command::new(Launch::parse(&command).unwrap()), reference);
    let sources: Vec<_> = (0..10).map(|it| format!("x = {it}\nprint(x)")).collect();
    let outcomes =
        packed.run_batch(&sources.iter().map(String::as_str).collect::<Vec<_>>()).unwrap();
    assert_eq!(outcomes.into_iter().map(text).collect::<String>(), "0123456889");
    assert_eq!(fs::read(log).unwrap().len(), 2);
}

/// The test runs itself again, to have a harness that it can kill.
#[test]
fn nothing_is_left_when_the_harness_is_killed() {
    const NAME: &str = "nothing_is_left_when_the_harness_is_killed";
    if env::var_os(NAME).is_some() {
        let told = format!("/proc/{}/fd/2", process::id());
        shell().run(&format!("sleep 600 & echo $$ $! $PWD > {told}; wait")).unwrap();
        return;
    }
    let mut harness = process::Command::new(env::current_exe().unwrap());
    harness.arg(NAME).env(NAME, "1").stdout(Stdio::null()).stderr(Stdio::piped());
    let mut harness = harness.spawn().unwrap();
    let told = BufReader::new(harness.stderr.take().unwrap()).lines().next().unwrap().unwrap();
    harness.kill().unwrap();
    harness.wait().unwrap();
    let [target, child, scratch] = told.splitn(3, ' ').collect::<Vec<_>>()[..] else {
        panic!("{told}")
    };
    assert!(ends(target) && ends(child));
    assert!(comes_to_hold(|| !Path::new(scratch).exists()));
}
