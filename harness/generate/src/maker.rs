//! The state of one program in the making, and the way a choice among forms is made.

use std::sync::Arc;

use pyparity_syntax::{Expr, Feature, FeatureSet};

use crate::dice::Dice;
use crate::helpers::Helpers;
use crate::library::Library;
use crate::names::{Frame, Names};
use crate::node::int;
use crate::table::Table;
use crate::theme::Theme;
use crate::types::Type;

pub struct Maker {
    pub dice: Dice,
    pub features: FeatureSet,
    pub library: Arc<Library>,
    pub helpers: Helpers,
    pub theme: Theme,
    pub names: Names,
    pub at: Context,
    /// The table whose columns stand in for leaves, if one is being made.
    pub table: Option<Table>,
    /// What the function being made returns, and what it yields.
    pub returns: Option<Type>,
    pub yields: Option<Type>,
    pub tally: Tally,
}

/// What holds at the place in the program that is being made.
#[derive(Clone, Copy)]
pub struct Context {
    /// How much deeper expressions may go.
    pub depth: u8,
    /// How much deeper blocks may go.
    pub nesting: u8,
    /// About how often this place runs at most. It is 1 only where that is certain.
    pub repeat: u32,
    pub frame: Frame,
    /// How many frames are around this one.
    pub level: u8,
    /// The depth of the expression that is only looked at, and so may be long.
    pub shown_depth: Option<u8>,
    /// Names declared before this many others are out of reach.
    pub floor: usize,
    /// Expressions may raise.
    pub bold: bool,
    /// An exception that leaves this block is expected.
    pub sheltered: bool,
    /// `:=` and `yield` may stand here.
    pub binds: bool,
    pub in_loop: bool,
    pub in_handler: bool,
    /// Inside a field of an f-string.
    pub quoted: bool,
    /// This code may be suspended while other code changes what it iterates over.
    pub suspends: bool,
    /// This value is consumed by a container that grows meanwhile.
    pub feeds: bool,
}

impl Context {
    pub const TOP: Self = Self {
        depth: 2,
        nesting: 3,
        repeat: 1,
        frame: Frame::Module,
        level: 0,
        shown_depth: None,
        floor: 0,
        bold: false,
        sheltered: false,
        binds: true,
        in_loop: false,
        in_handler: false,
        quoted: false,
        suspends: false,
        feeds: false,
    };

    /// The context inside a new frame that is entered this many times for each time here.
    pub fn inside(self, frame: Frame, times: u32) -> Self {
        Self {
            frame,
            level: self.level + 1,
            repeat: self.repeat.saturating_mul(times),
            in_loop: false,
            in_handler: false,
            ..self
        }
    }
}

/// What the current piece has spent and done so far.
#[derive(Default)]
pub struct Tally {
    /// Something was made that may raise, and nothing catches it yet.
    pub risky: bool,
    pub statements_left: usize,
    /// How often a stored value was allowed to multiply in length.
    pub doublings: u8,
    /// How many `try` and `with` statements were made.
    pub guards: usize,
    markers: usize,
    /// A function of the piece about scopes holds a further scope.
    pub has_closures: bool,
    /// How many tests of selectors were made.
    pub selections: usize,
    seen: smallvec::SmallVec<[usize; 8]>,
}

/// One way to make a `T` from an `A`: its weight, what it needs of the subset, and the function,
/// which may find that it does not suit the place. The first in a list is the simplest.
pub type Form<A, T> = (u8, &'static [Feature], fn(&mut Maker, &A) -> Option<T>);

impl Maker {
    pub fn new(dice: Dice, features: FeatureSet, library: Arc<Library>) -> Self {
        Self {
            dice,
            features,
            library,
            helpers: Helpers::default(),
            theme: Theme::default(),
            names: Names::default(),
            at: Context::TOP,
            table: None,
            returns: None,
            yields: None,
            tally: Tally::default(),
        }
    }

    #[inline]
    pub fn has(&self, feature: Feature) -> bool {
        self.features.contains(feature)
    }

    #[inline]
    pub fn has_all(&self, features: &[Feature]) -> bool {
        features.iter().all(|&feature| self.has(feature))
    }

    /// True at this chance, if the subset has the features.
    pub fn maybe(&mut self, chance: u8, features: &[Feature]) -> bool {
        self.has_all(features) && self.dice.percent(chance)
    }

    pub fn within<T>(&mut self, context: Context, make: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.at, context);
        let made = make(self);
        self.at = outer;
        made
    }

    /// Whether something that may raise can stand here. If so, it is taken to be made.
    pub fn dare(&mut self) -> bool {
        self.tally.risky |= self.at.bold;
        self.at.bold
    }

    /// Makes something, and says whether it may raise. The caller answers for that.
    pub fn watching<T>(&mut self, make: impl FnOnce(&mut Self) -> T) -> (T, bool) {
        let before = std::mem::take(&mut self.tally.risky);
        let made = make(self);
        (made, std::mem::replace(&mut self.tally.risky, before))
    }

    pub fn several<T>(
        &mut self,
        least: usize,
        most: usize,
        mut make: impl FnMut(&mut Self) -> T,
    ) -> Vec<T> {
        let count = self.dice.between(least, most);
        (0..count).map(|_| make(self)).collect()
    }

    /// A number that the piece has not used as a marker before.
    pub fn marker(&mut self) -> Expr {
        self.tally.markers += 1;
        int(self.tally.markers + 10)
    }

    /// Draws again, a few times, while `draw` gives something with a key that the piece has had.
    pub fn unseen<T>(
        &mut self,
        mut draw: impl FnMut(&mut Self) -> Option<(usize, T)>,
    ) -> Option<T> {
        let (key, drawn) =
            (0..3).find_map(|_| draw(self).filter(|(key, _)| !self.tally.seen.contains(key)))?;
        self.tally.seen.push(key);
        Some(drawn)
    }

    /// Tries a few of the forms that the subset has, by their weights in this piece's swarm.
    pub fn one_of<A, T>(&mut self, forms: &[Form<A, T>], given: &A) -> Option<T> {
        let mut weights = [0; 32];
        let weights = &mut weights[..forms.len()];
        let mut total = 0;
        for (index, (weight, needs, _)) in forms.iter().enumerate() {
            if self.has_all(needs) {
                weights[index] = usize::from(*weight) * self.theme.liking(index, forms.len());
                total += weights[index];
            }
        }
        for _ in 0..6 {
            if total == 0 {
                break;
            }
            let mut rest = self.dice.below(total);
            let mut index = 0;
            while rest >= weights[index] {
                rest -= weights[index];
                index += 1;
            }
            let bound = self.names.bound.len();
            if let Some(made) = forms[index].2(self, given) {
                return Some(made);
            }
            self.names.bound.truncate(bound);
            total -= std::mem::take(&mut weights[index]);
        }
        None
    }

    /// One of the options whose feature the subset has.
    pub fn admitted<T: Copy>(&mut self, options: &[T], feature: fn(T) -> Feature) -> Option<T> {
        let features = &self.features;
        self.dice.among(options.iter().copied().filter(|&it| features.contains(feature(it))))
    }
}
