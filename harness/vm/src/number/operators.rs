//! The operators on numbers, and what they cost.

use std::cmp::Ordering;

use dashu_int::{IBig, Sign};
use pyparity_syntax::{BinaryOp, UnaryOp};

use super::float::{self, Power};
use super::integer::{self, bit_length, floor_div, floor_mod};
use super::{as_big, is_number, to_float};
use crate::error::{Error, Result};
use crate::value::Value;
use crate::vm::Vm;

const INEXACT_POWER: &str = "how the platform rounds a float power";

/// None unless both are numbers to which the operator applies.
pub fn binary(vm: &mut Vm, op: BinaryOp, a: &Value, b: &Value) -> Result<Option<Value>> {
    if let (Some(x), Some(y)) = (a.as_i64(), b.as_i64()) {
        let bools = !matches!(a, Value::Int(_)) && !matches!(b, Value::Int(_));
        match (op, on_small(op, x, y)) {
            (BinaryOp::BitAnd | BinaryOp::BitOr | BinaryOp::BitXor, Some(bit)) if bools => {
                return Ok(Some((bit == 1).into()));
            }
            (_, Some(int)) => return Ok(Some(int.into())),
            (BinaryOp::Div, None) if fits_float(x) && fits_float(y) => {
                return on_floats(vm, op, a, b);
            }
            (_, None) => {}
        }
    }
    let widened = |small: &Value| IBig::from(small.as_i64().unwrap_or_default());
    match (a, b) {
        _ if !is_number(a) || !is_number(b) => Ok(None),
        (Value::Float(_), _) | (_, Value::Float(_)) => on_floats(vm, op, a, b),
        _ if op == BinaryOp::Pow && compare(b, &Value::Int(0)) == Some(Some(Ordering::Less)) => {
            on_floats(vm, op, a, b)
        }
        (Value::Big(x), Value::Big(y)) => on_big(vm, op, x, y),
        (Value::Big(x), _) => on_big(vm, op, x, &widened(b)),
        (_, Value::Big(y)) => on_big(vm, op, &widened(a), y),
        _ => on_big(vm, op, &widened(a), &widened(b)),
    }
}

/// The cases of [`binary`] that take a few machine instructions and cannot fail.
#[inline(always)]
pub fn quick_binary(op: BinaryOp, a: &Value, b: &Value) -> Option<Value> {
    let (x, y) = match (a, b) {
        (&Value::Int(x), &Value::Int(y))
            if op == BinaryOp::Div && fits_float(x) && fits_float(y) =>
        {
            (x as f64, y as f64)
        }
        (&Value::Int(x), &Value::Int(y)) => return on_small(op, x, y).map(Value::Int),
        (Value::Float(x), Value::Float(y)) => (x.get(), y.get()),
        (Value::Float(x), &Value::Int(y)) => (x.get(), y as f64),
        (&Value::Int(x), Value::Float(y)) => (x as f64, y.get()),
        _ => return None,
    };
    Some(Value::from(match op {
        BinaryOp::Add => x + y,
        BinaryOp::Sub => x - y,
        BinaryOp::Mult => x * y,
        BinaryOp::Div if y != 0.0 => x / y,
        _ => return None,
    }))
}

/// None when the result is an error, or anything but a small int.
#[inline(always)]
fn on_small(op: BinaryOp, a: i64, b: i64) -> Option<i64> {
    match op {
        BinaryOp::Add => a.checked_add(b),
        BinaryOp::Sub => a.checked_sub(b),
        BinaryOp::Mult => a.checked_mul(b),
        BinaryOp::FloorDiv => floor_div(a, b),
        BinaryOp::Mod => floor_mod(a, b),
        BinaryOp::Pow => a.checked_pow(b.try_into().ok()?),
        BinaryOp::LShift => integer::shift_left(a, b),
        BinaryOp::RShift => (b >= 0).then(|| a >> b.min(63)),
        BinaryOp::BitAnd => Some(a & b),
        BinaryOp::BitOr => Some(a | b),
        BinaryOp::BitXor => Some(a ^ b),
        BinaryOp::Div | BinaryOp::MatMult => None,
    }
}

fn on_big(vm: &mut Vm, op: BinaryOp, a: &IBig, b: &IBig) -> Result<Option<Value>> {
    vm.spend(words(a) + words(b))?;
    let int = match op {
        BinaryOp::Add => a + b,
        BinaryOp::Sub => a - b,
        BinaryOp::Mult => {
            vm.spend(product_cost(words(a), words(b)))?;
            a * b
        }
        BinaryOp::FloorDiv => {
            prepare_division(vm, a, b)?;
            integer::divmod(a, b).0
        }
        BinaryOp::Mod => {
            prepare_division(vm, a, b)?;
            integer::modulo(a, b)
        }
        BinaryOp::Div if b.is_zero() => return Err(division_by_zero()),
        BinaryOp::Div => {
            let too_large = || Error::overflow("integer division result too large for a float");
            return Ok(Some(integer::true_divide(a, b).ok_or_else(too_large)?.into()));
        }
        BinaryOp::Pow => power(vm, a, b)?,
        BinaryOp::LShift | BinaryOp::RShift if b.sign() == Sign::Negative => {
            return Err(Error::value_error("negative shift count"));
        }
        BinaryOp::LShift => shift_left(vm, a, b)?,
        BinaryOp::RShift => a >> saturated(b).min(bit_length(a)),
        BinaryOp::BitAnd => a & b,
        BinaryOp::BitOr => a | b,
        BinaryOp::BitXor => a ^ b,
        BinaryOp::MatMult => return Ok(None),
    };
    Ok(Some(int.into()))
}

fn on_floats(vm: &mut Vm, op: BinaryOp, a: &Value, b: &Value) -> Result<Option<Value>> {
    let operands = || Ok::<_, Error>((to_float(a)?, to_float(b)?));
    let float = match op {
        BinaryOp::Add => operands().map(|(x, y)| x + y),
        BinaryOp::Sub => operands().map(|(x, y)| x - y),
        BinaryOp::Mult => operands().map(|(x, y)| x * y),
        BinaryOp::Div => float_division(a, b).map(|(x, y)| x / y),
        BinaryOp::FloorDiv => float_division(a, b).map(|(x, y)| float::divmod(x, y).0),
        BinaryOp::Mod => float_division(a, b).map(|(x, y)| float::divmod(x, y).1),
        BinaryOp::Pow => operands().and_then(|(x, y)| float_power(vm, x, y)),
        BinaryOp::LShift
        | BinaryOp::RShift
        | BinaryOp::BitAnd
        | BinaryOp::BitOr
        | BinaryOp::BitXor
        | BinaryOp::MatMult => return Ok(None),
    };
    Ok(Some(float?.into()))
}

/// `divmod` of two numbers.
pub fn divmod(vm: &mut Vm, a: &Value, b: &Value) -> Result<[Value; 2]> {
    if let (Some(x), Some(y)) = (a.as_i64(), b.as_i64())
        && let (Some(quotient), Some(remainder)) = (floor_div(x, y), floor_mod(x, y))
    {
        return Ok([quotient.into(), remainder.into()]);
    }
    if let (Some(x), Some(y)) = (as_big(a), as_big(b)) {
        prepare_division(vm, &x, &y)?;
        return Ok(<[IBig; 2]>::from(integer::divmod(&x, &y)).map(Value::from));
    }
    let (x, y) = float_division(a, b)?;
    Ok(<[f64; 2]>::from(float::divmod(x, y)).map(Value::from))
}

/// None for `not`, and unless the value is a number to which the operator applies.
pub fn unary(op: UnaryOp, value: &Value) -> Option<Value> {
    Some(match (op, value) {
        (UnaryOp::USub, Value::Int(int)) if *int != i64::MIN => (-int).into(),
        (UnaryOp::USub, Value::Float(float)) => (-float.get()).into(),
        (UnaryOp::USub, _) => (-&*as_big(value)?).into(),
        (UnaryOp::UAdd, Value::Float(_) | Value::Big(_)) => value.clone(),
        (UnaryOp::UAdd, _) => value.as_i64()?.into(),
        (UnaryOp::Invert, Value::Big(big)) => (!&**big).into(),
        (UnaryOp::Invert, _) => (!value.as_i64()?).into(),
        (UnaryOp::Not, _) => return None,
    })
}

/// None unless both are numbers; their order is none if one is NaN.
#[inline]
pub fn compare(a: &Value, b: &Value) -> Option<Option<Ordering>> {
    match (a, b) {
        (Value::Int(x), Value::Int(y)) => Some(x.partial_cmp(y)),
        (Value::Float(x), Value::Float(y)) => Some(x.get().partial_cmp(&y.get())),
        (_, Value::Float(y)) => compare_with_float(a, y.get()),
        (Value::Float(x), _) => Some(compare_with_float(b, x.get())?.map(Ordering::reverse)),
        _ => Some(as_big(a)?.partial_cmp(&as_big(b)?)),
    }
}

fn compare_with_float(int: &Value, float: f64) -> Option<Option<Ordering>> {
    Some(match int.as_i64() {
        Some(small) if fits_float(small) => (small as f64).partial_cmp(&float),
        _ => integer::compare_with_float(&*as_big(int)?, float),
    })
}

/// `base**exponent`, where the exponent is not negative.
pub fn power(vm: &mut Vm, base: &IBig, exponent: &IBig) -> Result<IBig> {
    let bits = bit_length(base);
    if bits <= 1 && !exponent.is_zero() {
        let odd = exponent.trailing_zeros() == Some(0);
        return Ok(if odd { base.clone() } else { base * base });
    }
    let bytes = bits.saturating_mul(saturated(exponent)) / 8;
    vm.reserve(bytes)?;
    vm.spend(product_cost(bytes / 16, bytes / 16))?;
    Ok(base.pow(saturated(exponent)))
}

pub fn modular_power(vm: &mut Vm, base: &IBig, exponent: &IBig, modulus: &IBig) -> Result<IBig> {
    if modulus.is_zero() {
        return Err(Error::value_error("pow() 3rd argument cannot be 0"));
    }
    prepare_division(vm, base, modulus)?;
    let size = words(modulus);
    let inversion = if exponent.sign() == Sign::Negative { size.saturating_mul(size) } else { 0 };
    vm.spend(inversion)?;
    vm.spend(product_cost(size, size).saturating_mul(2 * bit_length(exponent)))?;
    integer::modular_power(base, exponent, modulus)
        .ok_or_else(|| Error::value_error("base is not invertible for the given modulus"))
}

fn shift_left(vm: &mut Vm, a: &IBig, count: &IBig) -> Result<IBig> {
    if a.is_zero() {
        return Ok(IBig::ZERO);
    }
    // From here on no version of CPython so much as asks for the memory.
    if bit_length(count) > 66 {
        return Err(Error::overflow("too many digits in integer"));
    }
    vm.reserve(bit_length(a).saturating_add(saturated(count)) / 8)?;
    Ok(a << saturated(count))
}

fn float_power(vm: &mut Vm, base: f64, exponent: f64) -> Result<f64> {
    match float::power(base, exponent) {
        Power::Settled(result) => Ok(result),
        Power::Inexact(result) => {
            vm.open(INEXACT_POWER);
            Ok(result)
        }
        Power::Overflow => Err(Error::overflow("Numerical result out of range")),
        Power::ZeroToNegative => Err(Error::zero_division("zero to a negative power")),
        Power::Complex => Err(Error::unsupported("a complex number")),
    }
}

/// The dividend and the divisor, which is not zero.
#[inline]
fn float_division(a: &Value, b: &Value) -> Result<(f64, f64)> {
    let (x, y) = (to_float(a)?, to_float(b)?);
    if y == 0.0 { Err(division_by_zero()) } else { Ok((x, y)) }
}

/// Checks the divisor, and pays for the division.
pub fn prepare_division(vm: &mut Vm, a: &IBig, b: &IBig) -> Result<()> {
    if b.is_zero() {
        return Err(division_by_zero());
    }
    vm.spend(2 * product_cost(words(a).saturating_sub(words(b)) + 1, words(b)))
}

fn division_by_zero() -> Error {
    Error::zero_division("division by zero")
}

/// Roughly the work of multiplying numbers of these many words, by Karatsuba's method once both
/// are long.
#[inline]
fn product_cost(a: usize, b: usize) -> usize {
    let (shorter, longer) = (a.min(b), a.max(b));
    longer.saturating_mul(if shorter <= 16 { shorter } else { 4 * shorter.isqrt() })
}

#[inline]
pub fn words(x: &IBig) -> usize {
    x.as_sign_words().1.len()
}

fn saturated(count: &IBig) -> usize {
    count.try_into().unwrap_or(usize::MAX)
}

#[inline]
fn fits_float(int: i64) -> bool {
    int.unsigned_abs() <= 1 << f64::MANTISSA_DIGITS
}
