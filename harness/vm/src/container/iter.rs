//! The built-in iterators. Their state is in cells, since a step may run code that takes another.

use std::cell::{Cell, RefCell};

use pyparity_syntax::{BinaryOp, Feature};
use smallvec::SmallVec;

use super::table::Table;
use super::{Part, Range};
use crate::error::{Catch, Error, Result};
use crate::open;
use crate::value::{Ref, Str, Value};
use crate::vm::Vm;

/// The position of an iterator that has ended, and stays so even if its source grows.
const ENDED: usize = usize::MAX;

pub enum Iter {
    Range(RangeIter),
    BigRange(Box<RefCell<Range>>),
    /// Over a list or a tuple.
    Items {
        sequence: Value,
        next: Cell<usize>,
    },
    Chars {
        text: Ref<Str>,
        next_byte: Cell<usize>,
    },
    Table(TableIter),
    /// Over an object that has only `__getitem__`.
    Indexed {
        sequence: Value,
        next: Cell<usize>,
    },
    Reversed {
        sequence: Value,
        left: Cell<usize>,
    },
    Calls {
        function: Value,
        sentinel: Value,
        ended: Cell<bool>,
    },
    Enumerate {
        inner: Value,
        count: Cell<Value>,
    },
    Zip {
        inner: Box<[Value]>,
        strict: bool,
    },
    Map {
        function: Value,
        inner: Box<[Value]>,
    },
    Filter {
        test: Value,
        inner: Value,
    },
}

pub struct RangeIter {
    next: Cell<i64>,
    step: i64,
    left: Cell<u64>,
}

impl RangeIter {
    #[inline(always)]
    pub fn step(&self) -> Option<i64> {
        self.left.set(self.left.get().checked_sub(1)?);
        Some(self.next.replace(self.next.get().wrapping_add(self.step)))
    }
}

pub struct TableIter {
    table: Ref<Table>,
    part: Part,
    order: Order,
    slot: Cell<usize>,
    /// What the table's length was, or `ENDED` once it has been seen to differ.
    len: Cell<usize>,
    version: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Order {
    Forward,
    Backward,
    Unspecified,
}

impl From<Iter> for Value {
    #[inline(always)]
    fn from(iter: Iter) -> Self {
        Self::Iter(Ref::new(iter))
    }
}

impl Iter {
    #[inline]
    pub fn over_range(range: &Range) -> Self {
        let small = || {
            let [start, stop, step] = [&range.start, &range.stop, &range.step].map(i64::try_from);
            let (start, stop, step) = (start.ok()?, stop.ok()?, step.ok()?);
            let distance = if (start < stop) == (step > 0) { start.abs_diff(stop) } else { 0 };
            let left = if step == 1 { distance } else { distance.div_ceil(step.unsigned_abs()) };
            Some(RangeIter { next: start.into(), step, left: left.into() })
        };
        small().map_or_else(|| Self::BigRange(Box::new(range.clone().into())), Self::Range)
    }

    pub fn over_dict(table: &Ref<Table>, part: Part, backward: bool) -> Self {
        Self::over_table(table, part, if backward { Order::Backward } else { Order::Forward })
    }

    pub fn over_set(table: &Ref<Table>) -> Self {
        Self::over_table(table, Part::Key, Order::Unspecified)
    }

    fn over_table(table: &Ref<Table>, part: Part, order: Order) -> Self {
        let slot = Cell::new(if order == Order::Backward { table.end() } else { 0 });
        let (len, version) = (table.len().into(), table.version());
        Self::Table(TableIter { table: table.clone(), part, order, slot, len, version })
    }

    pub fn type_name(&self) -> &'static str {
        match self {
            Self::Range(_) => "range_iterator",
            Self::BigRange(_) => "longrange_iterator",
            Self::Items { sequence: Value::List(_), .. } => "list_iterator",
            Self::Items { .. } => "tuple_iterator",
            Self::Chars { .. } => "str_iterator",
            Self::Table(TableIter { order, part, .. }) => match (order, part) {
                (Order::Unspecified, _) => "set_iterator",
                (Order::Forward, Part::Key) => "dict_keyiterator",
                (Order::Forward, Part::Value) => "dict_valueiterator",
                (Order::Forward, Part::Item) => "dict_itemiterator",
                (Order::Backward, Part::Key) => "dict_reversekeyiterator",
                (Order::Backward, Part::Value) => "dict_reversevalueiterator",
                (Order::Backward, Part::Item) => "dict_reverseitemiterator",
            },
            Self::Indexed { .. } => "iterator",
            Self::Reversed { sequence: Value::List(_), .. } => "list_reverseiterator",
            Self::Reversed { .. } => "reversed",
            Self::Calls { .. } => "callable_iterator",
            Self::Enumerate { .. } => "enumerate",
            Self::Zip { .. } => "zip",
            Self::Map { .. } => "map",
            Self::Filter { .. } => "filter",
        }
    }

    /// The next item of a list or tuple.
    #[inline(always)]
    pub fn step_items(sequence: &Value, next: &Cell<usize>) -> Option<Value> {
        let item = sequence.item(next.get());
        next.set(if item.is_some() { next.get() + 1 } else { ENDED });
        item
    }

    /// The next item. A `StopIteration` from the program's code is passed on, not swallowed.
    #[inline]
    pub fn step(&self, vm: &mut Vm) -> Result<Option<Value>> {
        Ok(match self {
            Self::Range(range) => range.step().map(Value::Int),
            Self::BigRange(range) => {
                let range = &mut *range.borrow_mut();
                let next = &range.start + &range.step;
                (!range.is_empty()).then(|| std::mem::replace(&mut range.start, next).into())
            }
            Self::Items { sequence, next } => Self::step_items(sequence, next),
            Self::Chars { text, next_byte } => {
                text[next_byte.get()..].chars().next().map(|character| {
                    next_byte.update(|byte| byte + character.len_utf8());
                    vm.char_value(character)
                })
            }
            Self::Table(table) => table.step(vm)?,
            _ => vm.nested(|vm| self.step_by_calling(vm))?,
        })
    }

    fn step_by_calling(&self, vm: &mut Vm) -> Result<Option<Value>> {
        Ok(match self {
            Self::Indexed { sequence, next } if next.get() != ENDED => {
                let item = item_unless_past_end(vm, sequence, next.get())?;
                next.update(|at| if item.is_some() { at.saturating_add(1) } else { ENDED });
                item
            }
            Self::Reversed { sequence, left } if left.get() > 0 => {
                let at = left.replace(0) - 1;
                let item = item_unless_past_end(vm, sequence, at)?;
                left.set(if item.is_some() { at } else { 0 });
                item
            }
            Self::Calls { function, sentinel, ended } if !ended.get() => {
                match vm.call(function, &[]).catch(Feature::StopIteration)? {
                    Some(item) if !vm.same_or_equal(sentinel, &item)? => return Ok(Some(item)),
                    _ => ended.set(true),
                }
                None
            }
            Self::Enumerate { inner, count } => {
                let Some(item) = vm.step(inner)? else { return Ok(None) };
                let index = count.take();
                count.set(vm.binary(BinaryOp::Add, &index, &Value::Int(1))?);
                Some(Value::pair(index, item))
            }
            Self::Zip { inner, strict } if !inner.is_empty() => {
                let items = step_each(vm, inner, *strict)?;
                if *strict && items.len() < inner.len() {
                    check_all_ended(vm, inner, items.len())?;
                }
                (items.len() == inner.len()).then(|| Value::tuple(items))
            }
            Self::Map { function, inner } => {
                let items = step_each(vm, inner, false)?;
                (items.len() == inner.len()).then(|| vm.call(function, &items)).transpose()?
            }
            Self::Filter { test, inner } => loop {
                let Some(item) = vm.step(inner)? else { break None };
                let verdict = if test.is_none() {
                    item.clone()
                } else {
                    vm.call(test, std::slice::from_ref(&item))?
                };
                if vm.truth(&verdict)? {
                    break Some(item);
                }
            },
            _ => None,
        })
    }
}

impl TableIter {
    #[inline]
    fn step(&self, vm: &mut Vm) -> Result<Option<Value>> {
        if self.slot.get() == ENDED {
            return Ok(None);
        }
        if self.table.version() != self.version {
            if self.table.len() != self.len.get() {
                self.len.set(ENDED);
                return Err(Error::runtime_error("the container changed size during iteration"));
            }
            vm.open(open::KEYS_REPLACED);
        }
        if self.order == Order::Unspecified && self.len.get() > 1 {
            vm.open(open::SET_ORDER);
        }
        let found = match self.order {
            Order::Backward => self.table.last_before(self.slot.get(), self.part),
            _ => self
                .table
                .next_from(self.slot.get(), self.part)
                .map(|(slot, item)| (slot + 1, item)),
        };
        let (slot, item) = found.unzip();
        // The slots of removed entries are passed over one by one.
        vm.spend(slot.unwrap_or(self.table.end()).abs_diff(self.slot.get()) / 2)?;
        self.slot.set(slot.unwrap_or(ENDED));
        Ok(item)
    }
}

fn item_unless_past_end(vm: &mut Vm, sequence: &Value, at: usize) -> Result<Option<Value>> {
    let item = vm.get_item(sequence, &at.into()).catch(Feature::IndexError);
    Ok(item.catch(Feature::StopIteration)?.flatten())
}

/// An item from each iterator, as far as the first that has none.
#[inline]
fn step_each(vm: &mut Vm, iterators: &[Value], catching: bool) -> Result<SmallVec<[Value; 3]>> {
    let mut items = SmallVec::new();
    for iterator in iterators {
        let Some(item) = (if catching { vm.next(iterator)? } else { vm.step(iterator)? }) else {
            break;
        };
        items.push(item);
    }
    Ok(items)
}

fn check_all_ended(vm: &mut Vm, iterators: &[Value], first_ended: usize) -> Result<()> {
    for (index, iterator) in iterators.iter().enumerate().skip(1) {
        if first_ended > 0 || vm.next(iterator)?.is_some() {
            let argument = index.max(first_ended) + 1;
            return Err(Error::value_error(format!(
                "zip() argument {argument} is of another length"
            )));
        }
    }
    Ok(())
}
