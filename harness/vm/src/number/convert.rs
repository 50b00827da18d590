//! `int`, `float` and `float.fromhex`.

use pyparity_syntax::Feature;

use super::parse::{self, HexFault, Numeral};
use super::{MOST_DIGITS, integer, is_number, to_float, too_many_digits};
use crate::error::{Error, Result};
use crate::native::Args;
use crate::protocol::wrong_result;
use crate::text;
use crate::value::Value;
use crate::vm::Vm;

pub fn int(vm: &mut Vm, args: Args) -> Result<Value> {
    match (args.get(0), args.get(1)) {
        (None, None) => Ok(Value::Int(0)),
        (None, Some(_)) => Err(Error::type_error("int() missing string argument")),
        (Some(Value::Str(text)), None) => parse_int(vm, text, 10),
        (Some(value), None) => try_int(vm, value)?.ok_or_else(|| unconvertible("int", value)),
        (Some(value), Some(base)) => match (value, vm.index_clamped(base)?) {
            (Value::Str(text), base @ (0 | 2..=36)) => parse_int(vm, text, base as u32),
            (_, 0 | 2..=36) => {
                Err(Error::type_error("int() can't convert non-string with explicit base"))
            }
            _ => Err(Error::value_error("int() base must be >= 2 and <= 36, or 0")),
        },
    }
}

/// `int(value)` for a number, or for an object that stands for one.
pub fn try_int(vm: &mut Vm, value: &Value) -> Result<Option<Value>> {
    if let Value::Float(float) = value {
        return truncate(float.get()).map(Some);
    }
    match vm.call_special(value, Feature::DunderInt, &[])? {
        Some(int @ (Value::Int(_) | Value::Big(_) | Value::True | Value::False)) => {
            vm.try_index(&int)
        }
        Some(other) => Err(wrong_result("__int__", "int", &other)),
        None => vm.try_index(value),
    }
}

#[inline]
pub fn truncate(float: f64) -> Result<Value> {
    if float.abs() < i64::MAX as f64 {
        return Ok(Value::Int(float as i64));
    }
    Ok(integer::from_float(finite(float)?).into())
}

/// Fails for the floats that have no integer part.
pub fn finite(float: f64) -> Result<f64> {
    if float.is_nan() {
        Err(Error::value_error("cannot convert float NaN to integer"))
    } else if float.is_infinite() {
        Err(Error::overflow("cannot convert float infinity to integer"))
    } else {
        Ok(float)
    }
}

fn parse_int(vm: &mut Vm, text: &str, base: u32) -> Result<Value> {
    vm.spend(text.len())?;
    let ascii = text::ascii_numeral(vm, text);
    let Some(numeral) = Numeral::read(&ascii, base) else {
        return Err(malformed(&format!("invalid literal for int() with base {base}"), text));
    };
    if numeral.digits.len() > MOST_DIGITS && !numeral.radix.is_power_of_two() {
        return Err(too_many_digits(vm));
    }
    Ok(numeral.small().map_or_else(|| numeral.big().into(), Value::Int))
}

pub fn float(vm: &mut Vm, args: Args) -> Result<Value> {
    let float = match args.get(0) {
        None => 0.0,
        Some(Value::Str(text)) => {
            vm.spend(text.len())?;
            parse::float(&text::ascii_numeral(vm, text))
                .ok_or_else(|| malformed("could not convert string to float", text))?
        }
        Some(value) => try_float(vm, value)?.ok_or_else(|| unconvertible("float", value))?,
    };
    Ok(float.into())
}

/// `float(value)` for a number, or for an object that stands for one.
#[inline]
pub fn try_float(vm: &mut Vm, value: &Value) -> Result<Option<f64>> {
    if is_number(value) {
        return to_float(value).map(Some);
    }
    match vm.call_special(value, Feature::DunderFloat, &[])? {
        Some(Value::Float(float)) => Ok(Some(float.get())),
        Some(other) => Err(wrong_result("__float__", "float", &other)),
        None => vm.try_index(value)?.map(|int| to_float(&int)).transpose(),
    }
}

pub fn from_hex(vm: &mut Vm, args: Args) -> Result<Value> {
    let text = text::argument(&args[0])?;
    vm.spend(text.len())?;
    parse::hex_float(text).map(Value::from).map_err(|fault| match fault {
        HexFault::Malformed => Error::value_error("invalid hexadecimal floating-point string"),
        HexFault::Overflow => {
            Error::overflow("hexadecimal value too large to represent as a float")
        }
    })
}

fn unconvertible(class: &str, value: &Value) -> Error {
    let name = value.type_name();
    Error::type_error(format!("{class}() argument must be a string or a real number, not '{name}'"))
}

fn malformed(problem: &str, text: &str) -> Error {
    Error::value_error(format!("{problem}: '{text:.200}'"))
}
