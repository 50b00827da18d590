//! Lists and their methods.

use std::cell::RefCell;

use pyparity_syntax::Feature;

use super::sequence::bound;
use super::{Slice, position, sort};
use crate::error::{Error, Result};
use crate::native::{Args, NativeFn};
use crate::value::{Mutable, Ref, Value};
use crate::vm::Vm;

pub type List = RefCell<Vec<Value>>;

/// Moving items along a list is much quicker than an instruction for each.
const MOVES_PER_FUEL: usize = 8;

impl Value {
    #[inline(always)]
    pub fn list(items: Vec<Value>) -> Self {
        Self::List(Ref::tracked(|| RefCell::new(items)))
    }
}

impl Vm<'_> {
    pub fn extend_list(&mut self, list: &List, iterable: &Value) -> Result<()> {
        if let Some(items) = iterable.with_items(<[_]>::to_vec) {
            self.reserve_values(items.len())?;
            list.borrow_mut().extend(items);
            return Ok(());
        }
        // Items go in as they come: an iterator may look at the list, or fail part of the way.
        let iterator = self.iter_for_collecting(iterable)?;
        while let Some(item) = self.next(&iterator)? {
            list.borrow_mut().push(item);
        }
        Ok(())
    }

    pub fn remove_item(&mut self, list: &List, at: usize) -> Result<Value> {
        let mut items = list.borrow_mut();
        self.spend((items.len() - at) / MOVES_PER_FUEL)?;
        Ok(items.remove(at))
    }

    pub fn assign_slice(&mut self, list: &List, slice: &Slice, iterable: &Value) -> Result<()> {
        let bounds = slice.bounds(self)?;
        let len = list.borrow().len();
        let new = self.collect_as_sequence(iterable)?;
        let mut items = list.borrow_mut();
        if items.len() != len {
            return Err(Error::unsupported("resizing a list while a slice of it is assigned"));
        }
        let picked = bounds.within(len);
        self.spend(new.len() + len / MOVES_PER_FUEL)?;
        if let Some(range) = picked.contiguous() {
            items.splice(range, new);
            return Ok(());
        }
        self.exercise(Feature::SteppedSliceUpdate);
        if new.len() != picked.len {
            return Err(Error::value_error(format!(
                "attempt to assign sequence of size {} to extended slice of size {}",
                new.len(),
                picked.len
            )));
        }
        picked.positions().zip(new).for_each(|(at, item)| items[at] = item);
        Ok(())
    }

    pub fn delete_slice(&mut self, list: &List, slice: &Slice) -> Result<()> {
        let bounds = slice.bounds(self)?;
        let mut items = list.borrow_mut();
        let picked = bounds.within(items.len());
        self.spend(picked.len + items.len() / MOVES_PER_FUEL)?;
        if let Some(range) = picked.contiguous() {
            items.drain(range);
        } else {
            self.exercise(Feature::SteppedSliceUpdate);
            picked.positions().for_each(|at| items[at] = Value::Unbound);
            items.retain(Value::is_bound);
        }
        Ok(())
    }
}

#[inline]
fn receiver<'a>(args: &Args<'a>) -> Result<&'a List> {
    match args.positional {
        [Value::List(list), ..] => Ok(list),
        _ => Err(args.wrong_receiver()),
    }
}

pub(super) fn native(feature: Feature) -> Option<NativeFn> {
    Some(match feature {
        Feature::BuiltinList => {
            |vm, args| args.get(0).map_or(Ok(Vec::new()), |it| vm.collect(it)).map(Value::list)
        }
        Feature::BuiltinSorted => sort::sorted,
        Feature::ListAppend => |_, args| {
            receiver(&args)?.borrow_mut().push(args[1].clone());
            Ok(Value::None)
        },
        Feature::ListClear => |_, args| {
            receiver(&args)?.empty();
            Ok(Value::None)
        },
        Feature::ListCopy => {
            |vm, args| receiver(&args).and_then(|_| vm.collect(&args[0])).map(Value::list)
        }
        Feature::ListExtend => {
            |vm, args| vm.extend_list(receiver(&args)?, &args[1]).map(|()| Value::None)
        }
        Feature::ListInsert => |vm, args| {
            let (list, index) = (receiver(&args)?, vm.index_i64(&args[1])?);
            let mut items = list.borrow_mut();
            let at = bound(index, items.len()).min(items.len());
            vm.spend((items.len() - at) / MOVES_PER_FUEL)?;
            items.insert(at, args[2].clone());
            Ok(Value::None)
        },
        Feature::ListPop => |vm, args| {
            let list = receiver(&args)?;
            let index = args.get(1).map_or(Ok(-1), |it| vm.index_i64(it))?;
            let at = position(index, list.borrow().len());
            vm.remove_item(list, at.ok_or_else(|| Error::index_error("pop index out of range"))?)
        },
        Feature::ListRemove => |vm, args| {
            let list = receiver(&args)?;
            let found = vm.find_item(&args[0], &args[1], 0..usize::MAX)?;
            let at = found.ok_or_else(|| Error::value_error("list.remove(x): x not in list"))?;
            if at < list.borrow().len() {
                vm.remove_item(list, at)?;
            }
            Ok(Value::None)
        },
        Feature::ListReverse => |vm, args| {
            let mut items = receiver(&args)?.borrow_mut();
            vm.spend(items.len() / MOVES_PER_FUEL)?;
            items.reverse();
            Ok(Value::None)
        },
        Feature::ListSort => |vm, args| sort::sort_in_place(vm, receiver(&args)?, args),
        _ => return None,
    })
}
