//! Strings: UTF-8 that is indexed by code point.

use std::cell::Cell;
use std::hash::BuildHasher;
use std::ops::{Deref, Range};

use compact_str::CompactString;
use rustc_hash::FxBuildHasher;

use super::{Ref, Value};

pub struct Str {
    text: CompactString,
    char_count: usize,
    /// Zero until it is needed.
    hash: Cell<i64>,
    /// For text beyond ASCII, the byte of every [`STRIDE`]th character, as far as has been needed.
    #[expect(clippy::box_collection, reason = "few strings have any, and all have this field")]
    marks: Cell<Option<Box<Vec<usize>>>>,
}

const STRIDE: usize = 8;

impl Str {
    #[inline]
    pub fn new(text: CompactString) -> Self {
        let char_count = count_chars(&text);
        Self::counted(text, char_count)
    }

    /// For a caller that already knows how many code points there are.
    #[inline(always)]
    pub fn counted(text: CompactString, char_count: usize) -> Self {
        debug_assert_eq!(text.chars().count(), char_count);
        Self { text, char_count, hash: Cell::new(0), marks: Cell::new(None) }
    }

    /// A copy of the text, made in its place.
    #[inline(always)]
    pub fn copy_of(text: &str, char_count: usize) -> Value {
        let mut copy = Ref::build(|| Self::counted(CompactString::const_new(""), 0));
        if let Some(copy) = copy.unique() {
            copy.text.push_str(text);
            copy.char_count = char_count;
        }
        Value::Str(copy)
    }

    #[inline]
    pub fn as_str(&self) -> &str {
        &self.text
    }

    #[inline]
    pub fn char_count(&self) -> usize {
        self.char_count
    }

    #[inline]
    pub fn is_ascii(&self) -> bool {
        self.char_count == self.text.len()
    }

    #[inline]
    pub fn hash(&self) -> i64 {
        if self.hash.get() == 0 {
            self.hash.set(FxBuildHasher.hash_one(self.text.as_bytes()) as i64);
        }
        self.hash.get()
    }

    /// The byte at which a code point starts; `index` may be the length.
    #[inline]
    pub fn byte_offset(&self, index: usize) -> usize {
        if self.is_ascii() { index } else { self.seek(index) }
    }

    fn seek(&self, index: usize) -> usize {
        let width = |lead: u8| lead.leading_ones().max(1) as usize;
        let skip = |from, count| {
            (0..count).fold(from, |at: usize, _| at + width(self.text.as_bytes()[at]))
        };
        if index == self.char_count {
            return self.text.len();
        }
        if index < 2 * STRIDE {
            return skip(0, index);
        }
        let mut marks = self.marks.take().unwrap_or_default();
        while marks.len() <= index / STRIDE {
            marks.push(marks.last().map_or(0, |&last| skip(last, STRIDE)));
        }
        let offset = skip(marks[index / STRIDE], index % STRIDE);
        self.marks.set(Some(marks));
        offset
    }

    /// The text of these code points.
    #[inline]
    pub fn part(&self, chars: Range<usize>) -> &str {
        &self.text[self.byte_offset(chars.start)..self.byte_offset(chars.end)]
    }

    pub fn append(&mut self, other: &Self) {
        self.text.push_str(other);
        self.char_count += other.char_count;
        self.hash.set(0);
    }
}

#[inline]
pub(super) fn count_chars(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.chars().count() }
}

impl Deref for Str {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        &self.text
    }
}
