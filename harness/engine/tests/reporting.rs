//! Reading an uncaught exception from the ways in which implementations report one.

use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::Duration;

use pyparity_engine::{Ending, Reporting, Transcript};

fn transcript(stdout: &str, stderr: &str, code: i32) -> Transcript {
    let status = Ok(ExitStatus::from_raw(code << 8));
    Transcript { stdout: stdout.into(), stderr: stderr.into(), status, time: Duration::ZERO }
}

/// Learns from two failures how `fails` reports one, and reads a third and a normal run.
fn class_read_from(fails: impl Fn(&str, u32) -> Transcript) -> String {
    let samples = [fails("ZeroDivisionError", 2), fails("NameError", 3)];
    let reporting = Reporting::learn(&samples, b"1\n");
    let normal = reporting.read(transcript("1\nKeyError\n", "", 0));
    assert_eq!((&normal.output[..], normal.ending), (&b"1\nKeyError\n"[..], Ending::Normal));
    let failed = reporting.read(fails("KeyError", 14));
    assert_eq!(failed.output, b"1\n");
    failed.ending.exception().unwrap().into()
}

fn traceback(class: &str, line: u32) -> String {
    format!(
        "Traceback (most recent call last):\n  File \"a.py\", line {line}\n    raise OSError\n\
         {class}: text\n"
    )
}

#[test]
fn a_traceback_is_read_from_either_stream_with_any_status() {
    for code in [0, 1, 70] {
        let on_stderr = |class: &str, line| transcript("1\n", &traceback(class, line), code);
        let on_stdout =
            |class: &str, line| transcript(&format!("1\n{}", traceback(class, line)), "", code);
        assert_eq!(class_read_from(on_stderr), "KeyError");
        assert_eq!(class_read_from(on_stdout), "KeyError");
    }
}

#[test]
fn a_class_is_found_in_a_report_of_one_line() {
    for code in [0, 3] {
        let on_stderr =
            |class: &str, line| transcript("1\n", &format!("a.py:{line}: {class}\n"), code);
        let on_stdout = |class: &str, _| transcript(&format!("1\nUncaught {class}\n"), "", code);
        let bare = |class: &str, _| transcript(&format!("1\n{class}: text\n"), "", code);
        assert_eq!(class_read_from(on_stderr), "KeyError");
        assert_eq!(class_read_from(on_stdout), "KeyError");
        assert_eq!(class_read_from(bare), "KeyError");
    }
}

#[test]
fn a_target_may_name_no_class() {
    assert_eq!(class_read_from(|_, line| transcript("1\n", &format!("error at {line}\n"), 0)), "");
    assert_eq!(class_read_from(|_, _| transcript("1\n", "", 1)), "");
}

#[test]
fn an_exit_that_no_exception_explains_is_a_crash() {
    for (stderr, code) in [("", 1), ("panicked at a.rs: called unwrap on a TypeError", 101)] {
        let ending = Reporting::default().read(transcript("", stderr, code)).ending;
        assert!(matches!(&ending, Ending::Crash { report } if report.contains(stderr)), "{ending}");
    }
}

#[test]
fn an_error_may_say_that_something_is_not_implemented() {
    let ending = |stderr, code| Reporting::default().read(transcript("", stderr, code)).ending;
    let what = "not yet implemented: Lambda";
    assert_eq!(ending(what, 101), Ending::Unsupported { what: what.into() });
    let quoted = "Traceback (most recent call last):\n  f('not implemented')\nKeyError";
    assert_eq!(ending(quoted, 1).exception(), Some("KeyError"));
}
