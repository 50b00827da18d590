//! The built-ins that work on numbers, and the methods and fields of `int` and `float`.

use dashu_int::ops::{Abs, UnsignedAbs};
use dashu_int::{IBig, Sign};
use pyparity_syntax::{BinaryOp, Feature};

use super::{as_big, convert, float, in_radix, integer, is_number, notation, operators, sum};
use crate::error::{Error, Result};
use crate::native::{Args, NativeFn};
use crate::open;
use crate::value::Value;
use crate::vm::Vm;

pub fn native(feature: Feature) -> Option<NativeFn> {
    let function: NativeFn = match feature {
        Feature::BuiltinAbs => abs,
        Feature::BuiltinBin => |vm, args| literal(vm, &args[0], 2, "0b"),
        Feature::BuiltinDivmod => divmod,
        Feature::BuiltinFloat => convert::float,
        Feature::BuiltinHex => |vm, args| literal(vm, &args[0], 16, "0x"),
        Feature::BuiltinInt => convert::int,
        Feature::BuiltinOct => |vm, args| literal(vm, &args[0], 8, "0o"),
        Feature::BuiltinPow => pow,
        Feature::BuiltinRound => round,
        Feature::BuiltinSum => sum::sum,

        Feature::IntAsIntegerRatio => {
            |vm, args| on_int(vm, args, |int| Value::tuple([int.clone().into(), Value::Int(1)]))
        }
        Feature::IntBitCount => {
            |vm, args| on_int(vm, args, |int| int.unsigned_abs().count_ones().into())
        }
        Feature::IntBitLength => |vm, args| on_int(vm, args, |int| integer::bit_length(int).into()),
        Feature::IntConjugate | Feature::IntNumerator | Feature::IntReal => {
            |vm, args| on_int(vm, args, |int| int.clone().into())
        }
        Feature::IntDenominator => |vm, args| on_int(vm, args, |_| Value::Int(1)),
        Feature::IntImag => |vm, args| on_int(vm, args, |_| Value::Int(0)),

        Feature::FloatAsIntegerRatio => |_, args| {
            let (numerator, denominator) = float::ratio(convert::finite(receiver(args)?)?);
            Ok(Value::tuple([numerator.into(), denominator.into()]))
        },
        Feature::FloatConjugate | Feature::FloatReal => |_, args| receiver(args).map(Value::from),
        Feature::FloatFromhex => convert::from_hex,
        Feature::FloatHex => |_, args| Ok(notation::hex(receiver(args)?).into()),
        Feature::FloatImag => |_, args| receiver(args).map(|_| 0.0.into()),
        Feature::FloatIsInteger => |_, args| Ok((receiver(args)?.fract() == 0.0).into()),
        _ => return None,
    };
    Some(function)
}

fn on_int(vm: &mut Vm, args: Args, method: impl FnOnce(&IBig) -> Value) -> Result<Value> {
    let int = as_big(&args[0]).ok_or_else(|| args.wrong_receiver())?;
    vm.reserve(integer::bit_length(&int) / 8)?;
    Ok(method(&int))
}

fn receiver(args: Args) -> Result<f64> {
    match args[0] {
        Value::Float(float) => Ok(float.get()),
        _ => Err(args.wrong_receiver()),
    }
}

fn abs(vm: &mut Vm, args: Args) -> Result<Value> {
    match &args[0] {
        Value::Int(int) if *int != i64::MIN => Ok(i64::abs(*int).into()),
        Value::Float(float) => Ok(float.get().abs().into()),
        int if is_number(int) => on_int(vm, args, |int| int.abs().into()),
        other => vm.call_special(other, Feature::DunderAbs, &[])?.ok_or_else(|| {
            Error::type_error(format!("bad operand type for abs(): '{}'", other.type_name()))
        }),
    }
}

fn literal(vm: &mut Vm, value: &Value, radix: u8, prefix: &str) -> Result<Value> {
    let int = vm.index(value)?;
    let mut text = in_radix(vm, &int, radix)?;
    text.insert_str(text.starts_with('-').into(), prefix);
    Ok(text.into())
}

fn divmod(vm: &mut Vm, args: Args) -> Result<Value> {
    let (a, b) = (&args[0], &args[1]);
    if is_number(a) && is_number(b) {
        return operators::divmod(vm, a, b).map(Value::tuple);
    }
    vm.binary_special(a, b, Feature::DunderDivmod, Feature::DunderRdivmod)?
        .ok_or_else(|| unsupported_operands("divmod", args))
}

fn pow(vm: &mut Vm, args: Args) -> Result<Value> {
    let (base, exponent) = (&args[0], &args[1]);
    let Some(modulus) = args.get_unless_none(2) else {
        return vm.binary(BinaryOp::Pow, base, exponent);
    };
    if let (Value::Int(base), Value::Int(exponent @ 0..), Value::Int(modulus @ 1..)) =
        (base, exponent, modulus)
    {
        vm.spend(32)?;
        return Ok(integer::small_modular_power(*base, *exponent as u64, *modulus).into());
    }
    if let [Some(base), Some(exponent), Some(modulus)] = [base, exponent, modulus].map(as_big) {
        return operators::modular_power(vm, &base, &exponent, &modulus).map(Value::from);
    }
    // Only from 3.14 on does the exponent get its turn, and in 3.10 the lack of `__pow__` in a
    // class that has `__rpow__` is an `AttributeError`.
    let reflected_only =
        vm.has_special(base, Feature::DunderRpow) && !vm.has_special(base, Feature::DunderPow);
    if reflected_only || vm.has_special(exponent, Feature::DunderRpow) {
        vm.open(open::VERSION);
    }
    vm.call_special(base, Feature::DunderPow, &[exponent.clone(), modulus.clone()])?
        .filter(|result| !matches!(result, Value::NotImplemented))
        .ok_or_else(|| unsupported_operands("pow", args))
}

fn round(vm: &mut Vm, args: Args) -> Result<Value> {
    match (&args[0], args.get_unless_none(1)) {
        (Value::Float(float), None) => convert::truncate(float.get().round_ties_even()),
        (Value::Float(float), Some(places)) => float::round(float.get(), vm.index_clamped(places)?)
            .map(Value::from)
            .ok_or_else(|| Error::overflow("rounded value too large to represent")),
        (value, places) => match (as_big(value), places) {
            (Some(int), Some(places)) => round_int(vm, &int, places),
            (Some(_), None) => vm.index(value),
            (None, _) => vm
                .call_special(value, Feature::DunderRound, places.cloned().as_slice())?
                .ok_or_else(|| {
                    let name = value.type_name();
                    Error::type_error(format!("type {name} doesn't define __round__ method"))
                }),
        },
    }
}

fn round_int(vm: &mut Vm, int: &IBig, places: &Value) -> Result<Value> {
    let places = vm.index_big(places)?;
    let zeros = if places.sign() == Sign::Negative { -places } else { IBig::ZERO };
    let unit = operators::power(vm, &10.into(), &zeros)?;
    operators::prepare_division(vm, int, &unit)?;
    Ok(integer::nearest_multiple(int, &unit).into())
}

fn unsupported_operands(function: &str, args: Args) -> Error {
    let names: Vec<_> = args.positional.iter().map(Value::type_name).collect();
    Error::type_error(format!(
        "unsupported operand type(s) for {function}(): '{}'",
        names.join("', '")
    ))
}
