//! Float arithmetic where Python's differs from Rust's.

use dashu_int::IBig;

use super::integer;

const FRACTION_BITS: u32 = f64::MANTISSA_DIGITS - 1;
/// The power of two that is the smallest positive float.
const LEAST_EXPONENT: i64 = -1074;

/// The magnitude of a finite float as `mantissa * 2**exponent`.
pub fn decompose(x: f64) -> (u64, i64) {
    let bits = x.abs().to_bits();
    let fraction = bits & ((1 << FRACTION_BITS) - 1);
    match (bits >> FRACTION_BITS) as i64 {
        0 => (fraction, LEAST_EXPONENT),
        biased => (fraction | 1 << FRACTION_BITS, biased - 1 + LEAST_EXPONENT),
    }
}

/// As [`decompose`], in lowest terms: the mantissa is odd, or both parts are zero.
fn decompose_reduced(x: f64) -> (u64, i64) {
    let (mantissa, exponent) = decompose(x);
    let zeros = mantissa.trailing_zeros();
    if mantissa == 0 { (0, 0) } else { (mantissa >> zeros, exponent + i64::from(zeros)) }
}

/// The float nearest to `mantissa * 2**exponent`; none when that is infinite.
pub fn compose(mantissa: u64, exponent: i64) -> Option<f64> {
    let top = exponent.saturating_add((u64::BITS - mantissa.leading_zeros()).into());
    if mantissa == 0 || top < LEAST_EXPONENT {
        return Some(0.0);
    }
    if top > f64::MAX_EXP.into() {
        return None;
    }
    let last_place = (top - i64::from(f64::MANTISSA_DIGITS)).max(LEAST_EXPONENT);
    // Fixed point: the high half is kept and the low half rounds it.
    let scaled = u128::from(mantissa) << (64 + exponent - last_place);
    let (kept, dropped) = ((scaled >> 64) as u64, scaled as u64);
    let up = dropped > 1 << 63 || (dropped == 1 << 63 && kept & 1 == 1);
    // The leading bit, and any carry, overflow into the exponent's field as they should.
    let bits = (((last_place - LEAST_EXPONENT) as u64) << FRACTION_BITS) + kept + u64::from(up);
    Some(f64::from_bits(bits)).filter(|it| it.is_finite())
}

/// The numerator and denominator of a finite float, in lowest terms.
pub fn ratio(x: f64) -> (IBig, IBig) {
    let (mantissa, exponent) = decompose_reduced(x);
    let numerator = if x < 0.0 { -IBig::from(mantissa) } else { mantissa.into() };
    (numerator << exponent.max(0) as usize, IBig::ONE << (-exponent).max(0) as usize)
}

/// `divmod(a, b)`, where `b` is not zero.
#[inline(always)]
pub fn divmod(a: f64, b: f64) -> (f64, f64) {
    let mut remainder = truncated_remainder(a, b);
    let mut quotient = (a - remainder) / b;
    if remainder == 0.0 {
        remainder = 0f64.copysign(b);
    } else if (b < 0.0) != (remainder < 0.0) {
        remainder += b;
        quotient -= 1.0;
    }
    if quotient == 0.0 {
        return (0f64.copysign(a / b), remainder);
    }
    // The division above may fall just short of the integer that it stands for.
    let floor = quotient.floor();
    (if quotient - floor > 0.5 { floor + 1.0 } else { floor }, remainder)
}

/// C's `fmod`, which takes a step for each bit of the quotient unless it is done this way.
#[inline]
fn truncated_remainder(a: f64, b: f64) -> f64 {
    let (size, unit) = (a.abs(), b.abs());
    let quotient = size / unit;
    if quotient < 1e15 && unit.is_finite() {
        // The quotient may have been rounded up to an integer; the remainder is exact either way.
        let rest = unit.mul_add(-(quotient as i64 as f64), size);
        return if rest < 0.0 { rest + unit } else { rest }.copysign(a);
    }
    a % b
}

#[derive(Debug, PartialEq)]
pub enum Power {
    /// The same on every platform.
    Settled(f64),
    /// Rounded by the platform's libm.
    Inexact(f64),
    Overflow,
    ZeroToNegative,
    Complex,
}

pub fn power(base: f64, exponent: f64) -> Power {
    let result = base.powf(exponent);
    if !base.is_finite() || !exponent.is_finite() || base == 1.0 || exponent == 0.0 {
        Power::Settled(result)
    } else if base == 0.0 {
        if exponent < 0.0 { Power::ZeroToNegative } else { Power::Settled(result) }
    } else if base < 0.0 && exponent.fract() != 0.0 {
        Power::Complex
    } else if result.is_infinite() {
        Power::Overflow
    } else if let Some(exact) = exact_power(base.abs(), exponent) {
        Power::Settled(exact.copysign(result))
    } else if result == 0.0 && base.abs().log2() * exponent < (LEAST_EXPONENT - 2) as f64 {
        Power::Settled(result)
    } else {
        Power::Inexact(result)
    }
}

/// `base**exponent` for a positive base, if a float holds it exactly.
fn exact_power(base: f64, mut exponent: f64) -> Option<f64> {
    if base == 1.0 {
        return Some(1.0);
    }
    let (mut mantissa, mut twos) = decompose_reduced(base);
    while exponent.fract() != 0.0 {
        let root = mantissa.isqrt();
        if root * root != mantissa || twos % 2 != 0 {
            return None;
        }
        (mantissa, twos, exponent) = (root, twos / 2, exponent * 2.0);
    }
    let times = exponent as i64;
    if mantissa > 1 {
        mantissa = mantissa.checked_pow(times.try_into().ok()?)?;
    }
    twos = twos.checked_mul(times)?;
    compose(mantissa, twos).filter(|&it| decompose_reduced(it) == (mantissa, twos))
}

/// `x * 10**places` rounded to an integer, and `10**places`, where float arithmetic is sure to
/// get both right.
pub fn scaled_to_integer(x: f64, places: usize) -> Option<(f64, f64)> {
    let scale = 10i64.checked_pow(places.try_into().ok()?)? as f64;
    let scaled = x * scale;
    let rounded = scaled.round_ties_even();
    // Rounding the product can move it onto a half, but never across one.
    (scaled.abs() < 1e15 && (scaled - rounded).abs() != 0.5).then_some((rounded, scale))
}

/// `round(x, places)`; none when the result is too large for a float.
pub fn round(x: f64, places: i64) -> Option<f64> {
    if !x.is_finite() || places > 323 {
        return Some(x);
    }
    let Ok(places) = usize::try_from(places) else {
        // In halves, with an odd one standing for any fraction, so that only a true tie is one.
        let halves = (integer::from_float(x.abs()) << 1) + u8::from(x.fract() != 0.0);
        let unit = IBig::from(10).pow(places.unsigned_abs().min(309) as usize) << 1;
        let magnitude = integer::to_float(&(integer::nearest_multiple(&halves, &unit) >> 1))?;
        return Some(magnitude.copysign(x));
    };
    match scaled_to_integer(x, places) {
        Some((rounded, scale)) => Some(rounded / scale),
        None => format!("{x:.places$}").parse().ok(),
    }
}
