//! From text to the tree, by way of `ruff_python_parser`.
//!
//! A production that the tree lacks is an offence, and something like it takes its place, so that
//! the offences inside it are found too.

mod expression;
mod leniency;
mod lexical;
mod literal;
mod nesting;
mod pattern;
mod statement;

use ruff_python_ast::{ModModule, PythonVersion};
use ruff_python_parser::{Mode, ParseOptions, Parsed, UnsupportedSyntaxErrorKind as Newer};
use ruff_text_size::{Ranged, TextRange};

use crate::limits::{self, MAX_SOURCE_BYTES, MAX_TREE_DEPTH};
use crate::refusal::Offences;
use crate::source::with_unix_newlines;
use crate::{Module, Refusal, Span};

/// Parses the syntax of Python 3.10. [`admit`](crate::admit) also checks what CPython's compiler does.
pub fn parse(source: &str) -> Result<Module, Refusal> {
    let mut offences = Offences::new("any subset");
    let module = parse_leniently(source, &mut offences);
    offences.finish(module.unwrap_or_default())
}

/// Gives a tree, even beside offences, unless the text is too broken to have one.
pub(crate) fn parse_leniently(source: &str, offences: &mut Offences<'_>) -> Option<Module> {
    with_parsed(source, offences, |converter, parsed| {
        let body = converter.block(&parsed.syntax().body);
        (!converter.too_deep).then_some(Module { body })
    })?
}

/// The tokens of a program, one a line: position, kind and text.
pub fn tokens(source: &str) -> Result<String, Refusal> {
    let mut offences = Offences::new("any subset");
    let lines = crate::Lines::new(source);
    let dump = with_parsed(source, &mut offences, |converter, parsed| {
        let describe = |token: &ruff_python_ast::token::Token| {
            let (line, column) = lines.position(converter.span(token).start);
            format!("{line}:{column}\t{:?}\t{:?}\n", token.kind(), converter.text(token))
        };
        parsed.tokens().iter().map(describe).collect()
    });
    offences.finish(dump.unwrap_or_default())
}

fn with_parsed<T>(
    source: &str,
    offences: &mut Offences<'_>,
    then: impl FnOnce(&mut Converter<'_, '_>, &Parsed<ModModule>) -> T,
) -> Option<T> {
    if source.len() > MAX_SOURCE_BYTES {
        offences.add(Span::default(), limits::too_long());
        return None;
    }
    // One quick look spares most programs the searches for `\r`, tabs and null bytes.
    let is_plain = source.bytes().fold(true, |plain, byte| plain & (byte >= b' ' || byte == b'\n'));
    let unix = (!is_plain && source.contains('\r')).then(|| with_unix_newlines(source));
    let mut dropped = Vec::new();
    if unix.is_some() {
        let pairs = source.match_indices("\r\n").enumerate();
        dropped.extend(pairs.map(|(before, (at, _))| (at - before) as u32));
    }
    let source = unix.as_deref().unwrap_or(source);
    let mut converter =
        Converter { source, dropped, is_plain, offences, depth: 0, too_deep: false };
    let parsed = converter.parse()?;
    Some(then(&mut converter, &parsed))
}

/// Turns ruff's tree into ours.
struct Converter<'a, 'subset> {
    /// The text with `\n` ending each line, which is how string literals read it.
    source: &'a str,
    /// Where in that text a `\r` was dropped. Spans count them again.
    dropped: Vec<u32>,
    /// Whether `\n` is its only control character.
    is_plain: bool,
    offences: &'a mut Offences<'subset>,
    depth: usize,
    too_deep: bool,
}

impl<'a> Converter<'a, '_> {
    fn parse(&mut self) -> Option<Parsed<ModModule>> {
        self.check_text()?;
        if self.source.len() > nesting::SAFE_BYTES {
            self.check_nesting()?;
        }
        let options = ParseOptions::from(Mode::Module).with_target_version(PythonVersion::PY310);
        let parsed = ruff_python_parser::parse_unchecked(self.source, options).try_into_module()?;
        if nesting::may_exceed(parsed.tokens()) {
            self.check_nesting()?;
        }
        // Later errors mostly follow from the first.
        if let Some(error) = parsed.errors().first() {
            self.refuse(error.location, format_args!("invalid syntax: {}", error.error));
            return None;
        }
        for error in parsed.unsupported_syntax_errors() {
            let named_by_production = matches!(
                error.kind,
                Newer::ExceptStar | Newer::TypeAliasStatement | Newer::TemplateStrings
            );
            if !named_by_production {
                self.refuse(error.range, error);
            }
        }
        self.check_tokens(parsed.tokens());
        Some(parsed)
    }

    fn check_nesting(&mut self) -> Option<()> {
        let Some((offset, message)) = nesting::locate_excess(self.source) else { return Some(()) };
        self.refuse(at(offset), message);
        None
    }

    fn span(&self, node: impl Ranged) -> Span {
        let original = |at: u32| at + self.dropped.partition_point(|&it| it < at) as u32;
        Span { start: original(node.start().into()), end: original(node.end().into()) }
    }

    fn text(&self, node: impl Ranged) -> &'a str {
        &self.source[node.range()]
    }

    fn refuse(&mut self, node: impl Ranged, message: impl std::fmt::Display) {
        self.offences.add(self.span(node), message);
    }

    /// Notes a production that the tree lacks.
    fn lack(&mut self, node: impl Ranged, production: &str) {
        self.offences.outside(self.span(node), production, None);
    }

    /// Converts a node one level down, unless that is too deep.
    #[inline]
    fn nested<T>(&mut self, node: TextRange, convert: impl FnOnce(&mut Self) -> T) -> Option<T> {
        if self.depth >= MAX_TREE_DEPTH {
            self.refuse_depth(node);
            return None;
        }
        self.depth += 1;
        let converted = convert(self);
        self.depth -= 1;
        Some(converted)
    }

    fn refuse_depth(&mut self, node: TextRange) {
        if !std::mem::replace(&mut self.too_deep, true) {
            self.refuse(node, limits::too_deep());
        }
    }
}

fn at(offset: usize) -> TextRange {
    TextRange::empty((offset as u32).into())
}
