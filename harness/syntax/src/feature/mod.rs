//! Features: the productions, built-ins, methods and finer things that a subset is made of.

mod by_name;
mod list;
mod set;
mod signature;

use std::fmt;
use std::sync::{LazyLock, OnceLock};

use rustc_hash::FxHashMap;

pub use list::Feature;
pub use set::FeatureSet;
pub use signature::{Shape, Signature, SignatureParameter};

/// What sort of thing a feature is, which also says what its [text](Feature::text) holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// A node of CPython's `ast`. No text.
    Production,
    /// Something finer than a production. The text describes it.
    Detail,
    /// A built-in function or class. The text is its [`Signature`].
    Builtin,
    /// A built-in name that is not called. The text is its [`Shape`].
    Variable,
    /// A built-in exception. The text names its base.
    Exception,
    /// `owner.name`, called on a value. The text is its [`Signature`], without the receiver.
    Method,
    /// `owner.name`, called on the class. The text is its [`Signature`].
    StaticMethod,
    /// `owner.name`, read from a value. The text is its [`Shape`].
    Field,
    /// A special name that a class may define. No text.
    Special,
}

/// The built-in subsets, each of which holds the ones before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tier {
    TinyPy,
    Core,
    Full,
}

struct Declaration {
    name: &'static str,
    kind: Kind,
    tier: Tier,
    text: &'static str,
}

impl Feature {
    pub const COUNT: usize = Self::ALL.len();

    const fn declaration(self) -> &'static Declaration {
        &list::DECLARATIONS[self as usize]
    }

    /// The name that users write: `While`, `len`, `str.center`, `__add__`.
    pub const fn name(self) -> &'static str {
        self.declaration().name
    }

    pub const fn kind(self) -> Kind {
        self.declaration().kind
    }

    /// The first built-in subset that has this feature.
    pub const fn tier(self) -> Tier {
        self.declaration().tier
    }

    /// The rest of the declaration; [`Kind`] says what it holds.
    pub const fn text(self) -> &'static str {
        self.declaration().text
    }

    pub fn named(name: &str) -> Option<Self> {
        static BY_NAME: LazyLock<FxHashMap<&str, Feature>> =
            LazyLock::new(|| Feature::ALL.iter().map(|&it| (it.name(), it)).collect());
        BY_NAME.get(name).copied()
    }

    /// The feature that a global name means when the program does not bind it.
    pub fn global(name: &str) -> Option<Self> {
        Self::named(name)
            .filter(|it| matches!(it.kind(), Kind::Builtin | Kind::Variable | Kind::Exception))
    }

    /// The owner and the attribute of a method or field: `("str", "center")`.
    pub fn member(self) -> Option<(&'static str, &'static str)> {
        self.name().split_once('.')
    }

    /// The methods and fields, of any owner, that have this attribute name.
    pub fn members_named(attribute: &str) -> &'static [Self] {
        static BY_ATTRIBUTE: LazyLock<FxHashMap<&str, Vec<Feature>>> = LazyLock::new(|| {
            let mut members = FxHashMap::<_, Vec<_>>::default();
            for &feature in Feature::ALL {
                if let Some((_, attribute)) = feature.member() {
                    members.entry(attribute).or_default().push(feature);
                }
            }
            members
        });
        BY_ATTRIBUTE.get(attribute).map_or(&[], Vec::as_slice)
    }

    /// The signature of a built-in or a method.
    pub fn signature(self) -> Option<&'static Signature> {
        static PARSED: [OnceLock<Signature>; Feature::COUNT] =
            [const { OnceLock::new() }; Feature::COUNT];
        matches!(self.kind(), Kind::Builtin | Kind::Method | Kind::StaticMethod)
            .then(|| PARSED[self as usize].get_or_init(|| Signature::parse(self.text())))
    }

    /// The shape of a field.
    pub fn field_shape(self) -> Option<&'static Shape> {
        static PARSED: [OnceLock<Shape>; Feature::COUNT] =
            [const { OnceLock::new() }; Feature::COUNT];
        (self.kind() == Kind::Field)
            .then(|| PARSED[self as usize].get_or_init(|| Shape::parse(self.text())))
    }

    /// The class that a built-in exception derives from.
    pub fn base_exception(self) -> Option<Self> {
        (self.kind() == Kind::Exception).then(|| Self::named(self.text())).flatten()
    }
}

impl fmt::Display for Feature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Feature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
