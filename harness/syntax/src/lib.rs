//! The tree, parser, printer, features and subsets of the Python that pyparity admits.

mod feature;
mod operator;
mod tree;

pub use dashu_int::{IBig, UBig};
pub use feature::{Feature, FeatureSet, Kind, Shape, Signature, SignatureParameter, Tier};
pub use tree::*;
