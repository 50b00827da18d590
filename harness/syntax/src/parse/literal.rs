//! Numbers, strings and f-strings.

use dashu_int::UBig;
use ruff_python_ast::{self as ruff, StringFlags};
use ruff_text_size::{Ranged, TextRange};

use super::Converter;
use super::expression::placeholder;
use crate::limits::MAX_DIGITS;
use crate::tree::*;

impl Converter<'_, '_> {
    pub(super) fn number(&mut self, literal: &ruff::ExprNumberLiteral) -> ExprKind {
        match &literal.value {
            ruff::Number::Int(value) => match value.as_u64() {
                Some(small) => Expr::int(small).kind,
                None => self.big_int(literal.range),
            },
            ruff::Number::Float(value) => ExprKind::Constant(Constant::Float(*value)),
            ruff::Number::Complex { .. } => self.lacking_expr(literal.range, "a complex Constant"),
        }
    }

    fn big_int(&mut self, range: TextRange) -> ExprKind {
        let text = self.text(range).replace('_', "").to_ascii_lowercase();
        let readable = text.starts_with('0') || text.len() <= MAX_DIGITS;
        match readable.then(|| UBig::from_str_with_radix_prefix(&text)) {
            Some(Ok((value, _))) => ExprKind::Constant(Constant::Int(value)),
            _ => {
                self.refuse(range, format_args!("a literal has more than {MAX_DIGITS} digits"));
                placeholder()
            }
        }
    }

    pub(super) fn string(&mut self, literal: &ruff::ExprStringLiteral) -> ExprKind {
        literal.value.iter().for_each(|part| self.check_escapes(part.flags, part.range));
        Expr::str(literal.value.to_str()).kind
    }

    /// Ruff reads a surrogate as U+FFFD, and knows names of characters that CPython does not.
    fn check_escapes(&mut self, flags: impl StringFlags, range: TextRange) {
        let mut rest = self.text(range);
        if !rest.bytes().any(|byte| byte == b'\\') {
            return;
        }
        while let Some((_, escape)) = rest.split_once('\\').filter(|_| !flags.prefix().is_raw()) {
            let digits = escape.strip_prefix('u').or(escape.strip_prefix("U0000"));
            let code = digits.and_then(|it| u32::from_str_radix(it.get(..4)?, 16).ok());
            let is_surrogate = code.is_some_and(|code| char::from_u32(code).is_none());
            self.lack_if(is_surrogate, range, "a Constant with a surrogate");
            self.lack_if(escape.starts_with('N'), range, "a Constant with a named character");
            rest = escape.strip_prefix('\\').unwrap_or(escape);
        }
    }

    pub(super) fn f_string(&mut self, literal: &ruff::ExprFString) -> ExprKind {
        let mut parts = Vec::new();
        for part in &literal.value {
            match part {
                ruff::FStringPart::Literal(it) => {
                    self.check_escapes(it.flags, it.range);
                    add_text(&mut parts, &it.value);
                }
                ruff::FStringPart::FString(it) => {
                    self.check_escapes(it.flags, it.range);
                    self.add_elements(&mut parts, &it.elements);
                }
            }
        }
        ExprKind::JoinedStr(parts)
    }

    fn add_elements(
        &mut self,
        parts: &mut Vec<StringPart>,
        all: &[ruff::InterpolatedStringElement],
    ) {
        for element in all {
            match element {
                ruff::InterpolatedStringElement::Literal(it) => add_text(parts, &it.value),
                ruff::InterpolatedStringElement::Interpolation(it) => self.add_field(parts, it),
            }
        }
    }

    fn add_field(&mut self, parts: &mut Vec<StringPart>, field: &ruff::InterpolatedElement) {
        let mut conversion = match field.conversion {
            ruff::ConversionFlag::None => None,
            ruff::ConversionFlag::Str => Some(Conversion::Str),
            ruff::ConversionFlag::Repr => Some(Conversion::Repr),
            ruff::ConversionFlag::Ascii => Some(Conversion::Ascii),
        };
        let end = field.format_spec.as_ref().map_or(field.end(), |spec| spec.start());
        let head = self.text(TextRange::new(field.start(), end)).as_bytes();
        if conversion.is_some() && !matches!(head, [.., b'!', _, _]) {
            self.refuse(field, "Python 3.10 allows no space around a field's conversion");
        }
        if let Some(debug) = &field.debug_text {
            add_text(parts, debug.as_str());
            conversion = conversion.or(field.format_spec.is_none().then_some(Conversion::Repr));
        }
        let mut spec = Vec::new();
        if let Some(given) = &field.format_spec {
            self.nested(given.range, |this| this.add_elements(&mut spec, &given.elements));
        }
        parts.push(StringPart::Field { value: self.expr(&field.expression), conversion, spec });
    }
}

fn add_text(parts: &mut Vec<StringPart>, text: &str) {
    match parts.last_mut() {
        Some(StringPart::Literal(last)) => last.push_str(text),
        _ if text.is_empty() => {}
        _ => parts.push(StringPart::Literal(text.into())),
    }
}
