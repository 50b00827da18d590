//! Strings written as literals.

use std::fmt::Write;

use super::{argument, unicode};
use crate::error::Result;
use crate::value::Value;
use crate::vm::Vm;

pub fn write_repr(vm: &mut Vm, text: &str, out: &mut String) {
    write_quoted(text, out, |c| unicode::has(vm, c, unicode::PRINTABLE));
}

/// The `repr` of any value, with all that is beyond ASCII escaped.
pub fn ascii(vm: &mut Vm, value: &Value) -> Result<Value> {
    let mut out = String::new();
    if let Value::Str(text) = value {
        // Every version of Unicode leads to the same here, which `repr` could not know.
        vm.reserve(text.len())?;
        write_quoted(text, &mut out, |_| false);
    } else {
        for c in argument(&vm.repr(value)?)?.chars() {
            if c.is_ascii() { out.push(c) } else { write_escape(c, &mut out) }
        }
    }
    vm.spend(out.len())?;
    Ok(out.into())
}

/// `keep` says which characters beyond ASCII need no escape.
fn write_quoted(text: &str, out: &mut String, mut keep: impl FnMut(char) -> bool) {
    out.reserve(text.len() + 2);
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~') && byte != b'\'' && byte != b'\\') {
        out.push('\'');
        out.push_str(text);
        return out.push('\'');
    }
    let quote = if text.contains('\'') && !text.contains('"') { '"' } else { '\'' };
    out.push(quote);
    for c in text.chars() {
        match c {
            '\t' => out.push_str("\\t"),
            '\n' => out.push_str("\\n"),
            '\r' => out.push_str("\\r"),
            _ if c == quote || c == '\\' => out.extend(['\\', c]),
            ' '..='~' => out.push(c),
            _ if !c.is_ascii() && keep(c) => out.push(c),
            _ => write_escape(c, out),
        }
    }
    out.push(quote);
}

fn write_escape(c: char, out: &mut String) {
    _ = match u32::from(c) {
        code @ ..=0xFF => write!(out, "\\x{code:02x}"),
        code @ ..=0xFFFF => write!(out, "\\u{code:04x}"),
        code => write!(out, "\\U{code:08x}"),
    };
}
