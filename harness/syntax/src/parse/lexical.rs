//! What CPython's tokenizer rejects and ruff's accepts.

use ruff_python_ast::token::{Token, TokenKind};
use ruff_python_parser::Mode;
use ruff_python_parser::lexer::lex;
use ruff_text_size::Ranged;

use super::{Converter, at};

impl Converter<'_, '_> {
    pub(super) fn check_text(&mut self) -> Option<()> {
        if !self.is_plain
            && let Some(offset) = self.source.find('\0')
        {
            self.refuse(at(offset), "the source holds a null byte");
            return None;
        }
        if let Some(encoding) = declared_encoding(self.source) {
            let normal = encoding.to_ascii_lowercase().replace('_', "-");
            if !matches!(&*normal, "utf-8" | "utf8" | "utf-8-sig") {
                self.refuse(at(0), format_args!("the declared encoding {encoding} is not UTF-8"));
            }
        }
        Some(())
    }

    pub(super) fn check_tokens(&mut self, tokens: &[Token]) {
        for [number, word] in tokens.array_windows() {
            use TokenKind::*;
            if word.kind().is_keyword() & matches!(number.kind(), Int | Float)
                && number.end() == word.start()
                && !matches!(word.kind(), And | Else | For | If | In | Is | Not | Or)
            {
                self.refuse(number, "invalid syntax: a word directly after a number");
            }
        }
        if !self.source.is_ascii() {
            tokens
                .iter()
                .filter(|it| it.kind() == TokenKind::Name)
                .for_each(|it| self.check_name(it));
        }
        if !self.is_plain && self.source.contains('\t') {
            self.check_tabs(tokens);
        }
    }

    /// A name such as `ºr` is normalized to a keyword, and then cannot be printed.
    fn check_name(&mut self, token: &Token) {
        let text = self.text(token);
        if !text.is_ascii()
            && let Ok(parsed) = ruff_python_parser::parse_expression(text)
            && let Some(name) = parsed.expr().as_name_expr()
            && lex(&name.id, Mode::Expression).next_token().is_non_soft_keyword()
        {
            self.lack(token, "a name that is a keyword once normalized");
        }
    }

    /// Indentation must compare alike whether a tab is one column wide or eight.
    fn check_tabs(&mut self, tokens: &[Token]) {
        let mut open = vec![(0, 0)];
        let mut starts_line = true;
        for token in tokens {
            match token.kind() {
                TokenKind::Newline => starts_line = true,
                TokenKind::Indent | TokenKind::Dedent => {}
                kind if kind.is_trivia() || !starts_line => {}
                _ => {
                    starts_line = false;
                    let before = &self.source[..token.start().into()];
                    let indent = before.rsplit(['\n', '\x0c']).next().unwrap_or_default();
                    let indent = indent.trim_start_matches('\u{feff}');
                    let advance =
                        |column, c| if c == '\t' { column / 8 * 8 + 8 } else { column + 1 };
                    let (narrow, wide) = (indent.len(), indent.chars().fold(0, advance));
                    let mut consistent = true;
                    while open.pop_if(|(outer, _)| *outer > narrow).is_some() {}
                    if let Some(&(outer_narrow, outer_wide)) = open.last() {
                        consistent = narrow.cmp(&outer_narrow) == wide.cmp(&outer_wide);
                        open.extend((narrow > outer_narrow).then_some((narrow, wide)));
                    }
                    if !consistent {
                        return self.refuse(token, "indentation mixes tabs and spaces unclearly");
                    }
                }
            }
        }
    }
}

/// The name in a `coding:` comment on one of the first two lines.
fn declared_encoding(source: &str) -> Option<&str> {
    let lines = source.trim_start_matches('\u{feff}').lines().take(2).map(str::trim_start);
    let comments = lines.take_while(|line| line.is_empty() || line.starts_with('#'));
    comments.flat_map(|comment| comment.split("coding").skip(1)).find_map(|after| {
        let value = after.strip_prefix([':', '='])?.trim_start_matches([' ', '\t']);
        let mut words = value.split(|c: char| !c.is_ascii_alphanumeric() && !"-_.".contains(c));
        words.next().filter(|name| !name.is_empty())
    })
}
