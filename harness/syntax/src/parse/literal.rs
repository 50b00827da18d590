//! Numbers, strings and f-strings.

use dashu_int::UBig;
use ruff_python_ast as ruff;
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
        let text = literal.value.to_str();
        self.check_surrogates(text, literal.range);
        Expr::str(text).kind
    }

    /// Ruff reads an escaped surrogate as U+FFFD.
    fn check_surrogates(&mut self, value: &str, range: TextRange) {
        if value.is_ascii() || !value.contains(char::REPLACEMENT_CHARACTER) {
            return;
        }
        let is_surrogate = |escape: &str| {
            let digits = escape.strip_prefix('u').or(escape.strip_prefix("U0000"))?.get(..4)?;
            Some(char::from_u32(u32::from_str_radix(digits, 16).ok()?).is_none())
        };
        let text = self.text(range).replace(r"\\", "");
        if text.split('\\').skip(1).any(|escape| is_surrogate(escape) == Some(true)) {
            self.lack(range, "a Constant with a surrogate");
        }
    }

    pub(super) fn f_string(&mut self, literal: &ruff::ExprFString) -> ExprKind {
        let mut parts = Vec::new();
        for part in &literal.value {
            match part {
                ruff::FStringPart::Literal(it) => self.add_text(&mut parts, &it.value, it.range),
                ruff::FStringPart::FString(it) => self.add_elements(&mut parts, &it.elements),
            }
        }
        ExprKind::JoinedStr(parts)
    }

    fn add_text(&mut self, parts: &mut Vec<StringPart>, text: &str, range: TextRange) {
        self.check_surrogates(text, range);
        match parts.last_mut() {
            Some(StringPart::Literal(last)) => last.push_str(text),
            _ if text.is_empty() => {}
            _ => parts.push(StringPart::Literal(text.into())),
        }
    }

    fn add_elements(
        &mut self,
        parts: &mut Vec<StringPart>,
        all: &[ruff::InterpolatedStringElement],
    ) {
        for element in all {
            match element {
                ruff::InterpolatedStringElement::Literal(it) => {
                    self.add_text(parts, &it.value, it.range);
                }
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
            self.add_text(parts, debug.as_str(), field.range);
            conversion = conversion.or(field.format_spec.is_none().then_some(Conversion::Repr));
        }
        let mut spec = Vec::new();
        if let Some(given) = &field.format_spec {
            self.nested(given.range, |this| this.add_elements(&mut spec, &given.elements));
        }
        parts.push(StringPart::Field { value: self.expr(&field.expression), conversion, spec });
    }
}
