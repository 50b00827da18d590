//! Integer arithmetic where Python's differs from Rust's.

use std::cmp::Ordering;

use dashu_int::fast_div::ConstDivisor;
use dashu_int::ops::{BitTest, DivRem, UnsignedAbs};
use dashu_int::{IBig, Sign, UBig};

use super::float;

/// `a // b`; none when `b` is zero or the quotient overflows.
#[inline]
pub fn floor_div(a: i64, b: i64) -> Option<i64> {
    let (quotient, remainder) = (a.checked_div(b)?, a.checked_rem(b)?);
    Some(quotient - i64::from(remainder != 0 && (remainder ^ b) < 0))
}

/// `a % b`; none when `b` is zero or the quotient overflows.
#[inline]
pub fn floor_mod(a: i64, b: i64) -> Option<i64> {
    let remainder = a.checked_rem(b)?;
    Some(if remainder != 0 && (remainder ^ b) < 0 { remainder + b } else { remainder })
}

/// `a << count`; none when the count is negative or the result overflows.
#[inline]
pub fn shift_left(a: i64, count: i64) -> Option<i64> {
    let shifted = a.checked_shl(count.try_into().ok()?)?;
    (shifted >> count == a).then_some(shifted)
}

/// `divmod(a, b)`, where `b` is not zero.
pub fn divmod(a: &IBig, b: &IBig) -> (IBig, IBig) {
    let (quotient, remainder) = a.div_rem(b);
    if remainder.is_zero() || remainder.sign() == b.sign() {
        (quotient, remainder)
    } else {
        (quotient - IBig::ONE, remainder + b)
    }
}

/// `a % b`, where `b` is not zero.
pub fn modulo(a: &IBig, b: &IBig) -> IBig {
    let remainder = a % b;
    if remainder.is_zero() || remainder.sign() == b.sign() { remainder } else { remainder + b }
}

/// The number of bits in the magnitude.
pub fn bit_length(x: &IBig) -> usize {
    let words = x.as_sign_words().1;
    words.last().map_or(0, |top| size_of_val(words) * 8 - top.leading_zeros() as usize)
}

/// `a / b` correctly rounded, where `b` is not zero; none when it is too large for a float.
pub fn true_divide(a: &IBig, b: &IBig) -> Option<f64> {
    // A quotient of 62 or 63 bits leaves room below a float's 53 for the bits that round it.
    let exponent = bit_length(a) as i64 - bit_length(b) as i64 - 62;
    let shift = exponent.unsigned_abs() as usize;
    let (top, bottom) = (a.unsigned_abs(), b.unsigned_abs());
    let (quotient, remainder) =
        if exponent < 0 { (top << shift).div_rem(bottom) } else { top.div_rem(bottom << shift) };
    let mantissa = u64::try_from(quotient).ok()? | u64::from(!remainder.is_zero());
    let magnitude = float::compose(mantissa, exponent)?;
    Some(if a.sign() == b.sign() { magnitude } else { -magnitude })
}

/// The nearest float; none when that is infinite.
pub fn to_float(x: &IBig) -> Option<f64> {
    Some(x.to_f64().value()).filter(|it| it.is_finite())
}

/// The integer part of a finite float.
pub fn from_float(x: f64) -> IBig {
    let (mantissa, exponent) = float::decompose(x);
    let shift = exponent.unsigned_abs() as usize;
    let mantissa = UBig::from(mantissa);
    let magnitude = if exponent < 0 { mantissa >> shift } else { mantissa << shift };
    IBig::from_parts(if x < 0.0 { Sign::Negative } else { Sign::Positive }, magnitude)
}

/// The exact order of an integer and a float; none for NaN.
pub fn compare_with_float(a: &IBig, b: f64) -> Option<Ordering> {
    if !b.is_finite() {
        return 0.0.partial_cmp(&b);
    }
    Some(a.cmp(&from_float(b)).then(0.0.partial_cmp(&b.fract())?))
}

/// `pow(base, exponent, modulus)`, where the modulus is not zero; none when the exponent is
/// negative and the base has no inverse.
pub fn modular_power(base: &IBig, exponent: &IBig, modulus: &IBig) -> Option<IBig> {
    let size = modulus.unsigned_abs();
    if size.is_one() {
        return Some(IBig::ZERO);
    }
    let ring = ConstDivisor::new(size);
    let mut base = ring.reduce(base.clone());
    if exponent.sign() == Sign::Negative {
        base = base.inv()?;
    }
    Some(modulo(&base.pow(&exponent.unsigned_abs()).residue().into(), modulus))
}

/// As [`modular_power`], for a positive modulus.
pub fn small_modular_power(base: i64, mut exponent: u64, modulus: i64) -> i64 {
    let (mut square, modulus) = (base.rem_euclid(modulus) as u64, modulus as u64);
    let times = |a: u64, b: u64| match a.checked_mul(b) {
        Some(product) => product % modulus,
        None => (u128::from(a) * u128::from(b) % u128::from(modulus)) as u64,
    };
    let mut result = 1 % modulus;
    while exponent > 0 {
        if exponent & 1 == 1 {
            result = times(result, square);
        }
        square = times(square, square);
        exponent >>= 1;
    }
    result as i64
}

/// The multiple of a positive `unit` that is nearest to `x`; an even multiple wins a tie.
pub fn nearest_multiple(x: &IBig, unit: &IBig) -> IBig {
    let (quotient, remainder) = divmod(x, unit);
    let up = match (remainder << 1).cmp(unit) {
        Ordering::Less => false,
        Ordering::Equal => quotient.bit(0),
        Ordering::Greater => true,
    };
    (quotient + u8::from(up)) * unit
}
