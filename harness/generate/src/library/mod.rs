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

    /// Whether it can add any number of items to its receiver.
    pub fn extends(&self) -> bool {
        self.mutates && self.takes("iterable")
    }

    /// Whether a parameter has a shape of this name or letter, or one made of such.
    fn takes(&self, wanted: &str) -> bool {
        fn holds(shape: &Shape, wanted: &str) -> bool {
            match shape {
                Shape::Variable(letter) => wanted.chars().eq([*letter]),
                Shape::Named(name, _) if *name == wanted => true,
                Shape::Named(_, parts) | Shape::Either(parts) => {
                    parts.iter().any(|part| holds(part, wanted))
                }
            }
        }
        self.parameters.iter().any(|parameter| holds(&parameter.shape, wanted))
    }

    /// Whether it is a member of the subject, or a built-in that is given such a value outright.
    fn is_about(&self, subject: &str, shapes: &[&str]) -> bool {
        fn is(shape: &Shape, wanted: &str) -> bool {
            match shape {
                Shape::Variable(letter) => wanted.chars().eq([*letter]),
                Shape::Named(name, _) => *name == wanted,
                Shape::Either(options) => options.iter().any(|option| is(option, wanted)),
            }
        }
        let first = self.parameters.iter().find(|it| !is(&it.shape, "function"));
        match self.owner {
            "" => {
                !self.takes("attribute")
                    && first.is_some_and(|it| shapes.iter().any(|shape| is(&it.shape, shape)))
            }
            owner => {
                owner == subject
                    && head(self.returns) != "arbitrary"
                    && !self.takes("field")
                    && self.feature.kind() != Kind::StaticMethod
            }
        }
    }

    /// Whether a call can take more than one value.
    pub fn combines(&self) -> bool {
        let real = self.parameters.iter().filter(|it| head(&it.shape) != "never").count();
        real + usize::from(!self.owner.is_empty()) > 1
    }

    /// Whether a table needs neither a loop nor a `try` for it.
    pub fn is_cheap(&self) -> bool {
        self.total && !self.mutates && !self.combines()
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
    by_subject: Groups,
}

/// The types that sweeps are about, each with the shapes of the parameters that take it.
const SUBJECTS: &[(&str, &[&str])] = &[
    ("int", &["int", "N", "any"]),
    ("float", &["float", "real", "N", "any"]),
    ("numeral", &["numeral"]),
    ("str", &["sequence", "sized", "any"]),
    ("list", &["iterable", "sequence", "sized"]),
    ("tuple", &["sequence", "sized", "any"]),
    ("range", &["iterable", "sequence", "sized", "any"]),
    ("dict", &["dict", "sequence", "sized", "any"]),
    ("set", &["bag", "sized"]),
    ("frozenset", &["bag", "sized"]),
];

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
        let [mut by_owner, mut by_result, mut by_subject] = <[Groups; 3]>::default();
        let mut all = Vec::new();
        // With no keywords, `print` has nothing to test but what every line does.
        let worthwhile = |&it: &Feature| it != BuiltinPrint || features.contains(Keyword);
        for entry in features.iter().filter(worthwhile).filter_map(Entry::new) {
            if !entry.owner.is_empty() && !features.contains(Attribute) {
                continue;
            }
            let optional = entry
                .parameters
                .iter()
                .filter(|it| it.optional && head(&it.shape) != "never")
                .count();
            let is_dull = entry.feature.kind() == Kind::Field
                || (entry.takes("any") && entry.feature != BuiltinRepr);
            let weight =
                if is_dull { 1 } else { 2 + usize::from(entry.combines()) + optional.min(2) };
            let subjects =
                SUBJECTS.iter().filter(|(subject, shapes)| entry.is_about(subject, shapes));
            for _ in 0..weight {
                all.push(entry);
                by_owner.add(entry.owner, entry);
                by_result.add(head(entry.returns).trim_start_matches("frozen"), entry);
                subjects.clone().for_each(|(subject, _)| by_subject.add(subject, entry));
                if subjects.clone().next().is_none() || (is_dull && entry.owner.is_empty()) {
                    by_subject.add("", entry);
                }
            }
        }
        Self { all, by_owner, by_result, by_subject }
    }

    pub fn about(&self, subject: &str) -> &[Entry] {
        self.by_subject.get(subject)
    }

    /// The entries that sweeps leave out or seldom reach.
    pub fn stragglers(&self) -> &[Entry] {
        self.about("")
    }

    pub fn members(&self, owner: &str) -> &[Entry] {
        self.by_owner.get(owner)
    }

    /// The entries whose result has this name. Under no name are those whose result varies.
    pub fn giving(&self, result: &str) -> &[Entry] {
        self.by_result.get(result)
    }
}
