//! The spellings of strings and f-strings.
//!
//! Before Python 3.12 a field holds no backslash and no quote that encloses it, so f-strings are
//! printed from the inside out, and each takes a quote that its contents leave free.

use std::fmt::Write;

use super::{Precedence, Printer};
use crate::tree::*;

const FOR_STRINGS: [&str; 4] = ["'", "\"", "'''", "\"\"\""];
const FOR_OUTER_F_STRINGS: [&str; 4] = ["\"", "'", "\"\"\"", "'''"];

impl Printer {
    pub(super) fn string(&mut self, text: &str) {
        if self.in_field {
            return self.unescaped("", text);
        }
        if !self.style.varies(self.style.strings) {
            let quote = if text.contains('"') && !text.contains('\'') { "'" } else { "\"" };
            return self.quoted(text, quote, 0);
        }
        let quote = self.style.pick(&FOR_STRINGS);
        let is_plain = |c: char| matches!(c, ' '..='~') && !matches!(c, '\'' | '"');
        match self.style.below(5) {
            0 if text.chars().all(is_plain) && !text.ends_with('\\') => {
                self.out.extend(["r", quote, text, quote]);
            }
            1 => {
                let middle = text.floor_char_boundary(self.style.below(text.len() + 1));
                self.quoted(&text[..middle], quote, 0);
                self.put(" ");
                self.quoted(&text[middle..], "'", 0);
            }
            2 => self.quoted(text, quote, 80),
            _ => self.quoted(text, quote, 0),
        }
    }

    /// `needless` is the rate of escapes for characters that need none.
    fn quoted(&mut self, text: &str, quote: &str, needless: u8) {
        self.put(quote);
        for c in text.chars() {
            if self.style.varies(needless) {
                let form = self.style.below(4);
                self.numeric_escape(c, form);
            } else {
                self.character(c, quote);
            }
        }
        self.put(quote);
    }

    fn character(&mut self, c: char, quote: &str) {
        match c {
            '\\' => self.put(r"\\"),
            '\n' => self.put(r"\n"),
            '\r' => self.put(r"\r"),
            '\t' => self.put(r"\t"),
            '\'' | '"' if quote.starts_with(c) => self.out.extend(['\\', c]),
            ' '..='~' => self.out.push(c),
            _ if c.is_alphanumeric() => self.out.push(c),
            _ => self.numeric_escape(c, 1),
        }
    }

    /// The escape of this form or, if the character needs it, of a longer one.
    fn numeric_escape(&mut self, c: char, form: usize) {
        _ = match (u32::from(c), form) {
            (code @ ..0x100, 0) => write!(self.out, "\\{code:03o}"),
            (code @ ..0x100, 1) => write!(self.out, "\\x{code:02x}"),
            (code @ ..0x10000, ..=2) => write!(self.out, "\\u{code:04x}"),
            (code, _) => write!(self.out, "\\U{code:08x}"),
        };
    }

    /// A literal inside a field.
    fn unescaped(&mut self, prefix: &str, contents: &str) {
        let free = |quote: &&str| is_free(quote, contents) && !contents.ends_with(&quote[..1]);
        match FOR_STRINGS.into_iter().find(free) {
            Some(quote) if !contents.contains(['\\', '\r', '\0']) => {
                self.out.extend([prefix, quote, contents, quote]);
            }
            _ => {
                self.misspelled = true;
                self.put(prefix);
                self.quoted(contents, "'", 0);
            }
        }
    }

    pub(super) fn f_string(&mut self, parts: &[StringPart]) {
        let start = self.out.len();
        if self.in_field {
            self.parts(parts, None, false);
            let contents = self.out.split_off(start);
            return self.unescaped("f", &contents);
        }
        let varied = self.style.varies(self.style.strings);
        for quote in FOR_OUTER_F_STRINGS {
            self.out.truncate(start);
            self.out.extend([if varied { "F" } else { "f" }, quote]);
            let fits = self.parts(parts, Some(quote), false);
            self.put(quote);
            if fits {
                return;
            }
        }
        self.misspelled = true;
    }

    /// Prints the parts, with escapes if there is a quote, and says whether the fields leave it free.
    fn parts(&mut self, parts: &[StringPart], quote: Option<&str>, in_spec: bool) -> bool {
        let mut fits = true;
        for part in parts {
            match part {
                StringPart::Literal(text) => {
                    for c in text.chars() {
                        match (c, quote) {
                            ('{' | '}', _) if in_spec => self.numeric_escape(c, 1),
                            ('{' | '}', _) => self.out.extend([c, c]),
                            (_, Some(quote)) => self.character(c, quote),
                            (_, None) => self.out.push(c),
                        }
                    }
                }
                StringPart::Field { value, conversion, spec } => {
                    self.put("{");
                    let start = self.out.len();
                    let outer = std::mem::replace(&mut self.in_field, true);
                    self.expr(value, Precedence::IfExp);
                    self.in_field = outer;
                    if self.out[start..].starts_with('{') {
                        self.out.insert(start, ' ');
                    }
                    fits &= quote.is_none_or(|quote| is_free(quote, &self.out[start..]));
                    self.put(match conversion {
                        None => "",
                        Some(Conversion::Str) => "!s",
                        Some(Conversion::Repr) => "!r",
                        Some(Conversion::Ascii) => "!a",
                    });
                    if !spec.is_empty() {
                        self.put(":");
                        fits &= self.parts(spec, quote, true);
                    }
                    self.put("}");
                }
            }
        }
        fits
    }
}

fn is_free(quote: &str, contents: &str) -> bool {
    !contents.contains(quote) && (quote.len() == 3 || !contents.contains('\n'))
}
