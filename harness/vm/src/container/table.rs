//! The hash table behind dicts and sets. It keeps the order of insertion.
//!
//! Comparing keys can run the program's code, which can change the table, so no borrow is held
//! while that happens.

use std::cell::RefCell;
use std::mem;

use hashbrown::HashTable;
use smallvec::SmallVec;

use crate::error::{Error, Result};
use crate::protocol::{quick_equal, quick_hash};
use crate::value::{Mutable, Ref, Value};
use crate::vm::Vm;

/// Tables with no more entries than this are searched from end to end.
const MOST_UNINDEXED: usize = 8;

#[derive(Default)]
pub struct Table(RefCell<Entries>);

#[derive(Clone, Default)]
struct Entries {
    /// A removed entry stays, with its key unbound, until there are many such.
    slots: Vec<Entry>,
    index: HashTable<u32>,
    len: usize,
    /// Counts the keys added and removed.
    version: u64,
}

#[derive(Clone, Default)]
pub struct Entry {
    pub hash: i64,
    pub key: Value,
    pub value: Value,
}

/// What a view or an iterator gives of each entry.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Key,
    Value,
    Item,
}

impl Part {
    pub fn view_name(self) -> &'static str {
        match self {
            Self::Key => "dict_keys",
            Self::Value => "dict_values",
            Self::Item => "dict_items",
        }
    }

    #[inline(always)]
    fn of(self, entry: &Entry) -> Value {
        match self {
            Self::Key => entry.key.clone(),
            Self::Value => entry.value.clone(),
            Self::Item => Value::pair(entry.key.clone(), entry.value.clone()),
        }
    }
}

/// Python's hashes of small numbers are the numbers, and the index needs all bits mixed.
#[inline]
fn spread(hash: i64) -> u64 {
    (hash as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(26)
}

impl Entries {
    /// The first slot that has this hash and a key that matches.
    #[inline(always)]
    fn find(&self, hash: i64, mut matches: impl FnMut(usize, &Value) -> bool) -> Option<usize> {
        if self.slots.len() <= MOST_UNINDEXED {
            for (slot, entry) in self.slots.iter().enumerate() {
                if entry.hash == hash && entry.key.is_bound() && matches(slot, &entry.key) {
                    return Some(slot);
                }
            }
            return None;
        }
        let found = self.index.find(
            spread(hash),
            #[inline(always)]
            |&slot| {
                let entry = &self.slots[slot as usize];
                entry.hash == hash && matches(slot as usize, &entry.key)
            },
        );
        found.map(|&slot| slot as usize)
    }

    #[inline(always)]
    fn push(&mut self, entry: Entry) {
        self.slots.push(entry);
        self.len += 1;
        self.version += 1;
        if self.slots.len() > MOST_UNINDEXED {
            if self.index.is_empty() || self.slots.len() > 2 * self.len {
                self.rebuild();
            } else {
                self.add_to_index(self.slots.len() - 1);
            }
        }
    }

    #[inline]
    fn add_to_index(&mut self, slot: usize) {
        let hash_of = |slot: &u32| spread(self.slots[*slot as usize].hash);
        self.index.insert_unique(hash_of(&(slot as u32)), slot as u32, hash_of);
    }

    fn rebuild(&mut self) {
        self.slots.retain(|entry| entry.key.is_bound());
        let indexed = if self.len > MOST_UNINDEXED { self.len } else { 0 };
        self.index = HashTable::with_capacity(2 * indexed);
        (0..indexed).for_each(|slot| self.add_to_index(slot));
    }

    fn remove(&mut self, slot: usize) -> Entry {
        let entry = mem::take(&mut self.slots[slot]);
        if let Ok(found) = self.index.find_entry(spread(entry.hash), |&it| it as usize == slot) {
            found.remove();
        }
        while self.slots.pop_if(|last| !last.key.is_bound()).is_some() {}
        if self.slots.len() <= MOST_UNINDEXED {
            self.index.clear();
        }
        self.len -= 1;
        self.version += 1;
        entry
    }
}

impl Table {
    pub fn create() -> Ref<Self> {
        Ref::tracked(Self::default)
    }

    pub fn copy(&self) -> Ref<Self> {
        Ref::tracked(|| Self(self.0.clone()))
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.0.borrow().len
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    #[inline]
    pub fn version(&self) -> u64 {
        self.0.borrow().version
    }

    /// One more than the last slot in use.
    pub fn end(&self) -> usize {
        self.0.borrow().slots.len()
    }

    /// The first entry from `slot` on, with its slot.
    #[inline]
    pub fn next_from(&self, slot: usize, part: Part) -> Option<(usize, Value)> {
        let entries = self.0.borrow();
        let mut rest = entries.slots.iter().enumerate().skip(slot);
        rest.find(|(_, entry)| entry.key.is_bound()).map(|(slot, entry)| (slot, part.of(entry)))
    }

    /// The last entry before `slot`, with its slot.
    pub fn last_before(&self, slot: usize, part: Part) -> Option<(usize, Value)> {
        let entries = self.0.borrow();
        let mut rest = entries.slots.iter().enumerate().take(slot);
        rest.rfind(|(_, entry)| entry.key.is_bound()).map(|(slot, entry)| (slot, part.of(entry)))
    }

    fn snapshot<T>(&self, copy: impl FnMut(&Entry) -> T) -> Vec<T> {
        let entries = self.0.borrow();
        let mut copies = Vec::with_capacity(entries.len);
        copies.extend(entries.slots.iter().filter(|entry| entry.key.is_bound()).map(copy));
        copies
    }

    pub fn entries(&self) -> Vec<Entry> {
        self.snapshot(Entry::clone)
    }

    pub fn parts(&self, part: Part) -> Vec<Value> {
        self.snapshot(|entry| part.of(entry))
    }

    pub fn pairs(&self) -> Vec<(Value, Value)> {
        self.snapshot(|entry| (entry.key.clone(), entry.value.clone()))
    }

    #[inline(always)]
    pub fn part_at(&self, slot: usize, part: Part) -> Value {
        part.of(&self.0.borrow().slots[slot])
    }

    /// Gives the value that was there.
    #[inline(always)]
    pub fn replace_value_at(&self, slot: usize, value: Value) -> Value {
        self.0.borrow_mut().slots[slot].value.replace(value)
    }

    /// The slot of a string or a small int, if the search needs nothing but a glance at one key.
    #[inline(always)]
    pub fn find_quickly(&self, key: &Value) -> Option<Option<usize>> {
        self.find_by_first(quick_hash(key)?, key)
    }

    /// The first key with the same hash is nearly always the one.
    #[inline(always)]
    fn find_by_first(&self, hash: i64, key: &Value) -> Option<Option<usize>> {
        let entries = self.0.try_borrow().ok()?;
        let first = entries.find(hash, |_, _| true);
        first
            .is_none_or(|slot| quick_equal(&entries.slots[slot].key, key) == Some(true))
            .then_some(first)
    }

    /// Adds an entry whose key is known to be absent.
    #[inline(always)]
    pub fn push(&self, entry: Entry) {
        self.0.borrow_mut().push(entry);
    }

    pub fn remove_at(&self, slot: usize) -> Entry {
        self.0.borrow_mut().remove(slot)
    }

    pub fn pop_last(&self) -> Option<Entry> {
        self.end().checked_sub(1).map(|last| self.remove_at(last))
    }

    /// Takes over the entries of `other`, which is left empty.
    pub fn replace_with(&self, other: &Self) {
        let version = self.version() + 1;
        self.0.replace(Entries { version, ..other.0.take() });
    }
}

impl Mutable for Table {
    fn empty(&self) {
        self.replace_with(&Self::default());
    }
}

impl Vm<'_> {
    /// The slot of a key whose hash is known.
    #[inline(always)]
    pub fn find_slot(&mut self, table: &Table, hash: i64, key: &Value) -> Result<Option<usize>> {
        match table.find_by_first(hash, key) {
            Some(slot) => Ok(slot),
            None => self.find_slot_by_calling(table, hash, key),
        }
    }

    #[inline(never)]
    fn find_slot_by_calling(
        &mut self,
        table: &Table,
        hash: i64,
        key: &Value,
    ) -> Result<Option<usize>> {
        let mut candidates = SmallVec::<[(usize, Value); 2]>::new();
        table.0.borrow().find(hash, |slot, stored| {
            candidates.push((slot, stored.clone()));
            false
        });
        self.spend(4 * candidates.len())?;
        candidates.sort_unstable_by_key(|(slot, _)| *slot);
        let version = table.version();
        for (slot, stored) in candidates {
            let equal = self.with_hidden_calls(|vm| vm.same_or_equal(&stored, key))?;
            if table.version() != version {
                return Err(Error::unsupported(
                    "changing a dict or set while its keys are compared",
                ));
            }
            if equal {
                return Ok(Some(slot));
            }
        }
        Ok(None)
    }

    /// Hashes a key, and gives the hash and the key's slot.
    #[inline(always)]
    pub fn locate(&mut self, table: &Table, key: &Value) -> Result<(i64, Option<usize>)> {
        let hash = self.hash_key(key)?;
        Ok((hash, self.find_slot(table, hash, key)?))
    }
}
