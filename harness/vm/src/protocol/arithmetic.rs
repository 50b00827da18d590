//! The unary and binary operators, on all types.

use compact_str::CompactString;
use pyparity_compile::code::Operation;
use pyparity_syntax::{BinaryOp, Feature, UnaryOp};

use crate::error::{Error, Result};
use crate::value::{Str, Value};
use crate::vm::Vm;
use crate::{number, text};

fn is_set_operator(op: BinaryOp) -> bool {
    matches!(op, BinaryOp::BitOr | BinaryOp::BitAnd | BinaryOp::BitXor | BinaryOp::Sub)
}

fn is_sequence(value: &Value) -> bool {
    matches!(value, Value::List(_) | Value::Tuple(_) | Value::Str(_))
}

impl Vm<'_> {
    pub fn unary(&mut self, op: UnaryOp, operand: &Value) -> Result<Value> {
        let method = match op {
            UnaryOp::Not => return Ok((!self.truth(operand)?).into()),
            UnaryOp::USub => Feature::DunderNeg,
            UnaryOp::UAdd => Feature::DunderPos,
            UnaryOp::Invert => Feature::DunderInvert,
        };
        if let Some(result) = number::unary(op, operand) {
            self.spend(number::cost(operand))?;
            return Ok(self.noting_size(result));
        }
        self.call_special(operand, method, &[])?.ok_or_else(|| {
            Error::type_error(format!(
                "bad operand type for unary {}: '{}'",
                op.symbol(),
                operand.type_name()
            ))
        })
    }

    pub fn binary(&mut self, op: BinaryOp, left: &Value, right: &Value) -> Result<Value> {
        self.operate(Operation { op, in_place: false }, left, right)
    }

    /// Tries what CPython tries, in its order: numbers and special methods, then sequences.
    pub fn operate(&mut self, operation: Operation, left: &Value, right: &Value) -> Result<Value> {
        let Operation { op, in_place } = operation;
        if let (Value::Str(a), Value::Str(b), BinaryOp::Add) = (left, right, op) {
            self.reserve(a.len() + b.len())?;
            let mut joined = CompactString::with_capacity(a.len() + b.len());
            joined.push_str(a);
            joined.push_str(b);
            return Ok(Str::counted(joined, a.char_count() + b.char_count()).into());
        }
        if !matches!(left, Value::Instance(_)) {
            if let Some(result) = number::binary(self, op, left, right)? {
                return Ok(self.noting_size(result));
            }
            if let Some(result) = self.container_operation(operation, left, right)? {
                return Ok(result);
            }
        }
        let [method, reflected, in_place_method] = op.methods();
        if in_place && let Some(result) = self.try_operator(left, in_place_method, right)? {
            return Ok(result);
        }
        if let Some(result) = self.binary_special(left, right, method, reflected)? {
            return Ok(result);
        }
        self.fallback_operation(operation, left, right)?.ok_or_else(|| {
            let (symbol, left, right) = (op.symbol(), left.type_name(), right.type_name());
            let suffix = if in_place { "=" } else { "" };
            Error::type_error(format!(
                "unsupported operand type(s) for {symbol}{suffix}: '{left}' and '{right}'"
            ))
        })
    }

    #[inline]
    fn noting_size(&mut self, number: Value) -> Value {
        if let Value::Big(_) = number {
            self.exercise(Feature::BigInt);
        }
        number
    }

    /// The operators by which a built-in left operand comes before the right one's methods.
    fn container_operation(
        &mut self,
        operation: Operation,
        left: &Value,
        right: &Value,
    ) -> Result<Option<Value>> {
        let Operation { op, in_place } = operation;
        Ok(Some(match (left, right) {
            (Value::Str(template), _) if op == BinaryOp::Mod => {
                self.exercise(Feature::PercentFormat);
                text::percent(self, template, right)?
            }
            (Value::Dict(dict), _)
                if op == BinaryOp::BitOr && (in_place || matches!(right, Value::Dict(_))) =>
            {
                self.exercise(Feature::DictUnion);
                let union = if in_place { dict.clone() } else { self.copy_table(dict)? };
                self.dict_update(&union, right)?;
                Value::Dict(union)
            }
            (Value::Set(set), Value::Set(_) | Value::FrozenSet(_)) if is_set_operator(op) => {
                let result = if in_place { set.clone() } else { self.copy_table(set)? };
                self.update_set(op, &result, right)?;
                Value::Set(result)
            }
            (Value::FrozenSet(set), Value::Set(_) | Value::FrozenSet(_)) if is_set_operator(op) => {
                let result = self.copy_table(set)?;
                self.update_set(op, &result, right)?;
                Value::FrozenSet(result)
            }
            (Value::View(_), _) if is_set_operator(op) && left.as_set_like().is_some() => {
                self.view_operation(op, left, right)?
            }
            (Value::Class(_), Value::Class(_) | Value::None) | (Value::None, Value::Class(_))
                if op == BinaryOp::BitOr =>
            {
                return Err(Error::unsupported("a union of types"));
            }
            _ => return Ok(None),
        }))
    }

    /// The operators that apply only once the special methods have declined.
    fn fallback_operation(
        &mut self,
        operation: Operation,
        left: &Value,
        right: &Value,
    ) -> Result<Option<Value>> {
        let Operation { op, in_place } = operation;
        Ok(Some(match (op, left, right) {
            (BinaryOp::Add, Value::List(list), _) if in_place => {
                self.extend_list(list, right)?;
                left.clone()
            }
            (BinaryOp::Add, Value::List(a), Value::List(b)) => {
                Value::list(self.concatenate(&a.borrow(), &b.borrow())?)
            }
            (BinaryOp::Add, Value::Tuple(a), Value::Tuple(b)) => {
                left.sequence_like(self.concatenate(a, b)?)
            }
            (BinaryOp::Mult, ..) if is_sequence(left) => {
                self.repeat_sequence(left, right, in_place)?
            }
            // With `*=`, CPython looks no further than a left operand that could have been a sequence.
            (BinaryOp::Mult, Value::Instance(_), _) if in_place => return Ok(None),
            (BinaryOp::Mult, ..) if is_sequence(right) => {
                self.repeat_sequence(right, left, false)?
            }
            (_, _, Value::View(_)) if is_set_operator(op) && right.as_set_like().is_some() => {
                self.view_operation(op, left, right)?
            }
            _ => return Ok(None),
        }))
    }

    fn repeat_sequence(
        &mut self,
        sequence: &Value,
        times: &Value,
        in_place: bool,
    ) -> Result<Value> {
        let times = self.index_i64(times)?.max(0) as usize;
        if let Value::Str(text) = sequence {
            self.reserve(text.len().saturating_mul(times))?;
            let repeated = if text.is_empty() {
                CompactString::default()
            } else {
                text.as_str().repeat(times).into()
            };
            return Ok(Str::counted(repeated, text.char_count() * times).into());
        }
        let items =
            sequence.with_items(|items| self.repeat(items, times)).transpose()?.unwrap_or_default();
        match sequence {
            Value::List(list) if in_place => {
                list.replace(items);
                Ok(sequence.clone())
            }
            _ => Ok(sequence.sequence_like(items)),
        }
    }
}
