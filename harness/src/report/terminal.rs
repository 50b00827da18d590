//! Reports for a terminal. They hold colours, which `anstream` strips where they are not wanted.

use std::cmp::Reverse;
use std::fmt::{self, Display};

use anstyle::{AnsiColor, Style};
use pyparity_engine::{Identity, Outcome};

use super::text::{Excerpt, Number, headline, known_hits, plural, verdicts, visible};
use crate::store::{Finding, FindingCount, KnownStatus, Totals};

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const DOUBTFUL: Style = AnsiColor::Yellow.on_default().bold();

const MAX_REASONS: usize = 8;

/// Text that is safe to print, whatever control characters it had.
pub fn plain(text: impl Display) -> String {
    visible(&text.to_string())
}

/// The two outcomes of a program around their first difference, the tested one first.
pub fn outcomes(sides: [(&Identity, &Outcome); 2]) -> impl Display {
    fmt::from_fn(move |f| {
        for (index, style) in [BAD, GOOD].into_iter().enumerate() {
            let (engine, outcome) = sides[index];
            let excerpt = Excerpt::of(outcome, sides[1 - index].1);
            let ending = if excerpt.ends_otherwise { style } else { Style::new() };
            writeln!(f, "  {} {ending}{}{ending:#}", plain(engine), excerpt.ending)?;
            for line in excerpt.lines {
                let (mark, style) = if line.differs { ('>', style) } else { (' ', DIM) };
                writeln!(f, "  {style}{mark} {}{style:#}", line.text)?;
            }
            for line in excerpt.report.lines() {
                writeln!(f, "  {DIM}! {line}{DIM:#}")?;
            }
        }
        Ok(())
    })
}

/// Each finding, then what was set aside, the known list and the counts.
pub fn summary<'a>(totals: &'a Totals, findings: &'a [Finding]) -> impl Display + 'a {
    fmt::from_fn(move |f| {
        for (count, found) in totals.findings.iter().zip(findings) {
            finding(f, count, found)?;
        }
        reasons(f, totals)?;
        known(f, totals)?;
        let style = if totals.findings.is_empty() { GOOD } else { BAD };
        let rate = Number((totals.programs as f64 / totals.seconds.max(1e-6)) as u64);
        write!(f, "{style}{}{style:#} ({:.1} s, {rate}/s)", headline(totals), totals.seconds)?;
        for (index, (verdict, count)) in verdicts(totals).into_iter().enumerate() {
            write!(f, "{} {count} {verdict}", if index == 0 { ':' } else { ',' })?;
        }
        writeln!(f)
    })
}

fn finding(f: &mut fmt::Formatter, count: &FindingCount, finding: &Finding) -> fmt::Result {
    let (hits, first) = (plural(count.count, "hit"), Number(count.first));
    writeln!(f, "{BAD}{}{BAD:#} {DIM}({hits}, first at {first}){DIM:#}\n", plain(&finding.title))?;
    for line in plain(&finding.minimal).lines() {
        writeln!(f, "    {BOLD}{line}{BOLD:#}")?;
    }
    let sides = [&finding.tested, &finding.reference].map(|side| (&side.engine, &side.outcome));
    write!(f, "\n{}", outcomes(sides))?;
    let replay = count.path.as_ref().map(|path| finding.replay_command(path));
    for (name, text) in [("note", &finding.label), ("blame", &finding.blame), ("replay", &replay)] {
        if let Some(text) = text {
            writeln!(f, "  {DIM}{name}:{DIM:#} {}", plain(text))?;
        }
    }
    writeln!(f)
}

fn reasons(f: &mut fmt::Formatter, totals: &Totals) -> fmt::Result {
    let mut reasons: Vec<_> = totals.reasons.iter().collect();
    reasons.sort_by_key(|it| (it.verdict, Reverse(it.count)));
    for it in reasons.iter().take(MAX_REASONS) {
        let (verdict, count) = (it.verdict, Number(it.count));
        write!(f, "{DOUBTFUL}{verdict}{DOUBTFUL:#} ({count}): {}", plain(&it.reason))?;
        if let Some(sample) = &it.sample {
            write!(f, " {DIM}{}{DIM:#}", plain(sample))?;
        }
        writeln!(f)?;
    }
    match reasons.len().saturating_sub(MAX_REASONS) {
        0 => Ok(()),
        more => writeln!(f, "{DIM}and {} in the report{DIM:#}", plural(more, "more reason")),
    }
}

fn known(f: &mut fmt::Formatter, totals: &Totals) -> fmt::Result {
    for entry in &totals.known {
        let path = plain(&entry.path);
        match entry.status {
            KnownStatus::Diverges => {}
            KnownStatus::Fixed => writeln!(f, "{GOOD}fixed{GOOD:#}: {path} no longer diverges")?,
            KnownStatus::Unchecked => {
                let reason = plain(entry.reason.as_deref().unwrap_or_default());
                writeln!(f, "{DOUBTFUL}not checked{DOUBTFUL:#}: {path}: {reason}")?;
            }
        }
    }
    known_hits(totals).map_or(Ok(()), |hits| writeln!(f, "{hits}"))
}
