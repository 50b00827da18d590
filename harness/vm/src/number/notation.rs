//! The ways to write a float.

use std::fmt::Write;
use std::iter::repeat_n;

use super::float;

/// No float has more digits than this after its point, so any further ones are zeros.
const MOST_PLACES: usize = 1100;

/// The shortest text that reads back as `x`; of two such, the nearer, and then the even one.
pub fn write_repr(x: f64, out: &mut String) {
    if !x.is_finite() {
        return out.push_str(non_finite(x));
    }
    let mut buffer = zmij::Buffer::new();
    let text = buffer.format_finite(x);
    if x == 0.0 || (1e-4..1e16).contains(&x.abs()) {
        return out.push_str(text);
    }
    match text.split_once('e') {
        Some((mantissa, exponent)) => {
            out.push_str(mantissa);
            write_exponent(exponent.parse().unwrap_or_default(), out);
        }
        // The library keeps to plain notation for one more power of ten than Python does.
        None => {
            let (first, rest) = text.trim_start_matches(['-', '0', '.']).split_at(1);
            let (sign, point) =
                (if x < 0.0 { "-" } else { "" }, if rest.is_empty() { "" } else { "." });
            out.extend([sign, first, point, rest, "e-05"]);
        }
    }
}

/// `float.hex`.
pub fn hex(x: f64) -> String {
    if !x.is_finite() {
        return non_finite(x).to_owned();
    }
    let sign = if x.is_sign_negative() { "-" } else { "" };
    match float::decompose(x) {
        (0, _) => format!("{sign}0x0.0p+0"),
        (mantissa, exponent) => {
            let (whole, fraction) = (mantissa >> 52, mantissa & ((1 << 52) - 1));
            format!("{sign}0x{whole}.{fraction:013x}p{:+}", exponent + 52)
        }
    }
}

/// A notation of the format mini-language, with its precision.
#[derive(Clone, Copy)]
pub enum Notation {
    Repr,
    /// `f`
    Fixed(usize),
    /// `e`
    Scientific(usize),
    /// `g`
    General(usize),
    /// A precision with no type: as `g`, but a plain number keeps a digit after its point.
    Untyped(usize),
}

impl Notation {
    /// Writes `x` with no sign. The alternate form keeps the point, and the zeros that `g` drops.
    pub fn magnitude(self, x: f64, alternate: bool) -> String {
        let x = x.abs();
        if !x.is_finite() {
            return non_finite(x).to_owned();
        }
        let mut out = String::with_capacity(32);
        match self {
            Self::Repr => write_repr(x, &mut out),
            Self::Fixed(places) => write_fixed(x, places, &mut out),
            Self::Scientific(places) => {
                let exponent = write_mantissa(x, places, &mut out);
                write_exponent(exponent, &mut out);
            }
            Self::General(digits) => write_general(x, digits, alternate, false, &mut out),
            Self::Untyped(digits) => write_general(x, digits, alternate, true, &mut out),
        }
        if alternate && !out.contains('.') {
            out.insert(out.find('e').unwrap_or(out.len()), '.');
        }
        out
    }
}

fn non_finite(x: f64) -> &'static str {
    match x {
        f64::INFINITY => "inf",
        f64::NEG_INFINITY => "-inf",
        _ => "nan",
    }
}

fn write_fixed(x: f64, places: usize, out: &mut String) {
    if let Some((scaled, _)) = float::scaled_to_integer(x, places) {
        write_scaled(scaled as u64, places, out);
    } else {
        _ = write!(out, "{x:.*}", places.min(MOST_PLACES));
        out.extend(repeat_n('0', places.saturating_sub(MOST_PLACES)));
    }
}

/// Writes `scaled / 10**places`.
fn write_scaled(scaled: u64, places: usize, out: &mut String) {
    let mut buffer = itoa::Buffer::new();
    let digits = buffer.format(scaled);
    let (whole, fraction) = digits.split_at(digits.len().saturating_sub(places));
    out.push_str(if whole.is_empty() { "0" } else { whole });
    if places > 0 {
        out.push('.');
        out.extend(repeat_n('0', places - fraction.len()));
        out.push_str(fraction);
    }
}

/// Writes scientific notation up to its `e`, and gives the exponent.
fn write_mantissa(x: f64, places: usize, out: &mut String) -> i64 {
    // The logarithm is only a guess at the exponent, which the number of digits has to bear out.
    let exponent = x.log10().floor() as i64;
    let shift = usize::try_from((places as i64).saturating_sub(exponent)).ok();
    if let Some((scaled, _)) = shift.and_then(|shift| float::scaled_to_integer(x, shift))
        && (scaled as u64).checked_ilog10() == Some(places as u32)
        && scaled as u64 != 10u64.pow(places as u32)
    {
        write_scaled(scaled as u64, places, out);
        return exponent;
    }
    _ = write!(out, "{x:.*e}", places.min(MOST_PLACES));
    let end = out.rfind('e').unwrap_or_default();
    let exponent = out[end + 1..].parse().unwrap_or_default();
    out.truncate(end);
    out.extend(repeat_n('0', places.saturating_sub(MOST_PLACES)));
    exponent
}

fn write_exponent(exponent: i64, out: &mut String) {
    out.push_str(if exponent < 0 { "e-" } else { "e+" });
    if exponent.abs() < 10 {
        out.push('0');
    }
    out.push_str(itoa::Buffer::new().format(exponent.abs()));
}

fn write_general(x: f64, digits: usize, keep_zeros: bool, keep_place: bool, out: &mut String) {
    let places = digits.saturating_sub(1);
    let exponent = write_mantissa(x, places, out);
    let plain = (-4..=places as i64 - i64::from(keep_place)).contains(&exponent);
    if plain {
        out.clear();
        write_fixed(x, (places as i64 - exponent) as usize, out);
    }
    if !keep_zeros && out.contains('.') {
        out.truncate(out.trim_end_matches('0').trim_end_matches('.').len());
    }
    if !plain {
        write_exponent(exponent, out);
    } else if keep_place && !out.contains('.') {
        out.push_str(".0");
    }
}
