//! Names the stage of the VM that is at fault. Each pass gives Python, which CPython can run: the
//! first whose output behaves otherwise than the program is guilty.

use std::fmt;

use pyparity_compile::passes::{self, Pass};
use pyparity_engine::{EngineError, Outcome, Verdict, compare};
use pyparity_syntax::{Tier, admit, print};

use crate::engines::catch_crash;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blame {
    /// The tree, printed again, is another program.
    Parser,
    Pass(&'static str),
    /// Code generation or the machine.
    Backend,
}

impl fmt::Display for Blame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Parser => f.write_str("the parser"),
            Self::Pass(name) => write!(f, "the pass {name}"),
            Self::Backend => f.write_str("code generation or the machine"),
        }
    }
}

/// Blames a program on which the VM diverges when it is compiled with these passes.
pub fn blame(
    source: &str,
    passes: &[Pass],
    mut reference: impl FnMut(&str) -> Result<Outcome, EngineError>,
) -> Result<Blame, EngineError> {
    let right = reference(source)?;
    let mut previous = source.to_owned();
    for count in 0..=passes.len() {
        // Anew for each pass, so that one which panics is known by name.
        let output = catch_crash(|| {
            let admitted = admit(source, Tier::Full.features()).ok()?;
            let parsed = print(&admitted.module);
            Some(passes::outputs(admitted, &passes[..count]).pop().map_or(parsed, |(_, it)| it))
        });
        let stage = passes[..count].last().map_or(Blame::Parser, |pass| Blame::Pass(pass.name));
        let Ok(Some(output)) = output else { return Ok(stage) };
        if output != previous
            && matches!(compare(&reference(&output)?, &right), Verdict::Diverge(_))
        {
            return Ok(stage);
        }
        previous = output;
    }
    Ok(Blame::Backend)
}
