//! Ints, bools and floats: their operators, built-ins, methods and text.

mod builtins;
mod convert;
mod float;
mod hash;
mod integer;
mod notation;
mod operators;
mod parse;
mod sum;

use std::borrow::Cow;
use std::fmt::Write;

use dashu_int::IBig;

pub use builtins::native;
pub use convert::{try_float, try_int};
pub use notation::Notation;
pub use operators::{binary, compare, quick_binary, unary};

use crate::error::{Error, Result};
use crate::value::Value;
use crate::vm::Vm;

/// CPython converts no more decimal digits than this, unless it is configured otherwise.
const MOST_DIGITS: usize = 4300;
const DIGIT_LIMIT: &str = "the limit on the digits of an integer in text";

#[inline]
pub fn hash(value: &Value) -> Option<i64> {
    match value {
        Value::Float(float) => Some(hash::of_float(float.get())),
        Value::Big(big) => Some(hash::of_big(big)),
        _ => value.as_i64().map(hash::of_small),
    }
}

/// What it costs to read all of a number.
#[inline]
pub fn cost(value: &Value) -> usize {
    if let Value::Big(big) = value { operators::words(big) } else { 0 }
}

/// Writes nothing for what is not a number.
#[inline]
pub fn write_repr(vm: &mut Vm, value: &Value, out: &mut String) -> Result<()> {
    match value {
        Value::Int(int) => out.push_str(itoa::Buffer::new().format(*int)),
        Value::Float(float) => notation::write_repr(float.get(), out),
        Value::True => out.push_str("True"),
        Value::False => out.push_str("False"),
        Value::Big(_) => out.push_str(&in_radix(vm, value, 10)?),
        _ => {}
    }
    Ok(())
}

/// The digits of an int or a bool, in lower case, after its minus sign if it has one.
pub fn in_radix(vm: &mut Vm, int: &Value, radix: u8) -> Result<String> {
    if let Some(small) = int.as_i64() {
        return Ok(small_in_radix(small, radix));
    }
    let int = as_big(int).unwrap_or_default();
    let bits = integer::bit_length(&int);
    // A decimal digit holds less than four bits.
    if radix == 10 && bits > 4 * MOST_DIGITS {
        return Err(too_many_digits(vm));
    }
    let most_digits = bits / radix.ilog2() as usize + 2;
    vm.reserve(most_digits)?;
    vm.spend(most_digits)?;
    let mut text = String::with_capacity(most_digits);
    _ = write!(text, "{}", int.in_radix(radix));
    if radix == 10 && text.trim_start_matches('-').len() > MOST_DIGITS {
        return Err(too_many_digits(vm));
    }
    Ok(text)
}

/// `radix` is ten or a power of two.
fn small_in_radix(int: i64, radix: u8) -> String {
    if radix == 10 {
        return itoa::Buffer::new().format(int).to_owned();
    }
    let (magnitude, bits) = (int.unsigned_abs(), radix.ilog2());
    let digit = |place| {
        char::from(
            b"0123456789abcdef"[(magnitude >> (place * bits)) as usize & usize::from(radix - 1)],
        )
    };
    let mut text = String::with_capacity(24);
    text.extend((int < 0).then_some('-'));
    text.extend((0..=(magnitude | 1).ilog2() / bits).rev().map(digit));
    text
}

fn too_many_digits(vm: &mut Vm) -> Error {
    vm.open(DIGIT_LIMIT);
    Error::value_error("Exceeds the limit (4300 digits) for integer string conversion")
}

/// An int or a bool. Neither borrowing a big one nor widening a small one allocates.
#[inline]
fn as_big(value: &Value) -> Option<Cow<'_, IBig>> {
    match value {
        Value::Big(big) => Some(Cow::Borrowed(big)),
        _ => value.as_i64().map(|small| Cow::Owned(small.into())),
    }
}

#[inline]
pub fn is_number(value: &Value) -> bool {
    matches!(value, Value::Int(_) | Value::Float(_) | Value::Big(_) | Value::True | Value::False)
}

/// A number as a float.
#[inline]
fn to_float(number: &Value) -> Result<f64> {
    match number {
        Value::Float(float) => Ok(float.get()),
        Value::Big(big) => integer::to_float(big)
            .ok_or_else(|| Error::overflow("int too large to convert to float")),
        _ => Ok(number.as_i64().unwrap_or_default() as f64),
    }
}
