//! Runs Python programs on any implementation and compares the outcomes.
//!
//! An [`Engine`] turns source text into an [`Outcome`], and [`compare`] turns two outcomes into a
//! [`Verdict`]. Two engines here drive other executables, within [`Limits`] and with no process
//! left behind: [`Command`] starts one process for each program, and [`Session`] gives many
//! programs to one process. [`serve`] is the other end of a session.
//!
//! ```
//! use pyparity_engine::{Command, Engine, Launch, Session, Verdict, compare};
//!
//! let mut plain = Command::new(Launch::parse("python3 {}")?);
//! let mut kept_alive = Session::exec(Launch::parse("python3 {}")?);
//! let program = "print(7 // -2)\nprint(1 % 0)\n";
//! let outcome = plain.run(program)?;
//! assert_eq!(outcome.output, b"-4\n");
//! assert_eq!(outcome.ending.exception(), Some("ZeroDivisionError"));
//! assert_eq!(compare(&outcome, &kept_alive.run(program)?), Verdict::Agree);
//! # Ok::<(), pyparity_engine::EngineError>(())
//! ```

#[cfg(not(target_os = "linux"))]
compile_error!("pyparity contains the processes that it starts by means that only Linux has");

mod command;
mod compare;
mod engine;
mod launch;
mod outcome;
mod pack;
mod process;
mod protocol;
mod reporting;

pub use command::{Command, Transcript};
pub use compare::{Difference, Divergence, Verdict, compare, first_difference};
pub use engine::{Engine, EngineError, Identity, Limits};
pub use launch::{FILE_PLACEHOLDER, Launch};
pub use outcome::{Ending, Limit, OpenBehaviour, Outcome, PROMPTLY};
pub use pack::Packed;
pub use protocol::{Reply, Session, serve};
pub use reporting::{Reporting, Stream};
