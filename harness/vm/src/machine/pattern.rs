//! The tests that the patterns of `match` are compiled to.

use pyparity_syntax::{Feature, Name};
use smallvec::SmallVec;

use crate::error::{Catch, Error, Result};
use crate::value::Value;
use crate::vm::Vm;

/// The classes whose one positional pattern matches the subject itself.
const SELF_MATCHING: [&str; 9] =
    ["bool", "dict", "float", "frozenset", "int", "list", "set", "str", "tuple"];

impl Vm<'_> {
    pub(super) fn match_sequence(
        &mut self,
        subject: &Value,
        length: u32,
        at_least: bool,
    ) -> Result<Value> {
        if !matches!(subject, Value::List(_) | Value::Tuple(_) | Value::Range(_)) {
            return Ok(Value::False);
        }
        let (actual, wanted) = (self.length(subject)?, length as usize);
        Ok((actual == wanted || at_least && actual > wanted).into())
    }

    pub(super) fn match_keys(&mut self, mapping: &Value, keys: &Value) -> Result<Value> {
        let (Value::Dict(dict), Value::Tuple(keys)) = (mapping, keys) else {
            return Ok(Value::None);
        };
        let mut values = SmallVec::<[Value; 3]>::new();
        for key in keys.iter() {
            for earlier in &keys[..values.len()] {
                if self.with_hidden_calls(|vm| vm.same_or_equal(earlier, key))? {
                    return Err(Error::value_error("mapping pattern checks duplicate key"));
                }
            }
            self.spend(values.len())?;
            let Some(value) = self.dict_get(dict, key)? else { return Ok(Value::None) };
            values.push(value);
        }
        Ok(Value::tuple(values))
    }

    pub(super) fn without_keys(&mut self, mapping: &Value, keys: &Value) -> Result<Value> {
        let Value::Dict(dict) = mapping else { return Ok(Value::None) };
        let rest = Value::Dict(self.copy_table(dict)?);
        self.for_each(keys, |vm, key| vm.delete_item(&rest, &key))?;
        Ok(rest)
    }

    pub(super) fn match_class(
        &mut self,
        subject: &Value,
        class: &Value,
        positional: usize,
        keywords: &[Name],
    ) -> Result<Value> {
        let Value::Class(pattern) = class else {
            return Err(Error::type_error("called match pattern must be a class"));
        };
        if !pattern.has_instance(subject) {
            return Ok(Value::None);
        }
        let too_many = || {
            Error::type_error(format!("{}() accepts fewer positional sub-patterns", pattern.name))
        };
        let mut values = SmallVec::<[Value; 3]>::new();
        let mut names = match pattern.special(Feature::DunderMatchArgs) {
            _ if positional == 0 => Vec::new(),
            Some(Value::Tuple(names)) => {
                self.exercise(Feature::DunderMatchArgs);
                names.get(..positional).ok_or_else(too_many)?.to_vec()
            }
            Some(_) => return Err(Error::type_error("__match_args__ must be a tuple")),
            None if positional == 1
                && pattern.is_builtin()
                && SELF_MATCHING.contains(&&*pattern.name) =>
            {
                values.push(subject.clone());
                Vec::new()
            }
            None => return Err(too_many()),
        };
        names.extend(keywords.iter().cloned().map(Value::from));
        for (index, name) in names.iter().enumerate() {
            let Value::Str(name) = name else {
                return Err(Error::type_error("__match_args__ elements must be strings"));
            };
            if names[..index]
                .iter()
                .any(|earlier| matches!(earlier, Value::Str(it) if it.as_str() == name.as_str()))
            {
                return Err(Error::type_error("got multiple sub-patterns for one attribute"));
            }
            let Some(value) = self.get_attribute(subject, name).catch(Feature::AttributeError)?
            else {
                return Ok(Value::None);
            };
            values.push(value);
        }
        Ok(Value::tuple(values))
    }
}
