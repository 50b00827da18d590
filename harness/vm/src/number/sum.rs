//! `sum`, which adds floats differently in different versions of CPython.

use pyparity_syntax::BinaryOp;

use super::{as_big, is_number, to_float};
use crate::container::Iter;
use crate::error::{Error, Result};
use crate::native::Args;
use crate::value::Value;
use crate::vm::Vm;

const FLOAT_SUM: &str = "how `sum` rounds floats";

pub fn sum(vm: &mut Vm, args: Args) -> Result<Value> {
    let mut total = args.get(1).cloned().unwrap_or(Value::Int(0));
    // Ints add up to the same in any order.
    let members = vm.unordered_members(&args[0])?;
    let items = match members.filter(|it| it.iter().chain([&total]).all(|x| as_big(x).is_some())) {
        Some(ints) => vm.iter(&Value::list(ints))?,
        None => vm.iter(&args[0])?,
    };
    if matches!(total, Value::Str(_)) {
        return Err(Error::type_error("sum() can't sum strings [use ''.join(seq) instead]"));
    }
    if let (Value::Int(start), Some(Some((sum, count)))) =
        (&total, args[0].with_items(sum_of_small))
        && let Some(sum) = start.checked_add(sum)
    {
        vm.spend(count / 2)?;
        return Ok(sum.into());
    }
    // CPython has a loop for small ints, then one for floats, then one for anything. It never
    // returns to an earlier one, and only the second keeps track of rounding errors.
    if let Value::Int(mut small) = total {
        total = loop {
            let Some(item) = next(vm, &items)? else { return Ok(small.into()) };
            match item.as_i64().and_then(|int| small.checked_add(int)) {
                Some(more) => {
                    small = more;
                    item.release();
                }
                None => break vm.binary(BinaryOp::Add, &small.into(), &item)?,
            }
        };
    }
    if let Value::Float(float) = total {
        let mut sums = FloatSums::new(float.get());
        total = loop {
            let Some(item) = next(vm, &items)? else { return Ok(sums.finish(vm)) };
            if !is_number(&item) {
                let so_far = sums.finish(vm);
                break vm.binary(BinaryOp::Add, &so_far, &item)?;
            }
            sums.add(&item)?;
            item.release();
        };
    }
    while let Some(item) = next(vm, &items)? {
        total = vm.binary(BinaryOp::Add, &total, &item)?;
    }
    Ok(total)
}

/// The sum and the number of the items, if they and it are all small ints.
fn sum_of_small(items: &[Value]) -> Option<(i64, usize)> {
    let sum = items.iter().try_fold(0i64, |sum, item| sum.checked_add(item.as_i64()?))?;
    Some((sum, items.len()))
}

#[inline(always)]
fn next(vm: &mut Vm, items: &Value) -> Result<Option<Value>> {
    vm.spend(1)?;
    match items {
        Value::Iter(iter) if let Iter::Items { sequence, next } = &**iter => {
            Ok(Iter::step_items(sequence, next))
        }
        Value::Iter(iter) if let Iter::Range(range) = &**iter => Ok(range.step().map(Value::Int)),
        _ => vm.next(items),
    }
}

/// One sum, as each version works it out.
struct FloatSums {
    /// Up to 3.11.
    plain: f64,
    /// In 3.12 and 3.13 the errors of floats are tracked, until a big int ends the loop.
    partly_compensated: Compensated,
    met_big_int: bool,
    /// From 3.14 on.
    compensated: Compensated,
}

impl FloatSums {
    fn new(start: f64) -> Self {
        let compensated = Compensated { sum: start, error: 0.0 };
        Self { plain: start, partly_compensated: compensated, met_big_int: false, compensated }
    }

    #[inline]
    fn add(&mut self, number: &Value) -> Result<()> {
        let float = to_float(number)?;
        self.plain += float;
        self.compensated.add(float);
        match number {
            Value::Float(_) if !self.met_big_int => self.partly_compensated.add(float),
            Value::Big(_) => {
                self.met_big_int = true;
                let sum = self.partly_compensated.total() + float;
                self.partly_compensated = Compensated { sum, error: 0.0 };
            }
            _ => self.partly_compensated.sum += float,
        }
        Ok(())
    }

    fn finish(&self, vm: &mut Vm) -> Value {
        let agrees = |other: Compensated| other.total() == self.plain || self.plain.is_nan();
        if !agrees(self.partly_compensated) || !agrees(self.compensated) {
            vm.open(FLOAT_SUM);
        }
        self.plain.into()
    }
}

/// Neumaier's summation.
#[derive(Clone, Copy)]
struct Compensated {
    sum: f64,
    error: f64,
}

impl Compensated {
    #[inline]
    fn add(&mut self, x: f64) {
        let (larger, smaller) =
            if self.sum.abs() >= x.abs() { (self.sum, x) } else { (x, self.sum) };
        self.sum += x;
        self.error += (larger - self.sum) + smaller;
    }

    fn total(self) -> f64 {
        if self.error != 0.0 && self.error.is_finite() { self.sum + self.error } else { self.sum }
    }
}
