//! The swarm: each piece has its own weights, rates and related values.

use dashu_int::IBig;
use pyparity_syntax::{Feature, Name};
use smallvec::SmallVec;

use crate::Maker;
use crate::literal::Pool;
use crate::types::{Holder, Type};

#[derive(Default)]
pub struct Theme {
    shunned: u64,
    favoured: u64,
    /// The most bits in an int literal.
    pub width: u16,
    /// The chance in percent that a leaf is a literal though a variable would do.
    pub literals: u8,
    /// The chance that a leaf announces its evaluation.
    pub tracing: u8,
    /// The chance that a statement may raise.
    pub errors: u8,
    /// How deep expressions go.
    pub depth: u8,
    /// Statements are markers and jumps, not computations.
    pub control: bool,
    /// The type that most values have, so that they meet each other.
    pub subject: Option<Type>,
    /// Values used so far, to which later ones are related.
    pub ints: SmallVec<[IBig; 4]>,
    pub strings: SmallVec<[Name; 8]>,
    pub letters: SmallVec<[char; 6]>,
    /// The classes that the piece raises and catches: built-in ones, and its own.
    pub exceptions: SmallVec<[Feature; 4]>,
    pub own_exceptions: SmallVec<[Name; 2]>,
}

impl Theme {
    /// The factor on the weight of the form at this place in a list of this length.
    #[inline]
    pub fn liking(&self, index: usize, length: usize) -> usize {
        let bit = 1 << ((index + length * 23) % 64);
        match (self.shunned & bit != 0 && index > 0, self.favoured & bit != 0) {
            (true, _) => 0,
            (false, true) => 4,
            (false, false) => 1,
        }
    }
}

impl Maker {
    pub fn choose_theme(&mut self) {
        let word = self.dice.word();
        let width = self.dice.pick(&[4, 8, 12, 33, 66, 66, 66, 66, 130, 200]);
        self.theme = Theme {
            shunned: word & word.rotate_left(17),
            favoured: word.rotate_left(5) & word.rotate_left(29) & word.rotate_left(43),
            width: width.min(self.widest()),
            literals: self.dice.pick(&[20, 5, 20, 40]),
            tracing: self.dice.pick(&[0, 0, 0, 0, 5, 20]),
            errors: self.dice.pick(&[10, 25, 50]),
            depth: self.dice.pick(&[1, 2, 2, 1, 2, 3]),
            ..Theme::default()
        };
    }

    /// The most bits in any int. Its digits stay far below what `str` takes.
    pub fn widest(&self) -> u16 {
        if self.has(Feature::BigInt) { 4000 } else { 63 }
    }

    /// The type of an int variable. It leaves room for sums and products.
    pub fn int_type(&mut self) -> Type {
        let most = self.theme.width.min(self.widest() / 2);
        Type::Int(if self.dice.percent(25) { most.min(4) } else { most })
    }

    pub fn has_floats(&self) -> bool {
        self.has(Feature::FloatConstant)
    }

    pub fn has_strings(&self) -> bool {
        self.has(Feature::StrConstant)
    }

    /// Whether sets can be made, and looked at in a defined order.
    pub fn has_sets(&self) -> bool {
        self.has_all(&[Feature::Set, Feature::BuiltinSet, Feature::BuiltinSorted])
    }

    pub fn has_iterators(&self) -> bool {
        self.has_all(&[Feature::List, Feature::BuiltinIter, Feature::BuiltinList])
    }

    pub fn scalar_type(&mut self) -> Type {
        match self.dice.below(10) {
            5 if self.has(Feature::BoolConstant) => Type::Bool,
            6 if self.has_floats() => Type::Float,
            7..=9 if self.has_strings() => Type::Str,
            _ => self.int_type(),
        }
    }

    /// A type whose values `<` puts in a total order, with ties that can be told apart.
    pub fn ordered_type(&mut self) -> Type {
        match self.dice.below(10) {
            0..=2 => Type::Int(3),
            3 | 4 if self.has_floats() => Type::Pool(Pool::Tied),
            5 if self.has(Feature::Tuple) => Type::pair(Type::Int(2), self.scalar_type()),
            6 if self.has(Feature::List) => Holder::List.of(Type::Int(2)),
            _ => self.scalar_type(),
        }
    }

    pub fn item_type(&mut self) -> Type {
        if self.dice.percent(25) { Type::Any } else { self.ordered_type() }
    }

    /// Keys come from small pools, so that they collide and dicts stay small.
    pub fn key_type(&mut self) -> Type {
        if self.dice.percent(40) { Type::Pool(Pool::Key) } else { self.member_type() }
    }

    /// Members of sets can be sorted, and are never equal across types.
    pub fn member_type(&mut self) -> Type {
        Type::Pool(if self.maybe(35, &[Feature::StrConstant]) { Pool::Word } else { Pool::Member })
    }

    pub fn dict_type(&mut self) -> Type {
        Type::dict(self.key_type(), self.item_type())
    }

    pub fn set_type(&mut self) -> Type {
        let frozen = self.maybe(25, &[Feature::BuiltinFrozenset]);
        (if frozen { Holder::FrozenSet } else { Holder::Set }).of(self.member_type())
    }

    /// A type that can be indexed and sliced, if the subset has one.
    pub fn sequence_type(&mut self) -> Option<Type> {
        let kinds = [Feature::List, Feature::StrConstant, Feature::Tuple, Feature::BuiltinRange];
        Some(
            match self
                .admitted(&[kinds[0], kinds[1], kinds[0], kinds[1], kinds[2], kinds[3]], |it| it)?
            {
                Feature::List => Holder::List.of(self.item_type()),
                Feature::Tuple => Holder::Tuple.of(self.item_type()),
                Feature::StrConstant => Type::Str,
                _ => Type::Range,
            },
        )
    }

    /// A printable type that has literals.
    pub fn plain_type(&mut self) -> Type {
        match self.dice.below(12) {
            6..=8 => self.sequence_type().unwrap_or_else(|| self.int_type()),
            9 if self.has(Feature::Dict) => self.dict_type(),
            10 => Type::Any,
            _ => self.scalar_type(),
        }
    }

    /// The type of a variable, a parameter or a result.
    pub fn variable_type(&mut self) -> Type {
        if let Some(subject) = &self.theme.subject
            && !self.dice.percent(40)
        {
            return subject.clone();
        }
        let made = match self.dice.below(24) {
            19 => Type::Divisor(self.theme.width.min(self.widest() / 2)),
            20 if self.has_floats() => Type::AnyFloat,
            21 if self.has_sets() => self.set_type(),
            22 if self.has_iterators() => Holder::Iterator.of(self.item_type()),
            23 if self.has(Feature::Lambda) => {
                Type::Function([self.int_type(), self.scalar_type()].into())
            }
            _ => self.plain_type(),
        };
        self.theme.subject.get_or_insert_with(|| made.clone());
        made
    }
}
