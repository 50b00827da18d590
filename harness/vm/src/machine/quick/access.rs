//! Items of containers and attributes of instances.

use std::mem;

use super::{NOTHING, Registers, Spent, require};
use crate::container::{Part, position};
use crate::value::Value;
use crate::vm::Vm;

#[inline(always)]
pub(in crate::machine) fn get_item<const LOADS: usize>(vm: &mut Vm, r: &mut Registers) -> Spent {
    let &Value::Int(index) = r.input::<LOADS>(0) else { return None };
    let item = match r.input::<LOADS>(1) {
        Value::Str(text) if text.is_ascii() => {
            vm.shared_char(text.as_bytes()[position(index, text.len())?])?
        }
        sequence => sequence.item_where(|len| position(index, len))?,
    };
    r.stack.forget(usize::from(LOADS == 0));
    let container = if LOADS < 2 { r.stack.pop() } else { Value::Unbound };
    r.stack.push(item);
    r.advance(LOADS + 1);
    Some(container)
}

#[inline(always)]
pub(in crate::machine) fn set_item<const LOADS: usize>(_: &mut Vm, r: &mut Registers) -> Spent {
    let (Value::List(list), &Value::Int(index)) = (r.input::<LOADS>(1), r.input::<LOADS>(0)) else {
        return None;
    };
    require(LOADS < 3 || r.variable(0).is_bound())?;
    let mut items = list.try_borrow_mut().ok()?;
    let at = position(index, items.len())?;
    r.stack.forget(usize::from(LOADS == 0));
    let container = if LOADS < 2 { r.stack.pop() } else { Value::Unbound };
    // The list has moved from its slot, but is still alive.
    let old = items[at].replace(r.keep::<LOADS>(3));
    drop(items);
    container.release();
    r.advance(LOADS + 1);
    Some(old)
}

#[inline(always)]
pub(in crate::machine) fn get_entry<const LOADS: usize>(_: &mut Vm, r: &mut Registers) -> Spent {
    let Value::Dict(dict) = r.input::<LOADS>(1) else { return None };
    let value = dict.part_at(dict.find_quickly(r.input::<LOADS>(0))??, Part::Value);
    let dict = r.consume::<LOADS>(2);
    r.stack.push(value);
    r.advance(LOADS + 1);
    Some(dict)
}

/// For a key that the dict has already.
#[inline(always)]
pub(in crate::machine) fn set_entry<const LOADS: usize>(_: &mut Vm, r: &mut Registers) -> Spent {
    let Value::Dict(dict) = r.input::<LOADS>(1) else { return None };
    require(LOADS < 3 || r.variable(0).is_bound())?;
    let (dict, slot) = (&**dict, dict.find_quickly(r.input::<LOADS>(0))??);
    let owner = r.consume::<LOADS>(2);
    dict.replace_value_at(slot, r.keep::<LOADS>(3)).release();
    r.advance(LOADS + 1);
    Some(owner)
}

#[inline(always)]
pub(in crate::machine) fn append(_: &mut Vm, r: &mut Registers) -> Spent {
    let Value::List(list) = r.stack.peek(r.pc.number as usize + 1) else { return None };
    let mut items = list.try_borrow_mut().ok()?;
    require(items.len() < items.capacity())?;
    items.push(r.stack.pop());
    r.advance(1);
    NOTHING
}

#[inline(always)]
pub(in crate::machine) fn unpack(_: &mut Vm, r: &mut Registers) -> Spent {
    require(r.stack.peek(0).with_items(<[_]>::len)? == r.pc.number as usize)?;
    let sequence = mem::ManuallyDrop::new(r.stack.pop());
    sequence.with_items(|items| items.iter().rev().for_each(|item| r.stack.push(item.clone())));
    r.advance(1);
    Some(mem::ManuallyDrop::into_inner(sequence))
}

#[inline(always)]
pub(in crate::machine) fn get_field<const LOADS: usize>(vm: &mut Vm, r: &mut Registers) -> Spent {
    let (instance, slot) = vm.cached_field(r.at(LOADS).number as u32, r.input::<LOADS>(0))?;
    let value = instance.field(slot)?;
    let owner = r.consume::<LOADS>(1);
    r.stack.push(value);
    r.advance(LOADS + 1);
    Some(owner)
}

#[inline(always)]
pub(in crate::machine) fn set_field<const LOADS: usize>(vm: &mut Vm, r: &mut Registers) -> Spent {
    let (instance, slot) = vm.cached_field(r.at(LOADS).number as u32, r.input::<LOADS>(0))?;
    require(LOADS < 2 || r.variable(0).is_bound())?;
    let mut field = instance.field_mut(slot)?;
    let owner = r.consume::<LOADS>(1);
    let old = field.replace(r.keep::<LOADS>(2));
    drop(field);
    owner.release();
    r.advance(LOADS + 1);
    Some(old)
}

#[inline(always)]
pub(in crate::machine) fn get_method<const LOADS: usize>(vm: &mut Vm, r: &mut Registers) -> Spent {
    let method = vm.cached_method(r.at(LOADS).number as u32, r.input::<LOADS>(0))?;
    let owner = r.keep::<LOADS>(1);
    r.stack.push(method);
    r.stack.push(owner);
    r.advance(LOADS + 1);
    NOTHING
}
