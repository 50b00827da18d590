//! Shrinks a Python program for as long as an [`Oracle`] says that it still shows what is wanted.
//!
//! Reduction works on the tree, in small passes that run to a fixed point. Every candidate is in
//! the given subset and is put to the oracle once at most. Candidates are tried on all threads of
//! the current rayon pool, and the result is the one that a single thread would reach. A program
//! that holds only in its own spelling is reduced as text.
//!
//! ```
//! use pyparity_syntax::{FeatureSet, Tier};
//!
//! let source = "total = 7\nif total > 2:\n    print(total + 40 // 3)\n";
//! let divides = |candidate: &str| candidate.contains("//");
//! let reduced = pyparity_reduce::reduce(source, FeatureSet::up_to(Tier::TinyPy), &divides);
//! assert_eq!(reduced, "0 // 0\n");
//! ```

mod edit;
mod literal;
mod nodes;
mod oracle;
mod passes;
mod program;
mod reducer;
mod search;
mod size;
mod text;
mod trace;

use pyparity_syntax::FeatureSet;

pub use literal::{is_literal, negated};
pub use nodes::Nodes;
pub use oracle::Oracle;
pub use passes::Stage;
pub use reducer::Reducer;
pub use trace::{Operation, Trace};

/// The smallest program found for which the oracle holds, as it must for `source`.
pub fn reduce(source: &str, subset: FeatureSet, oracle: &dyn Oracle) -> String {
    let reducer = Reducer::new(subset, oracle);
    let stages = [Stage::Values, Stage::Operators, Stage::Spelling];
    stages.into_iter().fold(source.to_owned(), |source, stage| reducer.run(&source, stage))
}
