//! `%` on a string.

use std::slice;

use pyparity_syntax::Feature;

use super::format::{write_float, write_int};
use super::spec::{Align, Reader, Spec};
use super::{argument, ascii, character, only_char};
use crate::error::{Error, Result};
use crate::value::Value;
use crate::vm::Vm;
use crate::{number, open};

pub fn percent(vm: &mut Vm, template: &str, operand: &Value) -> Result<Value> {
    vm.exercise(Feature::PercentFormat);
    vm.spend(template.len())?;
    let is_mapping = matches!(operand, Value::Dict(_) | Value::List(_) | Value::Range(_))
        || vm.has_special(operand, Feature::DunderGetitem);
    let unused = match operand {
        Value::Tuple(tuple) => tuple.iter(),
        one => slice::from_ref(one).iter(),
    };
    let mapping = is_mapping.then_some(operand);
    let mut operands = Operands { unused, mapping, keyed: false, starred: false };
    let mut reader = Reader(template);
    let mut out = String::with_capacity(template.len() + 16);
    loop {
        out.push_str(reader.until(['%']));
        if reader.next().is_none() {
            break;
        }
        if reader.take(['%']).is_some() {
            out.push('%');
            continue;
        }
        let keyed = reader.take(['(']).map(|_| operands.by_key(vm, &mut reader)).transpose()?;
        let spec = read_spec(vm, &mut reader, &mut operands).inspect_err(|error| {
            // From 3.15 on, a `*` with a lone operand is a `TypeError` before it is any other.
            let lone = !matches!(operand, Value::Tuple(_));
            if operands.starred && lone && !error.is(Feature::TypeError) {
                vm.open(open::VERSION);
            }
        })?;
        let value = keyed.as_ref().map_or_else(|| operands.next(vm), Ok)?;
        write_value(vm, value, spec, &mut out)?;
    }
    if operands.unused.len() > 0 && !is_mapping {
        return Err(Error::type_error("not all arguments converted during string formatting"));
    }
    Ok(out.into())
}

struct Operands<'a> {
    unused: slice::Iter<'a, Value>,
    mapping: Option<&'a Value>,

    /// Whether a key has been used, after which nothing can be taken by position.
    keyed: bool,
    /// Whether a `*` has been read.
    starred: bool,
}

impl<'a> Operands<'a> {
    fn next(&mut self, vm: &mut Vm) -> Result<&'a Value> {
        // This is a `ValueError` from 3.15 on.
        if self.keyed {
            vm.open(open::VERSION);
        }
        let next = self.unused.next().filter(|_| !self.keyed);
        next.ok_or_else(|| Error::type_error("not enough arguments for format string"))
    }

    fn by_key(&mut self, vm: &mut Vm, reader: &mut Reader) -> Result<Value> {
        let mapping = self.mapping.ok_or_else(|| Error::type_error("format requires a mapping"))?;
        let key = reader.until_closed(b'(', b')');
        let key = key.ok_or_else(|| Error::value_error("incomplete format key"))?;
        self.keyed = true;
        vm.get_item(mapping, &key.into())
    }

    /// A width or a precision that is given as `*`.
    fn size(&mut self, vm: &mut Vm) -> Result<i64> {
        self.starred = true;
        match self.next(vm)? {
            Value::Instance(_) => Err(Error::type_error("* wants int")),
            int => vm.index_i64(int),
        }
    }
}

fn read_spec(vm: &mut Vm, reader: &mut Reader, operands: &mut Operands) -> Result<Spec> {
    let digit = |c: char| c.to_digit(10).map(|digit| digit as u8);
    let mut spec = Spec::plain(Align::Right);
    let mut zero_padded = false;
    while let Some(flag) = reader.take(['-', '+', ' ', '#', '0']) {
        match flag {
            '-' => spec.align = Align::Left,
            '#' => spec.alternate = true,
            '0' => zero_padded = true,
            // A plus outranks a space, and sorts after it.
            _ => spec.sign = spec.sign.max(Some(flag)),
        }
    }
    if reader.take(['*']).is_some() {
        let width = operands.size(vm)?;
        // The least width is its own negation in C, and so pads nothing.
        spec.width = width.checked_abs().unwrap_or(0) as usize;
        spec.align = if width < 0 { Align::Left } else { spec.align };
    } else {
        spec.width = reader.number(digit)?.unwrap_or(0);
    }
    if reader.take(['.']).is_some() {
        let (precision, class) = match reader.take(['*']) {
            Some(_) => (operands.size(vm)?, Feature::OverflowError),
            None => (reader.number(digit)?.unwrap_or(0) as i64, Feature::ValueError),
        };
        let precision =
            i32::try_from(precision).map_err(|_| Error::new(class, "precision too big"))?;
        spec.precision = Some(precision.max(0) as usize);
    }
    reader.take(['h', 'l', 'L']);
    spec.kind = Some(reader.next().ok_or_else(|| Error::value_error("incomplete format"))?);
    let numeric = !matches!(spec.kind, Some('s' | 'r' | 'a' | 'c'));
    if zero_padded && numeric && spec.align == Align::Right {
        (spec.fill, spec.align) = ('0', Align::Inside);
    }
    Ok(spec)
}

fn write_value(vm: &mut Vm, value: &Value, mut spec: Spec, out: &mut String) -> Result<()> {
    let kind = spec.kind.unwrap_or_default();
    let unsuitable =
        || Error::type_error(format!("%{kind} format does not take {}", value.type_name()));
    let text = match kind {
        's' if spec.width == 0 && spec.precision.is_none() => return vm.write_str(value, out),
        's' => vm.str(value)?,
        'r' => vm.repr(value)?,
        'a' => ascii(vm, value)?,
        'c' => {
            spec.precision = None;
            let c = match vm.try_index(value)? {
                Some(code) => character(vm.index_clamped(&code)?, Feature::OverflowError)?,
                None => only_char(value)?,
            };
            vm.char_value(c)
        }
        'd' | 'i' | 'u' => {
            let int = number::try_int(vm, value)?.ok_or_else(unsuitable)?;
            return write_int(vm, &int, &spec, out);
        }
        'o' | 'x' | 'X' => {
            let int = vm.try_index(value)?.ok_or_else(unsuitable)?;
            return write_int(vm, &int, &spec, out);
        }
        'e' | 'E' | 'f' | 'F' | 'g' | 'G' => {
            let float = number::try_float(vm, value)?.ok_or_else(unsuitable)?;
            return write_float(vm, float, &spec, out);
        }
        _ => return Err(Error::value_error(format!("unsupported format character {kind:?}"))),
    };
    spec.write_text(vm, argument(&text)?, out)
}
