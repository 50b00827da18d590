//! Compiles pyparity's subset of Python to stack code.
//!
//! Small [`passes`] rewrite the program into simpler Python. What is left is lowered into a
//! control-flow graph for each function, which is assembled into [`code`].
//!
//! ```
//! use pyparity_syntax::{Tier, admit};
//!
//! let source = "n = 1\nwhile n < 100:\n    n *= 2\n";
//! let program = pyparity_compile::compile(admit(source, Tier::TinyPy.features())?);
//! assert_eq!(program.globals[0].name, "n");
//! assert!(pyparity_compile::dump::listing(&program, source).contains("Branch"));
//! # Ok::<(), pyparity_syntax::Refusal>(())
//! ```

mod assemble;
pub mod code;
pub mod dump;
mod graph;
mod layout;
mod lower;
pub mod passes;

use pyparity_syntax::Admitted;
use pyparity_syntax::scope::Scopes;

use code::Program;
use passes::Pass;

pub fn compile(mut program: Admitted) -> Program {
    // These passes add no names but their own, so the scopes still hold.
    let names = passes::run(&mut program, passes::ALL, |_, _| {});
    lower::lower(&program, &names, |_, _| {})
}

/// Compiles with other passes, which must remove at least what [`passes::ALL`] do.
pub fn compile_with(mut program: Admitted, passes: &[Pass]) -> Program {
    let names = passes::run(&mut program, passes, |_, _| {});
    program.scopes = Scopes::of(&program.module);
    lower::lower(&program, &names, |_, _| {})
}
