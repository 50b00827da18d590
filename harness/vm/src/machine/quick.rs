//! The common cases that the dispatch loop settles on the spot. Each gives none for any other case,
//! and for any that could fail.

use pyparity_syntax::{BinaryOp, CompareOp};

use crate::container::{Iter, position};
use crate::number;
use crate::protocol::holds;
use crate::value::Value;

/// Succeeds only on operands that hold no reference.
#[inline(always)]
pub(super) fn arithmetic(op: BinaryOp, left: &Value, right: &Value) -> Option<Value> {
    let (a, b) = match (left, right) {
        (&Value::Int(a), &Value::Int(b)) => return integers(op, a, b).map(Value::Int),
        (Value::Float(a), Value::Float(b)) => (a.get(), b.get()),
        (Value::Float(a), &Value::Int(b)) => (a.get(), b as f64),
        (&Value::Int(a), Value::Float(b)) => (a as f64, b.get()),
        _ => return None,
    };
    Some(Value::from(match op {
        BinaryOp::Add => a + b,
        BinaryOp::Sub => a - b,
        BinaryOp::Mult => a * b,
        BinaryOp::Div if b != 0.0 => a / b,
        _ => return None,
    }))
}

#[inline(always)]
fn integers(op: BinaryOp, a: i64, b: i64) -> Option<i64> {
    match op {
        BinaryOp::Add => a.checked_add(b),
        BinaryOp::Sub => a.checked_sub(b),
        BinaryOp::Mult => a.checked_mul(b),
        BinaryOp::FloorDiv => number::floor_div(a, b),
        BinaryOp::Mod => number::floor_mod(a, b),
        BinaryOp::BitAnd => Some(a & b),
        BinaryOp::BitOr => Some(a | b),
        BinaryOp::BitXor => Some(a ^ b),
        BinaryOp::RShift if (0..64).contains(&b) => Some(a >> b),
        BinaryOp::LShift if (0..64).contains(&b) => {
            Some(a << b).filter(|shifted| shifted >> b == a)
        }
        _ => None,
    }
}

#[inline(always)]
pub(super) fn comparison(op: CompareOp, left: &Value, right: &Value) -> Option<bool> {
    let is_ordering =
        !matches!(op, CompareOp::Is | CompareOp::IsNot | CompareOp::In | CompareOp::NotIn);
    match (left, right) {
        (Value::Int(a), Value::Int(b)) if is_ordering => Some(holds(op, Some(a.cmp(b)))),
        (Value::Float(a), Value::Float(b)) if is_ordering => {
            Some(holds(op, a.get().partial_cmp(&b.get())))
        }
        (_, Value::None) if matches!(op, CompareOp::Is | CompareOp::IsNot) && left.is_bound() => {
            Some(left.is_none() == (op == CompareOp::Is))
        }
        _ => None,
    }
}

#[inline(always)]
pub(super) fn item(container: &Value, index: &Value) -> Option<Value> {
    let &Value::Int(index) = index else { return None };
    container.with_items(|items| position(index, items.len()).map(|at| items[at].clone()))?
}

/// Assigns to an item of a list, or gives the value back.
#[inline(always)]
pub(super) fn set_item(container: &Value, index: &Value, value: Value) -> Result<(), Value> {
    let (Value::List(list), &Value::Int(index)) = (container, index) else { return Err(value) };
    let mut items = list.borrow_mut();
    let Some(at) = position(index, items.len()) else { return Err(value) };
    let old = std::mem::replace(&mut items[at], value);
    drop(items);
    old.release();
    Ok(())
}

/// Gives none at the end too.
#[inline(always)]
pub(super) fn next(iterator: &Value) -> Option<Value> {
    let Value::Iter(iter) = iterator else { return None };
    match &**iter {
        Iter::Range(range) => range.step().map(Value::Int),
        Iter::Items { sequence, next } => Iter::step_items(sequence, next),
        _ => None,
    }
}
