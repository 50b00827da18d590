//! What holds of generated programs without running them.

use arbitrary::Unstructured;
use fastrand::Rng;
use pyparity_generate::Generator;
use pyparity_syntax::{Feature, FeatureSet, Module, Tier, admit, parse};

const TIERS: [Tier; 3] = [Tier::TinyPy, Tier::Core, Tier::Full];

fn features_of(source: &str, subset: &FeatureSet) -> FeatureSet {
    admit(source, subset).unwrap_or_else(|refusal| panic!("{refusal}\n{source}")).features
}

/// Bytes as a fuzzer makes them: random, from a few values, or one value repeated.
fn some_bytes(rng: &mut Rng) -> Vec<u8> {
    let palette: Vec<_> = (0..[1, 2, 5, 256][rng.usize(..4)]).map(|_| rng.u8(..)).collect();
    (0..rng.usize(..2000)).map(|_| palette[rng.usize(..palette.len())]).collect()
}

#[test]
fn any_bytes_give_a_program_of_the_subset_and_of_bounded_size() {
    let mut rng = Rng::with_seed(1);
    for subset in TIERS.map(FeatureSet::up_to) {
        let generator = Generator::new(subset);
        let repeated = (0..=255).map(|byte| vec![byte; 1500]);
        for bytes in repeated.chain(std::iter::repeat_with(|| some_bytes(&mut rng)).take(400)) {
            let source = generator.source(&mut Unstructured::new(&bytes));
            features_of(&source, &subset);
            assert!(source.len() < 200_000, "{} bytes of source from {bytes:?}", source.len());
        }
    }
}

#[test]
fn the_source_is_the_text_of_the_tree() {
    let generator = Generator::new(FeatureSet::up_to(Tier::Full));
    let mut rng = Rng::with_seed(2);
    for _ in 0..200 {
        let bytes = some_bytes(&mut rng);
        let source = generator.source(&mut Unstructured::new(&bytes));
        assert!(parse(&source).unwrap() == generator.generate(&mut Unstructured::new(&bytes)));
    }
}

#[test]
fn no_bytes_give_the_empty_program() {
    let generator = Generator::new(FeatureSet::up_to(Tier::Full));
    assert_eq!(generator.generate(&mut Unstructured::new(&[])), Module::default());
}

#[test]
fn a_changed_byte_mostly_leaves_most_statements_alone() {
    let generator = Generator::new(FeatureSet::up_to(Tier::Core));
    let mut rng = Rng::with_seed(3);
    let (mut kept, mut all) = (0, 0);
    for _ in 0..200 {
        let mut bytes: Vec<_> = (0..2000).map(|_| rng.u8(..)).collect();
        let before = generator.generate(&mut Unstructured::new(&bytes)).body;
        bytes[rng.usize(..2000)] = rng.u8(..);
        let after = generator.generate(&mut Unstructured::new(&bytes)).body;
        kept += before.iter().filter(|stmt| after.contains(stmt)).count();
        all += before.len();
    }
    assert!(kept < all && kept * 10 > all * 9, "{kept} of {all} statements were kept");
}

#[test]
fn a_seed_and_a_place_name_one_program() {
    let [first, second] = [(); 2].map(|()| Generator::new(FeatureSet::up_to(Tier::Full)));
    let places = (0..20).flat_map(|seed| (0..20).map(move |index| (seed, index)));
    let mut sources: Vec<_> = places.clone().map(|(seed, index)| first.nth(seed, index)).collect();
    assert!(places.map(|(seed, index)| second.nth(seed, index)).eq(sources.iter().cloned()));
    sources.sort();
    sources.dedup();
    assert_eq!(sources.len(), 400);
}

#[test]
fn a_subset_that_lacks_any_one_feature_gets_programs_without_it() {
    for (seed, &feature) in (0..).zip(Feature::ALL) {
        let mut subset = FeatureSet::up_to(feature.tier());
        subset.remove(feature);
        if feature == Feature::Module {
            continue;
        }
        let generator = Generator::new(subset);
        for index in 0..5 {
            features_of(&generator.nth(seed, index), &subset);
        }
    }
}

#[test]
fn a_random_subset_gets_programs_within_it() {
    use Feature::*;
    let mut rng = Rng::with_seed(4);
    for seed in 0..200 {
        let share = rng.u8(30..100);
        let mut subset: FeatureSet =
            Feature::ALL.iter().copied().filter(|_| rng.u8(..100) < share).collect();
        subset.extend([Module, Expr, Call, Name, Constant, BuiltinPrint]);
        let generator = Generator::new(subset);
        let sources = (0..8).map(|index| generator.nth(seed, index));
        let used =
            sources.fold(FeatureSet::EMPTY, |used, source| used | features_of(&source, &subset));
        assert!(used.contains(BuiltinPrint), "nothing is printed in {subset:?}");
    }
}

#[test]
fn avoided_features_get_less_of_a_run_and_still_some() {
    let subset = FeatureSet::up_to(Tier::Core);
    let avoided = FeatureSet::of(&[Feature::BinOp, Feature::FloorDiv]);
    let plain = Generator::new(subset);
    let hits = |generator: &Generator| {
        (0..500)
            .filter(|&index| avoided.is_subset(&features_of(&generator.nth(5, index), &subset)))
            .count()
    };
    let (before, after) = (hits(&plain), hits(&plain.avoiding(&[avoided])));
    assert!(after > 0 && after * 2 < before, "{before} programs before, {after} after");
}
