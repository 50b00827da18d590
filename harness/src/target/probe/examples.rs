//! The examples of each feature: derived from its declaration where they can be, else written out.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use pyparity_syntax::{Feature, Kind};

use super::{calls, specials};

static WRITTEN: LazyLock<BTreeMap<Feature, Vec<String>>> = LazyLock::new(|| {
    toml::from_str(include_str!("examples.toml")).expect("the probe's tests read examples.toml")
});

/// Programs that each use `feature`, and as little else as they can. Later ones lean on other
/// features than the first does, so that one missing feature does not hide another.
pub fn examples_of(feature: Feature) -> Vec<String> {
    let mut examples = match (WRITTEN.get(&feature), feature.kind()) {
        (Some(written), _) => written.clone(),
        (None, Kind::Production | Kind::Detail) => Vec::new(),
        (None, Kind::Builtin | Kind::Method | Kind::StaticMethod | Kind::Field) => {
            calls::uses_of(feature).map(|value| format!("x = {value}")).collect()
        }
        (None, Kind::Variable) => vec![format!("x = {feature}")],
        (None, Kind::Exception) => vec![
            format!("x = {feature}"),
            format!("try:\n    raise {feature}\nexcept {feature}:\n    pass"),
        ],
        (None, Kind::Special) => specials::example_of(feature).into_iter().collect(),
    };
    examples.dedup();
    examples.iter_mut().for_each(|example| example.push('\n'));
    examples
}
