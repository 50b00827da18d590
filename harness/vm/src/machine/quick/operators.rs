//! Arithmetic and comparison, with the store or the branch that follows.

use std::mem;

use pyparity_syntax::{BinaryOp, CompareOp};

use super::{NOTHING, Registers, Spent};
use crate::number;
use crate::protocol::holds;
use crate::value::{Str, Value};
use crate::vm::Vm;

#[inline(always)]
pub(in crate::machine) fn negate<const LOADS: usize>(_: &mut Vm, r: &mut Registers) -> Spent {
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
pub(in crate::machine) fn arithmetic<const LOADS: usize, const OP: usize, const STORES: bool>(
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
        (CompareOp::In | CompareOp::NotIn, _, Value::Dict(table) | Value::Set(table))
            if LOADS > 0 =>
        {
            (table.find_quickly(left)?.is_some() == (op == CompareOp::In), false)
        }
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
pub(in crate::machine) fn compare<const LOADS: usize, const OP: usize>(
    _: &mut Vm,
    r: &mut Registers,
) -> Spent {
    let (truth, spent) = decide::<LOADS>(const { CompareOp::ALL[OP] }, r)?;
    r.stack.push(truth.into());
    r.advance(LOADS + 1);
    Some(spent)
}

#[inline(always)]
pub(in crate::machine) fn compare_and_branch<
    const LOADS: usize,
    const OP: usize,
    const WHEN: bool,
>(
    _: &mut Vm,
    r: &mut Registers,
) -> Spent {
    let (truth, spent) = decide::<LOADS>(const { CompareOp::ALL[OP] }, r)?;
    r.branch(LOADS + 1, truth == WHEN);
    Some(spent)
}
