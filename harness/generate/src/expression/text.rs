//! Strings, and the three ways to format.

use std::fmt::Write;

use pyparity_syntax::Feature::*;
use pyparity_syntax::{Argument, BinaryOp, Conversion, Expr, ExprKind, Name, StringPart};

use crate::Maker;
use crate::literal::{Formatted, Pool};
use crate::maker::{Context, Form};
use crate::node::{Build, builtin, dict, string, tuple};
use crate::types::Type;

const STRINGS: &[Form<Type, Expr>] = &[
    (4, &[BinOp, Add], Maker::concatenation),
    (6, &[], Maker::sliced),
    (2, &[BinOp, Mult], Maker::repetition),
    (6, &[], Maker::library_value),
    (6, &[], |maker, _| {
        let kind = maker.formatted_kind();
        let text = maker.formatting(kind)?;
        maker.clamped(text)
    }),
];

const FORMATS: &[Form<Formatted, Expr>] = &[
    (6, &[JoinedStr, FormattedValue], Maker::f_string),
    (4, &[BuiltinFormat], |maker, &kind| {
        let ty = maker.dare().then(|| maker.formatted_type(kind))?;
        let arguments = [maker.operand(&ty), maker.operand(&Type::Pool(Pool::Spec(kind)))];
        Some(builtin(BuiltinFormat).call(arguments))
    }),
    (2, &[BinOp, Mod, PercentFormat], Maker::percent_format),
    (2, &[Attribute, StrFormat], Maker::format_method),
    (4, &[BinOp, Mod, PercentFormat], |maker, &kind| {
        let ty = maker.dare().then(|| maker.formatted_type(kind))?;
        let value = maker.operand(&ty);
        Some(maker.operand(&Type::Pool(Pool::Directive(kind))).binary(BinaryOp::Mod, value))
    }),
    (2, &[Attribute, StrFormat], |maker, &kind| {
        let ty = maker.dare().then(|| maker.formatted_type(kind))?;
        let value = maker.operand(&ty);
        Some(maker.operand(&Type::Pool(Pool::Field(kind))).method("format", [value]))
    }),
];

impl Maker {
    pub fn str_operation(&mut self) -> Option<Expr> {
        self.one_of(STRINGS, &Type::Str)
    }

    /// Formats a value of this kind. The result may be long.
    pub fn formatting(&mut self, kind: Formatted) -> Option<Expr> {
        (!self.at.quoted && self.has_strings()).then(|| self.one_of(FORMATS, &kind))?
    }

    fn f_string(&mut self, &kind: &Formatted) -> Option<Expr> {
        let mut parts = Vec::new();
        for _ in 0..self.dice.pick(&[1, 1, 1, 2, 3]) {
            let filler = self.filler(&["{", "}", "{}", "\n", "'", "\\"]);
            let filler = self.spellable(filler);
            parts.extend((!filler.is_empty()).then_some(StringPart::Literal(filler)));
            let quoted = Context { quoted: true, binds: false, ..self.at };
            parts.push(self.within(quoted, |maker| maker.field(kind)));
        }
        parts.extend(self.dice.percent(50).then(|| StringPart::Literal("|".into())));
        Some(ExprKind::JoinedStr(parts).into())
    }

    fn field(&mut self, kind: Formatted) -> StringPart {
        let conversions = [Conversion::Repr, Conversion::Str, Conversion::Ascii];
        let conversion = self.maybe(20, &[FormatConversion]).then(|| self.dice.pick(&conversions));
        let has_spec = self.maybe(80, &[FormatSpec]) && self.dare();
        let ty = if (has_spec && conversion.is_none()) || self.dice.percent(60) {
            self.formatted_type(kind)
        } else {
            Type::Shown
        };
        let value = self.operand(&ty);
        let kind = if conversion.is_some() { Formatted::Str } else { kind };
        let nested = |value| StringPart::Field { value, conversion: None, spec: Vec::new() };
        let spec = match self.dice.below(10) {
            _ if !has_spec => Vec::new(),
            5..=8 if self.has(NestedFormatSpec) => {
                vec![nested(self.operand(&Type::Pool(Pool::Spec(kind))))]
            }
            9 if self.has(NestedFormatSpec) => {
                let before = StringPart::Literal(self.dice.pick(&[">", "0", "*^", "."]).into());
                vec![before, nested(self.operand(&Type::Pool(Pool::Exponent)))]
            }
            _ => {
                let spec = self.spec(kind);
                let spec = self.spellable(&spec);
                (!spec.is_empty()).then_some(StringPart::Literal(spec)).into_iter().collect()
            }
        };
        StringPart::Field { value, conversion, spec }
    }

    fn percent_format(&mut self, &kind: &Formatted) -> Option<Expr> {
        let ty = self.dare().then(|| self.formatted_type(kind))?;
        let keyed = self.maybe(12, &[Dict]);
        let count = if self.has(Tuple) { self.dice.pick(&[1, 1, 1, 2]) } else { 1 };
        let (mut template, mut values) = (Name::default(), Vec::new());
        for key in &Pool::WORDS[..count] {
            template.push_str(self.filler(&["%%", "%%", "{}"]));
            template.push('%');
            let mut width = None;
            if keyed {
                write!(template, "({key})").ok()?;
            } else if self.maybe(12, &[Tuple]) {
                width = Some(self.dice.pick(&["*", ".*"]));
                values.push(self.operand(&Type::Pool(Pool::Count)));
            }
            template.push_str(&self.directive(kind, width));
            values.push(self.operand(&ty));
        }
        // Versions differ on a field with no key after one that has a key.
        let endings = ["|", "", "|", "", "", "", "", "", "%", "%s"];
        template.push_str(if keyed { "" } else { self.dice.pick_early(&endings) });
        let values = match values.len() {
            _ if keyed => dict(Pool::WORDS.iter().map(|key| string(key)).zip(values)),
            1 if !self.maybe(30, &[Tuple]) => values.pop()?,
            _ => tuple(values),
        };
        Some(self.text(&template).binary(BinaryOp::Mod, values))
    }

    fn format_method(&mut self, &kind: &Formatted) -> Option<Expr> {
        let ty = self.dare().then(|| self.formatted_type(kind))?;
        let count = self.dice.pick(&[1, 1, 2, 3]);
        let style = self.dice.below(if self.has(Keyword) { 3 } else { 2 });
        let (mut template, mut arguments) = (Name::default(), Vec::new());
        for place in 0..count {
            let which = self.dice.below(count);
            let field = [["", "", ""], ["0", "1", "2"], ["a", "b", "c"]][style][which];
            let conversion = self.dice.pick_early(&["", "", "", "", "", "!r", "!s", "!a"]);
            let spec = self.spec(if conversion.is_empty() { kind } else { Formatted::Str });
            let filler = self.filler(&["{{", "}}", "%"]);
            write!(template, "{filler}{{{field}{conversion}:{spec}}}").ok()?;
            let value = self.operand(&ty);
            arguments.push(match style {
                2 => Argument::Keyword(Pool::WORDS[place].into(), value),
                _ => Argument::Positional(value),
            });
        }
        Some(self.text(&template).attribute("format").call_with(arguments))
    }
}
