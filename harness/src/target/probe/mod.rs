//! Learns which features a target has, by running a small example of each.
//!
//! A feature is absent if every example of it is rejected. What an example prints is not checked,
//! so a feature that is present and wrong stays in, and becomes a finding.

mod calls;
mod examples;
mod specials;

use pyparity_engine::{Ending, Engine, EngineError, Outcome};
use pyparity_syntax::{Feature, FeatureSet, Kind, Tier, admit};
use rayon::prelude::*;

use examples::examples_of;

/// A target's engines each get at least this many examples, so that starting one pays.
const FEWEST_PER_ENGINE: usize = 24;

/// The features of `full` that the engines from `make` have, rightly or wrongly.
pub fn probe<E: Engine>(make: impl Fn() -> E) -> Result<FeatureSet, EngineError> {
    let full = FeatureSet::up_to(Tier::Full);
    let is_syntax = |it: &Feature| matches!(it.kind(), Kind::Production | Kind::Detail);
    let productions: FeatureSet = full.iter().filter(|it| it.kind() == Kind::Production).collect();
    let literals = FeatureSet::of(&[Feature::StrConstant, Feature::FloatConstant]);
    let syntax: FeatureSet = full.iter().filter(is_syntax).collect();
    let mut absent = FeatureSet::EMPTY;
    let mut engines: Vec<_> = (0..rayon::current_num_threads()).map(|_| make()).collect();
    // Each stage is written with the ones before it, and skips what they show cannot work.
    for stage in [productions | literals, syntax - productions - literals, full - syntax] {
        absent = absent | absent_among(stage, &mut engines, &(full - absent))?;
    }
    Ok(full - absent)
}

fn absent_among<E: Engine>(
    mut doubted: FeatureSet,
    engines: &mut [E],
    usable: &FeatureSet,
) -> Result<FeatureSet, EngineError> {
    let is_usable = |example: &String| admit(example, usable).is_ok();
    let mut untried: Vec<_> =
        doubted.iter().map(|it| (it, examples_of(it).into_iter().filter(is_usable))).collect();
    loop {
        let round: Vec<_> = untried
            .iter_mut()
            .filter(|(feature, _)| doubted.contains(*feature))
            .filter_map(|(feature, examples)| Some((*feature, examples.next()?)))
            .collect();
        if round.is_empty() {
            return Ok(doubted);
        }
        let share = round.len().div_ceil(engines.len()).max(FEWEST_PER_ENGINE);
        let shown: Result<Vec<_>, _> = round
            .par_chunks(share)
            .zip(&mut *engines)
            .map(|(it, engine)| shown_by(it, engine))
            .collect();
        doubted = shown?.into_iter().fold(doubted, |doubted, shown| doubted - shown);
    }
}

fn shown_by(
    examples: &[(Feature, String)],
    engine: &mut impl Engine,
) -> Result<FeatureSet, EngineError> {
    let sources: Vec<_> = examples.iter().map(|(_, source)| source.as_str()).collect();
    let outcomes = engine.run_batch(&sources)?;
    let features = examples.iter().map(|&(feature, _)| feature);
    Ok(features.zip(outcomes).filter(|(feature, it)| shows(*feature, it)).map(|it| it.0).collect())
}

/// Whether an example's outcome shows that the target has the feature, right or wrong.
fn shows(feature: Feature, outcome: &Outcome) -> bool {
    match &outcome.ending {
        // A special method prints when it is called. Lacking one, a target just ignores it.
        Ending::Normal => feature.kind() != Kind::Special || !outcome.output.is_empty(),
        Ending::Exception { class, .. } => feature == Feature::Raise && class == "ValueError",
        // An exit with a complaint is a way to refuse; a signal or a hang is a bug.
        Ending::Crash { report } => report.starts_with("signal"),
        Ending::Limit(_) => true,
        Ending::Unsupported { .. } => false,
    }
}

#[cfg(test)]
mod tests {
    use pyparity_cpython::Worker;

    use super::*;

    #[test]
    fn every_feature_has_examples_that_use_it_and_show_it_on_cpython() {
        let (full, mut cpython) = (FeatureSet::up_to(Tier::Full), Worker::new());
        let mut problems = Vec::new();
        for &feature in Feature::ALL {
            let examples = examples_of(feature);
            if examples.is_empty() {
                problems.push(format!("{feature} needs an example in examples.toml"));
            }
            for example in examples {
                let outcome = cpython.run(&example).unwrap();
                let problem = match admit(&example, &full) {
                    Err(refusal) => refusal.to_string(),
                    Ok(_) if !shows(feature, &outcome) => outcome.ending.to_string(),
                    Ok(admitted) if admitted.features.contains(feature) => continue,
                    Ok(_) if is_exercised(feature, &example) => continue,
                    Ok(_) => "does not use it".into(),
                };
                problems.push(format!("{feature}: {problem}: {example:?}"));
            }
        }
        assert!(problems.is_empty(), "{}", problems.join("\n"));
    }

    fn is_exercised(feature: Feature, example: &str) -> bool {
        let run = pyparity_vm::run(example, &pyparity_vm::Limits::default());
        run.is_ok_and(|run| run.exercised.contains(feature))
    }
}
