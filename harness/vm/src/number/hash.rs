//! Python's hash of a number: its value modulo a prime, so that equal numbers of any type agree.

use dashu_int::{IBig, Sign, Word};

use super::float;

const BITS: i64 = 61;
const PRIME: u64 = (1 << BITS) - 1;
const OF_INFINITY: u64 = 314_159;

#[inline]
pub fn of_small(x: i64) -> i64 {
    let magnitude = x.unsigned_abs();
    signed(if magnitude < PRIME { magnitude } else { magnitude % PRIME }, x < 0)
}

pub fn of_big(x: &IBig) -> i64 {
    let (sign, words) = x.as_sign_words();
    let residue = words.iter().rev().fold(0, |residue, &word| {
        (times_power_of_two(residue, Word::BITS.into()) + word % PRIME) % PRIME
    });
    signed(residue, sign == Sign::Negative)
}

/// NaN, which CPython hashes by its address, gives zero.
pub fn of_float(x: f64) -> i64 {
    if x.is_nan() {
        return 0;
    }
    let (mantissa, exponent) = float::decompose(x);
    signed(
        if x.is_finite() { times_power_of_two(mantissa, exponent) } else { OF_INFINITY },
        x < 0.0,
    )
}

/// Modulo `2**61 - 1`, doubling rotates the bits.
fn times_power_of_two(residue: u64, exponent: i64) -> u64 {
    let shift = exponent.rem_euclid(BITS);
    (residue << shift) & PRIME | residue >> (BITS - shift)
}

/// CPython keeps -1 for errors.
#[inline]
fn signed(residue: u64, negative: bool) -> i64 {
    match (residue as i64, negative) {
        (1, true) => -2,
        (residue, true) => -residue,
        (residue, false) => residue,
    }
}
