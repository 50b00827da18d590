//! The crate from outside.

mod against_cpython;
mod limits;
mod printing;
mod refusals;
mod scopes;
mod subsets;

use pyparity_syntax::{Admitted, Refusal, Tier};

/// Small programs that between them hold every production.
fn samples() -> impl Iterator<Item = &'static str> {
    include_str!("samples.txt").split("\n\n")
}

fn admit(tier: Tier, source: &str) -> Result<Admitted, Refusal> {
    pyparity_syntax::admit(source, tier.features())
}

/// The offences in a line, or nothing if the program is admitted.
fn offences(tier: Tier, source: &str) -> String {
    admit(tier, source).err().map(|refusal| refusal.to_string()).unwrap_or_default()
}
