//! The tree, parser, printer, features and subsets of the Python that pyparity admits.

mod construct;
mod feature;
pub mod limits;
mod operator;
mod parse;
mod print;
mod refusal;
pub mod scope;
mod source;
mod tree;
pub mod visit;

pub use dashu_int::{IBig, UBig};
pub use feature::{Feature, FeatureSet, Kind, Shape, Signature, SignatureParameter, Tier};
pub use parse::{parse, tokens};
pub use print::{print, print_expr, print_varied};
pub use refusal::{Offence, Refusal};
pub use source::{Lines, read_source};
pub use tree::*;
