//! The tree, parser, printer, features and subsets of the Python that pyparity admits. Nothing
//! here evaluates a program.
//!
//! ```
//! use pyparity_syntax::{Feature, Subset, Tier, print};
//!
//! let tinypy = Subset::builtin(Tier::TinyPy);
//! let admitted = tinypy.admit("print((1 + 2) // (3))")?;
//! assert!(admitted.features.contains(Feature::FloorDiv));
//! assert_eq!(print(&admitted.module), "print((1 + 2) // 3)\n");
//!
//! let refusal = tinypy.admit("import os\nx = 1 / 2").unwrap_err();
//! assert_eq!(refusal.to_string(), "Import is not in tinypy; Div is not in tinypy");
//! # Ok::<(), pyparity_syntax::Refusal>(())
//! ```

mod admit;
mod construct;
mod feature;
pub mod limits;
mod operator;
mod parse;
mod print;
mod production;
mod refusal;
pub mod scope;
mod sexpr;
mod source;
mod subset;
mod tree;
pub mod visit;
pub mod withheld;

pub use admit::{Admitted, admit, admit_tree};
pub use dashu_int::{IBig, UBig};
pub use feature::{Feature, FeatureSet, Kind, Shape, Signature, SignatureParameter, Tier};
pub use parse::{parse, tokens};
pub use print::{print, print_expr, print_varied};
pub use refusal::{Offence, Refusal};
pub use sexpr::sexpr;
pub use source::{Lines, read_source};
pub use subset::{Difference, Subset, SubsetError};
pub use tree::*;
