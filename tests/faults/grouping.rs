//! One finding for each cause, known lists, and targets that fail at random.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use pyparity::{
    Campaign, Ending, Engine, EngineError, Identity, Matchup, Outcome, Subset, Tier, TreeWalker,
};

use crate::{Lab, findings, path_of};

/// The first is hit by most programs.
const TEN: [&str; 10] = [
    "wraps_at_64_bits",
    "truncating_division",
    "remainder_has_sign_of_dividend",
    "chained_assignment_evaluates_for_each",
    "folded_bools_stay_bools",
    "bool_never_equals_int",
    "chain_evaluates_middle_twice",
    "falling_off_the_end_returns_zero",
    "assignment_reaches_the_global",
    "while_else_is_dropped",
];

#[test]
fn ten_faults_at_once_are_all_found_with_few_duplicates_and_can_then_be_known() {
    let lab = Lab::new("tinypy", &TEN);
    let (status, first) = lab.json("fuzz --seed 1 --programs 200 --jobs 1 --out first");
    assert_eq!(status, 1);
    assert!(findings(&first).len() <= 15, "{first:#}");

    let (status, second) = lab.json("fuzz --seed 1 --programs 60 --jobs 1 --known first");
    assert_eq!(status, 0, "{second:#}");

    let mut shown_by_last = Vec::new();
    for fault in TEN {
        lab.plant(&[fault]);
        let (_, checked) = lab.json("check first");
        let files = checked["files"].as_array().unwrap().iter();
        shown_by_last =
            files.filter(|it| it["verdict"] == "diverge").map(|it| it["path"].clone()).collect();
        assert!(!shown_by_last.is_empty(), "no finding shows {fault}: {first:#}");
    }

    lab.plant(&TEN[..9]);
    let (_, third) = lab.json("fuzz --seed 1 --programs 1 --known first");
    let known = third["known"].as_array().unwrap().iter();
    let fixed: Vec<_> =
        known.filter(|it| it["status"] == "fixed").map(|it| it["path"].clone()).collect();
    assert_eq!(fixed, shown_by_last);
}

#[test]
fn a_plain_file_makes_its_cause_known_and_no_other() {
    let lab = Lab::new("tinypy", &["truncating_division", "division_goes_through_floats"]);
    lab.write("known/floor.py", "# Rounds toward zero.\nx = 0 - 45\nprint(x // 7)\n");
    lab.write("same.py", "def half(n):\n    return n // 2\nprint(half(0 - 1001) + 1)\n");
    lab.write("other.py", "print(9007199254740993 // 1)\n");
    assert_eq!(lab.json("check same.py --known known").0, 0);
    assert_eq!(lab.json("check other.py --known known").0, 1);
}

#[test]
fn one_cause_has_one_id_whatever_the_seed() {
    let lab = Lab::new("tinypy", &["remainder_has_sign_of_dividend"]);
    let [one, other] = [1, 2].map(|seed| {
        let arguments = format!("fuzz --seed {seed} --programs 500 --max-findings 1 --out {seed}");
        let (_, summary) = lab.json(&arguments);
        let finding = &findings(&summary)[0];
        (finding["id"].clone(), lab.read(format!("{}/original.py", path_of(finding))))
    });
    assert_eq!(one.0, other.0);
    assert_ne!(one.1, other.1);
}

/// Crashes on one run in three, whatever the program, and always prints `None` in lower case.
struct Unsteady;

impl Engine for Unsteady {
    fn identity(&self) -> Identity {
        Identity::new("unsteady", "")
    }

    fn run(&mut self, source: &str) -> Result<Outcome, EngineError> {
        static RUNS: AtomicU64 = AtomicU64::new(0);
        if (RUNS.fetch_add(1, Relaxed).pow(2).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40)
            .is_multiple_of(3)
        {
            return Ok(Outcome::new([], Ending::Crash { report: "bad luck".into() }));
        }
        let outcome = TreeWalker.run(source)?;
        let output = String::from_utf8_lossy(&outcome.output).replace("None", "none");
        Ok(Outcome::new(output, outcome.ending))
    }
}

#[test]
fn failures_at_random_are_flaky_and_apart_from_a_real_finding() {
    let matchup = Matchup::engine(|| Unsteady).with_subset(Subset::builtin(Tier::TinyPy));
    let campaign = Campaign { seed: 1, programs: Some(150), ..Campaign::new(matchup) };
    let results = campaign.run().unwrap();
    assert!(results.summary.totals.flaky > 20);
    let minimal: Vec<_> = results.findings.iter().map(|finding| &finding.minimal).collect();
    assert_eq!(minimal, ["print(None)\n"]);
}
