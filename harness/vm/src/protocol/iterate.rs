//! Iteration.

use std::cell::Cell;

use pyparity_syntax::Feature;

use super::wrong_result;
use crate::container::{Iter, Part};
use crate::error::{Catch, Error, Result};
use crate::value::{Ref, Value};
use crate::vm::Vm;

impl Vm<'_> {
    pub fn iter(&mut self, value: &Value) -> Result<Value> {
        let next = Cell::new(0);
        Ok(Value::from(match value {
            Value::Iter(_) | Value::Generator(_) => return Ok(value.clone()),
            // Made apart from the rest, the commonest is built in its place.
            Value::List(_) | Value::Tuple(_) => {
                return Ok(Value::Iter(Ref::build(|| Iter::Items {
                    sequence: value.clone(),
                    next,
                })));
            }
            Value::Range(range) => Iter::over_range(range),
            Value::Str(text) => Iter::Chars { text: text.clone(), next_byte: next },
            Value::Dict(dict) => Iter::over_dict(dict, Part::Key, false),
            Value::View(view) => Iter::over_dict(&view.dict, view.part, false),
            Value::Set(set) | Value::FrozenSet(set) => Iter::over_set(set),
            _ => match self.call_special(value, Feature::DunderIter, &[])? {
                Some(iterator) if self.is_iterator(&iterator) => return Ok(iterator),
                Some(other) => return Err(wrong_result("__iter__", "an iterator", &other)),
                None if self.has_special(value, Feature::DunderGetitem) => {
                    Iter::Indexed { sequence: value.clone(), next }
                }
                None => {
                    return Err(Error::type_error(format!(
                        "'{}' object is not iterable",
                        value.type_name()
                    )));
                }
            },
        }))
    }

    pub fn is_iterator(&self, value: &Value) -> bool {
        matches!(value, Value::Iter(_) | Value::Generator(_))
            || self.has_special(value, Feature::DunderNext)
    }

    /// The next item, or none at the end.
    #[inline(always)]
    pub fn next(&mut self, iterator: &Value) -> Result<Option<Value>> {
        match self.step(iterator) {
            Err(error) if error.is(Feature::StopIteration) => Ok(None),
            other => other,
        }
    }

    /// As [`Vm::next`], but a `StopIteration` that the program could tell from a plain end is
    /// passed on.
    #[inline(always)]
    pub fn step(&mut self, iterator: &Value) -> Result<Option<Value>> {
        self.spend(2)?;
        match iterator {
            Value::Iter(iter) => iter.step(self),
            Value::Generator(generator) => match self.send(generator, Value::None)? {
                item if !generator.is_done() => Ok(Some(item)),
                Value::None => Ok(None),
                result => Err(Error::stop_iteration(result)),
            },
            _ => match self.call_special(iterator, Feature::DunderNext, &[])? {
                None => Err(Error::type_error(format!(
                    "'{}' object is not an iterator",
                    iterator.type_name()
                ))),
                item => Ok(item),
            },
        }
    }

    #[inline]
    pub fn for_each(
        &mut self,
        iterable: &Value,
        mut visit: impl FnMut(&mut Self, Value) -> Result<()>,
    ) -> Result<()> {
        let iterator = self.iter(iterable)?;
        while let Some(item) = self.next(&iterator)? {
            visit(self, item)?;
        }
        Ok(())
    }

    /// An iterator whose items will all be kept. CPython asks how many there will be.
    pub fn iter_for_collecting(&mut self, iterable: &Value) -> Result<Value> {
        let iterator = self.iter(iterable)?;
        // Whether it asks the iterable or its iterator, and how often, depends on the version.
        for asked in [iterable, &iterator] {
            let length =
                self.with_hidden_calls(|vm| vm.try_length(asked)).catch(Feature::TypeError)?;
            if matches!(asked, Value::Range(_)) {
                self.reserve_values(length.flatten().unwrap_or(0))?;
            }
        }
        Ok(iterator)
    }

    pub fn collect(&mut self, iterable: &Value) -> Result<Vec<Value>> {
        let ready = match iterable {
            Value::Dict(dict) => Some(dict.parts(Part::Key)),
            Value::View(view) => Some(view.dict.parts(view.part)),
            _ => iterable.with_items(<[_]>::to_vec),
        };
        if let Some(items) = ready {
            self.reserve_values(items.len())?;
            return Ok(items);
        }
        let iterator = self.iter_for_collecting(iterable)?;
        let mut items = Vec::new();
        while let Some(item) = self.next(&iterator)? {
            items.push(item);
        }
        Ok(items)
    }

    /// As [`Vm::collect`], where CPython makes a list of the iterator, and so asks that for an
    /// iterator in turn.
    pub fn collect_as_sequence(&mut self, iterable: &Value) -> Result<Vec<Value>> {
        match iterable {
            Value::Instance(_) => self.iter(iterable).and_then(|iterator| self.collect(&iterator)),
            _ => self.collect(iterable),
        }
    }

    /// Reads up to and including the first item that equals `wanted`, and counts those before it.
    pub fn advance_to(&mut self, iterator: &Value, wanted: &Value) -> Result<Option<usize>> {
        let mut passed = 0;
        while let Some(item) = self.next(iterator)? {
            if self.same_or_equal(&item, wanted)? {
                return Ok(Some(passed));
            }
            passed += 1;
        }
        Ok(None)
    }

    /// The values for an assignment to `before` targets and, if `after` is given, to a starred one
    /// and that many more.
    pub fn unpack(
        &mut self,
        iterable: &Value,
        before: usize,
        after: Option<usize>,
    ) -> Result<Vec<Value>> {
        let too_few = || Error::value_error("not enough values to unpack");
        let iterator = self.iter(iterable)?;
        let mut items = Vec::with_capacity(before);
        for _ in 0..before {
            items.push(self.next(&iterator)?.ok_or_else(too_few)?);
        }
        if let Some(after) = after {
            let mut middle = self.collect(&iterator)?;
            let last = middle.split_off(middle.len().checked_sub(after).ok_or_else(too_few)?);
            items.push(Value::list(middle));
            items.extend(last);
        } else if self.next(&iterator)?.is_some() {
            return Err(Error::value_error(format!(
                "too many values to unpack (expected {before})"
            )));
        }
        Ok(items)
    }
}
