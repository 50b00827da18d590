//! Tuples, and what lists share with them.

use std::ops::Deref;

use pyparity_syntax::{CompareOp, Feature};

use crate::error::{Error, Result};
use crate::native::{Args, NativeFn};
use crate::protocol::holds;
use crate::value::{Ref, Value, peek};
use crate::vm::Vm;

/// The commonest lengths need no allocation of their own.
pub enum Tuple {
    One([Value; 1]),
    Two([Value; 2]),
    Three([Value; 3]),
    Other(Box<[Value]>),
}

impl Deref for Tuple {
    type Target = [Value];

    #[inline(always)]
    fn deref(&self) -> &[Value] {
        match self {
            Self::One(items) => items,
            Self::Two(items) => items,
            Self::Three(items) => items,
            Self::Other(items) => items,
        }
    }
}

impl FromIterator<Value> for Tuple {
    #[inline(always)]
    fn from_iter<I: IntoIterator<Item = Value>>(items: I) -> Self {
        let mut items = items.into_iter();
        let size = items.size_hint();
        let mut next = || items.next().unwrap_or_default();
        match size {
            (1, Some(1)) => Self::One([next()]),
            (2, Some(2)) => Self::Two([next(), next()]),
            (3, Some(3)) => Self::Three([next(), next(), next()]),
            _ => Self::Other(items.collect()),
        }
    }
}

impl Value {
    #[inline]
    pub fn tuple(items: impl IntoIterator<Item = Value>) -> Self {
        Self::Tuple(Ref::build(|| items.into_iter().collect()))
    }

    #[inline(always)]
    pub fn pair(first: Value, second: Value) -> Self {
        Self::Tuple(Ref::build(|| Tuple::Two([first, second])))
    }

    /// Looks at the items of a list or tuple. `look` must not run the program's code.
    #[inline(always)]
    pub fn with_items<T>(&self, look: impl FnOnce(&[Value]) -> T) -> Option<T> {
        match self {
            Self::List(list) => Some(look(&list.try_borrow().ok()?)),
            Self::Tuple(tuple) => Some(look(tuple)),
            _ => None,
        }
    }

    /// One item of a list or tuple. Loops that run the program's code use this, since that code
    /// may change the list.
    #[inline(always)]
    pub fn item(&self, index: usize) -> Option<Value> {
        self.item_where(|_| Some(index))
    }

    /// As [`Value::item`], at a position that depends on the length.
    #[inline(always)]
    pub fn item_where(&self, position: impl FnOnce(usize) -> Option<usize>) -> Option<Value> {
        match self {
            Self::List(list) => peek(list, |items| items.get(position(items.len())?)),
            Self::Tuple(tuple) => tuple.get(position(tuple.len())?).cloned(),
            _ => None,
        }
    }

    /// A list if this is one, and otherwise a tuple.
    pub fn sequence_like(&self, items: Vec<Value>) -> Self {
        match self {
            Self::List(_) => Self::list(items),
            _ => Self::tuple(items),
        }
    }
}

/// The position that an index means, counting from the end if it is negative.
#[inline(always)]
pub fn position(index: i64, len: usize) -> Option<usize> {
    let position = if index < 0 { index + len as i64 } else { index } as usize;
    (position < len).then_some(position)
}

/// As [`position`], for a bound, which stops at the start.
pub(super) fn bound(index: i64, len: usize) -> usize {
    if index < 0 { (index + len as i64).max(0) as usize } else { index as usize }
}

impl Vm<'_> {
    /// Where an item first stands within these positions of a list or tuple.
    pub fn find_item(
        &mut self,
        sequence: &Value,
        wanted: &Value,
        positions: std::ops::Range<usize>,
    ) -> Result<Option<usize>> {
        for at in positions {
            let Some(item) = sequence.item(at) else { break };
            self.spend(1)?;
            if self.same_or_equal(&item, wanted)? {
                return Ok(Some(at));
            }
        }
        Ok(None)
    }

    /// Compares two lists or two tuples by their first unequal items.
    pub fn compare_sequences(
        &mut self,
        op: CompareOp,
        left: &Value,
        right: &Value,
    ) -> Result<Value> {
        let is_equality = matches!(op, CompareOp::Eq | CompareOp::NotEq);
        let lengths = || left.with_items(<[_]>::len).cmp(&right.with_items(<[_]>::len));
        if is_equality && matches!(left, Value::List(_)) && lengths().is_ne() {
            return Ok((op == CompareOp::NotEq).into());
        }
        let mut at = 0;
        while let (Some(a), Some(b)) = (left.item(at), right.item(at)) {
            self.spend(1)?;
            if !self.same_or_equal(&a, &b)? {
                return if is_equality {
                    Ok((op == CompareOp::NotEq).into())
                } else {
                    self.compare(op, &a, &b)
                };
            }
            at += 1;
        }
        Ok(holds(op, lengths(), std::cmp::Ordering::Equal).into())
    }

    pub fn concatenate(&mut self, left: &[Value], right: &[Value]) -> Result<Vec<Value>> {
        self.reserve_values(left.len() + right.len())?;
        Ok([left, right].concat())
    }

    pub fn repeat(&mut self, items: &[Value], times: usize) -> Result<Vec<Value>> {
        let len = items.len().saturating_mul(times);
        self.reserve_values(len)?;
        let mut repeated = Vec::with_capacity(len);
        repeated.extend(items.iter().cycle().take(len).cloned());
        Ok(repeated)
    }
}

fn count(vm: &mut Vm, args: Args) -> Result<Value> {
    let (mut count, mut from) = (0, 0);
    while let Some(at) = vm.find_item(&args[0], &args[1], from..usize::MAX)? {
        (count, from) = (count + 1, at + 1);
    }
    Ok(Value::Int(count))
}

fn index(vm: &mut Vm, args: Args) -> Result<Value> {
    let start = args.get(2).map_or(Ok(0), |it| vm.index_clamped(it))?;
    let end = args.get(3).map_or(Ok(i64::MAX), |it| vm.index_clamped(it))?;
    let len = vm.length(&args[0])?;
    let found = vm.find_item(&args[0], &args[1], bound(start, len)..bound(end, len))?;
    found.map(Value::from).ok_or_else(|| Error::value_error("the value is not in the sequence"))
}

fn on(owner: &str, method: NativeFn, vm: &mut Vm, args: Args) -> Result<Value> {
    if args[0].builtin_type() == owner { method(vm, args) } else { Err(args.wrong_receiver()) }
}

pub(super) fn native(feature: Feature) -> Option<NativeFn> {
    Some(match feature {
        Feature::BuiltinTuple => |vm, args| match args.get(0) {
            Some(tuple @ Value::Tuple(_)) => Ok(tuple.clone()),
            Some(iterable) => Ok(Value::tuple(vm.collect(iterable)?)),
            None => Ok(Value::tuple([])),
        },
        Feature::TupleCount => |vm, args| on("tuple", count, vm, args),
        Feature::TupleIndex => |vm, args| on("tuple", index, vm, args),
        Feature::ListCount => |vm, args| on("list", count, vm, args),
        Feature::ListIndex => |vm, args| on("list", index, vm, args),
        _ => return None,
    })
}
