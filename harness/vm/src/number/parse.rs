//! The numerals that `int`, `float` and `float.fromhex` read, once they are ASCII.

use std::borrow::Cow;

use dashu_int::IBig;

use super::float;

/// A well-formed integer numeral, whose length can be judged before it is converted.
pub struct Numeral<'a> {
    negative: bool,
    pub digits: Cow<'a, str>,
    pub radix: u32,
}

impl<'a> Numeral<'a> {
    /// A `base` of zero takes the radix from the prefix, as a literal does.
    pub fn read(text: &'a str, base: u32) -> Option<Self> {
        let (negative, text) = split_sign(trim(text));
        let prefixed = match text.as_bytes() {
            [b'0', b'b' | b'B', ..] => Some(2),
            [b'0', b'o' | b'O', ..] => Some(8),
            [b'0', b'x' | b'X', ..] => Some(16),
            _ => None,
        };
        let (radix, text) = match prefixed.filter(|&radix| base == 0 || base == radix) {
            Some(radix) => (radix, text[2..].strip_prefix('_').unwrap_or(&text[2..])),
            None if base != 0 => (base, text),
            None if text.starts_with('0') && text.contains(|c| c != '0' && c != '_') => {
                return None;
            }
            None => (10, text),
        };
        let is_digit = |byte: &u8| char::from(*byte).is_digit(radix);
        let digits = without_underscores(text, is_digit)?;
        let valid = !digits.is_empty() && digits.as_bytes().iter().all(is_digit);
        valid.then_some(Self { negative, digits, radix })
    }

    pub fn small(&self) -> Option<i64> {
        let magnitude = i64::from_str_radix(&self.digits, self.radix).ok()?;
        Some(if self.negative { -magnitude } else { magnitude })
    }

    pub fn big(&self) -> IBig {
        let magnitude = IBig::from_str_radix(&self.digits, self.radix).unwrap_or_default();
        if self.negative { -magnitude } else { magnitude }
    }
}

pub fn float(text: &str) -> Option<f64> {
    without_underscores(trim(text), u8::is_ascii_digit)?.parse().ok()
}

#[derive(Debug, PartialEq)]
pub enum HexFault {
    Malformed,
    Overflow,
}

pub fn hex_float(text: &str) -> Result<f64, HexFault> {
    let (negative, text) = split_sign(trim(text));
    let magnitude = match text.to_ascii_lowercase().as_str() {
        "inf" | "infinity" => f64::INFINITY,
        "nan" => f64::NAN,
        text => {
            let (mantissa, exponent) = hex_parts(text).ok_or(HexFault::Malformed)?;
            float::compose(mantissa, exponent).ok_or(HexFault::Overflow)?
        }
    };
    Ok(if negative { -magnitude } else { magnitude })
}

/// The mantissa, with its last bit set if any that did not fit was, and the power of two.
fn hex_parts(text: &str) -> Option<(u64, i64)> {
    let text = text.strip_prefix("0x").unwrap_or(text);
    let (digits, power) = text.split_once('p').unwrap_or((text, "0"));
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let (negative, power) = split_sign(power);
    if power.is_empty() || (whole.is_empty() && fraction.is_empty()) {
        return None;
    }
    let power = power.chars().try_fold(0i64, |power, c| {
        Some((power * 10 + i64::from(c.to_digit(10)?)).min(i64::MAX / 16))
    })?;
    let mut exponent = if negative { -power } else { power } - 4 * fraction.len() as i64;
    let mut mantissa = 0u64;
    for c in whole.chars().chain(fraction.chars()) {
        let digit = u64::from(c.to_digit(16)?);
        if mantissa.leading_zeros() >= 4 {
            mantissa = mantissa << 4 | digit;
        } else {
            mantissa |= u64::from(digit != 0);
            exponent += 4;
        }
    }
    Some((mantissa, exponent))
}

fn trim(text: &str) -> &str {
    text.trim_matches(|c| matches!(c, ' ' | '\t'..='\r'))
}

fn split_sign(text: &str) -> (bool, &str) {
    (text.starts_with('-'), text.strip_prefix(['+', '-']).unwrap_or(text))
}

/// None unless each underscore stands between two digits.
fn without_underscores(text: &str, is_digit: impl Fn(&u8) -> bool) -> Option<Cow<'_, str>> {
    let bytes = text.as_bytes();
    if !bytes.contains(&b'_') {
        return Some(text.into());
    }
    let digit_at = |at: usize| bytes.get(at).is_some_and(&is_digit);
    let valid =
        text.match_indices('_').all(|(at, _)| at > 0 && digit_at(at - 1) && digit_at(at + 1));
    valid.then(|| text.replace('_', "").into())
}
