//! Variables, cells and the stack itself.

use std::mem;

use pyparity_compile::code::{Op, Operand};

use super::{NOTHING, Registers, Spent, require};
use crate::value::{Value, peek};
use crate::vm::Vm;

#[inline(always)]
pub(in crate::machine) fn load<const COUNT: usize>(_: &mut Vm, r: &mut Registers) -> Spent {
    require((0..COUNT).all(|ahead| r.variable(ahead).is_bound()))?;
    for ahead in 0..COUNT {
        r.stack.push(r.variable(ahead).clone());
    }
    r.advance(COUNT);
    NOTHING
}

#[inline(always)]
pub(in crate::machine) fn store<const LOADS: usize>(_: &mut Vm, r: &mut Registers) -> Spent {
    require(LOADS == 0 || r.variable(0).is_bound())?;
    let value = r.keep::<LOADS>(1);
    let old = r.replace_variable(LOADS, value);
    r.advance(LOADS + 1);
    Some(old)
}

#[inline(always)]
pub(in crate::machine) fn clear(_: &mut Vm, r: &mut Registers) -> Spent {
    let old = r.replace_variable(0, Value::Unbound);
    r.advance(1);
    Some(old)
}

#[inline(always)]
pub(in crate::machine) fn load_cell(_: &mut Vm, r: &mut Registers) -> Spent {
    let Value::Cell(cell) = r.locals.variable(r.pc.operand) else { return None };
    r.stack.push(peek(cell, |value| Some(value))?);
    r.advance(1);
    NOTHING
}

#[inline(always)]
pub(in crate::machine) fn store_cell(_: &mut Vm, r: &mut Registers) -> Spent {
    let Value::Cell(cell) = r.locals.variable(r.pc.operand) else { return None };
    let old = cell.try_borrow_mut().ok()?.replace(r.stack.pop());
    r.advance(1);
    Some(old)
}

#[inline(always)]
pub(in crate::machine) fn load_captures(_: &mut Vm, r: &mut Registers) -> Spent {
    let (Op::LoadCaptures(first), Value::Function(function)) = (r.pc.op, r.locals.callee()) else {
        return None;
    };
    for (slot, cell) in (first..).zip(&function.captures) {
        // A frame's locals start unbound, so there is nothing to release.
        mem::forget(r.statics.replace(r.locals, Operand::local(slot), cell.clone()));
    }
    r.advance(1);
    NOTHING
}

#[inline(always)]
pub(in crate::machine) fn pop(_: &mut Vm, r: &mut Registers) -> Spent {
    r.advance(1);
    Some(r.stack.pop())
}

#[inline(always)]
pub(in crate::machine) fn copy(_: &mut Vm, r: &mut Registers) -> Spent {
    r.stack.push(r.stack.peek(r.pc.number as usize).clone());
    r.advance(1);
    NOTHING
}

#[inline(always)]
pub(in crate::machine) fn swap(_: &mut Vm, r: &mut Registers) -> Spent {
    let (top, above) = (r.stack.pop(), r.pc.number as usize - 1);
    let lower = r.stack.replace(above, top);
    r.stack.push(lower);
    r.advance(1);
    NOTHING
}
