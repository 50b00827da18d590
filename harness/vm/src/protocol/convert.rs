//! Truth, length and use as an index.

use dashu_int::IBig;
use pyparity_syntax::Feature;

use crate::error::{Error, Result};
use crate::open;
use crate::value::Value;
use crate::vm::Vm;

impl Vm<'_> {
    #[inline(always)]
    pub fn truth(&mut self, value: &Value) -> Result<bool> {
        value.inline_truth().map_or_else(|| self.truth_of_object(value), Ok)
    }

    fn truth_of_object(&mut self, value: &Value) -> Result<bool> {
        match value {
            Value::Float(float) => return Ok(float.get() != 0.0),
            Value::Range(range) => return Ok(!range.is_empty()),
            Value::NotImplemented => self.open(open::VERSION),
            _ => {}
        }
        match self.call_special(value, Feature::DunderBool, &[])? {
            Some(Value::True) => Ok(true),
            Some(Value::False) => Ok(false),
            Some(other) => Err(wrong_result("__bool__", "bool", &other)),
            None => Ok(self.try_length(value)? != Some(0)),
        }
    }

    #[inline]
    pub fn length(&mut self, value: &Value) -> Result<usize> {
        self.try_length(value)?.ok_or_else(|| {
            Error::type_error(format!("object of type '{}' has no len()", value.type_name()))
        })
    }

    #[inline]
    pub fn try_length(&mut self, value: &Value) -> Result<Option<usize>> {
        Ok(Some(match value {
            Value::Str(text) => text.char_count(),
            Value::Tuple(tuple) => tuple.len(),
            Value::List(list) => list.borrow().len(),
            Value::Dict(table) | Value::Set(table) | Value::FrozenSet(table) => table.len(),
            Value::View(view) => view.dict.len(),
            Value::Range(range) => return checked_length(&range.len().into()).map(Some),
            _ => return self.call_len(value),
        }))
    }

    fn call_len(&mut self, value: &Value) -> Result<Option<usize>> {
        let Some(result) = self.call_special(value, Feature::DunderLen, &[])? else {
            return Ok(None);
        };
        checked_length(&self.index(&result)?).map(Some)
    }

    /// The int that a value stands for, by `__index__` if need be: an `Int` or a `Big`.
    #[inline]
    pub fn try_index(&mut self, value: &Value) -> Result<Option<Value>> {
        match value {
            Value::Instance(_) => self.call_index(value),
            _ => Ok(exact_int(value)),
        }
    }

    fn call_index(&mut self, value: &Value) -> Result<Option<Value>> {
        let result = self.call_special(value, Feature::DunderIndex, &[])?;
        result
            .map(|it| exact_int(&it).ok_or_else(|| wrong_result("__index__", "int", &it)))
            .transpose()
    }

    /// As [`Vm::try_index`], with a `TypeError` for what is not an integer.
    #[inline]
    pub fn index(&mut self, value: &Value) -> Result<Value> {
        self.try_index(value)?.ok_or_else(|| {
            let name = value.type_name();
            Error::type_error(format!("'{name}' object cannot be interpreted as an integer"))
        })
    }

    pub fn index_big(&mut self, value: &Value) -> Result<IBig> {
        Ok(self.index(value)?.as_big().unwrap_or_default())
    }

    /// An index that must fit a machine word, or else raises `OverflowError`.
    #[inline]
    pub fn index_i64(&mut self, value: &Value) -> Result<i64> {
        self.index(value)?.as_i64().ok_or_else(|| Error::overflow(TOO_LARGE))
    }

    /// An index as a slice reads its bounds: one that does not fit becomes the nearest that does.
    #[inline]
    pub fn index_clamped(&mut self, value: &Value) -> Result<i64> {
        Ok(match self.index(value)? {
            Value::Int(int) => int,
            Value::Big(big) if *big < IBig::ZERO => i64::MIN,
            _ => i64::MAX,
        })
    }
}

const TOO_LARGE: &str = "cannot fit 'int' into an index-sized integer";

#[inline]
fn exact_int(value: &Value) -> Option<Value> {
    match value {
        Value::Big(_) => Some(value.clone()),
        _ => value.as_i64().map(Value::Int),
    }
}

fn checked_length(int: &Value) -> Result<usize> {
    match int {
        Value::Int(length @ 0..) => Ok(*length as usize),
        Value::Big(big) if **big > IBig::ZERO => Err(Error::overflow(TOO_LARGE)),
        _ => Err(Error::value_error("__len__() should return >= 0")),
    }
}

/// The error for a special method that returned a value of the wrong type.
pub fn wrong_result(method: &str, expected: &str, result: &Value) -> Error {
    Error::type_error(format!("{method} should return {expected}, returned {}", result.type_name()))
}
