//! `fuzz`: which programs run, and what becomes of those that diverge.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;

use crate::support::{LOWER_CASE_NONE, NUMERIC_TRUE, Ran, Scratch, column};

#[test]
fn the_vm_agrees_with_cpython_on_every_subset() {
    let scratch = Scratch::new();
    for subset in ["tinypy", "core", "full"] {
        let ran = scratch.run(&format!("fuzz --subset {subset} --seed 1 --programs 500 --json"));
        let summary = ran.exits(0).json();
        assert_eq!(summary["programs"], 500);
        assert_eq!(summary["agreed"], 500, "{:#}", summary["reasons"]);
    }
    assert_eq!(scratch.json("pyparity-out/summary.json")["programs"], 1500);
}

#[test]
fn the_tree_evaluator_agrees_with_cpython() {
    let summary = Scratch::new().run("fuzz --engine tree --seed 1 --programs 500 --json").json();
    assert_eq!(summary["subset"], "tinypy");
    assert_eq!(summary["agreed"], 500, "{:#}", summary["findings"]);
}

#[test]
fn the_programs_are_those_of_gen_for_any_jobs_and_shards() {
    let scratch = Scratch::new();
    scratch.run("gen --subset tinypy --seed 3 --count 22 --out generated").exits(0);
    let sums = |script| scratch.shell(script).stdout.lines().map(String::from).collect::<Vec<_>>();
    let generated = sums("for file in generated/*; do cksum < $file; done | sort");
    let target = scratch.target_with("cksum < \"$1\" >> seen", "");
    let shards = ["--shard 0/4", "--shard 1/4", "--shard 2/4", "--shard 3/4"];
    for runs in [&["--jobs 1"][..], &["--jobs 3"], &shards] {
        scratch.write("seen", "");
        for options in runs {
            scratch.run(&format!("fuzz --seed 3 --programs 22 {options} {target}")).exits(0);
        }
        let mut seen = sums("sort seen");
        seen.retain(|sum| generated.contains(sum));
        assert_eq!(seen, generated, "{runs:?}");
    }
}

#[test]
fn a_finding_has_its_place_its_count_and_a_folder_that_replays() {
    let scratch = Scratch::new();
    let target = scratch.target(LOWER_CASE_NONE);
    scratch.run("gen --subset tinypy --seed 2 --count 30 --out generated");
    let checked = scratch.run(&format!("check generated --json {target}")).json();
    let verdicts = column(&checked["files"], "verdict");
    let hits: Vec<_> = (1..).zip(verdicts).filter(|(_, it)| *it == "diverge").collect();

    let options = format!("--seed 2 --programs 30 --no-avoid --out out --json {target}");
    let summary = scratch.run(&format!("fuzz {options}")).exits(1).json();
    let [finding] = summary["findings"].as_array().unwrap().as_slice() else {
        panic!("{summary:#}")
    };
    assert_eq!(finding["kind"], "wrong-output");
    assert_eq!(finding["first"], hits[0].0);
    assert_eq!(finding["count"], hits.len());

    let folder = Path::new(finding["path"].as_str().unwrap());
    let original = scratch.read(format!("generated/{:06}.py", hits[0].0));
    assert_eq!(scratch.read(folder.join("original.py")), original);
    let stored = scratch.json(folder.join("finding.json"));
    assert_eq!([&stored["format"], &stored["seed"]], [1, 2]);
    assert_eq!(stored["tested"]["outcome"]["output"], "none\n");
    assert_eq!(stored["reference"]["engine"]["name"], "CPython");
    let python = Command::new("python3").arg(scratch.path(folder.join("min.py"))).output();
    assert_eq!(Ran::from(python.unwrap()).stdout, "None\n");

    let replay = scratch.read("out/summary.md");
    scratch.shell(replay.lines().find(|it| it.starts_with("pyparity check")).unwrap()).exits(1);
    scratch.run("check out").exits(0).complains("To replay it there");
}

#[test]
fn max_findings_ends_the_run_at_the_program_that_gave_the_last() {
    let scratch = Scratch::new();
    let target = scratch.target(&format!("{LOWER_CASE_NONE};{NUMERIC_TRUE}"));
    let ran = scratch.run(&format!("fuzz --seed 1 --time 1h --max-findings 1 --json {target}"));
    let summary = ran.exits(1).json();
    assert_eq!(column(&summary["findings"], "first"), [&summary["programs"]]);
}

#[test]
fn a_time_budget_ends_the_run() {
    let summary = Scratch::new().run("fuzz --subset tinypy --time 300ms --json").exits(0).json();
    assert!(summary["seconds"].as_f64().unwrap() >= 0.3);
}

#[test]
fn known_divergences_are_counted_and_a_fixed_one_is_reported() {
    let scratch = Scratch::new();
    let both = scratch.target(&format!("{LOWER_CASE_NONE};{NUMERIC_TRUE}"));
    let fuzz = |options: &str| scratch.run(&format!("fuzz --seed 1 --programs 30 {options}"));
    fuzz(&format!("--out first {both}")).exits(1);
    scratch.run("accept first --into known --why 'As documented'").exits(0);
    let accepted = scratch.list("known");
    assert!(scratch.read(format!("known/{}", accepted[0])).starts_with("# As documented\n"));
    for known in ["first", "known"] {
        let summary = fuzz(&format!("--known {known} --json {both}")).exits(0).json();
        assert_eq!(summary["findings"].as_array().unwrap().len(), 0);
        assert!(column(&summary["known"], "count").iter().any(|count| **count != 0));
    }
    let one = scratch.target(NUMERIC_TRUE);
    let ran = fuzz(&format!("--known known {one}")).exits(0);
    let fixed: Vec<_> = ran.stdout.lines().filter_map(|it| it.strip_prefix("fixed: ")).collect();
    let [fixed] = fixed.as_slice() else { panic!("{}", ran.stdout) };
    assert!(scratch.read(fixed.split(' ').next().unwrap()).ends_with("print(None)\n"));
}

#[test]
fn accept_keeps_a_file_that_holds_another_program() {
    let scratch = Scratch::new();
    scratch.run(&format!("fuzz --seed 1 --max-findings 1 {}", scratch.target(LOWER_CASE_NONE)));
    scratch.write("corpus/taken.py", "print(1)\n");
    scratch.run("accept pyparity-out --into corpus --name taken").exits(2);
    assert_eq!(scratch.read("corpus/taken.py"), "print(1)\n");
}

#[test]
fn runs_into_one_folder_add_up_even_at_once() {
    let scratch = Scratch::new();
    let target = scratch.target(LOWER_CASE_NONE);
    let fuzz = |seed| scratch.run(&format!("fuzz --seed {seed} --programs 20 --json {target}"));
    let mut runs = std::thread::scope(|scope| {
        let threads = [1, 2].map(|seed| scope.spawn(move || fuzz(seed)));
        Vec::from(threads.map(|thread| thread.join().unwrap()))
    });
    runs.push(fuzz(3));
    let found: Vec<_> = runs.iter().map(|run| run.json()["findings"][0].clone()).collect();
    let paths: BTreeSet<_> = found.iter().map(|it| it["path"].as_str().unwrap()).collect();
    assert_eq!((paths.len(), scratch.list("pyparity-out/findings").len()), (1, 1));
    let summary = scratch.json("pyparity-out/summary.json");
    assert_eq!(summary["programs"], 60);
    let hits: u64 = found.iter().map(|it| it["count"].as_u64().unwrap()).sum();
    assert_eq!(summary["findings"][0]["count"], hits);
}

#[test]
fn a_corpus_runs_before_the_generated_programs() {
    let scratch = Scratch::new();
    scratch.write("corpus/a.py", "print(1)\n");
    scratch.write("corpus/b.py", "print(None)\n");
    let target = scratch.target(LOWER_CASE_NONE);
    let ran = scratch.run(&format!("fuzz --corpus corpus --programs 2 --json {target}"));
    assert_eq!(ran.exits(1).json()["findings"][0]["first"], 2);
}

#[test]
fn a_run_that_compares_nothing_is_exit_2_and_keeps_a_sample() {
    let scratch = Scratch::new();
    scratch.run("fuzz --programs 0").exits(2).complains("nothing was compared");
    scratch.write("open.py", "print(lambda: 1)\n");
    let summary = scratch.run("fuzz --corpus open.py --programs 1 --json").exits(2).json();
    assert_eq!(summary["inconclusive"], 1);
    let sample = summary["reasons"][0]["sample"].as_str().unwrap();
    assert_eq!(scratch.read(sample), "print(lambda: 1)\n");
}
