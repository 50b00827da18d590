//! Strings: UTF-8 that is indexed by code point.

use std::cell::Cell;
use std::hash::BuildHasher;
use std::ops::{Deref, Range};

use compact_str::CompactString;
use rustc_hash::FxBuildHasher;

pub struct Str {
    text: CompactString,
    char_count: usize,
    /// Zero until it is needed.
    hash: Cell<i64>,
    /// The character and byte found last, so that a walk by index over non-ASCII text is linear.
    cursor: Cell<(u32, u32)>,
}

impl Str {
    #[inline]
    pub fn new(text: CompactString) -> Self {
        let char_count = if text.is_ascii() { text.len() } else { text.chars().count() };
        Self::counted(text, char_count)
    }

    /// For a caller that already knows how many code points there are.
    #[inline]
    pub fn counted(text: CompactString, char_count: usize) -> Self {
        debug_assert_eq!(text.chars().count(), char_count);
        Self { text, char_count, hash: Cell::new(0), cursor: Cell::new((0, 0)) }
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
        if index == 0 || index == self.char_count {
            return if index == 0 { 0 } else { self.text.len() };
        }
        let (from, byte) = self.cursor.get();
        let (before, after) = self.text.split_at(byte as usize);
        let offset = match index.checked_sub(from as usize) {
            Some(ahead) => after.char_indices().nth(ahead).map(|(at, _)| before.len() + at),
            None => before.char_indices().nth_back(from as usize - index - 1).map(|(at, _)| at),
        };
        let offset = offset.unwrap_or(self.text.len());
        if let Ok(byte) = u32::try_from(offset) {
            self.cursor.set((index as u32, byte));
        }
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

impl Deref for Str {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        &self.text
    }
}
