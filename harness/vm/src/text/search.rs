//! The methods that look for one string in another.

use std::slice;

use memchr::memmem;
use pyparity_syntax::Feature;

use super::{Side, argument, receiver};
use crate::error::{Error, Result};
use crate::native::Args;
use crate::open;
use crate::value::{Str, Value};
use crate::vm::Vm;

/// Searching costs about one instruction for this many bytes.
const BYTES_PER_FUEL: usize = 16;

/// The byte at which `part` is found first, looking from one side.
#[inline]
pub fn locate(text: &str, part: &str, from: Side) -> Option<usize> {
    let text = text.as_bytes();
    match (part.as_bytes(), from) {
        (&[byte], Side::Left) => memchr::memchr(byte, text),
        (&[byte], Side::Right) => memchr::memrchr(byte, text),
        (part, Side::Left) => memmem::find(text, part),
        (part, Side::Right) => memmem::rfind(text, part),
    }
}

/// How often `part` occurs without overlapping itself.
pub fn occurrences(text: &str, part: &str) -> usize {
    match part.as_bytes() {
        [] => text.chars().count() + 1,
        &[byte] => memchr::memchr_iter(byte, text.as_bytes()).count(),
        _ => text.matches(part).count(),
    }
}

/// The part of the receiver between the optional bounds, and the index at which it starts. None if
/// the bounds cross, since not even the empty string is found then.
#[inline]
fn window<'a>(vm: &mut Vm, args: Args<'a>) -> Result<Option<(&'a str, usize)>> {
    let text = receiver(args)?;
    let length = text.char_count() as i64;
    let mut bound = |position, default| -> Result<usize> {
        let Some(value) = args.get_unless_none(position) else { return Ok(default as usize) };
        let index = vm.index_clamped(value)?;
        Ok(if index < 0 { (index + length).max(0) } else { index } as usize)
    };
    let (start, end) = (bound(2, 0)?, bound(3, length)?.min(text.char_count()));
    Ok((start <= end).then(|| (text.part(start..end), start)))
}

fn sought<'a>(vm: &mut Vm, args: Args<'a>) -> Result<&'a Str> {
    argument(&args.positional[1]).inspect_err(|_| {
        // Up to 3.12 the bounds are read first, which may run the program's code.
        if args.positional[2..].iter().any(|bound| vm.has_special(bound, Feature::DunderIndex)) {
            vm.open(open::VERSION);
        }
    })
}

fn position(vm: &mut Vm, args: Args, from: Side) -> Result<Option<usize>> {
    let (part, window) = (sought(vm, args)?, window(vm, args)?);
    let Some((text, start)) = window else { return Ok(None) };
    let found = locate(text, part, from);
    let searched = found.filter(|_| from == Side::Left).unwrap_or(text.len());
    vm.spend((searched + part.len()) / BYTES_PER_FUEL)?;
    let ascii = receiver(args)?.is_ascii();
    Ok(found.map(|at| start + if ascii { at } else { text[..at].chars().count() }))
}

pub fn find(vm: &mut Vm, args: Args, from: Side) -> Result<Value> {
    Ok(position(vm, args, from)?.map_or(Value::Int(-1), Value::from))
}

pub fn index(vm: &mut Vm, args: Args, from: Side) -> Result<Value> {
    let found = position(vm, args, from)?;
    found.map(Value::from).ok_or_else(|| Error::value_error("substring not found"))
}

pub fn count(vm: &mut Vm, args: Args) -> Result<Value> {
    let (part, window) = (sought(vm, args)?, window(vm, args)?);
    let Some((text, _)) = window else { return Ok(Value::Int(0)) };
    let count = occurrences(text, part);
    vm.spend((text.len() + part.len()) / BYTES_PER_FUEL + count)?;
    Ok(count.into())
}

/// `startswith` and `endswith`.
pub fn has_affix(vm: &mut Vm, args: Args, side: Side) -> Result<Value> {
    let window = window(vm, args)?;
    let affixes = match &args[1] {
        Value::Tuple(tuple) => &tuple[..],
        one => slice::from_ref(one),
    };
    for affix in affixes {
        let affix = argument(affix)?;
        vm.spend(1 + affix.len() / BYTES_PER_FUEL)?;
        if window.is_some_and(|(text, _)| without_affix(text, affix, side).is_some()) {
            return Ok(Value::True);
        }
    }
    Ok(Value::False)
}

#[inline]
pub fn without_affix<'a>(text: &'a str, affix: &Str, side: Side) -> Option<&'a str> {
    match side {
        Side::Left => text.strip_prefix(affix.as_str()),
        Side::Right => text.strip_suffix(affix.as_str()),
    }
}
