//! Strings: their methods, and the three ways to format a value.

mod case;
mod edit;
mod format;
mod percent;
mod repr;
mod search;
mod spec;
mod split;
mod template;
mod unicode;

use std::borrow::Cow;

use pyparity_syntax::Feature;

pub use format::format;
pub use percent::percent;
pub use repr::{ascii, write_repr};

use self::spec::Align;
use crate::error::{Error, Result};
use crate::native::{Args, NativeFn};
use crate::open;
use crate::value::{Str, Value};
use crate::vm::Vm;

/// The end of a string at which a method works, or from which it starts.
#[derive(Clone, Copy, PartialEq)]
enum Side {
    Left,
    Right,
}

pub fn native(feature: Feature) -> Option<NativeFn> {
    use Side::{Left, Right};
    let function: NativeFn = match feature {
        Feature::BuiltinAscii => |vm, args| ascii(vm, &args[0]),
        Feature::BuiltinChr => chr,
        Feature::BuiltinFormat => |vm, args| {
            let spec = args.get(1).map(argument).transpose()?;
            format(vm, &args[0], spec.map_or("", Str::as_str))
        },
        Feature::BuiltinOrd => |_, args| Ok(Value::Int(only_char(&args[0])? as i64)),
        Feature::BuiltinRepr => |vm, args| vm.repr(&args[0]),
        Feature::BuiltinStr => str,

        Feature::StrCapitalize => case::capitalize,
        Feature::StrCasefold => case::casefold,
        Feature::StrLower => case::lower,
        Feature::StrSwapcase => case::swapcase,
        Feature::StrTitle => case::title,
        Feature::StrUpper => case::upper,

        Feature::StrIsalnum => |vm, args| case::all(vm, args, unicode::ALPHA | unicode::NUMERIC),
        Feature::StrIsalpha => |vm, args| case::all(vm, args, unicode::ALPHA),
        Feature::StrIsascii => |_, args| Ok(receiver(args)?.is_ascii().into()),
        Feature::StrIsdecimal => |vm, args| case::all(vm, args, unicode::DECIMAL),
        Feature::StrIsdigit => |vm, args| case::all(vm, args, unicode::DIGIT),
        Feature::StrIsidentifier => case::is_identifier,
        Feature::StrIslower => |vm, args| case::only_case(vm, args, unicode::LOWER),
        Feature::StrIsnumeric => |vm, args| case::all(vm, args, unicode::NUMERIC),
        Feature::StrIsprintable => case::is_printable,
        Feature::StrIsspace => case::is_space,
        Feature::StrIstitle => case::is_title,
        Feature::StrIsupper => |vm, args| case::only_case(vm, args, unicode::UPPER),

        Feature::StrCount => search::count,
        Feature::StrEndswith => |vm, args| search::has_affix(vm, args, Right),
        Feature::StrFind => |vm, args| search::find(vm, args, Left),
        Feature::StrIndex => |vm, args| search::index(vm, args, Left),
        Feature::StrRfind => |vm, args| search::find(vm, args, Right),
        Feature::StrRindex => |vm, args| search::index(vm, args, Right),
        Feature::StrStartswith => |vm, args| search::has_affix(vm, args, Left),

        Feature::StrJoin => split::join,
        Feature::StrPartition => |vm, args| split::partition(vm, args, Left),
        Feature::StrRpartition => |vm, args| split::partition(vm, args, Right),
        Feature::StrRsplit => |vm, args| split::split(vm, args, Right),
        Feature::StrSplit => |vm, args| split::split(vm, args, Left),
        Feature::StrSplitlines => split::lines,

        Feature::StrCenter => |vm, args| edit::justify(vm, args, Align::Center),
        Feature::StrExpandtabs => edit::expand_tabs,
        Feature::StrLjust => |vm, args| edit::justify(vm, args, Align::Left),
        Feature::StrLstrip => |vm, args| edit::strip(vm, args, &[Left]),
        Feature::StrMaketrans => edit::make_translation,
        Feature::StrRemoveprefix => |vm, args| edit::remove_affix(vm, args, Left),
        Feature::StrRemovesuffix => |vm, args| edit::remove_affix(vm, args, Right),
        Feature::StrReplace => edit::replace,
        Feature::StrRjust => |vm, args| edit::justify(vm, args, Align::Right),
        Feature::StrRstrip => |vm, args| edit::strip(vm, args, &[Right]),
        Feature::StrStrip => |vm, args| edit::strip(vm, args, &[Left, Right]),
        Feature::StrTranslate => edit::translate,
        Feature::StrZfill => edit::zero_fill,

        Feature::StrFormat => template::format,
        Feature::StrFormatMap => template::format_map,
        _ => return None,
    };
    Some(function)
}

/// An argument that must be a string.
#[inline]
pub fn argument(value: &Value) -> Result<&Str> {
    match value {
        Value::Str(text) => Ok(text),
        _ => Err(Error::type_error(format!("must be str, not {}", value.type_name()))),
    }
}

/// The text with the digits and spaces of other scripts made ASCII, for `int` and `float`.
pub fn ascii_numeral<'a>(vm: &mut Vm, text: &'a str) -> Cow<'a, str> {
    if text.is_ascii() {
        return text.into();
    }
    let convert = |c: char| match c {
        _ if c.is_ascii() => c,
        _ if unicode::is_space(c) => ' ',
        _ => unicode::decimal_value(vm, c).map_or('?', |digit| (b'0' + digit).into()),
    };
    text.chars().map(convert).collect()
}

#[inline]
fn receiver<'a>(args: Args<'a>) -> Result<&'a Str> {
    match &args.positional[0] {
        Value::Str(text) => Ok(text),
        _ => Err(args.wrong_receiver()),
    }
}

/// The receiver of a method that reads all of it, which this pays for.
#[inline(always)]
fn scanned_receiver<'a>(vm: &mut Vm, args: Args<'a>) -> Result<&'a Str> {
    let text = receiver(args)?;
    vm.spend(text.len() / 2)?;
    Ok(text)
}

/// A part of `whole`, as a string of its own.
#[inline]
fn piece(vm: &mut Vm, whole: &Str, part: &str) -> Value {
    match part.as_bytes() {
        &[byte] => vm.char_value(byte.into()),
        _ if whole.is_ascii() => Str::copy_of(part, part.len()),
        _ => part.into(),
    }
}

fn only_char(value: &Value) -> Result<char> {
    let text = argument(value)?;
    let only = text.chars().next().filter(|_| text.char_count() == 1);
    only.ok_or_else(|| Error::type_error("expected a string of exactly one character"))
}

/// The character with this code; `class` is the exception for a code beyond Unicode.
fn character(code: i64, class: Feature) -> Result<char> {
    match code {
        0..=0x10FFFF => {
            char::from_u32(code as u32).ok_or_else(|| Error::unsupported("a lone surrogate"))
        }
        _ => Err(Error::new(class, "character code not in range(0x110000)")),
    }
}

fn chr(vm: &mut Vm, args: Args) -> Result<Value> {
    let code = vm.index_clamped(&args[0])?;
    // This is an `OverflowError` up to 3.12.
    if i32::try_from(code).is_err() {
        vm.open(open::VERSION);
    }
    Ok(vm.char_value(character(code, Feature::ValueError)?))
}

fn str(vm: &mut Vm, args: Args) -> Result<Value> {
    for name in [1, 2].into_iter().filter_map(|position| args.get(position)) {
        if argument(name)?.contains('\0') {
            return Err(Error::value_error("embedded null character"));
        }
    }
    match args.get(0) {
        None => Ok("".into()),
        Some(value) if args.positional.len() == 1 => vm.str(value),
        Some(_) => Err(Error::type_error("decoding to str: need a bytes-like object")),
    }
}
