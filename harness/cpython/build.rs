//! Checks that the configured Python can be embedded, and records where it lives.

use std::path::Path;

use pyo3_build_config::{PythonImplementation, PythonVersion};

const OLDEST: PythonVersion = PythonVersion { major: 3, minor: 10 };

fn main() {
    let config = pyo3_build_config::get();
    let executable = config.executable().unwrap_or("python3");
    let library = config.lib_dir().zip(config.lib_name());
    let problem = if config.implementation() != PythonImplementation::CPython {
        Some("is not CPython".to_owned())
    } else if config.version() < OLDEST {
        Some(format!("is version {}", config.version()))
    } else if !library.is_some_and(|(directory, name)| has_shared_library(directory, name)) {
        Some("has no shared library to link with".to_owned())
    } else {
        None
    };
    if let Some(problem) = problem {
        println!(
            "cargo::error={executable} {problem}. pyparity embeds CPython {OLDEST} or newer as a \
             shared library: install python3-dev (Debian, Ubuntu), python3-devel (Fedora) or \
             conda-forge's python, or build one with --enable-shared. To choose among several, \
             set PYO3_PYTHON=/path/to/python3."
        );
    }
    println!("cargo::rustc-env=PYPARITY_PYTHON={executable}");
    pyo3_build_config::add_libpython_rpath_link_args();
}

fn has_shared_library(directory: &str, name: &str) -> bool {
    Path::new(directory).join(format!("lib{name}.so")).exists()
}
