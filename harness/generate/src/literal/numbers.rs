//! Ints and floats.

use dashu_int::ops::{BitTest, SquareRoot, UnsignedAbs};
use dashu_int::{IBig, UBig};
use pyparity_syntax::Feature::*;
use pyparity_syntax::{BinaryOp, Constant, Expr, UnaryOp};

use crate::Maker;
use crate::node::{Build, boolean, int, string};

/// Where machine words, tagged words, digits of big integers and exact floats end.
const EDGES: &[u16] =
    &[63, 31, 64, 32, 63, 53, 62, 30, 64, 31, 8, 16, 7, 15, 60, 61, 128, 127, 96, 52, 90, 24];

const FLOATS: &[f64] = &[
    0.0,
    1.0,
    0.5,
    f64::INFINITY,
    2.5,
    0.1,
    1.5,
    2.0,
    1e16,
    0.0,
    3.0,
    1e15,
    1e-5,
    1e-4,
    9007199254740992.0,
    9223372036854775808.0,
    1e22,
    1e23,
    1e308,
    f64::MAX,
    5e-324,
    f64::MIN_POSITIVE,
    0.30000000000000004,
    0.49999999999999994,
    4503599627370497.0,
    9999999999999998.0,
    123456789.125,
    999999.5,
    1e100,
    1e-7,
    f64::EPSILON,
];

impl Maker {
    pub fn int_literal(&mut self, bits: u16) -> Expr {
        if self.maybe(6, &[BoolConstant]) {
            return boolean(self.dice.percent(50));
        }
        let value = self.int_value(bits);
        self.spelled(value)
    }

    pub fn divisor_literal(&mut self, bits: u16) -> Expr {
        let value = self.int_value(bits);
        if value.is_zero() { self.small(-1) } else { self.spelled(value) }
    }

    pub fn small(&mut self, value: i64) -> Expr {
        self.spelled(value.into())
    }

    /// The subset's way to write an int. One that has no negative numbers gets the magnitude.
    pub fn spelled(&mut self, value: IBig) -> Expr {
        let negative = value < IBig::ZERO;
        self.signed(negative, Constant::Int(value.unsigned_abs()).into())
    }

    fn signed(&mut self, negative: bool, magnitude: Expr) -> Expr {
        if negative && self.has_all(&[UnaryOp, USub]) {
            magnitude.unary(UnaryOp::USub)
        } else if negative && self.has_all(&[BinOp, Sub]) {
            int(0).binary(BinaryOp::Sub, magnitude)
        } else {
            magnitude
        }
    }

    pub fn int_value(&mut self, bits: u16) -> IBig {
        let bits = usize::from(bits.min(self.theme.width));
        if bits <= 4 {
            let magnitude = self.dice.pick_early(&[0, 1, 2, 3, 1, 4, 5, 7, 6, 8, 9, 10, 15]);
            let magnitude = IBig::from(magnitude % (1 << bits));
            return if self.dice.percent(28) { -magnitude } else { magnitude };
        }
        let mut magnitude = self.magnitude(bits);
        if magnitude.bit_len() > bits {
            magnitude = (UBig::ONE << bits) - 1u8;
        }
        let value = IBig::from(magnitude);
        let value = if self.dice.percent(40) { -value } else { value };
        self.remember(value.clone());
        value
    }

    /// Keeps a value for others to be related to. Small ones meet often enough without that.
    fn remember(&mut self, value: IBig) {
        if value.bit_len() > 2 {
            if self.theme.ints.len() == self.theme.ints.inline_size() {
                self.theme.ints.remove(0);
            }
            self.theme.ints.push(value);
        }
    }

    /// An int at the very end of a common machine type, or just beyond it.
    pub fn edge_literal(&mut self, bits: u16) -> Expr {
        let edge = usize::from(self.dice.pick_early(&EDGES[..8]));
        let value = match edge < bits.into() {
            true => (IBig::ONE << edge) - self.dice.below(2),
            false => (IBig::ONE << usize::from(bits)) - 1,
        };
        let negative = self.dice.percent(45);
        self.spelled(if negative { -value } else { value })
    }

    fn magnitude(&mut self, bits: usize) -> UBig {
        let round = match self.dice.below(32) {
            0..=7 => return self.dice.pick(&[0u8, 1, 1, 0, 2, 1, 3, 2]).into(),
            8..=10 => return self.dice.between(3, 12).into(),
            11 => {
                return self
                    .dice
                    .pick(&[25u32, 15, 250, 46341, 3037000500, 257, 100, 35, 1500])
                    .into();
            }
            12..=21 => {
                let fitting = EDGES.iter().map(|&edge| usize::from(edge)).filter(|&it| it <= bits);
                let reach = self.dice.pick(&[5, 5, 10, EDGES.len(), EDGES.len()]);
                if bits > 1024 && self.dice.percent(50) {
                    let beyond_floats = UBig::ONE << self.dice.between(1023, 1025);
                    return self.beside(beyond_floats);
                }
                UBig::ONE << self.dice.among(fitting.take(reach)).unwrap_or(bits - 1)
            }
            22 | 23 => UBig::ONE << self.dice.below(bits),
            24 => UBig::from(10u8).pow(self.dice.below(bits * 3 / 10 + 1)),
            25..=28 => return self.related_magnitude(),
            29 => {
                // Runs of ones, as long division and carries dislike them.
                let high = self.dice.between(1, bits);
                (UBig::ONE << high) - (UBig::ONE << self.dice.below(high))
            }
            _ => {
                let length = self.dice.between(1, bits.min(256));
                let words = length.div_ceil(64);
                let random = (0..words).fold(UBig::ZERO, |sum, _| (sum << 64) + self.dice.word());
                return random >> (words * 64 - length);
            }
        };
        self.beside(round)
    }

    fn beside(&mut self, value: UBig) -> UBig {
        match self.dice.below(7) {
            3 | 4 if !value.is_zero() => value - 1u8,
            5 => value + 1u8,
            _ => value,
        }
    }

    fn used_magnitude(&mut self) -> UBig {
        self.dice.among(self.theme.ints.iter()).map_or(UBig::ONE, |it| it.unsigned_abs())
    }

    /// Equal to one used before, next to it, or a multiple, a half or a square root of it.
    fn related_magnitude(&mut self) -> UBig {
        let other = self.used_magnitude();
        match self.dice.below(7) {
            0..=2 => self.beside(other),
            3 => other * self.dice.between(2, 7),
            4 => other * self.used_magnitude(),
            5 => other >> 1,
            _ => self.beside(other.sqrt()),
        }
    }

    pub fn float(&mut self, value: f64) -> Expr {
        self.signed(value.is_sign_negative(), Constant::Float(value.abs()).into())
    }

    pub fn float_literal(&mut self) -> Expr {
        let magnitude = match self.dice.below(16) {
            0..=7 if !self.theme.ints.is_empty() && self.dice.percent(35) => {
                self.used_magnitude().to_f64().value()
            }
            0..=6 => self.dice.pick_early(FLOATS),
            7 => self.dice.below(40) as f64 / 4.0,
            8 => self.dice.pick(&[0.0, 0.5, 2.5, 1.5]),
            // Decimals that end in 5 look like ties, and are none.
            9 | 10 => {
                (self.dice.below(1000) * 10 + 5) as f64 / self.dice.pick(&[1e3, 1e2, 1e3, 1e4, 1.0])
            }
            11 => self.dice.below(2000) as f64 / self.dice.pick(&[10.0, 100.0, 3.0, 0.001]),
            12 => 2f64.powi(self.dice.pick(&[53, 63, 64, 53, 31, 62])),
            13 => self.magnitude(66).to_f64().value(),
            14 => format!("1e{}", self.dice.below(50) as i32 - 25).parse().unwrap_or(1.0),
            _ => {
                let exponent = match self.dice.percent(30) {
                    true => self.dice.below(2047),
                    false => self.dice.between(1000, 1090),
                };
                f64::from_bits((exponent as u64) << 52 | self.dice.word() >> 12)
            }
        };
        if magnitude >= 2f64.powi(53) && magnitude < 2f64.powi(130) {
            self.remember(IBig::from(magnitude as u128));
        }
        let negative = self.dice.percent(42);
        self.float(if negative { -magnitude } else { magnitude })
    }

    pub fn nan(&mut self) -> Expr {
        if self.has_all(&[BuiltinFloat, StrConstant]) {
            string("nan").through(BuiltinFloat)
        } else if self.has_all(&[BinOp, Mult]) {
            self.float(f64::INFINITY).binary(BinaryOp::Mult, int(0))
        } else {
            self.float(0.0)
        }
    }
}
