//! A format spec, and the padding and grouping that it asks for. `%` shares the layout.

use std::iter::repeat_n;

use super::unicode;
use crate::error::{Error, Result};
use crate::open;
use crate::value::Str;
use crate::vm::Vm;

#[derive(Clone, Copy, PartialEq)]
pub enum Align {
    Left,
    Right,
    Center,
    /// Between the sign and the digits.
    Inside,
}

impl Align {
    fn of(c: char) -> Option<Self> {
        match c {
            '<' => Some(Self::Left),
            '>' => Some(Self::Right),
            '^' => Some(Self::Center),
            '=' => Some(Self::Inside),
            _ => None,
        }
    }

    /// How much of the margin goes before the text.
    pub fn left_margin(self, margin: usize) -> usize {
        match self {
            Self::Left => 0,
            Self::Center => margin / 2,
            Self::Right | Self::Inside => margin,
        }
    }
}

pub struct Spec {
    pub fill: char,
    pub align: Align,
    pub sign: Option<char>,
    /// `z`
    pub no_negative_zero: bool,
    /// `#`
    pub alternate: bool,
    pub width: usize,
    pub grouping: Option<char>,
    pub precision: Option<usize>,
    pub kind: Option<char>,
}

/// A number in the pieces between which padding and separators go.
pub struct Pieces<'a> {
    pub negative: bool,
    pub prefix: &'a str,
    pub digits: &'a str,
    /// What follows the digits that are grouped.
    pub rest: &'a str,
}

impl Spec {
    pub fn plain(align: Align) -> Self {
        Self {
            fill: ' ',
            align,
            sign: None,
            no_negative_zero: false,
            alternate: false,
            width: 0,
            grouping: None,
            precision: None,
            kind: None,
        }
    }

    /// `align` is the default: numbers go right, and strings left.
    pub fn parse(vm: &mut Vm, text: &str, align: Align) -> Result<Self> {
        vm.spend(text.len())?;
        let mut spec = Self::plain(align);
        let mut reader = Reader(text);
        let mut chars = text.chars();
        let has_fill = chars.nth(1).and_then(Align::of).is_some();
        if has_fill {
            spec.fill = reader.next().unwrap_or(' ');
        }
        let given_align = reader.take(['<', '>', '^', '=']).and_then(Align::of);
        spec.sign = reader.take(['+', '-', ' ']);
        spec.no_negative_zero = reader.take(['z']).is_some();
        spec.alternate = reader.take(['#']).is_some();
        if !has_fill && reader.take(['0']).is_some() {
            spec.fill = '0';
            spec.align = if align == Align::Right { Align::Inside } else { align };
        }
        spec.align = given_align.unwrap_or(spec.align);
        spec.width = reader.number(|c| unicode::decimal_value(vm, c))?.unwrap_or(0);
        spec.grouping = reader.take([',', '_']);
        if reader.take(['.']).is_some() {
            spec.precision = reader.number(|c| unicode::decimal_value(vm, c))?;
            // From 3.14 on this groups the digits after the point.
            if reader.0.starts_with([',', '_']) {
                vm.open(open::VERSION);
            }
            if spec.precision.is_none() {
                return Err(Error::value_error("Format specifier missing precision"));
            }
        }
        spec.kind = reader.next();
        if !reader.0.is_empty() {
            return Err(Error::value_error("Invalid format specifier"));
        }
        Ok(spec)
    }

    /// Writes as much of the text as the precision allows, padded to the width.
    pub fn write_text(&self, vm: &mut Vm, text: &Str, out: &mut String) -> Result<()> {
        let length = text.char_count().min(self.precision.unwrap_or(usize::MAX));
        let margin = self.width.saturating_sub(length);
        let left = self.align.left_margin(margin);
        vm.reserve(text.len())?;
        write_fill(vm, self.fill, left, out)?;
        out.push_str(text.part(0..length));
        write_fill(vm, self.fill, margin - left, out)
    }

    pub fn write_number(&self, vm: &mut Vm, number: &Pieces, out: &mut String) -> Result<()> {
        let Pieces { negative, prefix, digits, rest } = *number;
        let sign = if negative { Some('-') } else { self.sign.filter(|&sign| sign != '-') };
        let others = usize::from(sign.is_some()) + prefix.len() + rest.chars().count();
        let room = self.width.saturating_sub(others);
        vm.reserve(room.saturating_add(digits.len() + rest.len()))?;
        let grouped;
        let digits = match self.grouping {
            Some(separator) if !digits.is_empty() => {
                let zero_padded = self.fill == '0' && self.align == Align::Inside;
                let size = if matches!(self.kind, Some('b' | 'o' | 'x' | 'X')) { 4 } else { 3 };
                grouped = group(digits, separator, size, if zero_padded { room } else { 0 });
                &grouped
            }
            _ => digits,
        };
        let margin = room.saturating_sub(digits.len());
        let left = self.align.left_margin(margin);
        let inside = if self.align == Align::Inside { left } else { 0 };
        write_fill(vm, self.fill, left - inside, out)?;
        out.extend(sign);
        out.push_str(prefix);
        write_fill(vm, self.fill, inside, out)?;
        out.push_str(digits);
        out.push_str(rest);
        write_fill(vm, self.fill, margin - left, out)
    }
}

/// The digits in groups of `size`, after as many zeros as make them at least `width` long.
fn group(digits: &str, separator: char, size: usize, width: usize) -> String {
    let count = digits.len().max(width - width.saturating_sub(1) / (size + 1));
    let mut out = String::with_capacity(count + count / size);
    for (index, digit) in repeat_n('0', count - digits.len()).chain(digits.chars()).enumerate() {
        if index > 0 && (count - index).is_multiple_of(size) {
            out.push(separator);
        }
        out.push(digit);
    }
    out
}

#[inline]
pub fn write_fill(vm: &mut Vm, fill: char, count: usize, out: &mut String) -> Result<()> {
    if count > 0 {
        vm.reserve(count.saturating_mul(fill.len_utf8()))?;
        out.extend(repeat_n(fill, count));
    }
    Ok(())
}

/// What is still to be read of a spec or a template.
pub struct Reader<'a>(pub &'a str);

impl<'a> Reader<'a> {
    #[inline]
    pub fn next(&mut self) -> Option<char> {
        let mut chars = self.0.chars();
        let next = chars.next();
        self.0 = chars.as_str();
        next
    }

    /// The next character, if it is one of these, which are ASCII.
    #[inline]
    pub fn take<const N: usize>(&mut self, any_of: [char; N]) -> Option<char> {
        let next = char::from(*self.0.as_bytes().first()?);
        any_of.contains(&next).then(|| {
            self.0 = &self.0[1..];
            next
        })
    }

    /// All that comes before one of these characters, which are ASCII, or before the end.
    #[inline]
    pub fn until<const N: usize>(&mut self, any_of: [char; N]) -> &'a str {
        let end = self.0.bytes().position(|byte| any_of.contains(&byte.into()));
        let (before, rest) = self.0.split_at(end.unwrap_or(self.0.len()));
        self.0 = rest;
        before
    }

    /// All that comes before the bracket that closes one just read; that is then read too.
    pub fn until_closed(&mut self, open: u8, close: u8) -> Option<&'a str> {
        let mut depth = 1;
        let end = self.0.bytes().position(|byte| {
            depth += i64::from(byte == open) - i64::from(byte == close);
            depth == 0
        })?;
        let inside = &self.0[..end];
        self.0 = &self.0[end + 1..];
        Some(inside)
    }

    /// The number that comes next, if one does.
    #[inline]
    pub fn number(&mut self, mut digit: impl FnMut(char) -> Option<u8>) -> Result<Option<usize>> {
        let mut number = None;
        while let Some(digit) = self.0.chars().next().and_then(&mut digit) {
            self.next();
            let more =
                number.unwrap_or(0i64).checked_mul(10).and_then(|it| it.checked_add(digit.into()));
            number =
                Some(more.ok_or_else(|| {
                    Error::value_error("Too many decimal digits in format string")
                })?);
        }
        Ok(number.map(|number| number as usize))
    }
}
