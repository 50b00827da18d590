//! Dicts and their methods.

use pyparity_syntax::Feature;

use super::table::{Entry, Table};
use super::{Part, View};
use crate::error::{Catch, Error, Result};
use crate::native::{Args, NativeFn};
use crate::open;
use crate::value::{Mutable, Ref, Value};
use crate::vm::Vm;

pub type Dict = Table;

impl Vm<'_> {
    #[inline(always)]
    pub fn dict_get(&mut self, dict: &Dict, key: &Value) -> Result<Option<Value>> {
        Ok(self.locate(dict, key)?.1.map(|slot| dict.part_at(slot, Part::Value)))
    }

    #[inline]
    pub fn dict_insert(&mut self, dict: &Dict, key: Value, value: Value) -> Result<()> {
        let hash = self.hash_key(&key)?;
        self.insert_entry(dict, Entry { hash, key, value })
    }

    #[inline(always)]
    pub(super) fn insert_entry(&mut self, table: &Table, entry: Entry) -> Result<()> {
        match self.find_slot(table, entry.hash, &entry.key)? {
            Some(slot) => table.replace_value_at(slot, entry.value).release(),
            None => table.push(entry),
        }
        Ok(())
    }

    pub fn dict_remove(&mut self, dict: &Dict, key: &Value) -> Result<Option<Value>> {
        Ok(self.locate(dict, key)?.1.map(|slot| dict.remove_at(slot).value))
    }

    /// Gives `add` each entry of a dict, or of an object that has `keys`. False for anything else.
    pub fn for_each_entry(
        &mut self,
        mapping: &Value,
        mut add: impl FnMut(&mut Self, Entry) -> Result<()>,
    ) -> Result<bool> {
        if let Value::Dict(dict) = mapping {
            self.reserve_values(3 * dict.len())?;
            dict.entries().into_iter().try_for_each(|entry| add(self, entry))?;
            return Ok(true);
        }
        if !matches!(mapping, Value::Instance(_) | Value::Class(_)) {
            return Ok(false);
        }
        let Some(keys) = self.get_attribute(mapping, "keys").catch(Feature::AttributeError)? else {
            return Ok(false);
        };
        let keys = self.call(&keys, &[])?;
        for key in self.collect_as_sequence(&keys)? {
            let value = self.get_item(mapping, &key)?;
            let hash = self.hash_key(&key)?;
            add(self, Entry { hash, key, value })?;
        }
        Ok(true)
    }

    /// Adds the entries of a mapping, as `{**mapping}` does.
    pub fn dict_merge(&mut self, dict: &Dict, mapping: &Value) -> Result<()> {
        let is_mapping = self.for_each_entry(mapping, |vm, entry| vm.insert_entry(dict, entry))?;
        if is_mapping { Ok(()) } else { Err(not_a_mapping(self, mapping)) }
    }

    /// Adds the entries of `**mapping` to the keyword arguments of a call.
    pub fn merge_keywords(&mut self, keywords: &Dict, mapping: &Value) -> Result<()> {
        let is_mapping = self.for_each_entry(mapping, |vm, entry| {
            if vm.find_slot(keywords, entry.hash, &entry.key)?.is_some() {
                return Err(Error::type_error("got multiple values for a keyword argument"));
            }
            keywords.push(entry);
            Ok(())
        })?;
        if is_mapping { Ok(()) } else { Err(not_a_mapping(self, mapping)) }
    }

    /// Adds the entries of a mapping or of an iterable of pairs.
    pub fn dict_update(&mut self, dict: &Dict, source: &Value) -> Result<()> {
        if self.for_each_entry(source, |vm, entry| vm.insert_entry(dict, entry))? {
            return Ok(());
        }
        self.for_each(source, |vm, pair| {
            match <[Value; 2]>::try_from(vm.collect_as_sequence(&pair)?) {
                Ok([key, value]) => vm.dict_insert(dict, key, value),
                Err(_) => {
                    Err(Error::value_error("dictionary update sequence element is not a pair"))
                }
            }
        })
    }

    pub fn dicts_equal(&mut self, left: &Dict, right: &Dict) -> Result<bool> {
        if left.len() != right.len() {
            return Ok(false);
        }
        self.spend(left.len())?;
        for entry in left.entries() {
            let Some(slot) = self.find_slot(right, entry.hash, &entry.key)? else {
                return Ok(false);
            };
            if !self.same_or_equal(&entry.value, &right.part_at(slot, Part::Value))? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    pub fn copy_table(&mut self, table: &Table) -> Result<Ref<Table>> {
        self.reserve_values(3 * table.end())?;
        Ok(table.copy())
    }
}

pub fn key_error(key: Value) -> Error {
    Error::with_argument(Feature::KeyError, key)
}

fn not_a_mapping(vm: &mut Vm, value: &Value) -> Error {
    // From 3.15 on it is asked for `keys` again, to word the error.
    if vm.has_special(value, Feature::DunderGetattr) {
        vm.open(open::VERSION);
    }
    Error::type_error(format!("'{}' object is not a mapping", value.type_name()))
}

fn receiver<'a>(args: &Args<'a>) -> Result<&'a Ref<Dict>> {
    match args.positional {
        [Value::Dict(dict), ..] => Ok(dict),
        _ => Err(args.wrong_receiver()),
    }
}

fn update(vm: &mut Vm, dict: &Dict, args: Args) -> Result<()> {
    if let Some(source) = args.get(0) {
        vm.dict_update(dict, source)?;
    }
    args.keywords()
        .try_for_each(|(name, value)| vm.dict_insert(dict, name.clone().into(), value.clone()))
}

fn view(args: Args, part: Part) -> Result<Value> {
    Ok(Value::View(Ref::new(View { dict: receiver(&args)?.clone(), part })))
}

fn argument_or_none(args: Args, position: usize) -> Value {
    args.get(position).map_or(Value::None, Value::clone)
}

pub(super) fn native(feature: Feature) -> Option<NativeFn> {
    Some(match feature {
        Feature::BuiltinDict => |vm, args| {
            let dict = Dict::create();
            update(vm, &dict, args)?;
            Ok(Value::Dict(dict))
        },
        Feature::DictFromkeys => |vm, args| {
            let dict = Dict::create();
            vm.for_each(&args[0], |vm, key| vm.dict_insert(&dict, key, argument_or_none(args, 1)))?;
            Ok(Value::Dict(dict))
        },
        Feature::DictClear => |_, args| {
            receiver(&args)?.empty();
            Ok(Value::None)
        },
        Feature::DictCopy => |vm, args| vm.copy_table(receiver(&args)?).map(Value::Dict),
        Feature::DictGet => |vm, args| {
            Ok(vm
                .dict_get(receiver(&args)?, &args[1])?
                .unwrap_or_else(|| argument_or_none(args, 2)))
        },
        Feature::DictItems => |_, args| view(args, Part::Item),
        Feature::DictKeys => |_, args| view(args, Part::Key),
        Feature::DictValues => |_, args| view(args, Part::Value),
        Feature::DictPop => |vm, args| {
            let dict = receiver(&args)?;
            // CPython does not hash the key when there is nothing to find.
            let found = if dict.is_empty() { None } else { vm.dict_remove(dict, &args[1])? };
            found.or_else(|| args.get(2).cloned()).ok_or_else(|| key_error(args[1].clone()))
        },
        Feature::DictPopitem => |_, args| match receiver(&args)?.pop_last() {
            Some(entry) => Ok(Value::pair(entry.key, entry.value)),
            None => Err(Error::new(Feature::KeyError, "popitem(): dictionary is empty")),
        },
        Feature::DictSetdefault => |vm, args| {
            let dict = receiver(&args)?;
            let (hash, slot) = vm.locate(dict, &args[1])?;
            if let Some(slot) = slot {
                return Ok(dict.part_at(slot, Part::Value));
            }
            dict.push(Entry { hash, key: args[1].clone(), value: argument_or_none(args, 2) });
            Ok(argument_or_none(args, 2))
        },
        Feature::DictUpdate => |vm, args| {
            update(vm, receiver(&args)?, args.without_receiver())?;
            Ok(Value::None)
        },
        _ => return None,
    })
}
