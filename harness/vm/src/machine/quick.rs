//! Quick steps: the common cases that cannot fail and run none of the program's code.
//!
//! A step gives none, having changed nothing, when its case does not apply. Otherwise it gives a
//! value for its handler to release. With `LOADS` above zero a step also stands for that many loads
//! before its instruction, and looks at those variables where they lie. They may be unbound.

use std::mem;

use pyparity_compile::code::{Op, Operand};
use pyparity_syntax::{BinaryOp, CompareOp, Feature};

use super::frame::SAFE_DEPTH;
use super::handler::Registers;
use super::routine::Pc;
use crate::container::{Iter, position};
use crate::number;
use crate::protocol::holds;
use crate::value::{Str, Value, peek};
use crate::vm::Vm;

type Spent = Option<Value>;

const NOTHING: Spent = Some(Value::Unbound);

impl Registers {
    #[inline(always)]
    fn at(&self, ahead: usize) -> Pc {
        self.pc.offset(ahead as isize)
    }

    #[inline(always)]
    fn advance(&mut self, count: usize) {
        self.pc = self.at(count);
    }

    /// The variable of the instruction that is this far ahead.
    #[inline(always)]
    fn variable<'a>(&self, ahead: usize) -> &'a Value {
        self.statics.variable(self.locals, self.at(ahead).operand)
    }

    #[inline(always)]
    fn replace_variable(&self, ahead: usize, value: Value) -> Value {
        self.statics.replace(self.locals, self.at(ahead).operand, value)
    }

    /// The input that would have this many above it, had the loads been made.
    #[inline(always)]
    fn input<'a, const LOADS: usize>(&self, above: usize) -> &'a Value {
        if above < LOADS {
            self.variable(LOADS - 1 - above)
        } else {
            self.stack.peek(above - LOADS)
        }
    }

    /// Pops those of `count` inputs that are on the stack, and gives the lowest.
    #[inline(always)]
    fn consume<const LOADS: usize>(&mut self, count: usize) -> Value {
        if count <= LOADS {
            return Value::Unbound;
        }
        self.stack.discard(count - LOADS - 1);
        self.stack.pop()
    }

    /// The lowest of `count` inputs, to keep. Those above it on the stack must be popped first.
    #[inline(always)]
    fn keep<const LOADS: usize>(&mut self, count: usize) -> Value {
        if count <= LOADS { self.variable(0).clone() } else { self.stack.pop() }
    }

    /// Goes on after the branch that is this far ahead, or to its target.
    #[inline(always)]
    fn branch(&mut self, ahead: usize, is_taken: bool) {
        if is_taken {
            self.pc = self.at(ahead).target();
            // Keeps this a jump that the processor predicts, not a choice that it must wait for.
            std::hint::black_box(());
        } else {
            self.advance(ahead + 1);
        }
    }
}

#[inline(always)]
fn require(condition: bool) -> Option<()> {
    condition.then_some(())
}

#[inline(always)]
pub(super) fn load<const COUNT: usize>(_: &mut Vm, r: &mut Registers) -> Spent {
    require((0..COUNT).all(|ahead| r.variable(ahead).is_bound()))?;
    for ahead in 0..COUNT {
        r.stack.push(r.variable(ahead).clone());
    }
    r.advance(COUNT);
    NOTHING
}

#[inline(always)]
pub(super) fn store<const LOADS: usize>(_: &mut Vm, r: &mut Registers) -> Spent {
    require(LOADS == 0 || r.variable(0).is_bound())?;
    let value = r.keep::<LOADS>(1);
    let old = r.replace_variable(LOADS, value);
    r.advance(LOADS + 1);
    Some(old)
}

#[inline(always)]
pub(super) fn load_cell(_: &mut Vm, r: &mut Registers) -> Spent {
    let Value::Cell(cell) = r.locals.variable(r.pc.operand) else { return None };
    r.stack.push(peek(cell, |value| Some(value))?);
    r.advance(1);
    NOTHING
}

#[inline(always)]
pub(super) fn store_cell(_: &mut Vm, r: &mut Registers) -> Spent {
    let Value::Cell(cell) = r.locals.variable(r.pc.operand) else { return None };
    let old = cell.try_borrow_mut().ok()?.replace(r.stack.pop());
    r.advance(1);
    Some(old)
}

#[inline(always)]
pub(super) fn pop(_: &mut Vm, r: &mut Registers) -> Spent {
    r.advance(1);
    Some(r.stack.pop())
}

#[inline(always)]
pub(super) fn copy(_: &mut Vm, r: &mut Registers) -> Spent {
    r.stack.push(r.stack.peek(r.pc.number as usize).clone());
    r.advance(1);
    NOTHING
}

#[inline(always)]
pub(super) fn swap(_: &mut Vm, r: &mut Registers) -> Spent {
    let (top, above) = (r.stack.pop(), r.pc.number as usize - 1);
    let lower = r.stack.replace(above, top);
    r.stack.push(lower);
    r.advance(1);
    NOTHING
}

#[inline(always)]
pub(super) fn negate<const LOADS: usize>(_: &mut Vm, r: &mut Registers) -> Spent {
    let result = match r.input::<LOADS>(0) {
        Value::Int(int) => Value::Int(int.checked_neg()?),
        Value::Float(float) => (-float.get()).into(),
        _ => return None,
    };
    r.stack.forget(1usize.saturating_sub(LOADS));
    r.stack.push(result);
    r.advance(LOADS + 1);
    NOTHING
}

#[inline(always)]
pub(super) fn arithmetic<const LOADS: usize, const OP: usize, const STORES: bool>(
    _: &mut Vm,
    r: &mut Registers,
) -> Spent {
    let result = number::quick_binary(
        const { BinaryOp::ALL[OP] },
        r.input::<LOADS>(1),
        r.input::<LOADS>(0),
    )?;
    r.stack.forget(2usize.saturating_sub(LOADS));
    if STORES {
        let old = r.replace_variable(LOADS + 1, result);
        r.advance(LOADS + 2);
        return Some(old);
    }
    r.stack.push(result);
    r.advance(LOADS + 1);
    NOTHING
}

/// None unless the lengths or the first bytes decide.
#[inline(always)]
fn compare_strings(op: CompareOp, a: &Str, b: &Str) -> Option<bool> {
    let (first_a, first_b) = (a.as_bytes().first(), b.as_bytes().first());
    if first_a != first_b || a.len() == 1 && b.len() == 1 || std::ptr::eq(a, b) {
        return Some(holds(op, first_a, first_b));
    }
    (a.len() != b.len() && matches!(op, CompareOp::Eq | CompareOp::NotEq))
        .then_some(op == CompareOp::NotEq)
}

/// The comparison's truth, and the left operand to release.
#[inline(always)]
fn decide<const LOADS: usize>(op: CompareOp, r: &mut Registers) -> Option<(bool, Value)> {
    let (left, right) = (r.input::<LOADS>(1), r.input::<LOADS>(0));
    let (truth, left_is_inline) = match (op, left, right) {
        (CompareOp::In | CompareOp::NotIn, ..) => return None,
        (CompareOp::Is | CompareOp::IsNot, _, Value::None) if left.is_bound() => {
            (left.is_none() == (op == CompareOp::Is), false)
        }
        (CompareOp::Is | CompareOp::IsNot, ..) => return None,
        (_, Value::Int(a), Value::Int(b)) => (holds(op, a, b), true),
        (_, Value::Float(a), Value::Float(b)) => (holds(op, a.get(), b.get()), true),
        (_, Value::Str(a), Value::Str(b)) if LOADS > 0 => (compare_strings(op, a, b)?, false),
        _ => return None,
    };
    r.stack.forget(usize::from(LOADS == 0));
    let left = if LOADS < 2 { r.stack.pop() } else { Value::Unbound };
    if left_is_inline {
        mem::forget(left);
        return Some((truth, Value::Unbound));
    }
    Some((truth, left))
}

#[inline(always)]
pub(super) fn compare<const LOADS: usize, const OP: usize>(_: &mut Vm, r: &mut Registers) -> Spent {
    let (truth, spent) = decide::<LOADS>(const { CompareOp::ALL[OP] }, r)?;
    r.stack.push(truth.into());
    r.advance(LOADS + 1);
    Some(spent)
}

#[inline(always)]
pub(super) fn compare_and_branch<const LOADS: usize, const OP: usize, const WHEN: bool>(
    _: &mut Vm,
    r: &mut Registers,
) -> Spent {
    let (truth, spent) = decide::<LOADS>(const { CompareOp::ALL[OP] }, r)?;
    r.branch(LOADS + 1, truth == WHEN);
    Some(spent)
}

#[inline(always)]
pub(super) fn branch<const LOADS: usize, const WHEN: bool>(_: &mut Vm, r: &mut Registers) -> Spent {
    let truth = r.input::<LOADS>(0).inline_truth()?;
    r.stack.forget(1usize.saturating_sub(LOADS));
    r.branch(LOADS, truth == WHEN);
    NOTHING
}

#[inline(always)]
pub(super) fn jump(_: &mut Vm, r: &mut Registers) -> Spent {
    r.pc = r.pc.target();
    NOTHING
}

#[inline(always)]
pub(super) fn for_next(vm: &mut Vm, r: &mut Registers) -> Spent {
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
pub(super) fn get_item<const LOADS: usize>(vm: &mut Vm, r: &mut Registers) -> Spent {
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
pub(super) fn set_item<const LOADS: usize>(_: &mut Vm, r: &mut Registers) -> Spent {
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
pub(super) fn append(_: &mut Vm, r: &mut Registers) -> Spent {
    let Value::List(list) = r.stack.peek(r.pc.number as usize + 1) else { return None };
    let mut items = list.try_borrow_mut().ok()?;
    require(items.len() < items.capacity())?;
    items.push(r.stack.pop());
    r.advance(1);
    NOTHING
}

#[inline(always)]
pub(super) fn unpack(_: &mut Vm, r: &mut Registers) -> Spent {
    require(r.stack.peek(0).with_items(<[_]>::len)? == r.pc.number as usize)?;
    let sequence = mem::ManuallyDrop::new(r.stack.pop());
    sequence.with_items(|items| items.iter().rev().for_each(|item| r.stack.push(item.clone())));
    r.advance(1);
    Some(mem::ManuallyDrop::into_inner(sequence))
}

#[inline(always)]
pub(super) fn get_field<const LOADS: usize>(vm: &mut Vm, r: &mut Registers) -> Spent {
    let (instance, slot) = vm.cached_field(r.at(LOADS).number as u32, r.input::<LOADS>(0))?;
    let value = instance.field(slot)?;
    let owner = r.consume::<LOADS>(1);
    r.stack.push(value);
    r.advance(LOADS + 1);
    Some(owner)
}

#[inline(always)]
pub(super) fn set_field<const LOADS: usize>(vm: &mut Vm, r: &mut Registers) -> Spent {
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
pub(super) fn get_method<const LOADS: usize>(vm: &mut Vm, r: &mut Registers) -> Spent {
    let method = vm.cached_method(r.at(LOADS).number as u32, r.input::<LOADS>(0))?;
    let owner = r.keep::<LOADS>(1);
    r.stack.push(method);
    r.stack.push(owner);
    r.advance(LOADS + 1);
    NOTHING
}

#[inline(always)]
pub(super) fn call<const IS_METHOD: bool>(vm: &mut Vm, r: &mut Registers) -> Spent {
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
pub(super) fn return_value<const LOADS: usize>(vm: &mut Vm, r: &mut Registers) -> Spent {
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
pub(super) fn call_builtin(vm: &mut Vm, r: &mut Registers) -> Spent {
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

#[inline(always)]
pub(super) fn load_captures(_: &mut Vm, r: &mut Registers) -> Spent {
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
pub(super) fn clear(_: &mut Vm, r: &mut Registers) -> Spent {
    let old = r.replace_variable(0, Value::Unbound);
    r.advance(1);
    Some(old)
}

#[inline(always)]
pub(super) fn enter_handler(vm: &mut Vm, r: &mut Registers) -> Spent {
    let Value::Instance(exception) = r.stack.peek(0) else { return None };
    let previous =
        vm.handling.current.replace(exception.clone()).map_or(Value::None, Value::Instance);
    let exception = r.stack.replace(0, previous);
    r.stack.push(exception);
    r.advance(1);
    NOTHING
}

#[inline(always)]
pub(super) fn leave_handler(vm: &mut Vm, r: &mut Registers) -> Spent {
    let previous =
        if let Value::Instance(previous) = r.stack.pop() { Some(previous) } else { None };
    r.advance(1);
    Some(mem::replace(&mut vm.handling.current, previous).map_or(Value::Unbound, Value::Instance))
}
