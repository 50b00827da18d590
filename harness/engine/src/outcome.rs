//! What came of running a program.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

/// A program that takes no more processor time than this has finished promptly.
pub const PROMPTLY: Duration = Duration::from_millis(25);

/// The bytes that a program printed, and how it ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcome {
    #[serde(with = "text_or_bytes")]
    pub output: Vec<u8>,
    pub ending: Ending,
    /// Set by an engine that notices when a run rests on what Python leaves open.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub open: Option<OpenBehaviour>,
    /// The program did not finish [promptly](PROMPTLY), so an engine that runs out of time on it
    /// need not have hung. Not measured within a batch.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub slow: bool,
}

impl Outcome {
    pub fn new(output: impl Into<Vec<u8>>, ending: Ending) -> Self {
        Self { output: output.into(), ending, open: None, slow: false }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    Normal,
    /// An uncaught exception. The class is compared; the report, such as a traceback, is not.
    Exception {
        /// Empty when the engine does not name classes. That matches any class.
        class: String,
        report: String,
    },
    /// A signal, a panic or an exit that no Python exception explains.
    Crash {
        report: String,
    },
    Limit(Limit),
    /// The engine said that it does not implement something.
    Unsupported {
        what: String,
    },
}

impl Ending {
    /// The class of the uncaught exception, if there was one.
    pub fn exception(&self) -> Option<&str> {
        match self {
            Self::Exception { class, .. } => Some(class),
            _ => None,
        }
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Normal => f.write_str("ran to its end"),
            Self::Exception { class, .. } if class.is_empty() => f.write_str("raised an exception"),
            Self::Exception { class, .. } => write!(f, "raised {class}"),
            Self::Crash { report } => write!(f, "crashed: {}", report.lines().next().unwrap_or("")),
            Self::Limit(limit) => write!(f, "hit the {limit} limit"),
            Self::Unsupported { what } => write!(f, "met something unsupported: {what}"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Limit {
    /// Time, or the fuel that stands for it.
    Time,
    Memory,
    Output,
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Time => "time",
            Self::Memory => "memory",
            Self::Output => "output",
        })
    }
}

/// The first point at which a run touched behaviour that Python leaves open.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OpenBehaviour {
    pub reason: String,
    /// How many bytes had been printed by then. Those can still be compared.
    pub settled_output: usize,
}

/// Stores output as a string, so that findings can be read, or as numbers when it is not UTF-8.
mod text_or_bytes {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    #[derive(Deserialize)]
    #[serde(untagged)]
    enum Stored {
        Text(String),
        Bytes(Vec<u8>),
    }

    pub fn serialize<S: Serializer>(output: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
        match str::from_utf8(output) {
            Ok(text) => text.serialize(serializer),
            Err(_) => output.serialize(serializer),
        }
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<u8>, D::Error> {
        Ok(match Stored::deserialize(deserializer)? {
            Stored::Text(text) => text.into_bytes(),
            Stored::Bytes(bytes) => bytes,
        })
    }
}
