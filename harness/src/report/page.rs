//! One HTML page that needs no script, no network and no other file.

use std::cmp::Reverse;

use askama::Template;

use super::markdown::bug_report;
use super::text::{Excerpt, Number, headline, known_hits, plural, status, verdicts, visible};
use crate::store::{Finding, FindingCount, Overview};

/// The plot's area, in the units of the template's `viewBox`.
const PLOT_WIDTH: f64 = 600.0;
const PLOT_HEIGHT: f64 = 120.0;

#[derive(Template)]
#[template(path = "page.html", config = "harness/src/report/askama.toml")]
struct Page<'a> {
    overview: &'a Overview,
    findings: Vec<Card<'a>>,
    timeline: Timeline,
    features: Vec<Bar<'a>>,
}

struct Card<'a> {
    count: &'a FindingCount,
    finding: &'a Finding,
    sides: [Column; 2],
    replay: Option<String>,
    bug_report: String,
}

struct Column {
    role: &'static str,
    engine: String,
    excerpt: Excerpt,
}

/// The number of findings against the seconds into a run, as the path of a step line.
struct Timeline {
    path: String,
    seconds: f64,
}

struct Bar<'a> {
    name: &'a str,
    count: u64,
    percent: f64,
}

pub fn page(overview: &Overview) -> String {
    let totals = &overview.totals;
    let findings = totals.findings.iter().zip(&overview.findings).map(Card::new).collect();
    let percent = |count| 100.0 * count as f64 / totals.features_measured.max(1) as f64;
    let features = totals.features.iter();
    let mut features: Vec<_> =
        features.map(|(name, &count)| Bar { name, count, percent: percent(count) }).collect();
    features.sort_by_key(|bar| Reverse(bar.count));
    Page { overview, findings, timeline: Timeline::new(overview), features }.to_string()
}

impl<'a> Card<'a> {
    fn new((count, finding): (&'a FindingCount, &'a Finding)) -> Self {
        let (tested, reference) = (&finding.tested, &finding.reference);
        let sides = [("tested", tested, reference), ("reference", reference, tested)];
        let sides = sides.map(|(role, side, other)| Column {
            role,
            engine: side.engine.to_string(),
            excerpt: Excerpt::of(&side.outcome, &other.outcome),
        });
        let replay = count.path.as_ref().map(|path| finding.replay_command(path));
        Self { count, finding, sides, replay, bug_report: bug_report(finding) }
    }
}

impl Timeline {
    fn new(overview: &Overview) -> Self {
        let mut times: Vec<_> = overview.totals.findings.iter().map(|it| it.seconds).collect();
        times.sort_by(f64::total_cmp);
        let mean_run = overview.totals.seconds / overview.runs.len().max(1) as f64;
        let seconds = times.iter().copied().fold(mean_run.max(0.1), f64::max);
        let steps = times.iter().zip(1..).map(|(time, found)| {
            let height = PLOT_HEIGHT * f64::from(found) / times.len() as f64;
            format!("H{:.1}V{:.1}", PLOT_WIDTH * time / seconds, PLOT_HEIGHT - height)
        });
        Self {
            path: format!("M0 {PLOT_HEIGHT}{}H{PLOT_WIDTH}", steps.collect::<String>()),
            seconds,
        }
    }
}
