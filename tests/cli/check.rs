//! `check`: verdicts and exit statuses.

use crate::support::{LOWER_CASE_NONE, Scratch, column};

#[test]
fn each_file_of_a_folder_gets_a_verdict_and_a_reason() {
    let scratch = Scratch::new();
    scratch.write("all/1 agrees.py", "print(1)\nprint(1 // 0)\n");
    scratch.write("all/deeper/2.py", "def f():\n    pass\nprint(f)\n");
    scratch.write("all/deeper/3.py", "import os\n");
    scratch.write("all/notes.txt", "not a program");
    let report = scratch.run("check all --json").exits(2).json();
    assert_eq!(column(&report["files"], "verdict"), ["agree", "inconclusive", "refused"]);
    assert_eq!(report["files"][0]["path"], "all/1 agrees.py");
    assert_ne!(report["files"][1]["reason"], "");
    assert_eq!(report["files"][2]["reason"], "1:1: Import is not in full");
}

#[test]
fn the_exit_status_tells_a_divergence_from_work_not_done() {
    let scratch = Scratch::new();
    scratch.write("agrees.py", "print(1)\n");
    scratch.write("diverges.py", "print(None)\n");
    scratch.write("open.py", "def f():\n    pass\nprint(f)\n");
    scratch.write("refused.py", "import os\n");
    scratch.write("empty/notes.txt", "");
    let target = scratch.target(LOWER_CASE_NONE);
    for (paths, status) in [
        ("agrees.py", 0),
        ("agrees.py open.py", 0),
        ("diverges.py refused.py", 1),
        ("diverges.py --known diverges.py", 0),
        ("open.py", 2),
        ("agrees.py refused.py", 2),
        ("agrees.py missing.py", 2),
        ("empty", 2),
    ] {
        scratch.run(&format!("check {paths} {target}")).exits(status);
    }
}

#[test]
fn a_divergence_shows_both_outputs() {
    let scratch = Scratch::new();
    scratch.write("a.py", "print(1)\nprint(None)\n");
    let ran = scratch.run(&format!("check a.py {}", scratch.target(LOWER_CASE_NONE))).exits(1);
    ran.prints("diverge: a.py: wrong output").prints("    1\n  > none").prints("    1\n  > None");
}

#[test]
fn a_divergence_that_does_not_repeat_is_flaky() {
    let scratch = Scratch::new();
    scratch.write("a.py", "print(77)\n");
    let target = scratch.target_with("grep -q 77 \"$1\" && mkdir once 2>&- && echo noise", "");
    scratch.run(&format!("check a.py {target}")).exits(2).prints("flaky: a.py");
}

#[test]
fn what_the_vm_cannot_vouch_for_never_reaches_a_target() {
    let scratch = Scratch::new();
    scratch.write("all/refused.py", "import os # marked\n");
    scratch.write("all/unsupported.py", "open = open # marked\n");
    let target = scratch.target_with("grep marked \"$1\" >> reached", "");
    let report = scratch.run(&format!("check all --json {target}")).exits(2).json();
    assert_eq!(column(&report["files"], "verdict"), ["refused", "inconclusive"]);
    assert_eq!(scratch.read("reached"), "");
}

#[test]
fn a_target_that_does_not_start_is_exit_2_with_its_own_error() {
    let scratch = Scratch::new();
    scratch.write("a.py", "print(1)\n");
    let broken = scratch.target_with("echo 'no licence file' >&2; exit 3", "");
    for command in ["check a.py", "reduce a.py", "fuzz"] {
        scratch.run(&format!("{command} --target 'no-such-python {{}}'")).exits(2);
        scratch.run(&format!("{command} {broken}")).exits(2).complains("no licence file");
    }
}

#[test]
fn a_libfuzzer_artifact_stands_for_the_program_that_its_bytes_generate() {
    let scratch = Scratch::new();
    let bytes: Vec<u8> = (0..2000_u32).map(|it| (it * it * 31 / 7) as u8).collect();
    let artifact = format!("artifacts/differential/crash-{}", "0f".repeat(20));
    scratch.write(&artifact, bytes);
    scratch.write(&artifact.replace("differential", "source"), b"print(42)\xff");
    scratch.run("check artifacts").exits(0).prints("2 programs: 2 agree");
    let smallest = scratch.run(&format!("reduce {artifact} {}", scratch.target("s/[02-9]/x/")));
    assert!(smallest.exits(1).stdout.starts_with("print("));
    scratch.shell("pyparity run artifacts/source/*").exits(0).prints("42");
}

#[test]
fn another_cpython_can_be_the_reference() {
    let scratch = Scratch::new();
    scratch.write("a.py", "print(2 ** 70)\n");
    let reference = format!("--reference \"'{}' {{}}\"", pyparity_cpython::EXECUTABLE);
    scratch.run(&format!("check a.py {reference}")).exits(0).prints("agree");
}
