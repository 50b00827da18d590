//! Runs that are stopped, killed or unable to write. None may lie, lose a finding or leave a process.

use std::fs;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use crate::support::{LOWER_CASE_NONE, Ran, Scratch};

/// Far longer than anything here takes, so that only a real failure reaches it.
const PATIENCE: Duration = Duration::from_secs(60);

fn start(scratch: &Scratch, arguments: &str) -> Child {
    let mut command = scratch.command(arguments);
    command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

#[track_caller]
fn wait_until(mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < PATIENCE);
        std::thread::sleep(Duration::from_millis(20));
    }
}

fn signal(name: &str, process: impl ToString) -> bool {
    let kill = format!("kill -{name} {} 2>&-", process.to_string());
    Command::new("bash").args(["-c", &kill]).status().unwrap().success()
}

fn children(process: &Child) -> Vec<String> {
    let parent = format!("\nPPid:\t{}\n", process.id());
    let ids =
        fs::read_dir("/proc").unwrap().filter_map(|it| it.ok()?.file_name().into_string().ok());
    ids.filter(|id| status(id).contains(&parent)).collect()
}

fn status(id: &str) -> String {
    fs::read_to_string(format!("/proc/{id}/status")).unwrap_or_default()
}

fn is_gone(id: &str) -> bool {
    let status = status(id);
    status.is_empty() || status.contains("State:\tZ")
}

fn has_finding(scratch: &Scratch) -> bool {
    scratch.list("pyparity-out/findings").iter().any(|name| !name.starts_with('.'))
}

#[test]
fn ctrl_c_writes_the_report_with_what_was_found() {
    let scratch = Scratch::new();
    let run = start(&scratch, &format!("fuzz --time 1h {}", scratch.target(LOWER_CASE_NONE)));
    wait_until(|| has_finding(&scratch));
    signal("INT", run.id());
    Ran::from(run.wait_with_output().unwrap()).exits(1).prints("print(None)");
    assert!(scratch.read("pyparity-out/report.html").contains("print(None)"));
    assert_eq!(scratch.json("pyparity-out/summary.json")["runs"][0]["status"], "interrupted");
}

#[test]
fn a_terminated_run_that_found_nothing_is_not_a_success() {
    let scratch = Scratch::new();
    let run = start(&scratch, "fuzz --subset tinypy --time 1h --jobs 1");
    wait_until(|| !scratch.list("pyparity-out/runs").is_empty());
    signal("TERM", run.id());
    Ran::from(run.wait_with_output().unwrap()).exits(2).complains("interrupted");
    assert!(scratch.path("pyparity-out/summary.md").exists());
}

#[test]
fn kill_9_leaves_whole_findings_and_no_process() {
    let scratch = Scratch::new();
    let hang = "[ -e hang ] && { sleep 600 & echo $$ $! >> stuck; wait; }";
    let target = scratch.target_with(hang, LOWER_CASE_NONE);
    let mut run = start(&scratch, &format!("fuzz --time 1h {target}"));
    wait_until(|| has_finding(&scratch));
    scratch.write("stuck", "");
    scratch.write("hang", "");
    wait_until(|| !scratch.read("stuck").is_empty());
    let mut processes = children(&run);
    run.kill().unwrap();
    run.wait().unwrap();
    processes.extend(scratch.read("stuck").split_whitespace().map(String::from));
    wait_until(|| processes.iter().all(|id| is_gone(id)));
    scratch.run("report pyparity-out --out merged").exits(1).prints("print(None)");
}

#[test]
fn killed_workers_give_no_finding_and_lose_no_program() {
    let scratch = Scratch::new();
    let mut run = start(&scratch, "fuzz --subset tinypy --seed 1 --programs 3000 --json");
    let mut kills = 0;
    wait_until(|| {
        let worker = children(&run).into_iter().find(|id| status(id).contains("pyparity-worker"));
        kills += u32::from(worker.is_some_and(|worker| signal("KILL", worker)));
        std::thread::sleep(Duration::from_millis(80));
        kills == 4 || run.try_wait().unwrap().is_some()
    });
    let summary = Ran::from(run.wait_with_output().unwrap()).exits(0).json();
    assert!(kills > 0);
    assert_eq!(summary["agreed"], 3000, "{:#}", summary["reasons"]);
}

#[test]
fn a_folder_that_cannot_be_made_is_an_error_before_any_work() {
    let scratch = Scratch::new();
    scratch.write("file", "");
    scratch.run("fuzz --time 1h --out file/out").exits(2).complains("file/out");
}

#[test]
fn a_finding_that_cannot_be_stored_is_printed_and_the_run_fails() {
    let scratch = Scratch::new();
    let spoil = "[ -d out/findings ] && rmdir out/findings 2>&- && touch out/findings";
    let target = scratch.target_with(spoil, LOWER_CASE_NONE);
    let ran = scratch.run(&format!("fuzz --seed 1 --time 1h --out out --json {target}"));
    ran.exits(2).complains("    print(None)").complains("out/findings");
}
