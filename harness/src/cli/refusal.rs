//! Shows why a program is refused, on its source.

use std::fmt;
use std::path::Path;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use pyparity::Subset;
use pyparity::input::Input;
use pyparity_syntax::{Admitted, Lines, Offence, Refusal};

/// The renderer's time grows with the length of a line, so longer ones are not shown.
const MAX_SHOWN_LINE: usize = 2000;

/// A refusal, ready to print.
#[derive(Debug, thiserror::Error)]
pub struct Refused(String);

impl Refused {
    pub fn new(path: &Path, source: &str, refusal: &Refusal) -> Self {
        let (path, lines) = (path.display().to_string(), Lines::new(source));
        let shown = refusal.offences.iter().map(|offence| render(&path, &lines, offence));
        Self(shown.collect::<Vec<_>>().join("\n"))
    }
}

impl fmt::Display for Refused {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

fn render(path: &str, lines: &Lines, offence: &Offence) -> String {
    let (line, column) = lines.position(offence.span.start);
    let title = Level::ERROR.primary_title(&offence.message);
    let text = lines.text(line);
    let group = if text.len() > MAX_SHOWN_LINE {
        title.element(annotate_snippets::Origin::path(path).line(line).char_column(column))
    } else {
        let start = text.char_indices().nth(column - 1).map_or(text.len(), |(at, _)| at);
        let length = offence.span.end.saturating_sub(offence.span.start) as usize;
        let mark = AnnotationKind::Primary.span(start..text.floor_char_boundary(start + length));
        title.element(Snippet::source(text).path(path).line_start(line).annotation(mark))
    };
    Renderer::styled().render(&[group])
}

/// Reads the program at a path, unless it is outside the subset.
pub fn read_admitted(path: &Path, subset: &Subset) -> anyhow::Result<(String, Admitted)> {
    let source = Input::at(path).read(&subset.features)?;
    let admitted = subset.admit(&source).map_err(|it| Refused::new(path, &source, &it))?;
    Ok((source, admitted))
}
