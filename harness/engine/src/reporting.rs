//! Reads how a program ended from what its process printed and from its exit status.

use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;

use memchr::memmem;
use serde::{Deserialize, Serialize};

use crate::{Ending, Outcome, Transcript};

const TRACEBACK: &str = "Traceback (most recent call last):";
/// How much of a failed process's last words a report keeps.
const REPORT_LINES: usize = 40;

/// How an implementation reports an uncaught exception. The default is CPython's way.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Reporting {
    pub stream: Stream,
    /// Text that opens every report. Without any, a report on stdout is the last line.
    pub opening: String,
    /// The exit status after an exception.
    pub status: i32,
    /// Phrases, in lower case, by which an error says that something is not implemented.
    pub unsupported: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Stream {
    Stdout,
    Stderr,
}

impl Default for Reporting {
    fn default() -> Self {
        let phrases =
            ["not implemented", "not yet implemented", "unimplemented", "not yet support"];
        Self {
            stream: Stream::Stderr,
            opening: TRACEBACK.into(),
            status: 1,
            unsupported: phrases.map(String::from).into(),
        }
    }
}

impl Reporting {
    /// The way of an implementation that printed `output` and then raised, in each of `samples`.
    pub fn learn(samples: &[Transcript], output: &[u8]) -> Self {
        let text_on = |stream, sample: &Transcript| {
            let bytes = match stream {
                Stream::Stdout => sample.stdout.strip_prefix(output).unwrap_or(&sample.stdout),
                Stream::Stderr => &sample.stderr,
            };
            String::from_utf8_lossy(bytes).into_owned()
        };
        let find = |streams: [Stream; 2], is_report: fn(&str) -> bool| {
            let mut places =
                streams.into_iter().flat_map(|it| samples.iter().map(move |at| (it, at)));
            places.find(|&(stream, sample)| is_report(&text_on(stream, sample)))
        };
        let found = find([Stream::Stderr, Stream::Stdout], |it| class_among_words(it).is_some())
            .or_else(|| find([Stream::Stdout, Stream::Stderr], |it| !it.is_empty()))
            .or(samples.first().map(|silent| (Stream::Stderr, silent)));
        let Some((stream, Some(status))) =
            found.map(|(stream, sample)| (stream, sample.status.ok().and_then(|it| it.code())))
        else {
            return Self::default();
        };
        let reports: Vec<_> = samples.iter().map(|sample| text_on(stream, sample)).collect();
        let opening = match stream {
            Stream::Stdout if reports.iter().any(|it| it.starts_with(TRACEBACK)) => TRACEBACK,
            Stream::Stderr if reports.iter().any(|it| it.contains(TRACEBACK)) => TRACEBACK,
            // The status tells of an exception well enough.
            Stream::Stderr if status != 0 => "",
            Stream::Stdout | Stream::Stderr => shared_opening(&reports),
        };
        Self { stream, opening: opening.into(), status, ..Self::default() }
    }

    /// The outcome of a process that ran one program.
    pub fn read(&self, transcript: Transcript) -> Outcome {
        match transcript.status {
            Ok(status) => self.read_exit(transcript.stdout, &transcript.stderr, status),
            Err(limit) => Outcome::new(transcript.stdout, Ending::Limit(limit)),
        }
    }

    pub(crate) fn read_exit(
        &self,
        mut stdout: Vec<u8>,
        stderr: &[u8],
        status: ExitStatus,
    ) -> Outcome {
        let ending = match status.code() {
            Some(0) if self.status != 0 => Ending::Normal,
            Some(code) => match self.take_exception(&mut stdout, stderr, code) {
                Some(exception) => exception,
                None if code == 0 => Ending::Normal,
                None => self.crash(stderr, status),
            },
            None => self.crash(stderr, status),
        };
        Outcome::new(stdout, ending)
    }

    /// An uncaught exception, unless its `message` says that something is not implemented.
    pub(crate) fn exception(&self, class: &str, message: &str, report: String) -> Ending {
        // `compare` tells an implementation's NotImplementedError from the program's own.
        self.unsupported_in(message)
            .filter(|_| class != "NotImplementedError")
            .unwrap_or_else(|| Ending::Exception { class: class.into(), report })
    }

    pub(crate) fn crash(&self, stderr: &[u8], status: ExitStatus) -> Ending {
        let last_words = last_lines(&String::from_utf8_lossy(stderr));
        // Whether a core was dumped depends on the machine, so it stays out of the report.
        let status = status.signal().map_or(status, ExitStatus::from_raw);
        self.unsupported_in(&last_words).unwrap_or_else(|| Ending::Crash {
            report: format!("{status}\n{last_words}").trim_end().into(),
        })
    }

    fn unsupported_in(&self, message: &str) -> Option<Ending> {
        let says_so = |line: &&str| {
            let line = line.to_lowercase();
            self.unsupported.iter().any(|phrase| line.contains(&phrase.to_lowercase()))
        };
        message.lines().find(says_so).map(|line| Ending::Unsupported { what: line.trim().into() })
    }

    /// Finds the report of an exception, and cuts it off the output if that is where it stands.
    fn take_exception(&self, stdout: &mut Vec<u8>, stderr: &[u8], code: i32) -> Option<Ending> {
        let start = self.report_start(stdout).filter(|_| self.stream == Stream::Stdout);
        let report = String::from_utf8_lossy(start.map_or(stderr, |start| &stdout[start..]));
        let opened = report.contains(&self.opening);
        let (class, message, shown) = match class_in_traceback(&report) {
            Some((class, message)) => (class, message, &*report),
            None if code != self.status => return None,
            None => match class_among_words(&report) {
                // What comes before the class, such as a path or a time, differs from run to run.
                Some((class, line)) => (class, line, &line[line.find(class).unwrap_or(0)..]),
                // With status 0, only a report's opening tells it from a normal end.
                None if opened && (code != 0 || !self.opening.is_empty()) => {
                    ("", &*report, &*report)
                }
                None => return None,
            },
        };
        let ending = self.exception(class, message, last_lines(shown));
        stdout.truncate(start.unwrap_or(stdout.len()));
        Some(ending)
    }

    fn report_start(&self, stdout: &[u8]) -> Option<usize> {
        if !self.opening.is_empty() {
            return memmem::find(stdout, self.opening.as_bytes());
        }
        let (_, before_last) = stdout.split_last()?;
        let start = memchr::memrchr(b'\n', before_last).map_or(0, |newline| newline + 1);
        // A program may well print the bare name of a class.
        (self.status != 0 || stdout[start..].contains(&b':')).then_some(start)
    }
}

/// The words that different reports start with, up to any number or path.
fn shared_opening(reports: &[String]) -> &str {
    let [first, others @ ..] = reports else { return "" };
    let fixed =
        first.split(|it: char| it.is_ascii_digit() || "/\n".contains(it)).next().unwrap_or("");
    let mut openings = fixed.rmatch_indices([' ', ':']).map(|(at, _)| &fixed[..=at]);
    let shared = openings.find(|it| others.iter().all(|other| other.starts_with(it)));
    shared.filter(|_| !others.is_empty()).unwrap_or("").trim_end()
}

/// The class that the last traceback ends with, and the text from there on.
fn class_in_traceback(report: &str) -> Option<(&str, &str)> {
    let (_, mut rest) = report.rsplit_once(TRACEBACK)?;
    while rest.starts_with(char::is_whitespace) {
        rest = rest.split_once('\n')?.1;
    }
    let qualified = rest.split([':', '\r', '\n']).next()?;
    let class = qualified.rsplit('.').next()?;
    (!class.is_empty() && class.chars().all(is_in_name)).then_some((class, rest))
}

/// The first word that is spelled as the built-in exceptions are, and its line.
fn class_among_words(report: &str) -> Option<(&str, &str)> {
    let is_class = |word: &&str| {
        word.starts_with(|first: char| first.is_ascii_uppercase())
            && (word.ends_with("Error") && *word != "Error"
                || ["StopIteration", "GeneratorExit", "BaseException"].contains(word))
    };
    // Indented lines quote the program, which may name any class.
    report
        .lines()
        .filter(|line| !line.starts_with(char::is_whitespace))
        .find_map(|line| Some((line.split(|it| !is_in_name(it)).find(is_class)?, line)))
}

fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

fn last_lines(text: &str) -> String {
    let lines: Vec<_> = text.trim().lines().collect();
    lines[lines.len().saturating_sub(REPORT_LINES)..].join("\n")
}
