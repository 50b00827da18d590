//! Why a program is not run.

use std::fmt;

use crate::{Feature, Span};

/// Everything that is wrong with a program, in the order of its source. Never empty.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub struct Refusal {
    pub offences: Vec<Offence>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Offence {
    pub span: Span,
    pub message: String,
    /// The feature that would admit it, if there is one.
    pub feature: Option<Feature>,
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, offence) in self.offences.iter().enumerate() {
            write!(f, "{}{}", if index == 0 { "" } else { "; " }, offence.message)?;
        }
        Ok(())
    }
}

/// Gathers offences against one subset.
pub(crate) struct Offences<'a> {
    subset: &'a str,
    list: Vec<Offence>,
}

impl<'a> Offences<'a> {
    pub fn new(subset: &'a str) -> Self {
        Self { subset, list: Vec::new() }
    }

    #[cold]
    pub fn add(&mut self, span: Span, message: impl fmt::Display) {
        self.list.push(Offence { span, message: message.to_string(), feature: None });
    }

    /// Valid Python that the subset lacks.
    #[cold]
    pub fn outside(&mut self, span: Span, what: impl fmt::Display, feature: Option<Feature>) {
        let message = format!("{what} is not in {}", self.subset);
        self.list.push(Offence { span, message, feature });
    }

    pub fn finish<T>(mut self, result: T) -> Result<T, Refusal> {
        if self.list.is_empty() {
            return Ok(result);
        }
        self.list.sort_by_key(|offence| offence.span.start);
        self.list.dedup_by(|a, b| a.span.start == b.span.start && a.message == b.message);
        Err(Refusal { offences: self.list })
    }
}
