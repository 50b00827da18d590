//! The methods that take a string apart, and `join`.

use compact_str::CompactString;

use super::search::locate;
use super::unicode::is_space;
use super::{Side, argument, piece, receiver, scanned_receiver};
use crate::error::{Error, Result};
use crate::native::Args;
use crate::open;
use crate::value::{Str, Value};
use crate::vm::Vm;

/// What it costs to make one small string.
const FUEL_PER_PIECE: usize = 8;

pub fn split(vm: &mut Vm, args: Args, from: Side) -> Result<Value> {
    let text = scanned_receiver(vm, args)?;
    let most_splits = args.get(2).map_or(Ok(-1), |count| vm.index_i64(count))?;
    let most_splits = usize::try_from(most_splits).unwrap_or(usize::MAX);
    let separator = args.get_unless_none(1).map(separator).transpose()?;
    let mut pieces = Vec::new();
    let mut rest = text.as_str();
    loop {
        if separator.is_none() {
            rest = trim(rest, from, is_space);
            if rest.is_empty() {
                break;
            }
        }
        vm.spend(FUEL_PER_PIECE)?;
        let parts = match (separator, from) {
            _ if pieces.len() == most_splits => None,
            (Some(separator), _) => around(rest, separator, from),
            (None, Side::Left) => rest.split_once(is_space),
            (None, Side::Right) => rest.rsplit_once(is_space),
        };
        let Some((left, right)) = parts else {
            pieces.push(piece(vm, text, rest));
            break;
        };
        let (near, far) = if from == Side::Left { (left, right) } else { (right, left) };
        pieces.push(piece(vm, text, near));
        rest = far;
    }
    if from == Side::Right {
        pieces.reverse();
    }
    Ok(Value::list(pieces))
}

pub fn partition(vm: &mut Vm, args: Args, from: Side) -> Result<Value> {
    let text = receiver(args)?;
    vm.reserve(text.len())?;
    let empty = || Value::from("");
    Ok(Value::tuple(match (around(text, separator(&args[1])?, from), from) {
        (Some((left, right)), _) => {
            [piece(vm, text, left), args[1].clone(), piece(vm, text, right)]
        }
        (None, Side::Left) => [args[0].clone(), empty(), empty()],
        (None, Side::Right) => [empty(), empty(), args[0].clone()],
    }))
}

pub fn lines(vm: &mut Vm, args: Args) -> Result<Value> {
    let text = scanned_receiver(vm, args)?;
    let keep_ends = args.get(1).map_or(Ok(false), |flag| {
        // Up to 3.11 the flag must be a C `int`.
        if flag.as_i64().is_none_or(|int| i32::try_from(int).is_err()) {
            vm.open(open::VERSION);
        }
        vm.truth(flag)
    })?;
    let ends_line =
        |c| matches!(c, '\n'..='\r' | '\x1c'..='\x1e' | '\u{85}' | '\u{2028}' | '\u{2029}');
    let mut lines = Vec::new();
    let mut rest = text.as_str();
    while !rest.is_empty() {
        vm.spend(FUEL_PER_PIECE)?;
        let (end, ending) = rest.match_indices(ends_line).next().unwrap_or((rest.len(), ""));
        let next = end + if rest[end..].starts_with("\r\n") { 2 } else { ending.len() };
        lines.push(piece(vm, text, &rest[..if keep_ends { next } else { end }]));
        rest = &rest[next..];
    }
    Ok(Value::list(lines))
}

pub fn join(vm: &mut Vm, args: Args) -> Result<Value> {
    let separator = receiver(args)?;
    match &args[1] {
        Value::List(list) => join_all(vm, separator, &list.borrow()),
        Value::Tuple(tuple) => join_all(vm, separator, tuple),
        other => {
            let items = vm.collect_as_sequence(other)?;
            join_all(vm, separator, &items)
        }
    }
}

fn join_all(vm: &mut Vm, separator: &Str, items: &[Value]) -> Result<Value> {
    vm.spend(items.len())?;
    let gaps = items.len().saturating_sub(1);
    let (mut bytes, mut chars) = (gaps * separator.len(), gaps * separator.char_count());
    for item in items {
        let text = argument(item)?;
        bytes += text.len();
        chars += text.char_count();
    }
    vm.reserve(bytes)?;
    let mut joined = String::with_capacity(bytes);
    for (index, item) in items.iter().enumerate() {
        if index > 0 {
            append(&mut joined, separator);
        }
        append(&mut joined, argument(item)?);
    }
    Ok(Str::counted(CompactString::from(joined), chars).into())
}

/// Most of what is joined is too short to be worth a call to `memcpy`.
#[inline]
fn append(out: &mut String, text: &str) {
    match text.as_bytes() {
        [] => {}
        &[byte] => out.push(byte.into()),
        _ => out.push_str(text),
    }
}

#[inline]
pub fn trim(text: &str, side: Side, unwanted: impl Fn(char) -> bool) -> &str {
    match side {
        Side::Left => text.trim_start_matches(unwanted),
        Side::Right => text.trim_end_matches(unwanted),
    }
}

/// What lies before and after the separator that is nearest to one side.
#[inline]
pub fn around<'a>(text: &'a str, separator: &str, from: Side) -> Option<(&'a str, &'a str)> {
    locate(text, separator, from).map(|at| (&text[..at], &text[at + separator.len()..]))
}

fn separator(value: &Value) -> Result<&str> {
    let text = argument(value)?.as_str();
    if text.is_empty() { Err(Error::value_error("empty separator")) } else { Ok(text) }
}
