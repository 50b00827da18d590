//! Source text: reading it from a file, and finding lines in it.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::limits::MAX_SOURCE_BYTES;

/// Reads a program as Python would: without a byte order mark, and with `\n` ending each line.
///
/// The error says why the file is no program, and leaves naming it to the caller.
pub fn read_source(path: impl AsRef<Path>) -> io::Result<String> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_SOURCE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > MAX_SOURCE_BYTES {
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, crate::limits::too_long()));
    }
    let text = str::from_utf8(&bytes).map_err(|error| {
        let line = 1 + bytes[..error.valid_up_to()].iter().filter(|&&byte| byte == b'\n').count();
        io::Error::new(io::ErrorKind::InvalidData, format!("line {line} is not UTF-8"))
    })?;
    Ok(with_unix_newlines(text.strip_prefix('\u{feff}').unwrap_or(text)))
}

pub(crate) fn with_unix_newlines(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// Turns the offsets of spans into lines and columns, which count from 1.
pub struct Lines<'a> {
    source: &'a str,
    starts: Vec<u32>,
    /// The characters before each `STRIDE` bytes, so that a column in a long line is found quickly.
    characters: Vec<usize>,
}

const STRIDE: usize = 256;

fn count_characters(bytes: &[u8]) -> usize {
    bytes.iter().filter(|&&byte| byte & 0xc0 != 0x80).count()
}

impl<'a> Lines<'a> {
    pub fn new(source: &'a str) -> Self {
        let ends = source.match_indices(['\n', '\r']).map(|(at, _)| at);
        let starts = ends.filter(|&at| !source[at..].starts_with("\r\n")).map(|at| at as u32 + 1);
        let mut characters = vec![0];
        for (index, stride) in source.as_bytes().chunks_exact(STRIDE).enumerate() {
            characters.push(characters[index] + count_characters(stride));
        }
        Self { source, starts: std::iter::once(0).chain(starts).collect(), characters }
    }

    pub fn line(&self, offset: u32) -> usize {
        self.starts.partition_point(|&start| start <= offset)
    }

    /// The line, and the column in characters.
    pub fn position(&self, offset: u32) -> (usize, usize) {
        let line = self.line(offset);
        let before = |end: usize| {
            let rest = &self.source.as_bytes()[end - end % STRIDE..end];
            self.characters[end / STRIDE] + count_characters(rest)
        };
        let end = self.source.floor_char_boundary(offset as usize);
        (line, 1 + before(end) - before(self.starts[line - 1] as usize))
    }

    /// A line without its ending; empty if there is no such line.
    pub fn text(&self, line: usize) -> &'a str {
        let start = |index| self.starts.get(index).map_or(self.source.len(), |&at| at as usize);
        self.source[start(line.saturating_sub(1))..start(line)].trim_end_matches(['\n', '\r'])
    }
}
