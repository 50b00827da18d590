//! What came of running a program.

/// The bytes that a program printed, and how it ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub output: Vec<u8>,
    pub ending: Ending,
    /// Set by an engine that notices when a run rests on what Python leaves open.
    pub open: Option<OpenBehaviour>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    Normal,
    /// An uncaught exception. The class is compared; the report, such as a traceback, is not.
    Exception {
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    /// Time, or the fuel that stands for it.
    Time,
    Memory,
    Output,
}

/// The first point at which a run touched behaviour that Python leaves open.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OpenBehaviour {
    pub reason: String,
    /// How many bytes had been printed by then. Those can still be compared.
    pub settled_output: usize,
}
