//! CPython, embedded through pyo3, as a pyparity engine.
//!
//! A [`Worker`] keeps the interpreter in a child process, which is replaced when a program hangs
//! or crashes it; campaigns use one for each thread. [`InProcess`] keeps it in this process, for
//! fuzz targets. Each program gets a fresh namespace, with only the built-ins that a subset can
//! admit.
//!
//! ```
//! use pyparity_cpython::Worker;
//! use pyparity_engine::Engine;
//!
//! let outcome = Worker::new().run("print(2 ** 64)\nprint(open)\n")?;
//! assert_eq!(outcome.output, b"18446744073709551616\n");
//! assert_eq!(outcome.ending.exception(), Some("NameError"));
//! # Ok::<(), pyparity_engine::EngineError>(())
//! ```
//!
//! A package that links this crate into an executable depends on `pyo3` too, and calls
//! `pyo3_build_config::add_libpython_rpath_link_args()` in its build script. Otherwise the
//! executable loads whichever libpython the system finds first.

mod capture;
mod in_process;
mod interpreter;
mod startup;
mod worker;

pub use in_process::InProcess;
pub use startup::{EXECUTABLE, identity, version};
pub use worker::Worker;
