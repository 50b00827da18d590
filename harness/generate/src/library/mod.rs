//! Calls of built-ins and methods. They follow from the signatures in the feature list.

mod call;
mod shapes;

use pyparity_syntax::Feature::{self, *};
use pyparity_syntax::{FeatureSet, Kind, Shape, SignatureParameter};

pub use shapes::Variables;

/// Methods of mutable containers that change nothing. Any other is taken to mutate.
const READ_ONLY: FeatureSet = FeatureSet::of(&[
    ListCopy,
    ListCount,
    ListIndex,
    DictCopy,
    DictGet,
    DictItems,
    DictKeys,
    DictValues,
    SetCopy,
    SetDifference,
    SetIntersection,
    SetIsdisjoint,
    SetIssubset,
    SetIssuperset,
    SetSymmetricDifference,
    SetUnion,
]);

/// What cannot raise when it gets only its required arguments, of the right shapes. Methods with
/// no parameters on immutable values are taken to be so too; anything else may raise.
const TOTAL: FeatureSet = FeatureSet::of(&[
    BuiltinAbs,
    BuiltinAll,
    BuiltinAny,
    BuiltinAscii,
    BuiltinBin,
    BuiltinEnumerate,
    BuiltinFilter,
    BuiltinHex,
    BuiltinIsinstance,
    BuiltinIter,
    BuiltinLen,
    BuiltinMap,
    BuiltinOct,
    BuiltinRepr,
    BuiltinReversed,
    BuiltinSorted,
    BuiltinSum,
    BuiltinZip,
    StrCenter,
    StrCount,
    StrEndswith,
    StrFind,
    StrJoin,
    StrLjust,
    StrLstrip,
    StrRemoveprefix,
    StrRemovesuffix,
    StrReplace,
    StrRfind,
    StrRjust,
    StrRsplit,
    StrRstrip,
    StrSplit,
    StrSplitlines,
    StrStartswith,
    StrStrip,
    StrZfill,
    ListAppend,
    ListClear,
    ListCopy,
    ListCount,
    ListExtend,
    ListReverse,
    ListSort,
    TupleCount,
    DictClear,
    DictCopy,
    DictGet,
    DictItems,
    DictKeys,
    DictValues,
    SetAdd,
    SetDiscard,
    SetUpdate,
]);

/// A built-in, a method or a field.
#[derive(Clone, Copy)]
pub struct Entry {
    pub feature: Feature,
    /// The type that it is a member of, or nothing.
    pub owner: &'static str,
    name: &'static str,
    parameters: &'static [SignatureParameter],
    returns: &'static Shape,
    pub mutates: bool,
    total: bool,
}

impl Entry {
    fn new(feature: Feature) -> Option<Self> {
        let (parameters, returns): (&[_], _) = match feature.signature() {
            Some(signature) => (&signature.parameters, &signature.returns),
            None => (&[], feature.field_shape()?),
        };
        let (owner, name) = feature.member().unwrap_or(("", feature.name()));
        let mutable = feature.kind() == Kind::Method && matches!(owner, "list" | "dict" | "set");
        let plain = parameters.is_empty() && !mutable && feature != FloatAsIntegerRatio;
        let entry = Self {
            feature,
            owner,
            name,
            parameters,
            returns,
            mutates: mutable && !READ_ONLY.contains(feature),
            total: plain || TOTAL.contains(feature),
        };
        let never = |shape: &Shape| head(shape) == "never";
        let impossible = parameters.iter().any(|it| !it.optional && never(&it.shape));
        let by_hand = matches!(owner, "generator" | "function" | "StopIteration");
        (!impossible && !never(returns) && !by_hand).then_some(entry)
    }

    /// Whether a parameter has such a shape, or one made of it.
    fn takes(&self, wanted: &Shape) -> bool {
        fn holds(shape: &Shape, wanted: &Shape) -> bool {
            match shape {
                _ if shape == wanted => true,
                Shape::Variable(_) => false,
                Shape::Named(_, parts) | Shape::Either(parts) => {
                    parts.iter().any(|part| holds(part, wanted))
                }
            }
        }
        self.parameters.iter().any(|parameter| holds(&parameter.shape, wanted))
    }

    /// Whether it can add any number of items to its receiver.
    pub fn extends(&self) -> bool {
        self.mutates && self.parameters.iter().any(|it| head(&it.shape) == "iterable")
    }

    fn takes_named(&self, name: &'static str) -> bool {
        self.takes(&Shape::Named(name, Vec::new()))
    }
}

fn head(shape: &Shape) -> &'static str {
    match shape {
        Shape::Named(name, _) => name,
        Shape::Variable(_) | Shape::Either(_) => "",
    }
}

/// The entries of one subset. Each is listed the more often the more there is to get wrong in it.
pub struct Library {
    pub all: Vec<Entry>,
    by_owner: Groups,
    by_result: Groups,
}

#[derive(Default)]
struct Groups(Vec<(&'static str, Vec<Entry>)>);

impl Groups {
    fn add(&mut self, key: &'static str, entry: Entry) {
        match self.0.iter_mut().find(|(other, _)| *other == key) {
            Some((_, entries)) => entries.push(entry),
            None => self.0.push((key, vec![entry])),
        }
    }

    fn get(&self, key: &str) -> &[Entry] {
        self.0.iter().find(|(other, _)| *other == key).map_or(&[], |(_, entries)| entries)
    }
}

impl Library {
    pub fn new(features: &FeatureSet) -> Self {
        let (mut all, mut by_owner, mut by_result) = <(Vec<_>, Groups, Groups)>::default();
        // With no keywords, `print` has nothing to test but what every line does.
        let worthwhile = |&it: &Feature| it != BuiltinPrint || features.contains(Keyword);
        for entry in features.iter().filter(worthwhile).filter_map(Entry::new) {
            if !entry.owner.is_empty() && !features.contains(Attribute) {
                continue;
            }
            let real = entry.parameters.iter().filter(|it| head(&it.shape) != "never").count();
            let weight = match (entry.feature.kind(), entry.feature.tier()) {
                (Kind::Field, _) => 1,
                (_, pyparity_syntax::Tier::Full) => 2,
                (Kind::Builtin, _) => 3 + 3 * real.min(2),
                _ => 2 + 2 * real.min(2),
            };
            for _ in 0..weight {
                all.push(entry);
                by_owner.add(entry.owner, entry);
                by_result.add(head(entry.returns).trim_start_matches("frozen"), entry);
            }
        }
        Self { all, by_owner, by_result }
    }

    pub fn members(&self, owner: &str) -> &[Entry] {
        self.by_owner.get(owner)
    }

    /// The entries whose result has this name. Under no name are those whose result varies.
    pub fn giving(&self, result: &str) -> &[Entry] {
        self.by_result.get(result)
    }
}
