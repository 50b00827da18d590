//! The methods that change the case of characters, and those that classify them.

use compact_str::CompactString;

use super::unicode::{self, CASED, Case, LOWER, Properties, TITLE, UPPER, has};
use super::{receiver, scanned_receiver};
use crate::error::Result;
use crate::native::Args;
use crate::value::{Str, Value};
use crate::vm::Vm;

pub fn lower(vm: &mut Vm, args: Args) -> Result<Value> {
    convert_all(vm, args, Case::Lower, str::make_ascii_lowercase)
}

pub fn upper(vm: &mut Vm, args: Args) -> Result<Value> {
    convert_all(vm, args, Case::Upper, str::make_ascii_uppercase)
}

pub fn casefold(vm: &mut Vm, args: Args) -> Result<Value> {
    convert_all(vm, args, Case::Folded, str::make_ascii_lowercase)
}

pub fn capitalize(vm: &mut Vm, args: Args) -> Result<Value> {
    convert(vm, args, |_, previous, _| Some(previous.map_or(Case::Title, |_| Case::Lower)))
}

pub fn title(vm: &mut Vm, args: Args) -> Result<Value> {
    convert(vm, args, |vm, previous, _| {
        let in_word = previous.is_some_and(|c| has(vm, c, CASED));
        Some(if in_word { Case::Lower } else { Case::Title })
    })
}

pub fn swapcase(vm: &mut Vm, args: Args) -> Result<Value> {
    convert(vm, args, |vm, _, c| {
        if has(vm, c, UPPER) { Some(Case::Lower) } else { has(vm, c, LOWER).then_some(Case::Upper) }
    })
}

fn convert_all(vm: &mut Vm, args: Args, case: Case, for_ascii: fn(&mut str)) -> Result<Value> {
    let text = receiver(args)?;
    if !text.is_ascii() {
        return convert(vm, args, |_, _, _| Some(case));
    }
    vm.reserve(text.len())?;
    let mut converted = CompactString::from(text.as_str());
    for_ascii(&mut converted);
    Ok(Str::counted(converted, text.len()).into())
}

/// `choose` is given the character before each one too; it gives none to leave that one alone.
fn convert(
    vm: &mut Vm,
    args: Args,
    choose: impl Fn(&mut Vm, Option<char>, char) -> Option<Case>,
) -> Result<Value> {
    let text = scanned_receiver(vm, args)?;
    let mut out = String::with_capacity(text.len());
    let mut previous = None;
    for (at, c) in text.char_indices() {
        match choose(vm, previous.replace(c), c) {
            Some(Case::Lower) if c == 'Σ' => {
                let ends_word = leads_to_cased(vm, text[..at].chars().rev())
                    && !leads_to_cased(vm, text[at..].chars().skip(1));
                out.push(if ends_word { 'ς' } else { 'σ' });
            }
            Some(case) => unicode::write_in_case(vm, c, case, &mut out),
            None => out.push(c),
        }
    }
    Ok(out.into())
}

fn leads_to_cased(vm: &mut Vm, mut chars: impl Iterator<Item = char>) -> bool {
    chars.find(|&c| !has(vm, c, unicode::CASE_IGNORABLE)).is_some_and(|c| has(vm, c, CASED))
}

/// Whether there are characters, and each has one of these properties.
#[inline]
pub fn all(vm: &mut Vm, args: Args, any_of: Properties) -> Result<Value> {
    let text = scanned_receiver(vm, args)?;
    Ok((!text.is_empty() && text.chars().all(|c| has(vm, c, any_of))).into())
}

pub fn is_space(vm: &mut Vm, args: Args) -> Result<Value> {
    let text = scanned_receiver(vm, args)?;
    Ok((!text.is_empty() && text.chars().all(unicode::is_space)).into())
}

pub fn is_printable(vm: &mut Vm, args: Args) -> Result<Value> {
    let text = scanned_receiver(vm, args)?;
    Ok(text.chars().all(|c| has(vm, c, unicode::PRINTABLE)).into())
}

pub fn is_identifier(vm: &mut Vm, args: Args) -> Result<Value> {
    let mut chars = scanned_receiver(vm, args)?.chars();
    let begins = chars.next().is_some_and(|c| has(vm, c, unicode::BEGINS_NAME));
    Ok((begins && chars.all(|c| has(vm, c, unicode::CONTINUES_NAME))).into())
}

/// Whether there are cased characters, and all are in this case.
pub fn only_case(vm: &mut Vm, args: Args, case: Properties) -> Result<Value> {
    let text = scanned_receiver(vm, args)?;
    let mixed = text.chars().any(|c| has(vm, c, CASED & !case));
    Ok((!mixed && text.chars().any(|c| has(vm, c, case))).into())
}

pub fn is_title(vm: &mut Vm, args: Args) -> Result<Value> {
    let (mut any_cased, mut in_word) = (false, false);
    for c in scanned_receiver(vm, args)?.chars() {
        let cased = has(vm, c, CASED);
        if cased && has(vm, c, UPPER | TITLE) == in_word {
            return Ok(Value::False);
        }
        any_cased |= cased;
        in_word = cased;
    }
    Ok(any_cased.into())
}
