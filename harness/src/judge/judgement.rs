//! What a judge says of one program.

use pyparity_engine::{Divergence, Outcome};
use pyparity_syntax::{FeatureSet, Refusal};

/// Where a program comes from, which decides how far it is trusted and how long it may run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// A user wrote it, so it may do anything and take long.
    File,
    /// It is in the subset, short and free of open behaviour by construction.
    Generated,
    /// The reducer made it, so it may do anything, but is of no use unless it is short.
    Candidate,
}

#[derive(Clone, Debug)]
pub enum Judgement {
    /// Outside the subset, and run on no engine.
    Refused(Refusal),
    /// The features are known if the VM ran the program.
    Agree {
        features: Option<FeatureSet>,
    },
    Inconclusive {
        reason: String,
    },
    /// The engine under test does not implement something. That is not a bug.
    Unsupported {
        what: String,
    },
    Diverge(Box<Mismatch>),
}

/// A divergence, with the evidence.
#[derive(Clone, Debug)]
pub struct Mismatch {
    pub divergence: Divergence,
    pub tested: Outcome,
    pub reference: Outcome,
    /// What the program's text has, and what its run reached.
    pub features: FeatureSet,
}

/// What the VM saw of a program.
#[derive(Clone, Debug)]
pub struct Watched {
    pub outcome: Outcome,
    /// What the program's text has, and what its run reached.
    pub features: FeatureSet,
}
