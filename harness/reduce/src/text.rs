//! Reduction of a program that stops holding when it is reprinted: its spelling or its layout is
//! what matters, so these edits cut and paste the text and leave the rest of it as it is.

use std::ops::Range;

use pyparity_syntax::{Span, Stmt, StmtKind, parse};

use crate::nodes::{Children, Nodes};
use crate::search::{Search, chunks};

/// Longer programs still have whole statements to lose, which takes far fewer calls.
const LONGEST_CUT_BY_CHARACTERS: usize = 400;

/// Puts `with` in the place of a range of bytes.
struct Cut {
    range: Range<usize>,
    with: Paste,
}

enum Paste {
    Nothing,
    Text(&'static str),
    /// Another range, between two fixed texts.
    Copy(&'static str, Range<usize>, &'static str),
    /// A range of whole lines, with less indentation.
    Dedent(Range<usize>, usize),
}

/// Goes through the kinds of cut until one makes the text shorter, and says whether any did.
pub fn shrink(search: &Search, source: &mut String) -> bool {
    let kinds: [fn(&str) -> Vec<Cut>; 4] = [statements, lines, expressions, characters];
    kinds.into_iter().any(|cuts_of| {
        let length = source.len();
        let mut start = 0;
        loop {
            let cuts = cuts_of(source);
            let candidate = |index: usize| cuts[index].applied_to(source);
            let Some((index, shorter)) = search.first(start..cuts.len(), candidate) else { break };
            start = if shorter.len() * 4 < source.len() * 3 { 0 } else { index };
            *source = shorter;
        }
        source.len() < length
    })
}

impl Cut {
    fn applied_to(&self, source: &str) -> Option<String> {
        let mut text = source.get(..self.range.start)?.to_owned();
        match &self.with {
            Paste::Nothing => {}
            Paste::Text(with) => text += with,
            Paste::Copy(before, range, after) => {
                text.extend([before, source.get(range.clone())?, after]);
            }
            Paste::Dedent(range, by) => {
                for line in source.get(range.clone())?.split_inclusive('\n') {
                    let indent = line.len() - line.trim_start_matches([' ', '\t']).len();
                    text += &line[indent.min(*by)..];
                }
            }
        }
        text += source.get(self.range.end..)?;
        (text.len() < source.len()).then_some(text)
    }
}

fn bytes(span: Span) -> Range<usize> {
    span.start as usize..span.end as usize
}

/// The whole lines on which some statements stand.
fn lines_of(source: &str, statements: &[Stmt]) -> Option<Range<usize>> {
    let (start, end) = (bytes(statements.first()?.span).start, bytes(statements.last()?.span).end);
    let start = source.get(..start)?.rfind('\n').map_or(0, |newline| newline + 1);
    Some(start..source.get(end..)?.find('\n').map_or(source.len(), |newline| end + newline + 1))
}

/// Drops runs of statements, and puts a body in the place of the statement that holds it.
fn statements(source: &str) -> Vec<Cut> {
    let Ok(module) = parse(source) else { return Vec::new() };
    let nodes = Nodes::of_block(&module.body);
    let runs = nodes.blocks.iter().flat_map(|block| chunks(block.len()).map(|run| &block[run]));
    let mut cuts: Vec<_> = runs
        .filter_map(|run| Some(Cut { range: lines_of(source, run)?, with: Paste::Nothing }))
        .collect();
    for &stmt in &nodes.statements {
        cuts.extend(Children::of_stmt(stmt).blocks.into_iter().filter_map(|body| {
            let outer = lines_of(source, std::slice::from_ref(stmt))?;
            let inner = lines_of(source, body)?;
            let depth = bytes(body[0].span).start - inner.start;
            let by = depth.checked_sub(bytes(stmt.span).start - outer.start)?;
            Some(Cut { range: outer, with: Paste::Dedent(inner, by) })
        }));
        if stmt.kind != StmtKind::Pass {
            cuts.push(Cut { range: bytes(stmt.span), with: Paste::Text("pass") });
        }
    }
    cuts
}

/// Drops single lines: comments, blank lines and parts of a bracketed expression.
fn lines(source: &str) -> Vec<Cut> {
    let mut start = 0;
    let cut = |line: &str| {
        start += line.len();
        Cut { range: start - line.len()..start, with: Paste::Nothing }
    };
    source.split_inclusive('\n').map(cut).collect()
}

/// Keeps one expression alone, or replaces it by a part of it or by a constant.
fn expressions(source: &str) -> Vec<Cut> {
    let Ok(module) = parse(source) else { return Vec::new() };
    let expressions = Nodes::of_block(&module.body).expressions;
    let alone = |span| Cut { range: 0..source.len(), with: Paste::Copy("print(", span, ")\n") };
    let mut cuts: Vec<_> = expressions.iter().map(|expr| alone(bytes(expr.span))).collect();
    for expr in expressions {
        let parts = Children::of_expr(expr).expressions;
        let parts = parts.into_iter().map(|part| Paste::Copy("", bytes(part.span), ""));
        let pastes = [Paste::Text("0"), Paste::Text("1")].into_iter().chain(parts);
        cuts.extend(pastes.map(|with| Cut { range: bytes(expr.span), with }));
    }
    cuts
}

/// Drops a few characters anywhere but in the last line end.
fn characters(source: &str) -> Vec<Cut> {
    if source.len() > LONGEST_CUT_BY_CHARACTERS {
        return Vec::new();
    }
    let body = source.strip_suffix('\n').unwrap_or(source);
    let starts: Vec<_> = body.char_indices().map(|(at, _)| at).chain([body.len()]).collect();
    let runs = [8, 4, 3, 2, 1].into_iter().flat_map(|width| starts.windows(width + 1).rev());
    runs.map(|run| Cut { range: run[0]..run[run.len() - 1], with: Paste::Nothing }).collect()
}
