//! The server's end of the protocol, for an implementation written in Rust.

use std::io::{self, BufRead, BufReader, BufWriter, ErrorKind, Read, Write};
use std::time::{Duration, Instant};

use super::{BUFFERED_VERSION, GREETING, write_reply};
use crate::Outcome;

const BUFFER_BYTES: usize = 256 << 10;
/// Replies held for longer would count against the time of a later program.
const LONGEST_HOLD: Duration = Duration::from_millis(20);
const LONGEST_HEADER: u64 = 256;

/// Answers each request on `input` with what `run` gives, until the input ends.
///
/// Replies go out together, so that a batch costs a few system calls in all.
pub fn serve(
    version: &str,
    input: impl Read,
    output: impl Write,
    mut run: impl FnMut(&str) -> Outcome,
) -> io::Result<()> {
    let mut requests = BufReader::with_capacity(BUFFER_BYTES, input);
    let mut replies = BufWriter::with_capacity(BUFFER_BYTES, output);
    writeln!(replies, "{GREETING} {BUFFERED_VERSION} {version}")?;
    let (mut header, mut source) = (String::new(), String::new());
    let mut held_since = Instant::now();
    loop {
        if requests.buffer().is_empty() || held_since.elapsed() > LONGEST_HOLD {
            replies.flush()?;
            if requests.fill_buf()?.is_empty() {
                return Ok(());
            }
            held_since = Instant::now();
        }
        header.clear();
        source.clear();
        requests.by_ref().take(LONGEST_HEADER).read_line(&mut header)?;
        let malformed = || io::Error::new(ErrorKind::InvalidData, "malformed request");
        let (length, mark) = header.trim_end().split_once(' ').ok_or_else(malformed)?;
        let length: usize = length.parse().map_err(|_| malformed())?;
        if requests.by_ref().take(length as u64).read_to_string(&mut source)? != length {
            return Err(malformed());
        }
        write_reply(&mut replies, &run(&source), mark)?;
    }
}
