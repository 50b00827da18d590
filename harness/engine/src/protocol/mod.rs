//! The protocol by which one process runs many programs. `docs/protocol.md` is its definition.

mod serve;
mod session;

use std::io::Write;

use memchr::memmem;
pub use serve::serve;
pub use session::Session;

use crate::{Ending, Limit, Outcome, Reporting};

/// The first word of the first line that a server prints.
const GREETING: &str = "pyparity";
const VERSION: &str = "1";
/// The version of a server that may hold replies back while it has more requests to read.
const BUFFERED_VERSION: &str = "1-buffered";

fn write_request(requests: &mut Vec<u8>, source: &str, mark: &str) {
    _ = writeln!(requests, "{} {mark}", source.len());
    requests.extend_from_slice(source.as_bytes());
}

/// The answer to one request: what the program printed, and its ending between two marks.
#[derive(Debug, PartialEq, Eq)]
pub struct Reply<'a> {
    output: &'a [u8],
    ending: &'a [u8],
    /// How many bytes it takes up, with the end of its last line.
    pub length: usize,
}

impl<'a> Reply<'a> {
    /// The reply that `bytes` start with, if all of it is there.
    pub fn parse(bytes: &'a [u8], mark: &memmem::Finder<'_>) -> Option<Self> {
        let mark_length = mark.needle().len();
        let (output, rest) = bytes.split_at(mark.find(bytes)?);
        let (ending, rest) = rest[mark_length..].split_at(mark.find(&rest[mark_length..])?);
        let line_end = mark_length + memchr::memchr(b'\n', &rest[mark_length..])?;
        Some(Self { output, ending, length: bytes.len() - rest.len() + line_end + 1 })
    }

    /// `None` if the ending is not one that the protocol has.
    pub fn outcome(&self, reporting: &Reporting) -> Option<Outcome> {
        let text = String::from_utf8_lossy(self.ending);
        let ending = match first_word(text.trim()) {
            ("ok", "") => Ending::Normal,
            ("raise", rest) => {
                let (class, report) = first_word(rest);
                reporting.exception(class, report.lines().last().unwrap_or(""), report.into())
            }
            ("crash", report) => Ending::Crash { report: report.into() },
            ("unsupported", what) => Ending::Unsupported { what: what.into() },
            ("limit", "time") => Ending::Limit(Limit::Time),
            ("limit", "memory") => Ending::Limit(Limit::Memory),
            ("limit", "output") => Ending::Limit(Limit::Output),
            _ => return None,
        };
        Some(Outcome::new(self.output, ending))
    }
}

fn write_reply(replies: &mut impl Write, outcome: &Outcome, mark: &str) -> std::io::Result<()> {
    replies.write_all(&outcome.output)?;
    match &outcome.ending {
        Ending::Normal => writeln!(replies, "{mark} ok {mark}"),
        Ending::Exception { class, report } => {
            writeln!(replies, "{mark} raise {class} {report} {mark}")
        }
        Ending::Crash { report } => writeln!(replies, "{mark} crash {report} {mark}"),
        Ending::Unsupported { what } => writeln!(replies, "{mark} unsupported {what} {mark}"),
        Ending::Limit(limit) => writeln!(replies, "{mark} limit {limit} {mark}"),
    }
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_once([' ', '\n']).unwrap_or((text, ""))
}
