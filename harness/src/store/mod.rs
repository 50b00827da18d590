//! What runs leave on disk: findings, summaries, and the folders that hold them.

mod finding;
mod folder;
mod summary;

use std::fs;
use std::path::Path;

use serde::Deserialize;
use serde::de::DeserializeOwned;

pub use finding::{Finding, Side};
pub use folder::{Folder, Overview};
pub use summary::{
    FindingCount, KnownEntry, KnownStatus, Reason, RunInfo, SetAside, Status, Summary, Totals,
};

use crate::error::{At, Error};

/// The version of the stored formats. Fields may be added without changing it.
pub const FORMAT: u32 = 1;

/// The names of things in a run's folder.
pub mod layout {
    /// Holds a folder for each finding.
    pub const FINDINGS: &str = "findings";
    pub const FINDING: &str = "finding.json";
    pub const MINIMAL: &str = "min.py";
    pub const ORIGINAL: &str = "original.py";
    /// Holds each run's own summary.
    pub const RUNS: &str = "runs";
    /// Holds a program for each reason why some were inconclusive, unsupported or flaky.
    pub const SAMPLES: &str = "samples";
    pub const SUMMARY: &str = "summary.json";
    pub const MARKDOWN: &str = "summary.md";
    pub const PAGE: &str = "report.html";
}

fn read_json<T: DeserializeOwned>(path: &Path) -> Result<T, Error> {
    parse_json(&fs::read_to_string(path).at(path)?).at(path)
}

/// Parses a stored finding or summary, unless it is in another version of the format.
pub fn parse_json<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    #[derive(Deserialize)]
    struct Versioned {
        format: u32,
    }
    let text = text.trim_start_matches('\u{feff}');
    match serde_json::from_str(text).map_err(|error| error.to_string())? {
        Versioned { format: FORMAT } => serde_json::from_str(text).map_err(|it| it.to_string()),
        Versioned { format } => {
            Err(format!("this is format {format}, and this pyparity reads format {FORMAT}"))
        }
    }
}

/// JSON as it is stored and printed.
pub fn to_json(value: &impl serde::Serialize) -> String {
    serde_json::to_string_pretty(value).expect("all keys are strings") + "\n"
}
