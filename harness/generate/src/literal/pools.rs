//! Parts of types, which suit one kind of parameter or keep an operation within bounds.

use dashu_int::IBig;
use pyparity_syntax::Expr;
use pyparity_syntax::Feature::{self, *};

use super::Formatted;
use crate::Maker;
use crate::node::{Build, builtin, int, string, tuple};
use crate::types::Type;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pool {
    /// Picks one path through a piece.
    Selector,
    /// Near the ends of a short sequence.
    Near,
    /// The same, or far beyond them.
    Index,
    /// The step of a slice: never zero.
    Step,
    /// Small, since cost grows with it.
    Count,
    /// From 0 to [`Pool::MOST_EXPONENT`].
    Exponent,
    /// From 0 to [`Pool::MOST_SHIFT`].
    Shift,
    /// Decimal places to round to.
    Digits,
    Base,
    Codepoint,
    /// A few ints that are never bools.
    Member,
    /// A few identifiers.
    Word,
    /// Hashable values, many of them equal across types.
    Key,
    /// Small floats whose sums, and whose small powers, are exact.
    Dyadic,
    /// Numbers whose every whole power is exact, and such powers. Both may be floats.
    ExactBase,
    WholePower,
    /// Small numbers that are equal across types, so that the order of equals shows.
    Tied,
    Char,
    /// A short string that is likely to occur in the piece's others.
    Part,
    Numeral,
    HexNumeral,
    Spec(Formatted),
    /// Templates with one field, for `%` and for `str.format`.
    Directive(Formatted),
    Field(Formatted),
    /// The receiver of `str.format`.
    Template,
    Class,
    /// A class or a tuple of classes.
    Classes,
    /// An exception that the program makes.
    Exception,
    Slice,
    /// A range too long to iterate over.
    WideRange,
}

const CLASSES: &[Feature] = &[
    BuiltinInt,
    BuiltinBool,
    BuiltinFloat,
    BuiltinStr,
    BuiltinList,
    BuiltinTuple,
    BuiltinDict,
    BuiltinObject,
    BuiltinRange,
    BuiltinType,
    BuiltinSet,
];

impl Pool {
    pub const SELECTORS: usize = 3;
    pub const MOST_EXPONENT: u16 = 8;
    pub const MOST_SHIFT: u16 = 130;
    pub const WORDS: &[&str] = &["a", "b", "c", "ab", "B"];

    /// The narrowest general type that holds the pool.
    pub fn widened(self) -> Type {
        match self {
            Self::Selector => Type::Int(2),
            Self::Near => Type::Int(3),
            Self::Exponent => Type::Int(4),
            Self::Count | Self::Member => Type::Int(5),
            Self::Shift | Self::Base => Type::Int(8),
            Self::Digits => Type::Int(9),
            Self::Codepoint => Type::Int(21),
            Self::Index | Self::Step => Type::Int(70),
            Self::Dyadic => Type::Float,
            Self::Word | Self::Char | Self::Numeral | Self::HexNumeral => Type::Str,
            Self::Part | Self::Spec(_) | Self::Directive(_) | Self::Field(_) | Self::Template => {
                Type::Str
            }
            Self::Tied => Type::Int(2).or(Type::Float),
            Self::Key | Self::Class | Self::Classes | Self::Exception | Self::Slice => Type::Shown,
            Self::ExactBase | Self::WholePower | Self::WideRange => Type::Shown,
        }
    }

    /// Whether values of another type serve as well as the pool's own.
    pub fn takes(self, other: &Type) -> bool {
        match self {
            Self::Index => other.is_int(),
            Self::Part => other.fits(&Type::Str),
            Self::Near => other.fits(&Type::Int(3)),
            Self::Count | Self::Digits => other.fits(&Type::Int(4)),
            Self::Step => matches!(other, Type::Divisor(_)),
            Self::Exponent | Self::Shift => {
                matches!(other, Type::Bool | Type::Pool(Self::Selector))
            }
            Self::Member => *other == Type::Pool(Self::Selector),
            Self::Key => matches!(other, Type::Bool | Type::Pool(Self::Member | Self::Word)),
            _ => false,
        }
    }
}

impl Maker {
    pub fn pooled(&mut self, pool: Pool) -> Expr {
        let mut among = |values: &[i64]| {
            let value = self.dice.pick_early(values);
            self.small(value)
        };
        match pool {
            Pool::Selector => int(self.dice.below(Pool::SELECTORS)),
            Pool::Near => among(&[0, 1, -1, 2, -2, 3, -3, 4, -4, 5, -5, 6, -6, 7, -7]),
            Pool::Count => among(&[0, 1, 2, -1, 3, 5, 4, 6, 7, 8, 9, 12, -2, 11, 20]),
            Pool::Exponent => among(&[0, 2, 1, 3, 4, 5, 7, 8]),
            Pool::Shift => {
                among(&[0, 1, 63, 64, 32, 31, 62, 2, 30, 33, 65, 3, 8, 53, 60, 128, 100])
            }
            Pool::Digits => among(&[0, 1, 2, -1, -2, 3, 2, -3, 5, 15, 17, -18, 22, 324, -309]),
            Pool::Base => among(&[10, 16, 0, 2, 8, 36, 3, 0, 1, 37, -1]),
            Pool::Member => among(&[0, 1, 2, 3, 4, 8, -1, -2, 16, 9]),
            Pool::Codepoint => among(&[
                97, 98, 65, 32, 0, 127, 128, 233, 255, 256, 0x7ff, 0x800, 0xffff, 0x10000, 0x1f600,
                0x10ffff, 0x110000, -1, 10,
            ]),
            Pool::Index if self.dice.percent(10) => self.far_index(),
            Pool::Index if self.dice.percent(4) => self.bool_literal(),
            Pool::Index => self.pooled(Pool::Near),
            Pool::Step if self.dice.percent(5) => self.far_index(),
            Pool::Step => {
                let step = self.dice.pick_early(&[-1, 2, -2, 1, -1, 3, -3, 5, -7]);
                self.small(step)
            }
            Pool::Word if self.dice.percent(12) => string(""),
            Pool::Word => string(self.dice.pick_early(Pool::WORDS)),
            Pool::Key => self.key(),
            Pool::Dyadic => {
                let value = self.dice.pick_early(&[1.0, 0.0, 2.0, 0.5, -1.0, -0.0, 1.5, -2.5, 3.0]);
                self.float(value)
            }
            Pool::ExactBase | Pool::WholePower if self.dice.percent(6) => self.nan(),
            Pool::ExactBase => self.int_or_float(&[0.0, 1.0, 2.0, 0.5, 4.0, f64::INFINITY]),
            Pool::WholePower => self.int_or_float(&[0.0, 1.0, 2.0, 3.0, f64::INFINITY, 10.0]),
            Pool::WideRange => {
                let (bound, step) = (Type::Int(70), Type::Divisor(70));
                let arguments = [self.literal(&bound), self.literal(&bound), self.literal(&step)];
                builtin(BuiltinRange).call(arguments.into_iter().take(self.dice.between(1, 3)))
            }
            Pool::Char => {
                let letter = self.letter();
                let letter = self.spellable(letter.encode_utf8(&mut [0; 4]));
                string(if letter.is_empty() { "*" } else { &letter })
            }
            Pool::Part => self.part_literal(),
            Pool::Tied => match self.dice.below(5) {
                2 | 3 if self.has_floats() => self.int_or_float(&[1.0, 0.0, 1.0, 2.0]),
                4 => self.bool_literal(),
                _ => int(self.dice.below(2)),
            },
            Pool::Directive(formatted) => {
                let directive = self.directive(formatted, None);
                self.text(&["%", &directive].concat())
            }
            Pool::Field(formatted) => {
                let spec = self.spec(formatted);
                self.text(&["{:", &spec, "}"].concat())
            }
            Pool::Numeral => self.numeral(false),
            Pool::HexNumeral => self.numeral(true),
            Pool::Spec(formatted) => {
                let spec = self.spec(formatted);
                self.text(&spec)
            }
            Pool::Template => {
                let template = self.loose_template();
                self.text(&template)
            }
            Pool::Classes if self.maybe(35, &[Tuple]) => tuple(self.several(0, 3, |maker| {
                let class = maker.pooled(Pool::Class);
                if maker.dice.percent(20) { tuple([class]) } else { class }
            })),
            Pool::Class | Pool::Classes if self.dice.percent(20) => builtin(self.exception_class()),
            Pool::Class | Pool::Classes => {
                builtin(self.admitted(CLASSES, |it| it).unwrap_or(BuiltinInt))
            }
            Pool::Exception => {
                let class = builtin(self.exception_class());
                class.call(self.several(0, 2, |maker| maker.literal(&Type::Any)))
            }
            Pool::Slice => {
                let bound = Type::Pool(Pool::Index).or(Type::None);
                builtin(BuiltinSlice).call(self.several(1, 3, |maker| maker.literal(&bound)))
            }
        }
    }

    fn int_or_float(&mut self, magnitudes: &[f64]) -> Expr {
        let value = self.dice.pick_early(magnitudes) * self.dice.pick(&[1.0, -1.0]);
        match value.fract() == 0.0 && !self.dice.percent(60) {
            true => self.small(value as i64),
            false => self.float(value),
        }
    }

    fn far_index(&mut self) -> Expr {
        let bits = self.dice.pick(&[7, 31, 32, 63, 63, 64]).min(self.widest() - 1);
        let value = (IBig::ONE << usize::from(bits)) - self.dice.below(2);
        let negative = self.dice.percent(50);
        self.spelled(if negative { -value } else { value })
    }

    fn key(&mut self) -> Expr {
        match self.dice.below(12) {
            3 | 4 => self.bool_literal(),
            5 | 6 if self.has_floats() => self.pooled(Pool::Dyadic),
            7 if self.has_strings() => self.pooled(Pool::Word),
            8 => self.literal(&Type::None),
            9 if self.has(Tuple) => tuple(self.several(0, 2, |maker| maker.pooled(Pool::Tied))),
            // Equal across types beyond a word, and ints whose hashes wrap around.
            10 => {
                let bits = self.dice.pick(&[53, 61, 64]).min(self.widest() - 1);
                match self.maybe(40, &[FloatConstant]) {
                    true => self.float(2f64.powi(bits.into())),
                    false => {
                        let offset = self.dice.pick(&[0, 0, 1, -1]);
                        self.spelled((IBig::ONE << usize::from(bits)) + offset)
                    }
                }
            }
            _ => int(self.dice.below(3)),
        }
    }
}
