//! Branches, loops, calls and handlers.

use std::mem;

use pyparity_compile::code::Op;
use pyparity_syntax::Feature;

use super::{NOTHING, Registers, Spent, require};
use crate::container::{Iter, Part};
use crate::machine::frame::SAFE_DEPTH;
use crate::value::Value;
use crate::vm::Vm;

#[inline(always)]
pub(in crate::machine) fn branch<const LOADS: usize, const WHEN: bool>(
    _: &mut Vm,
    r: &mut Registers,
) -> Spent {
    let truth = r.input::<LOADS>(0).inline_truth()?;
    r.stack.forget(1usize.saturating_sub(LOADS));
    r.branch(LOADS, truth == WHEN);
    NOTHING
}

#[inline(always)]
pub(in crate::machine) fn jump(_: &mut Vm, r: &mut Registers) -> Spent {
    r.pc = r.pc.target();
    NOTHING
}

#[inline(always)]
pub(in crate::machine) fn for_next(vm: &mut Vm, r: &mut Registers) -> Spent {
    let Value::Iter(iter) = r.stack.peek(0) else { return None };
    let item = match &**iter {
        Iter::Range(range) => range.step().map(Value::Int),
        Iter::Items { sequence, next } => Iter::step_items(sequence, next),
        Iter::Chars { text, next_byte } => {
            let character = vm.shared_char(*text.as_bytes().get(next_byte.get())?)?;
            next_byte.update(|byte| byte + 1);
            Some(character)
        }
        _ => return None,
    };
    let Some(item) = item else {
        r.advance(1);
        return Some(r.stack.pop());
    };
    r.pc = r.pc.target();
    // Nearly every loop starts with a store.
    if let Op::Store(_) = r.pc.op {
        let old = r.replace_variable(0, item);
        r.advance(1);
        return Some(old);
    }
    r.stack.push(item);
    NOTHING
}

#[inline(always)]
pub(in crate::machine) fn call<const IS_METHOD: bool>(vm: &mut Vm, r: &mut Registers) -> Spent {
    let count = r.pc.number as usize;
    let Value::Function(function) = r.stack.peek(count) else { return None };
    let depth = vm.frame().depth + function.entry.depth;
    require(function.entry.arity as usize == count && depth <= SAFE_DEPTH)?;
    require(!IS_METHOD || r.stack.peek(count - 1).is_bound())?;
    vm.frame().next = r.at(1);
    (r.pc, r.locals) = vm.push_frame(function.entry, depth, &mut r.stack, count);
    NOTHING
}

#[inline(always)]
pub(in crate::machine) fn return_value<const LOADS: usize>(
    vm: &mut Vm,
    r: &mut Registers,
) -> Spent {
    require(LOADS == 0 || r.variable(0).is_bound())?;
    let value = r.keep::<LOADS>(1);
    r.stack.cut_to(r.locals.top_at(0));
    let callee = r.stack.replace(0, value);
    vm.machine.frames.pop();
    (r.pc, r.locals) = (vm.frame().next, vm.frame().locals);
    Some(callee)
}

/// The built-ins that cost less than a general call of them would.
#[inline(always)]
pub(in crate::machine) fn call_builtin(vm: &mut Vm, r: &mut Registers) -> Spent {
    let Value::Native(native) = r.stack.peek(r.pc.number as usize) else { return None };
    let result = match (native.feature, r.stack.slice(r.pc.number as usize)) {
        (Feature::BuiltinLen, [Value::Str(text)]) => text.char_count().into(),
        (Feature::BuiltinOrd, [Value::Str(text)]) if let &[byte] = text.as_bytes() => {
            Value::Int(byte.into())
        }
        (Feature::BuiltinChr, [Value::Int(code)]) => vm.shared_char((*code).try_into().ok()?)?,
        (Feature::BuiltinAbs, [Value::Int(int)]) => Value::Int(int.checked_abs()?),
        (Feature::BuiltinLen, [sequence]) => sequence.with_items(<[_]>::len)?.into(),
        (Feature::ListAppend, [Value::List(list), _]) => {
            let mut items = list.try_borrow_mut().ok()?;
            require(items.len() < items.capacity())?;
            items.push(r.stack.pop());
            Value::None
        }
        _ => return None,
    };
    vm.exercise(native.feature);
    let receiver = r.stack.pop();
    r.stack.forget(1);
    r.stack.push(result);
    r.advance(1);
    Some(receiver)
}

/// `dict.get`, with or without a default.
#[inline(always)]
pub(in crate::machine) fn call_get(vm: &mut Vm, r: &mut Registers) -> Spent {
    let count = r.pc.number as usize;
    require(
        matches!(r.stack.peek(count), Value::Native(native) if native.feature == Feature::DictGet),
    )?;
    let [Value::Dict(dict), key, default @ ..] = r.stack.slice(count) else { return None };
    require(default.len() < 2)?;
    let value = match dict.find_quickly(key)? {
        Some(slot) => dict.part_at(slot, Part::Value),
        None => default.first().map_or(Value::None, Value::clone),
    };
    vm.exercise(Feature::DictGet);
    r.stack.discard(count);
    r.advance(1);
    Some(r.stack.replace(0, value))
}

#[inline(always)]
pub(in crate::machine) fn enter_handler(vm: &mut Vm, r: &mut Registers) -> Spent {
    let Value::Instance(exception) = r.stack.peek(0) else { return None };
    let previous =
        vm.handling.current.replace(exception.clone()).map_or(Value::None, Value::Instance);
    let exception = r.stack.replace(0, previous);
    r.stack.push(exception);
    r.advance(1);
    NOTHING
}

#[inline(always)]
pub(in crate::machine) fn leave_handler(vm: &mut Vm, r: &mut Registers) -> Spent {
    let previous =
        if let Value::Instance(previous) = r.stack.pop() { Some(previous) } else { None };
    r.advance(1);
    Some(mem::replace(&mut vm.handling.current, previous).map_or(Value::Unbound, Value::Instance))
}

/// For `except` with a single class.
#[inline(always)]
pub(in crate::machine) fn match_exception<const LOADS: usize>(
    _: &mut Vm,
    r: &mut Registers,
) -> Spent {
    let (Value::Instance(exception), Value::Class(class)) =
        (r.input::<LOADS>(1), r.input::<LOADS>(0))
    else {
        return None;
    };
    require(class.is_exception)?;
    let is_caught = exception.class.derives_from(class);
    let class = r.consume::<LOADS>(1);
    r.stack.push(is_caught.into());
    r.advance(LOADS + 1);
    Some(class)
}
