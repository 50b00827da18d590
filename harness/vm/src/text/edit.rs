//! The methods that pad, strip and replace.

use std::iter::repeat_n;

use pyparity_syntax::Feature;
use rustc_hash::FxHashSet;

use super::search::{occurrences, without_affix};
use super::spec::{Align, write_fill};
use super::split::{around, trim};
use super::unicode::is_space;
use super::{Side, argument, character, only_char, piece, receiver, scanned_receiver};
use crate::container::Dict;
use crate::error::{Catch, Error, Result};
use crate::native::Args;
use crate::value::Value;
use crate::vm::Vm;

/// `ljust`, `rjust` and `center`.
pub fn justify(vm: &mut Vm, args: Args, align: Align) -> Result<Value> {
    let text = receiver(args)?;
    let width = size(vm, &args[1])?;
    let fill = args.get(2).map_or(Ok(' '), only_char)?;
    let margin = width.saturating_sub(text.char_count());
    // Unlike a format spec, `center` puts the odd one on the left if the width is odd.
    let left =
        align.left_margin(margin) + if align == Align::Center { margin & width & 1 } else { 0 };
    vm.reserve(text.len())?;
    let mut out = String::new();
    write_fill(vm, fill, left, &mut out)?;
    out.push_str(text);
    write_fill(vm, fill, margin - left, &mut out)?;
    Ok(out.into())
}

pub fn zero_fill(vm: &mut Vm, args: Args) -> Result<Value> {
    let text = receiver(args)?;
    let zeros = size(vm, &args[1])?.saturating_sub(text.char_count());
    let (sign, digits) = text.split_at(text.starts_with(['+', '-']).into());
    vm.reserve(text.len())?;
    let mut out = sign.to_owned();
    write_fill(vm, '0', zeros, &mut out)?;
    out.push_str(digits);
    Ok(out.into())
}

/// A width, of which a negative one means none.
fn size(vm: &mut Vm, value: &Value) -> Result<usize> {
    Ok(vm.index_i64(value)?.max(0) as usize)
}

pub fn expand_tabs(vm: &mut Vm, args: Args) -> Result<Value> {
    let text = scanned_receiver(vm, args)?;
    let tab = i32::try_from(args.get(1).map_or(Ok(8), |tab| vm.index_i64(tab))?)
        .map_err(|_| Error::overflow("Python int too large to convert to C int"))?
        .max(0) as usize;
    vm.reserve(occurrences(text, "\t").saturating_mul(tab))?;
    let mut out = String::with_capacity(text.len());
    let mut column = 0usize;
    for c in text.chars() {
        if c == '\t' {
            out.extend(repeat_n(' ', tab - column.checked_rem(tab).unwrap_or(0)));
        } else {
            out.push(c);
        }
        column = if matches!(c, '\t' | '\n' | '\r') { 0 } else { column + 1 };
    }
    Ok(out.into())
}

pub fn strip(vm: &mut Vm, args: Args, sides: &[Side]) -> Result<Value> {
    fn strip<'a>(text: &'a str, sides: &[Side], unwanted: impl Fn(char) -> bool) -> &'a str {
        sides.iter().fold(text, |text, &side| trim(text, side, &unwanted))
    }
    let text = receiver(args)?;
    let stripped = match args.get_unless_none(1).map(argument).transpose()? {
        None => strip(text, sides, is_space),
        Some(few) if few.len() <= 64 => strip(text, sides, |c| few.chars().any(|it| it == c)),
        Some(many) => {
            vm.spend(many.len())?;
            let many: FxHashSet<char> = many.chars().collect();
            strip(text, sides, |c| many.contains(&c))
        }
    };
    vm.spend(text.len() - stripped.len())?;
    part_of_receiver(vm, args, stripped)
}

pub fn remove_affix(vm: &mut Vm, args: Args, side: Side) -> Result<Value> {
    let (text, affix) = (receiver(args)?, argument(&args[1])?);
    vm.reserve(affix.len())?;
    part_of_receiver(vm, args, without_affix(text, affix, side).unwrap_or(text))
}

fn part_of_receiver(vm: &mut Vm, args: Args, part: &str) -> Result<Value> {
    let text = receiver(args)?;
    if part.len() == text.len() {
        return Ok(args[0].clone());
    }
    vm.reserve(part.len())?;
    Ok(piece(vm, text, part))
}

pub fn replace(vm: &mut Vm, args: Args) -> Result<Value> {
    let text = scanned_receiver(vm, args)?;
    let (old, new) = (argument(&args[1])?, argument(&args[2])?);
    let most = args.get(3).map_or(Ok(-1), |count| vm.index_i64(count))?;
    let most = usize::try_from(most).unwrap_or(usize::MAX);
    if new.len() > old.len() {
        let growth = occurrences(text, old).min(most).saturating_mul(new.len() - old.len());
        vm.reserve(growth.saturating_add(text.len()))?;
    }
    if old.is_empty() {
        return Ok(text.replacen("", new, most).into());
    }
    let mut out = String::with_capacity(text.len());
    let mut rest = text.as_str();
    for _ in 0..most {
        let Some((before, after)) = around(rest, old, Side::Left) else { break };
        out.push_str(before);
        out.push_str(new);
        rest = after;
    }
    out.push_str(rest);
    Ok(out.into())
}

pub fn translate(vm: &mut Vm, args: Args) -> Result<Value> {
    let text = receiver(args)?;
    let mut out = String::with_capacity(text.len());
    for c in text.chars() {
        let code = Value::Int(c as i64);
        // CPython remembers some of the answers, and asks for others twice.
        let replacement = vm.with_hidden_calls(|vm| match &args[1] {
            Value::Dict(dict) => vm.dict_get(dict, &code),
            table => vm.get_item(table, &code).catch(Feature::LookupError),
        })?;
        vm.spend(4)?;
        match &replacement {
            None => out.push(c),
            Some(Value::None) => {}
            Some(Value::Str(text)) => {
                vm.reserve(text.len())?;
                out.push_str(text);
            }
            Some(code @ (Value::Int(_) | Value::Big(_) | Value::True | Value::False)) => {
                out.push(character(vm.index_clamped(code)?, Feature::ValueError)?);
            }
            Some(_) => {
                return Err(Error::type_error(
                    "character mapping must return integer, None or str",
                ));
            }
        }
    }
    Ok(out.into())
}

/// `str.maketrans`.
pub fn make_translation(vm: &mut Vm, args: Args) -> Result<Value> {
    let code = |c: char| Value::Int(c as i64);
    let table = Dict::create();
    let mut insert = |key, value| vm.spend(4).and_then(|()| vm.dict_insert(&table, key, value));
    match (&args[0], args.get(1)) {
        (Value::Dict(dict), None) => {
            for (key, value) in dict.pairs() {
                let key = match &key {
                    Value::Int(_) | Value::Big(_) | Value::True | Value::False => key,
                    Value::Str(text) if text.char_count() != 1 => {
                        return Err(Error::value_error("string keys must be of length 1"));
                    }
                    other => code(only_char(other)?),
                };
                insert(key, value)?;
            }
        }
        (_, None) => return Err(Error::type_error("a lone argument to maketrans must be a dict")),
        (old, Some(new)) => {
            let (old, new) = (argument(old)?, argument(new)?);
            let removed = args.get(2).map(argument).transpose()?;
            if old.char_count() != new.char_count() {
                return Err(Error::value_error("the first two arguments must have equal length"));
            }
            for (from, to) in old.chars().zip(new.chars()) {
                insert(code(from), code(to))?;
            }
            for c in removed.iter().flat_map(|it| it.chars()) {
                insert(code(c), Value::None)?;
            }
        }
    }
    Ok(Value::Dict(table))
}
