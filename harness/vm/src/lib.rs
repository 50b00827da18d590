//! A stack machine for the Python that pyparity admits.
//!
//! It runs a program under [`Limits`] and gives what it printed and how it ended. It also notices
//! when a run touches behaviour that Python leaves open, such as the order of a set, so that no
//! other implementation is blamed for differing there. It never calls CPython.
//!
//! ```
//! use pyparity_vm::{Ending, Limits};
//!
//! let run = pyparity_vm::run("print(2 ** 64 // -3)", &Limits::default())?;
//! assert_eq!(run.output, b"-6148914691236517206\n");
//! assert_eq!(run.ending, Ending::Normal);
//! # Ok::<(), pyparity_syntax::Refusal>(())
//! ```

mod builtin;
mod container;
mod error;
mod machine;
mod native;
mod number;
mod object;
mod open;
mod protocol;
mod run;
mod text;
mod value;
mod vm;

use std::sync::LazyLock;

use pyparity_compile::code::Program;
use pyparity_syntax::{FeatureSet, Refusal, Tier};

pub use run::{Ending, Limit, Limits, Open, Run, Uncaught};

use error::{Cause, Stop};
use vm::Vm;

/// Compiles and runs a program, unless it is outside the widest subset.
pub fn run(source: &str, limits: &Limits) -> Result<Run, Refusal> {
    static FULL: LazyLock<FeatureSet> = LazyLock::new(|| FeatureSet::up_to(Tier::Full));
    let program = pyparity_compile::compile(pyparity_syntax::admit(source, &FULL)?);
    Ok(run_program(&program, limits))
}

pub fn run_program(program: &Program, limits: &Limits) -> Run {
    let mut vm = Vm::new(program, limits);
    let ending = match vm.run_module().map_err(|error| vm.exception_of(error)) {
        Ok(()) => Ending::Normal,
        Err(Ok(exception)) => Ending::Exception(vm.describe_uncaught(&exception)),
        Err(Err(stop)) => match *stop.0 {
            Cause::Stop(Stop::Limit(limit)) => Ending::Limit(limit),
            Cause::Stop(Stop::Unsupported(what)) => Ending::Unsupported(what.into()),
            _ => unreachable!("every other error is an exception"),
        },
    };
    let abandoned = vm.free_values();
    let open = vm.open.into_iter().chain(abandoned).min_by_key(|open| open.settled_output);
    Run {
        output: std::mem::take(&mut vm.output).into_bytes(),
        ending,
        open,
        exercised: vm.exercised,
    }
}
