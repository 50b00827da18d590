//! Markdown: the summary that CI shows, and a bug report for each finding.

use std::fmt::{self, Display};

use super::text::{Excerpt, Number, headline, known_hits, plural, status, verdicts, visible};
use crate::store::{Finding, KnownStatus, Overview, Side};

/// GitHub shows no summary above 1 MiB, so further findings are only listed.
const MAX_DETAILED: usize = 100;

pub fn markdown(overview: &Overview) -> String {
    fmt::from_fn(|f| {
        let totals = &overview.totals;
        writeln!(f, "# pyparity: {}\n", headline(totals))?;
        let verdicts = verdicts(totals).into_iter().map(|(it, count)| format!("{count} {it}"));
        let counts: Vec<_> = verdicts.chain(known_hits(totals)).collect();
        writeln!(f, "{}\n", counts.join(", "))?;
        for (seed, here, count) in overview.partial_runs() {
            writeln!(f, "Only {here} of the {count} shards of seed {seed} are here.\n")?;
        }
        runs(f, overview)?;
        findings(f, overview)?;
        leftovers(f, overview)
    })
    .to_string()
}

/// A report that can be pasted into an issue tracker as it is.
pub fn bug_report(finding: &Finding) -> String {
    let (program, sides) = (fenced("python", &finding.minimal), sides(finding));
    format!("### {}\n\n{program}\n{sides}", inline(&finding.title))
}

fn runs(f: &mut fmt::Formatter, overview: &Overview) -> fmt::Result {
    writeln!(
        f,
        "| Tested | Reference | Subset | Seed | Shard | Status |\n|---|---|---|---|---|---|"
    )?;
    for run in &overview.runs {
        let [tested, reference] = [&run.tested, &run.reference].map(inline);
        let (subset, status) = (inline(&run.subset), inline(status(run)));
        writeln!(
            f,
            "| {tested} | {reference} | {subset} | {} | {} | {status} |",
            run.seed, run.shard
        )?;
    }
    Ok(())
}

fn findings(f: &mut fmt::Formatter, overview: &Overview) -> fmt::Result {
    let listed = overview.totals.findings.iter().zip(&overview.findings);
    for (index, (count, finding)) in listed.enumerate() {
        let (title, id) = (inline(&finding.title), inline(&finding.id));
        let facts = format!("{}, first at {}", plural(count.count, "hit"), Number(count.first));
        if index >= MAX_DETAILED {
            writeln!(f, "- {title} ({id}; {facts})")?;
            continue;
        }
        writeln!(f, "\n{}{id}: {facts}.\n", bug_report(finding))?;
        if let Some(path) = &count.path {
            writeln!(f, "{}", fenced("sh", &finding.replay_command(path)))?;
        }
    }
    Ok(())
}

fn leftovers(f: &mut fmt::Formatter, overview: &Overview) -> fmt::Result {
    let totals = &overview.totals;
    let mut changed =
        totals.known.iter().filter(|it| it.status != KnownStatus::Diverges).peekable();
    if changed.peek().is_some() {
        writeln!(f, "\n## Known divergences that were not seen\n")?;
    }
    for entry in changed {
        let reason =
            entry.reason.as_ref().map(|it| format!(": {}", inline(it))).unwrap_or_default();
        writeln!(f, "- {}: {}{reason}", entry.status, inline(&entry.path))?;
    }
    if !totals.reasons.is_empty() {
        writeln!(f, "\n## Programs set aside\n\n| Verdict | Programs | Reason |\n|---|--:|---|")?;
    }
    for it in &totals.reasons {
        writeln!(f, "| {} | {} | {} |", it.verdict, Number(it.count), inline(&it.reason))?;
    }
    Ok(())
}

fn sides(finding: &Finding) -> impl Display {
    fmt::from_fn(move |f| {
        side(f, "Actual", &finding.tested, &finding.reference)?;
        side(f, "Expected", &finding.reference, &finding.tested)?;
        for (name, text) in [("Note", &finding.label), ("Blame", &finding.blame)] {
            if let Some(text) = text {
                writeln!(f, "{name}: {}\n", inline(text))?;
            }
        }
        Ok(())
    })
}

fn side(f: &mut fmt::Formatter, role: &str, side: &Side, other: &Side) -> fmt::Result {
    let excerpt = Excerpt::of(&side.outcome, &other.outcome);
    writeln!(f, "**{role}:** {} {}\n", inline(&side.engine), inline(&excerpt.ending))?;
    let lines = excerpt.lines.iter().map(|line| line.text.as_str()).chain(excerpt.report.lines());
    match lines.collect::<Vec<_>>().as_slice() {
        [] => Ok(()),
        lines => writeln!(f, "{}", fenced("text", &lines.join("\n"))),
    }
}

/// A code block whose fence is longer than any run of backticks inside it.
fn fenced(language: &str, text: &str) -> String {
    let longest = text.split(|it| it != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}{language}\n{}\n{fence}\n", visible(text.trim_end_matches('\n')))
}

/// Text for a heading, a sentence or a table's cell, in which no character is markup.
fn inline(text: impl Display) -> String {
    let mut escaped = String::new();
    for character in visible(&text.to_string()).chars() {
        match character {
            '\n' => escaped.push(' '),
            '<' => escaped.push_str("&lt;"),
            '\\' | '`' | '*' | '_' | '[' | ']' | '&' | '|' | '~' | '#' | '$' | '@' => {
                escaped.extend(['\\', character]);
            }
            _ => escaped.push(character),
        }
    }
    escaped
}
