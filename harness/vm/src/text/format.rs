//! `format`: one value written by one spec.

use pyparity_syntax::Feature;

use super::character;
use super::spec::{Align, Pieces, Spec, write_fill};
use crate::error::{Error, Result};
use crate::number::{self, Notation};
use crate::open;
use crate::protocol::wrong_result;
use crate::value::Value;
use crate::vm::Vm;

pub fn format(vm: &mut Vm, value: &Value, spec: &str) -> Result<Value> {
    if spec.is_empty() && !matches!(value, Value::Instance(_)) {
        return vm.str(value);
    }
    let mut out = String::with_capacity(32);
    write_formatted(vm, value, spec, &mut out)?;
    Ok(out.into())
}

pub fn write_formatted(vm: &mut Vm, value: &Value, spec: &str, out: &mut String) -> Result<()> {
    match value {
        Value::Instance(_) => {
            match vm.call_special(value, Feature::DunderFormat, &[spec.into()])? {
                Some(Value::Str(text)) => Spec::plain(Align::Left).write_text(vm, &text, out),
                other => Err(wrong_result("__format__", "str", &other.unwrap_or(Value::None))),
            }
        }
        _ if spec.is_empty() => vm.write_str(value, out),
        Value::Str(text) => {
            let spec = Spec::parse(vm, spec, Align::Left)?;
            let for_numbers = spec.sign.is_some()
                || spec.no_negative_zero
                || spec.alternate
                || spec.grouping.is_some()
                || spec.align == Align::Inside;
            if for_numbers || !matches!(spec.kind, None | Some('s')) {
                return Err(unsuitable(value));
            }
            spec.write_text(vm, text, out)
        }
        _ if number::is_number(value) => {
            let spec = Spec::parse(vm, spec, Align::Right)?;
            write_number(vm, value, &spec, out)
        }
        _ => Err(Error::type_error(format!(
            "unsupported format string passed to {}.__format__",
            value.type_name()
        ))),
    }
}

fn write_number(vm: &mut Vm, value: &Value, spec: &Spec, out: &mut String) -> Result<()> {
    let is_float = matches!(value, Value::Float(_));
    match (spec.kind, spec.grouping) {
        (Some('c' | 'n'), Some(_)) | (Some('b' | 'o' | 'x' | 'X'), Some(',')) => {
            Err(unsuitable(value))
        }
        (Some('e' | 'E' | 'f' | 'F' | 'g' | 'G' | '%'), _) => write_as_float(vm, value, spec, out),
        (None | Some('n' | '\0'), _) if is_float => write_as_float(vm, value, spec, out),
        _ if is_float || spec.precision.is_some() || spec.no_negative_zero => {
            Err(unsuitable(value))
        }
        (None | Some('d' | 'n' | 'b' | 'o' | 'x' | 'X'), _) => write_int(vm, value, spec, out),
        (Some('c'), None) if spec.sign.is_none() && !spec.alternate => {
            let c = character(vm.index_clamped(value)?, Feature::OverflowError)?;
            let mut bytes = [0; 4];
            let rest = c.encode_utf8(&mut bytes);
            spec.write_number(vm, &Pieces { negative: false, prefix: "", digits: "", rest }, out)
        }
        _ => Err(unsuitable(value)),
    }
}

fn write_as_float(vm: &mut Vm, value: &Value, spec: &Spec, out: &mut String) -> Result<()> {
    // 3.10 does not know `z`.
    if spec.no_negative_zero {
        vm.open(open::VERSION);
    }
    let float = number::try_float(vm, value)?.unwrap_or_default();
    if spec.precision.is_some_and(|precision| i32::try_from(precision).is_err()) {
        return Err(Error::value_error("precision too big"));
    }
    write_float(vm, float, spec, out)
}

/// The precision, which only `%` may give, is the fewest digits to write.
pub fn write_int(vm: &mut Vm, int: &Value, spec: &Spec, out: &mut String) -> Result<()> {
    let (radix, prefix) = match spec.kind {
        Some('b') => (2, "0b"),
        Some('o') => (8, "0o"),
        Some('x') => (16, "0x"),
        Some('X') => (16, "0X"),
        _ => (10, ""),
    };
    let mut text = number::in_radix(vm, int, radix)?;
    if spec.kind == Some('X') {
        text.make_ascii_uppercase();
    }
    let negative = text.starts_with('-');
    let mut digits = &text[negative.into()..];
    let mut padded = String::new();
    if let Some(fewest) = spec.precision {
        write_fill(vm, '0', fewest.saturating_sub(digits.len()), &mut padded)?;
        padded.push_str(digits);
        digits = &padded;
    }
    let prefix = if spec.alternate { prefix } else { "" };
    spec.write_number(vm, &Pieces { negative, prefix, digits, rest: "" }, out)
}

pub fn write_float(vm: &mut Vm, float: f64, spec: &Spec, out: &mut String) -> Result<()> {
    let precision = spec.precision.unwrap_or(6);
    vm.reserve(precision)?;
    vm.spend(precision + 32)?;
    let notation = match spec.kind {
        Some('f' | 'F' | '%') => Notation::Fixed(precision),
        Some('e' | 'E') => Notation::Scientific(precision),
        Some('g' | 'G' | 'n') => Notation::General(precision),
        _ => spec.precision.map_or(Notation::Repr, Notation::Untyped),
    };
    let scale = if spec.kind == Some('%') { 100.0 } else { 1.0 };
    let mut text = notation.magnitude(float * scale, spec.alternate);
    let unsigned = float.is_nan() || (spec.no_negative_zero && text.parse() == Ok(0.0));
    match spec.kind {
        Some('E' | 'F' | 'G') => text.make_ascii_uppercase(),
        Some('%') => text.push('%'),
        _ => {}
    }
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    let negative = float.is_sign_negative() && !unsigned;
    spec.write_number(vm, &Pieces { negative, prefix: "", digits, rest }, out)
}

fn unsuitable(value: &Value) -> Error {
    let name = value.type_name();
    Error::value_error(format!("Invalid format specifier for object of type '{name}'"))
}
