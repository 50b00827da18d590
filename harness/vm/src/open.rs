//! Behaviour that Python leaves open, or on which its versions disagree. A run that touches any
//! cannot be held against another implementation.

pub const SET_ORDER: &str = "the order of a set";
pub const SET_REPRESENTATIVE: &str = "which of two equal members a set keeps";
pub const ADDRESS: &str = "the address of an object";
pub const HASH: &str = "the hash of something other than a number";
pub const IDENTITY: &str = "the identity of equal values";
pub const NAN_IDENTITY: &str = "the identity of a NaN in a container";
pub const MESSAGE: &str = "the message of a built-in exception";
pub const RECURSION: &str = "the recursion limit";
pub const HIDDEN_CALLS: &str =
    "how often a lookup, a sort or a traceback calls special methods that have effects";
pub const PARTIAL_ORDER: &str = "sorting values that have no total order";
pub const FAILED_SORT: &str = "the order of a list after its sort has failed";
pub const KEYS_REPLACED: &str = "iterating over a dict or set whose keys are being replaced";
pub const ABANDONED_GENERATOR: &str = "when an abandoned generator is finalized";
pub const INTERNAL_TYPE: &str = "the name of an internal type";
pub const VERSION: &str = "behaviour that changed between versions of Python";
