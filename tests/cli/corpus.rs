//! Replays `corpus/`. CPython supplies the answers.

use crate::support::{REPOSITORY, Scratch};

fn assert_all_agree(folder: &str) {
    let report = Scratch::new().run(&format!("check --json '{REPOSITORY}/corpus/{folder}'")).json();
    let files = report["files"].as_array().unwrap();
    let others: Vec<_> = files.iter().filter(|file| file["verdict"] != "agree").collect();
    assert!(!files.is_empty() && others.is_empty(), "{others:#?}");
}

#[test]
fn regressions_agree() {
    assert_all_agree("regressions");
}

#[test]
fn ordinary_programs_agree() {
    assert_all_agree("programs");
}

#[test]
fn fuzz_seeds_agree() {
    assert_all_agree("seeds");
}
