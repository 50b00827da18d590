//! Bounds nesting from tokens alone. Ruff builds trees of any depth, and dropping one recurses.

use ruff_python_ast::token::{Token, TokenKind};
use ruff_python_parser::Mode;
use smallvec::SmallVec;

use crate::limits::{self, MAX_BRACKETS, MAX_INDENTS, MAX_TREE_DEPTH};

/// No tree from a source this short is too deep to drop, so it is not lexed twice.
pub const SAFE_BYTES: usize = 16 << 10;

/// Tokens overestimate depth; the conversion applies the exact limit.
const MAX_TOKEN_DEPTH: usize = 8 * MAX_TREE_DEPTH;

/// What has been read inside one pair of brackets.
#[derive(Default)]
struct Level {
    /// Tokens since the last comma or the start of the statement.
    tokens: usize,
    /// The depth of the deepest brackets among them.
    inner: usize,
    /// The depth of the deepest item so far.
    deepest: usize,
    /// Lambdas whose `:` is yet to come: their commas end no item.
    lambdas: usize,
}

/// A quick test that brackets and indents together are few. It takes no branch on a token's kind.
pub fn may_exceed(tokens: &[Token]) -> bool {
    use TokenKind::*;
    let (mut open, mut most) = (0, 0);
    for token in tokens {
        open += isize::from(matches!(token.kind(), Lpar | Lsqb | Lbrace | Indent));
        open -= isize::from(matches!(token.kind(), Rpar | Rsqb | Rbrace | Dedent));
        most = most.max(open);
    }
    most > MAX_INDENTS.min(MAX_BRACKETS) as isize
}

/// Names the first limit that the tokens pass.
fn excess(tokens: impl Iterator<Item = TokenKind>) -> Option<String> {
    let mut outer = SmallVec::<[Level; 16]>::new();
    let mut level = Level::default();
    let (mut indents, mut outer_tokens) = (0_usize, 0);
    for token in tokens {
        match token {
            TokenKind::Lpar | TokenKind::Lsqb | TokenKind::Lbrace => {
                if outer.len() == MAX_BRACKETS {
                    return Some(format!("more than {MAX_BRACKETS} brackets are open"));
                }
                outer_tokens += level.tokens;
                outer.push(std::mem::take(&mut level));
            }
            TokenKind::Rpar | TokenKind::Rsqb | TokenKind::Rbrace => {
                let depth = level.deepest.max(level.tokens + level.inner);
                if let Some(enclosing) = outer.pop() {
                    level = enclosing;
                    outer_tokens -= level.tokens;
                    level.inner = level.inner.max(depth);
                }
                level.tokens += 1;
            }
            TokenKind::Indent if indents == MAX_INDENTS => {
                return Some(format!("more than {MAX_INDENTS} levels of indentation"));
            }
            TokenKind::Indent => indents += 1,
            TokenKind::Dedent => indents = indents.saturating_sub(1),
            TokenKind::Comma if level.lambdas > 0 => {}
            TokenKind::Comma | TokenKind::Semi | TokenKind::Newline => {
                let deepest = level.deepest.max(level.tokens + level.inner);
                level = Level { deepest, ..Level::default() };
            }
            TokenKind::Comment | TokenKind::NonLogicalNewline | TokenKind::String => {}
            _ => {
                level.tokens += 1;
                level.lambdas += usize::from(token == TokenKind::Lambda);
                level.lambdas =
                    level.lambdas.saturating_sub(usize::from(token == TokenKind::Colon));
            }
        }
        if outer_tokens + level.tokens + level.inner > MAX_TOKEN_DEPTH {
            return Some(limits::too_deep());
        }
    }
    None
}

/// The first limit that the source passes, and at which byte.
pub fn locate_excess(source: &str) -> Option<(usize, String)> {
    let excess_before = |end: usize| {
        let prefix = &source[..source.floor_char_boundary(end)];
        let mut lexer = ruff_python_parser::lexer::lex(prefix, Mode::Module);
        excess(std::iter::from_fn(|| Some(lexer.next_token()).filter(|token| !token.is_eof())))
    };
    let message = excess_before(source.len())?;
    // Ruff's lexer does not tell where it is, so bisect.
    let (mut within, mut past) = (0, source.len());
    while past - within > 1 {
        let middle = within.midpoint(past);
        *(if excess_before(middle).is_some() { &mut past } else { &mut within }) = middle;
    }
    Some((source.floor_char_boundary(within), message))
}
