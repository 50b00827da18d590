//! Wording and excerpts that every form of report shares.

use std::fmt;

use pyparity_engine::{Ending, Outcome, first_difference};

use crate::store::{KnownStatus, RunInfo, Totals};

const LINES_BEFORE: usize = 3;
const MAX_LINES: usize = 12;
const MAX_LINE_LENGTH: usize = 200;
const CHARACTERS_BEFORE: usize = 40;

/// A count with its thousands set apart.
pub struct Number(pub u64);

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        indicatif::HumanCount(self.0).fmt(f)
    }
}

/// `1 finding`, `2 findings`.
pub fn plural(count: impl TryInto<u64>, noun: &str) -> String {
    let count = count.try_into().unwrap_or(u64::MAX);
    format!("{} {noun}{}", Number(count), if count == 1 { "" } else { "s" })
}

/// Spells out control characters, which a terminal would obey and a page would hide.
pub(super) fn visible(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        let reorders = matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if reorders || character.is_control() && !matches!(character, '\n' | '\t') {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

/// The part of one side's outcome that shows how it differs from the other's.
pub(super) struct Excerpt {
    pub lines: Vec<Line>,
    pub ending: String,
    pub ends_otherwise: bool,
    /// The last lines of a traceback, or the first of a crash report.
    pub report: String,
}

pub(super) struct Line {
    pub text: String,
    pub differs: bool,
}

impl Excerpt {
    pub fn of(outcome: &Outcome, other: &Outcome) -> Self {
        let [ours, theirs] = [outcome, other]
            .map(|it| it.output.split_inclusive(|&byte| byte == b'\n').collect::<Vec<_>>());
        let difference = first_difference(&outcome.output, &other.output);
        let start = difference.map_or(ours.len(), |it| it.line - 1).saturating_sub(LINES_BEFORE);
        let end = ours.len().min(start + MAX_LINES);
        let omitted = |count| {
            (count > 0)
                .then(|| Line { text: format!("[{}]", plural(count, "line")), differs: false })
        };
        let shown = (start..end).map(|index| Line::of(ours[index], theirs.get(index).copied()));
        let lines = omitted(start).into_iter().chain(shown).chain(omitted(ours.len() - end));
        let report: Vec<_> = match &outcome.ending {
            Ending::Exception { report, .. } => report.lines().last().into_iter().collect(),
            Ending::Crash { report } => report.lines().skip(1).take(MAX_LINES).collect(),
            Ending::Normal | Ending::Limit(_) | Ending::Unsupported { .. } => Vec::new(),
        };
        let report: Vec<_> = report.into_iter().map(|line| shorten(line, 0)).collect();
        let ending = outcome.ending.to_string();
        Self {
            lines: lines.collect(),
            ends_otherwise: ending != other.ending.to_string(),
            ending: shorten(&ending, 0),
            report: report.join("\n"),
        }
    }
}

impl Line {
    fn of(line: &[u8], other: Option<&[u8]>) -> Self {
        let [ours, theirs] = [line, other.unwrap_or_default()].map(String::from_utf8_lossy);
        let common = ours.chars().zip(theirs.chars()).take_while(|(a, b)| a == b).count();
        let mut text = shorten(ours.strip_suffix('\n').unwrap_or(&ours), common);
        if !ours.ends_with('\n') && theirs.ends_with('\n') {
            text += " [no newline]";
        }
        Self { text, differs: Some(line) != other }
    }
}

/// A line cut to a readable length, keeping the character at `focus` in view.
fn shorten(line: &str, focus: usize) -> String {
    let length = line.chars().count();
    let last_start = length.saturating_sub(MAX_LINE_LENGTH);
    let start = focus.saturating_sub(CHARACTERS_BEFORE).min(last_start);
    let kept: String = line.chars().skip(start).take(MAX_LINE_LENGTH).collect();
    let dots = |cut| if cut { "…" } else { "" };
    visible(&format!("{}{kept}{}", dots(start > 0), dots(start < last_start)))
}

/// `3 findings in 12,000 programs`
pub(super) fn headline(totals: &Totals) -> String {
    let noun = if totals.known.is_empty() { "finding" } else { "new finding" };
    let findings = match totals.findings.len() {
        0 => format!("No {noun}s"),
        count => plural(count, noun),
    };
    format!("{findings} in {}", plural(totals.programs, "program"))
}

/// The verdicts that some program got, each with how many did.
pub(super) fn verdicts(totals: &Totals) -> Vec<(&'static str, Number)> {
    let counts = [
        ("agreed", totals.agreed),
        ("diverged", totals.diverged),
        ("inconclusive", totals.inconclusive),
        ("unsupported", totals.unsupported),
        ("flaky", totals.flaky),
    ];
    counts.into_iter().filter(|(_, count)| *count > 0).map(|(it, n)| (it, Number(n))).collect()
}

/// `12 known divergences were hit 40 times`, if there are any.
pub(super) fn known_hits(totals: &Totals) -> Option<String> {
    let live = || totals.known.iter().filter(|entry| entry.status == KnownStatus::Diverges);
    let hits = live().map(|entry| entry.count).fold(0, u64::saturating_add);
    let entries = plural(live().count(), "known divergence");
    live().next().map(|_| format!("{entries}, with {}", plural(hits, "hit")))
}

/// How a run ended, with its error.
pub(super) fn status(run: &RunInfo) -> String {
    let error = run.error.as_ref().map(|error| format!(": {error}")).unwrap_or_default();
    format!("{}{error}", run.status)
}
