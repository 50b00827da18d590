//! The health of generated programs, as runs on the VM show it.

mod nesting;
mod tracing;

use arbitrary::Unstructured;
use pyparity_generate::Generator;
use pyparity_syntax::{Feature, FeatureSet, Kind, Tier, admit_tree};
use pyparity_vm::{Ending, Run};
use tracing::{run_plainly, trace};

const SEED: u64 = 1;

/// Details that the text of a program does not always show.
const SEEN_IN_RUNS: &[Feature] = {
    use Feature::*;
    &[BigInt, SteppedStrSlice, SteppedTupleSlice, PercentFormat, DictUnion, DictViewSetOperation]
};

fn conclusive_run(source: &str) -> Run {
    let run = run_plainly(source);
    let has_ended = matches!(run.ending, Ending::Normal | Ending::Exception(_));
    assert!(has_ended && run.open.is_none(), "{:?}, {:?}\n{source}", run.ending, run.open);
    run
}

fn assert_healthy(subset: FeatureSet, programs: usize) {
    let generator = Generator::new(subset);
    let (mut failed, mut statements, mut executed, mut lines) = (0, 0, 0, Vec::new());
    for index in 0..programs {
        let source = generator.nth(SEED, index as u64);
        let run = conclusive_run(&source);
        // The VM also notes what it calls itself, to make and show a built-in exception.
        let outside = (run.exercised - subset)
            .iter()
            .find(|it| !matches!(it.kind(), Kind::Special | Kind::Exception));
        assert_eq!(outside, None, "in\n{source}");
        failed += usize::from(run.ending != Ending::Normal);
        lines.push(run.output.iter().filter(|&&byte| byte == b'\n').count());
        if index % 5 == 0 {
            let trace = trace(&source);
            statements += trace.statements;
            executed += trace.statements_executed;
        }
    }
    lines.sort_unstable();
    let median = lines[programs / 2];
    println!(
        "{failed} of {programs} fail; {executed} of {statements} statements run; median {median} lines"
    );
    assert!((programs / 50..=programs / 10).contains(&failed));
    assert!(executed * 4 >= statements * 3);
    assert!(median >= 20);
}

fn without(tier: Tier, features: &[Feature]) -> FeatureSet {
    FeatureSet::up_to(tier) - FeatureSet::of(features)
}

#[test]
fn tinypy_programs_are_healthy() {
    assert_healthy(FeatureSet::up_to(Tier::TinyPy), 2000);
}

#[test]
fn core_programs_are_healthy() {
    assert_healthy(FeatureSet::up_to(Tier::Core), 1000);
}

#[test]
fn full_programs_are_healthy() {
    assert_healthy(FeatureSet::up_to(Tier::Full), 1000);
}

#[test]
fn programs_are_healthy_with_no_try() {
    assert_healthy(without(Tier::Full, &[Feature::Try]), 500);
}

#[test]
fn programs_are_healthy_with_no_functions() {
    assert_healthy(without(Tier::Core, &[Feature::FunctionDef, Feature::Lambda]), 500);
}

#[test]
fn programs_are_healthy_with_no_strings() {
    assert_healthy(without(Tier::Full, &[Feature::StrConstant]), 500);
}

#[test]
fn programs_stay_clear_of_what_only_a_run_shows_a_subset_to_lack() {
    assert_healthy(without(Tier::Full, SEEN_IN_RUNS), 1500);
    assert_healthy(without(Tier::TinyPy, SEEN_IN_RUNS), 1000);
}

#[test]
fn programs_from_any_bytes_end_and_touch_nothing_open() {
    let generator = Generator::new(FeatureSet::up_to(Tier::Full));
    let mut rng = fastrand::Rng::with_seed(SEED);
    for byte in 0..=255 {
        let mixed: Vec<_> = (0..800).map(|_| if rng.bool() { byte } else { rng.u8(..) }).collect();
        for bytes in [&[byte; 800][..], &mixed] {
            conclusive_run(&generator.source(&mut Unstructured::new(bytes)));
        }
    }
}

/// The VM says which built-ins, members and special methods a run used. Any other feature counts
/// when a statement that holds it is executed.
fn executed_features(source: &str, subset: &FeatureSet, missing: FeatureSet) -> FeatureSet {
    let is_syntax = |it: &Feature| {
        matches!(it.kind(), Kind::Production | Kind::Detail | Kind::Variable | Kind::Exception)
            && !SEEN_IN_RUNS.contains(it)
    };
    let syntax: FeatureSet = missing.iter().filter(is_syntax).collect();
    let written = pyparity_syntax::admit(source, subset).unwrap().features;
    let executed = written.intersects(&syntax).then(|| admit_tree(&trace(source).executed, subset));
    run_plainly(source).exercised
        | (executed.and_then(Result::ok).unwrap_or_default() & written & syntax)
}

#[test]
fn every_feature_is_executed_within_5000_programs() {
    for subset in [Tier::TinyPy, Tier::Core, Tier::Full].map(FeatureSet::up_to) {
        let generator = Generator::new(subset);
        let mut missing = subset;
        for index in 0..5000 {
            if !missing.is_empty() {
                missing =
                    missing - executed_features(&generator.nth(SEED, index), &subset, missing);
            }
        }
        assert_eq!(missing, FeatureSet::EMPTY);
    }
}

#[test]
fn every_legal_pair_of_control_constructs_is_executed_within_20000_programs() {
    let generator = Generator::new(FeatureSet::up_to(Tier::Full));
    let mut missing = nesting::legal_pairs();
    for index in 0..20_000 {
        if missing.is_empty() {
            return;
        }
        let source = generator.nth(SEED, index);
        if !nesting::pairs_in(&pyparity_syntax::parse(&source).unwrap()).is_disjoint(&missing) {
            missing = &missing - &nesting::pairs_in(&trace(&source).executed);
        }
    }
    assert!(missing.is_empty(), "{missing:?}");
}
