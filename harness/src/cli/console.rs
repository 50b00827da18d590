//! Results go to stdout, and all else to stderr. A reader that has gone away is no error.

use std::fmt::Display;
use std::io::{self, Write};

use anyhow::{Context, Result};
use pyparity::Stop;
use pyparity::report::terminal::{BAD, DOUBTFUL, plain};

use super::Exit;

/// Prints text for people, with its colours if stdout takes them.
pub fn print(text: impl Display) -> Result<()> {
    deliver(anstream::stdout().lock(), text.to_string().as_bytes())
}

/// Prints programs, their output and JSON, in which every byte counts.
pub fn print_exactly(bytes: impl AsRef<[u8]>) -> Result<()> {
    deliver(io::stdout().lock(), bytes.as_ref())
}

fn deliver(mut stdout: impl Write, bytes: &[u8]) -> Result<()> {
    match stdout.write_all(bytes).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write to stdout"),
    }
}

pub fn note(text: impl Display) {
    // There is nowhere to report that stderr has failed.
    _ = anstream::stderr().write_all(format!("{text}\n").as_bytes());
}

pub fn warn(text: impl Display) {
    note(format_args!("{DOUBTFUL}warning{DOUBTFUL:#}: {}", plain(text)));
}

pub fn error(text: impl Display) {
    note(format_args!("{BAD}error{BAD:#}: {}", plain(text).trim_end()));
}

/// Makes Ctrl-C, SIGTERM and SIGHUP a request to wind up. A second one ends the process at once.
pub fn stop_on_signal() -> Result<Stop> {
    let stop = Stop::default();
    let signalled = stop.clone();
    let mut first = None;
    ctrlc::set_handler(move || {
        // `timeout` and some shells signal both a process and its group.
        if first.get_or_insert_with(std::time::Instant::now).elapsed().as_millis() > 200 {
            std::process::exit(Exit::Trouble as i32);
        }
        signalled.interrupt();
    })?;
    Ok(stop)
}
