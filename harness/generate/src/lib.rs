//! Random Python programs that are valid, deterministic and terminating, within any subset.
//!
//! A program is a row of independent pieces, each of one kind and with its own weights. The
//! generator tracks types, scopes and bounds on sizes; it never runs what it makes.
//!
//! ```
//! use arbitrary::Unstructured;
//! use pyparity_generate::Generator;
//! use pyparity_syntax::{FeatureSet, Tier, admit};
//!
//! let subset = FeatureSet::up_to(Tier::Core);
//! let generator = Generator::new(subset);
//!
//! let from_seed = generator.nth(7, 0);
//! let from_bytes = generator.source(&mut Unstructured::new(b"whatever a fuzzer sends"));
//! assert!(admit(&from_seed, &subset).is_ok() && admit(&from_bytes, &subset).is_ok());
//! ```

mod dice;
mod expression;
mod helpers;
mod library;
mod literal;
mod maker;
mod names;
mod node;
mod observe;
mod piece;
mod snippet;
mod statement;
mod table;
mod theme;
mod types;

use std::sync::Arc;

use arbitrary::Unstructured;
use pyparity_syntax::{Feature, FeatureSet, Kind, Module, Tier, print_varied};

use crate::dice::Dice;
use crate::library::Library;
use crate::maker::Maker;

/// With any of these missing, a program can show nothing, and so is empty.
const ESSENTIAL: FeatureSet = FeatureSet::of(&[
    Feature::Module,
    Feature::Expr,
    Feature::Call,
    Feature::Name,
    Feature::Constant,
    Feature::BuiltinPrint,
]);

/// How many pieces a program from a seed has, and the most that bytes can ask for.
const PIECES: usize = 4;
const MOST_PIECES: usize = 10;

/// Makes programs of one subset.
#[derive(Clone)]
pub struct Generator {
    features: FeatureSet,
    library: Arc<Library>,
    /// Features that most programs go without.
    avoided: Vec<Feature>,
    is_builtin: bool,
}

impl Generator {
    pub fn new(features: FeatureSet) -> Self {
        let tiers = [Tier::TinyPy, Tier::Core, Tier::Full];
        Self {
            features,
            library: Arc::new(Library::new(&features)),
            avoided: Vec::new(),
            is_builtin: tiers.into_iter().any(|tier| FeatureSet::up_to(tier) == features),
        }
    }

    /// The same generator, spending less on programs that hold all features of one of these sets.
    pub fn avoiding(&self, sets: &[FeatureSet]) -> Self {
        let mut avoided: Vec<_> = sets.iter().filter_map(most_particular).collect();
        avoided.sort();
        avoided.dedup();
        Self { avoided, ..self.clone() }
    }

    /// The program that these bytes stand for. No bytes give the empty program.
    ///
    /// Each piece reads its own run of the bytes, so a change to one leaves the others alone.
    pub fn generate(&self, bytes: &mut Unstructured) -> Module {
        self.read(bytes).0
    }

    /// The text of the program that these bytes stand for.
    pub fn source(&self, bytes: &mut Unstructured) -> String {
        let (module, layout) = self.read(bytes);
        print_varied(&module, layout)
    }

    /// The text of the program at this place in the run with this seed.
    pub fn nth(&self, seed: u64, index: u64) -> String {
        let mut mixer = fastrand::Rng::with_seed(seed);
        let mixed = fastrand::Rng::with_seed(mixer.u64(..) ^ index).u64(..) ^ mixer.u64(..);
        let mut maker = self.maker(Dice::Seeded(fastrand::Rng::with_seed(mixed)));
        let layout = layout(&mut maker.dice);
        let module = self.assemble(maker, |_, made| made < PIECES);
        print_varied(&module, layout)
    }

    fn read(&self, bytes: &mut Unstructured) -> (Module, u64) {
        let mut take = |most: usize| bytes.bytes(most.min(bytes.len())).unwrap_or_default();
        let mut maker = self.maker(Dice::from_bytes(take(4)));
        let layout = layout(&mut maker.dice);
        let module = self.assemble(maker, |dice, made| {
            let Some(&length) = take(1).first() else { return false };
            *dice = Dice::from_bytes(take(16 + 3 * usize::from(length)));
            made < MOST_PIECES
        });
        (module, layout)
    }

    fn maker(&self, mut dice: Dice) -> Maker {
        let mut features = self.features;
        for &feature in &self.avoided {
            if !dice.percent(25) {
                features.remove(feature);
            }
        }
        Maker::new(dice, features, Arc::clone(&self.library))
    }

    /// Adds pieces while `next`, given the number so far, says to and readies the dice.
    fn assemble(&self, mut maker: Maker, mut next: impl FnMut(&mut Dice, usize) -> bool) -> Module {
        let mut module = Module::default();
        if !ESSENTIAL.is_subset(&self.features) {
            return module;
        }
        // Forms ask for the features that they need. A subset of any other shape can lack what
        // they take for granted, and there each piece is checked as well.
        let checked =
            (!self.is_builtin || maker.features != self.features).then_some(self.features);
        let ends_in_error = maker.dice.percent(if maker.can_catch() { 4 } else { 8 });
        let mut made = 0;
        while next(&mut maker.dice, made) {
            maker.add_piece(made, false, checked, &mut module.body);
            made += 1;
        }
        if ends_in_error {
            maker.add_piece(made, true, checked, &mut module.body);
        }
        module
    }
}

/// The seed of a program's layout. Most programs have the canonical one.
fn layout(dice: &mut Dice) -> u64 {
    if dice.percent(30) { dice.below(1 << 16) as u64 } else { 0 }
}

/// The feature of a set whose absence costs other programs the least.
fn most_particular(set: &FeatureSet) -> Option<Feature> {
    use Feature::*;
    const SCAFFOLDING: FeatureSet = FeatureSet::of(&[
        FunctionDef,
        Arguments,
        Arg,
        Return,
        Assign,
        If,
        For,
        BinOp,
        Compare,
        UnaryOp,
        USub,
        Try,
        ExceptHandler,
        ExceptAs,
        Exception,
        BuiltinType,
        TypeName,
        Attribute,
        Lambda,
        List,
        Tuple,
        StrConstant,
        NoneConstant,
        ClassDef,
        UserAttribute,
    ]);
    (*set - ESSENTIAL - SCAFFOLDING).iter().max_by_key(|feature| match feature.kind() {
        Kind::Method | Kind::StaticMethod | Kind::Field | Kind::Special => 3,
        Kind::Builtin => 2,
        Kind::Production => 1,
        Kind::Detail | Kind::Variable | Kind::Exception => 0,
    })
}
