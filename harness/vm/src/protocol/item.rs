//! Subscripts and `in`.

use compact_str::CompactString;
use pyparity_syntax::Feature;

use crate::container::{Part, Slice, key_error, position};
use crate::error::{Error, Result};
use crate::value::{Str, Value};
use crate::vm::Vm;

impl Vm<'_> {
    pub fn get_item(&mut self, container: &Value, index: &Value) -> Result<Value> {
        match (container, index) {
            (Value::Dict(dict), _) => {
                self.dict_get(dict, index)?.ok_or_else(|| key_error(index.clone()))
            }
            (
                Value::List(_) | Value::Tuple(_) | Value::Str(_) | Value::Range(_),
                Value::Slice(slice),
            ) => self.get_slice(container, slice),
            (Value::List(_) | Value::Tuple(_), _) => {
                let at = self.position_in(container, index)?;
                Ok(container.item(at).unwrap_or(Value::None))
            }
            (Value::Str(text), _) => {
                let at = self.position_in(container, index)?;
                Ok(self.char_value(text[text.byte_offset(at)..].chars().next().unwrap_or_default()))
            }
            (Value::Range(range), _) => range.item(self.index_big(index)?),
            (Value::Class(class), _)
                if GENERIC_CLASSES.contains(&&*class.name) && class.is_builtin() =>
            {
                Err(Error::unsupported(format!("the generic alias {}[…]", class.name)))
            }
            _ => self.call_item_method(
                container,
                Feature::DunderGetitem,
                std::slice::from_ref(index),
            ),
        }
    }

    /// Slices a list, tuple, string or range.
    pub fn get_slice(&mut self, container: &Value, slice: &Slice) -> Result<Value> {
        if let Value::Range(range) = container {
            return range.slice(self, slice);
        }
        let picked = slice.bounds(self)?.within(self.length(container)?);
        self.spend(picked.len)?;
        if let Value::Str(text) = container {
            let part = match picked.contiguous() {
                Some(chars) => text.part(chars).into(),
                None => {
                    self.exercise(Feature::SteppedStrSlice);
                    picked.positions().map(|at| text.part(at..at + 1)).collect::<CompactString>()
                }
            };
            return Ok(Str::counted(part, picked.len).into());
        }
        if picked.contiguous().is_none() && matches!(container, Value::Tuple(_)) {
            self.exercise(Feature::SteppedTupleSlice);
        }
        let pick = |items: &[Value]| picked.positions().map(|at| items[at].clone()).collect();
        Ok(container.sequence_like(container.with_items(pick).unwrap_or_default()))
    }

    pub fn set_item(&mut self, container: &Value, index: Value, item: Value) -> Result<()> {
        match (container, &index) {
            (Value::Dict(dict), _) => self.dict_insert(dict, index, item),
            (Value::List(list), Value::Slice(slice)) => self.assign_slice(list, slice, &item),
            (Value::List(list), _) => {
                let at = self.position_in(container, &index)?;
                list.borrow_mut()[at] = item;
                Ok(())
            }
            _ => self.call_item_method(container, Feature::DunderSetitem, &[index, item]).map(drop),
        }
    }

    pub fn delete_item(&mut self, container: &Value, index: &Value) -> Result<()> {
        match (container, index) {
            (Value::Dict(dict), _) => {
                self.dict_remove(dict, index)?.ok_or_else(|| key_error(index.clone()))
            }
            (Value::List(list), Value::Slice(slice)) => return self.delete_slice(list, slice),
            (Value::List(list), _) => {
                self.position_in(container, index).and_then(|at| self.remove_item(list, at))
            }
            _ => self.call_item_method(
                container,
                Feature::DunderDelitem,
                std::slice::from_ref(index),
            ),
        }
        .map(drop)
    }

    #[inline]
    fn position_in(&mut self, sequence: &Value, index: &Value) -> Result<usize> {
        let index = self.index_clamped(index)?;
        position(index, self.length(sequence)?).ok_or_else(|| {
            Error::index_error(format!("{} index out of range", sequence.type_name()))
        })
    }

    fn call_item_method(
        &mut self,
        container: &Value,
        method: Feature,
        args: &[Value],
    ) -> Result<Value> {
        if let Some(result) = self.call_special(container, method, args)? {
            return Ok(result);
        }
        let name = container.type_name();
        if method == Feature::DunderGetitem {
            return Err(Error::type_error(format!("'{name}' object is not subscriptable")));
        }
        // CPython keeps assignment and deletion in one slot, so having either hides the lack of the other.
        if [Feature::DunderSetitem, Feature::DunderDelitem]
            .iter()
            .any(|&it| self.has_special(container, it))
        {
            return Err(Error::new(Feature::AttributeError, method.name()));
        }
        // It also reads the index of anything that looks like a sequence before it gives up.
        let looks_like_sequence = matches!(container, Value::Instance(it) if !it.class.is_builtin())
            || matches!(
                container,
                Value::Tuple(_) | Value::Str(_) | Value::Range(_) | Value::View(_)
            )
            || matches!(container, Value::Set(_) | Value::FrozenSet(_));
        if looks_like_sequence && matches!(self.try_index(&args[0])?, Some(Value::Big(_))) {
            return Err(Error::index_error("cannot fit 'int' into an index-sized integer"));
        }
        Err(Error::type_error(format!("'{name}' object does not support changing its items")))
    }

    pub fn contains(&mut self, container: &Value, item: &Value) -> Result<bool> {
        match (container, item) {
            (Value::Dict(dict), _) => return Ok(self.locate(dict, item)?.1.is_some()),
            (Value::Set(set) | Value::FrozenSet(set), _) => {
                return Ok(self.find_member(set, item)?.is_some());
            }
            (Value::List(_) | Value::Tuple(_), _) => {
                return Ok(self.find_item(container, item, 0..usize::MAX)?.is_some());
            }
            (Value::Str(text), Value::Str(part)) => {
                self.spend(text.len() / 8)?;
                return Ok(text.contains(part.as_str()));
            }
            (Value::Str(_), _) => {
                return Err(Error::type_error("'in <string>' requires string as left operand"));
            }
            (Value::View(view), _) if view.part == Part::Key => {
                return Ok(self.locate(&view.dict, item)?.1.is_some());
            }
            (Value::View(view), _) if view.part == Part::Item => {
                return self.has_item(&view.dict, item);
            }
            (Value::Range(range), _) if let Some(int) = item.as_big() => {
                return Ok(range.position_of(&int).is_some());
            }
            _ => {}
        }
        if let Some(answer) =
            self.call_special(container, Feature::DunderContains, std::slice::from_ref(item))?
        {
            return self.truth(&answer);
        }
        let iterator = self.iter(container)?;
        Ok(self.advance_to(&iterator, item)?.is_some())
    }
}

const GENERIC_CLASSES: [&str; 9] = [
    "list",
    "tuple",
    "dict",
    "set",
    "frozenset",
    "type",
    "enumerate",
    "staticmethod",
    "classmethod",
];
