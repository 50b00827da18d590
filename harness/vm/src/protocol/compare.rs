//! Comparison and identity.

use std::cmp::Ordering;

use pyparity_syntax::{CompareOp, Feature};

use crate::error::{Error, Result};
use crate::value::Value;
use crate::vm::Vm;
use crate::{number, open};

/// `a op b`, for one of `<`, `<=`, `>`, `>=`, `==` and `!=`.
#[inline(always)]
pub fn holds<T: PartialOrd>(op: CompareOp, a: T, b: T) -> bool {
    match op {
        CompareOp::Lt => a < b,
        CompareOp::LtE => a <= b,
        CompareOp::Gt => a > b,
        CompareOp::GtE => a >= b,
        CompareOp::NotEq => a != b,
        _ => a == b,
    }
}

/// Whether two keys or items are equal, when that is plain at a glance.
#[inline(always)]
pub fn quick_equal(a: &Value, b: &Value) -> Option<bool> {
    match (a, b) {
        (Value::Tuple(a), Value::Tuple(b)) => flat_tuples_equal(a, b),
        _ => scalars_equal(a, b),
    }
}

#[inline(always)]
fn scalars_equal(a: &Value, b: &Value) -> Option<bool> {
    match (a, b) {
        (Value::Int(a), Value::Int(b)) => Some(a == b),
        // Comparing long strings has to be paid for.
        (Value::Str(a), Value::Str(b)) if a.len() <= 1024 => {
            Some(a.is(b) || a.as_str() == b.as_str())
        }
        (Value::Instance(a), Value::Instance(b)) if a.is(b) => Some(true),
        _ => None,
    }
}

fn flat_tuples_equal(a: &[Value], b: &[Value]) -> Option<bool> {
    const LONGEST: usize = 16;
    if a.len() > LONGEST {
        return None;
    }
    let difference =
        a.iter().zip(b).map(|(a, b)| scalars_equal(a, b)).find(|&equal| equal != Some(true));
    difference.unwrap_or(Some(a.len() == b.len()))
}

/// The special method of a comparison, and the one to try on the other operand.
fn methods(op: CompareOp) -> (Feature, Feature) {
    match op {
        CompareOp::Lt => (Feature::DunderLt, Feature::DunderGt),
        CompareOp::LtE => (Feature::DunderLe, Feature::DunderGe),
        CompareOp::Gt => (Feature::DunderGt, Feature::DunderLt),
        CompareOp::GtE => (Feature::DunderGe, Feature::DunderLe),
        CompareOp::NotEq => (Feature::DunderNe, Feature::DunderNe),
        _ => (Feature::DunderEq, Feature::DunderEq),
    }
}

fn is_nan(value: &Value) -> bool {
    matches!(value, Value::Float(float) if float.get().is_nan())
}

impl Vm<'_> {
    /// `left op right`, which the program's own methods may answer with any value.
    pub fn compare(&mut self, op: CompareOp, left: &Value, right: &Value) -> Result<Value> {
        match op {
            CompareOp::Is | CompareOp::IsNot => {
                return Ok((self.identical(left, right)? == (op == CompareOp::Is)).into());
            }
            CompareOp::In | CompareOp::NotIn => {
                return Ok((self.contains(right, left)? == (op == CompareOp::In)).into());
            }
            _ => {}
        }
        let is_equality = matches!(op, CompareOp::Eq | CompareOp::NotEq);
        let by_equality = |equal: bool| Value::from(equal == (op == CompareOp::Eq));
        Ok(match (left, right) {
            (Value::Str(a), Value::Str(b)) => {
                self.spend(a.len().min(b.len()) / 32)?;
                holds(op, a.as_str(), b.as_str()).into()
            }
            (Value::List(_), Value::List(_)) | (Value::Tuple(_), Value::Tuple(_)) => {
                self.nested(|vm| vm.compare_sequences(op, left, right))?
            }
            _ if let Some(ordering) = number::compare(left, right) => {
                self.spend(number::cost(left).min(number::cost(right)))?;
                ordering.map_or(op == CompareOp::NotEq, |it| holds(op, it, Ordering::Equal)).into()
            }
            (Value::Dict(a), Value::Dict(b)) if is_equality => {
                by_equality(self.nested(|vm| vm.dicts_equal(a, b))?)
            }
            (Value::Range(a), Value::Range(b)) if is_equality => {
                self.compare(op, &a.identity(), &b.identity())?
            }
            (Value::Slice(a), Value::Slice(b)) => self.compare(op, &a.as_tuple(), &b.as_tuple())?,
            (Value::Method(a), Value::Method(b)) if is_equality => {
                by_equality(a.function.is(&b.function) && self.identical(&a.receiver, &b.receiver)?)
            }
            _ if let Some(answer) = self.nested(|vm| vm.compare_as_sets(op, left, right))? => {
                answer.into()
            }
            _ if let Some(answer) = self.call_comparison(op, left, right)? => answer,
            _ if is_equality => by_equality(left.is(right)),
            _ => {
                let (symbol, left, right) = (op.symbol(), left.type_name(), right.type_name());
                return Err(Error::type_error(format!(
                    "'{symbol}' not supported between instances of '{left}' and '{right}'"
                )));
            }
        })
    }

    fn call_comparison(
        &mut self,
        op: CompareOp,
        left: &Value,
        right: &Value,
    ) -> Result<Option<Value>> {
        let (method, reflected) = methods(op);
        let mut attempts = [(left, method, right), (right, reflected, left)];
        if right.is_of_strict_subclass(left) {
            attempts.reverse();
        }
        for (receiver, method, other) in attempts {
            if let Some(answer) = self.try_operator(receiver, method, other)? {
                return Ok(Some(answer));
            }
        }
        Ok(None)
    }

    /// The truth of `left op right`.
    #[inline]
    pub fn compares(&mut self, op: CompareOp, left: &Value, right: &Value) -> Result<bool> {
        let answer = self.compare(op, left, right)?;
        self.truth(&answer)
    }

    /// Equality as containers test it: an object equals itself, whatever it says.
    #[inline]
    pub fn same_or_equal(&mut self, a: &Value, b: &Value) -> Result<bool> {
        if let Some(equal) = quick_equal(a, b) {
            return Ok(equal);
        }
        if is_nan(a) && is_nan(b) {
            self.open(open::NAN_IDENTITY);
        }
        Ok(a.is(b) || self.compares(CompareOp::Eq, a, b)?)
    }

    /// `a is b`. Whether equal immutable values share an object is up to the implementation.
    pub fn identical(&mut self, a: &Value, b: &Value) -> Result<bool> {
        let may_be_shared = match (a, b) {
            (Value::Int(a), Value::Int(b)) => a == b,
            (Value::Float(_), Value::Float(_)) => a.is(b) || is_nan(a) && is_nan(b),
            (Value::Big(a), Value::Big(b)) => **a == **b,
            (Value::Str(a), Value::Str(b)) => a.as_str() == b.as_str(),
            (Value::Tuple(a), Value::Tuple(b)) => {
                a.len() == b.len() && !a.iter().zip(b.iter()).any(surely_differ)
            }
            (Value::FrozenSet(a), Value::FrozenSet(b)) => a.len() == b.len(),
            (Value::Range(_), Value::Range(_)) => self.compares(CompareOp::Eq, a, b)?,
            (Value::Slice(_), Value::Slice(_)) => true,
            (Value::Method(a), Value::Method(b)) => {
                a.function.is(&b.function) && a.receiver.is(&b.receiver)
            }
            _ => false,
        };
        if may_be_shared {
            self.open(open::IDENTITY);
        }
        Ok(a.is(b))
    }
}

/// Whether no implementation could have made one object of the two.
fn surely_differ((a, b): (&Value, &Value)) -> bool {
    match (a, b) {
        (Value::List(_) | Value::Dict(_) | Value::Set(_) | Value::Instance(_), _) => !a.is(b),
        _ => {
            a.tag() != b.tag()
                || quick_equal(a, b) == Some(false)
                || number::compare(a, b).flatten().is_some_and(Ordering::is_ne)
        }
    }
}
