//! Hashing. Numbers, and tuples of them, hash as they do in CPython.

use pyparity_syntax::Feature;

use super::wrong_result;
use crate::error::{Error, Result};
use crate::value::Value;
use crate::vm::Vm;
use crate::{number, open};

/// Ints below this are their own hashes.
const MODULUS: i64 = (1 << 61) - 1;

#[inline(always)]
pub fn quick_hash(key: &Value) -> Option<i64> {
    match key {
        Value::Int(int @ 0..MODULUS) => Some(*int),
        Value::Str(text) => Some(text.hash()),
        _ => None,
    }
}

impl Vm<'_> {
    /// The hash of a key that is being looked up, which the program does not see.
    #[inline(always)]
    pub fn hash_key(&mut self, key: &Value) -> Result<i64> {
        match key {
            _ if let Some(hash) = quick_hash(key) => Ok(hash),
            Value::Tuple(items) => self.with_hidden_calls(|vm| vm.hash_tuple(items)),
            _ => self.with_hidden_calls(|vm| vm.hash(key)),
        }
    }

    pub fn hash(&mut self, value: &Value) -> Result<i64> {
        let arbitrary = match value {
            Value::Float(float) if float.get().is_nan() => 0,
            _ if let Some(hash) = number::hash(value) => {
                return self.spend(number::cost(value)).map(|()| hash);
            }
            Value::Tuple(items) => return self.nested(|vm| vm.hash_tuple(items)),
            Value::Instance(instance) if instance.class.overrides(Feature::DunderHash) => {
                return self.call_hash(value);
            }
            Value::Slice(_) => {
                self.open(open::VERSION);
                return Err(unhashable(value));
            }
            Value::List(_) | Value::Dict(_) => return Err(unhashable(value)),
            Value::FrozenSet(set) => {
                self.spend(set.len())?;
                let scramble = |hash: i64| (hash ^ hash << 16).wrapping_mul(0x2545_F491_4F6C_DD1D);
                set.entries().iter().fold(0, |all, entry| all ^ scramble(entry.hash))
            }
            _ if value.as_set_like().is_some() => return Err(unhashable(value)),
            Value::Str(text) => text.hash(),
            Value::Range(range) => self.hash(&range.identity())?,
            Value::Method(method) => method.receiver.address().unwrap_or(0) as i64,
            _ => value.address().map_or(value.tag(), |address| address as u64 >> 4) as i64,
        };
        if self.hidden_calls == 0 {
            self.open(open::HASH);
        }
        Ok(arbitrary)
    }

    /// The variant of xxHash that CPython has used since 3.8.
    fn hash_tuple(&mut self, items: &[Value]) -> Result<i64> {
        const PRIME_1: u64 = 11_400_714_785_074_694_791;
        const PRIME_2: u64 = 14_029_467_366_897_019_727;
        const PRIME_5: u64 = 2_870_177_450_012_600_261;
        self.spend(items.len())?;
        let mut state = PRIME_5;
        for item in items {
            let lane = match item {
                Value::Int(_) => number::hash(item).unwrap_or_default(),
                _ => self.hash(item)?,
            };
            state = state
                .wrapping_add((lane as u64).wrapping_mul(PRIME_2))
                .rotate_left(31)
                .wrapping_mul(PRIME_1);
        }
        let hash = state.wrapping_add(items.len() as u64 ^ (PRIME_5 ^ 3_527_539)) as i64;
        Ok(if hash == -1 { 1_546_275_796 } else { hash })
    }

    fn call_hash(&mut self, value: &Value) -> Result<i64> {
        let result =
            self.call_special(value, Feature::DunderHash, &[])?.ok_or_else(|| unhashable(value))?;
        let hash = match &result {
            Value::Big(_) => number::hash(&result),
            _ => result.as_i64(),
        };
        // To CPython a hash of -1 means an error.
        hash.map(|hash| if hash == -1 { -2 } else { hash })
            .ok_or_else(|| wrong_result("__hash__", "int", &result))
    }
}

fn unhashable(value: &Value) -> Error {
    Error::type_error(format!("unhashable type: '{}'", value.type_name()))
}
