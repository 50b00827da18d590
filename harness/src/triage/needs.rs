//! What a reduced program needs in order to fail. Reduction has taken away all that it could, so
//! what is left is needed, apart from the scaffolding that any program stands on.

use std::collections::BTreeSet;

use pyparity_reduce::Nodes;
use pyparity_syntax::{CompareOp, Feature, FeatureSet, Kind, Tier, admit, print};

use super::operands::{Operation, operations};

/// How finely operands are told apart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Grain {
    /// Not at all.
    Operations,
    /// By type, for a program whose literals are still arbitrary.
    Types,
    /// Also by what is special in a value that could not be shrunk.
    Values,
}

/// In every program, or told by the operations themselves.
pub const SCAFFOLDING: FeatureSet = {
    use Feature::*;
    FeatureSet::of(&[
        Module,
        Expr,
        Name,
        Constant,
        Call,
        Pass,
        Arguments,
        BuiltinPrint,
        BinOp,
        UnaryOp,
        Compare,
        BoolOp,
        Attribute,
        Keyword,
        Comprehension,
        ExceptHandler,
        Withitem,
        MatchCase,
        FormattedValue,
    ])
};

/// What any value may be written with.
const SPELLING: FeatureSet = {
    use Feature::*;
    FeatureSet::of(&[
        Sub,
        USub,
        BigInt,
        BoolConstant,
        NoneConstant,
        FloatConstant,
        StrConstant,
        NonAsciiStr,
        List,
        Tuple,
        Dict,
        Set,
        JoinedStr,
        FormatSpec,
        Starred,
        Slice,
        MatchAs,
    ])
};

/// Ways to get to a fault or to see it, which tell causes apart only when nothing else does.
const CARRIERS: FeatureSet = {
    use Feature::*;
    FeatureSet::of(&[
        FunctionDef,
        Arg,
        Lambda,
        Return,
        Assign,
        If,
        Try,
        BareExcept,
        ExceptAs,
        Raise,
        UserAttribute,
        DunderInit,
        Reraise,
        VarPositional,
        DefaultParameter,
        NestedFunction,
    ])
};

/// Names of features, and operations such as `round(-0.0, int)`.
pub fn needs(source: &str, grain: Grain) -> BTreeSet<String> {
    let Ok(admitted) = admit(source, Tier::Full.features()) else { return BTreeSet::new() };
    // Around a block, operands are whatever leads into it, and their types say nothing.
    let is_flat = Nodes::of_block(&admitted.module.body).blocks.len() == 1;
    let is_structure =
        |it: &Feature| matches!(it.kind(), Kind::Production | Kind::Detail | Kind::Special);
    let mut features =
        (admitted.features - SCAFFOLDING - SPELLING).iter().filter(is_structure).collect();
    let incidental = incidental(features);
    let mut needs = BTreeSet::new();
    let mut printed = Vec::new();
    for Operation { name, operands } in operations(&admitted.module, grain) {
        let feature = FeatureSet::from_iter(Feature::named(&name));
        features = features - feature;
        if name == "print" && !operands.iter().any(|class| class.ends_with('=')) {
            printed.extend(operands);
        } else if ["list", "tuple", "next", "sorted"].contains(&name.as_str()) && operands == ["_"]
        {
            // It only draws the values out of another operation.
            continue;
        } else if is_flat && !operands.is_empty() && grain != Grain::Operations {
            needs.insert(format!("{name}({})", operands.join(", ")));
        } else if !incidental.intersects(&feature) {
            needs.insert(name);
        }
    }
    features = features - incidental;
    if !needs.is_empty() || !features.is_subset(&CARRIERS) {
        features = features - carriers(features, is_flat && !needs.is_empty());
    }
    needs.extend(features.iter().map(|feature| feature.name().to_owned()));
    if needs.is_empty() {
        needs.extend(printed.into_iter().map(|class| format!("print({class})")));
    }
    needs.extend(spelling(source, &print(&admitted.module)));
    needs
}

/// What some features cannot do without, where any of several would do.
fn incidental(features: FeatureSet) -> FeatureSet {
    use Feature::*;
    let has = |any: &[Feature]| features.intersects(&FeatureSet::of(any));
    let mut incidental = FeatureSet::EMPTY;
    if has(&[ChainedCompare]) {
        incidental.extend(CompareOp::ALL.iter().map(|op| op.feature()));
    }
    if has(&[Break, Continue]) {
        incidental.extend([For, While, BuiltinRange]);
    }
    if has(&[Yield, YieldFrom, DunderNext]) {
        incidental.extend([For, BuiltinList, BuiltinNext, BuiltinRange]);
    }
    incidental
}

fn carriers(features: FeatureSet, operates_on_variable: bool) -> FeatureSet {
    let mut carriers = CARRIERS;
    if features.intersects(&FeatureSet::of(&[Feature::TryFinally, Feature::With, Feature::Yield])) {
        carriers.remove(Feature::Return);
        carriers.remove(Feature::Raise);
    }
    // A fault that needs a variable is at run time, and one that does not may be in a folder.
    if operates_on_variable {
        carriers.remove(Feature::Assign);
    }
    carriers
}

/// The characters that a program has beyond those of its canonical form.
fn spelling(source: &str, canonical: &str) -> Option<String> {
    if source == canonical {
        return None;
    }
    let count = |text: &str, character| text.matches(character).count();
    let is_extra = |&it: &char| !it.is_ascii_hexdigit() && count(source, it) > count(canonical, it);
    let extra: BTreeSet<_> =
        source.chars().filter(is_extra).map(|it| it.to_ascii_lowercase()).collect();
    Some(format!("spelling {:?}", String::from_iter(extra)))
}
