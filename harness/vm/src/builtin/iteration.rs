//! The built-in functions that make iterators or consume them.

use std::cell::Cell;

use pyparity_syntax::{CompareOp, Feature};

use crate::container::{Iter, Part, is_totally_ordered};
use crate::error::{Error, Result};
use crate::native::{Args, NativeFn};
use crate::value::Value;
use crate::vm::Vm;

/// Whether any item's truth is `wanted`.
fn any_is(vm: &mut Vm, iterable: &Value, wanted: bool) -> Result<bool> {
    let is_plain =
        |members: &Vec<Value>| !members.iter().any(|member| matches!(member, Value::Instance(_)));
    let members = vm.unordered_members(iterable)?.filter(is_plain).map(Value::list);
    let iterator = vm.iter(members.as_ref().unwrap_or(iterable))?;
    while let Some(item) = vm.next(&iterator)? {
        if vm.truth(&item)? == wanted {
            return Ok(true);
        }
    }
    Ok(false)
}

/// `min` or `max`: the first item that no later one beats by `beats`.
fn extreme(vm: &mut Vm, args: Args, beats: CompareOp) -> Result<Value> {
    let key = args.keyword("key").filter(|key| !key.is_none());
    let mut best: Option<(Value, Value)> = None;
    let mut consider = |vm: &mut Vm, item: Value| {
        let rank =
            key.map_or_else(|| Ok(item.clone()), |key| vm.call(key, std::slice::from_ref(&item)))?;
        if best.as_ref().map_or(Ok(true), |(best, _)| vm.compares(beats, &rank, best))? {
            best = Some((rank, item));
        }
        Ok(())
    };
    if let [iterable] = args.positional {
        let members = vm
            .unordered_members(iterable)?
            .filter(|members| key.is_none() && is_totally_ordered(members));
        vm.for_each(members.map(Value::list).as_ref().unwrap_or(iterable), &mut consider)?;
    } else if args.keyword("default").is_some() {
        return Err(Error::type_error(
            "cannot specify a default with multiple positional arguments",
        ));
    } else {
        args.positional.iter().try_for_each(|item| consider(vm, item.clone()))?;
    }
    let best = best.map(|(_, item)| item).or_else(|| args.keyword("default").cloned());
    best.ok_or_else(|| Error::value_error("iterable argument is empty"))
}

fn reversed(vm: &mut Vm, args: Args) -> Result<Value> {
    let sequence = &args[0];
    if let Some(iterator) = vm.call_special(sequence, Feature::DunderReversed, &[])? {
        return Ok(iterator);
    }
    let is_sequence = matches!(sequence, Value::List(_) | Value::Tuple(_) | Value::Str(_));
    Ok(Value::from(match sequence {
        Value::Range(range) => Iter::over_range(&range.reversed()),
        Value::Dict(dict) => Iter::over_dict(dict, Part::Key, true),
        Value::View(view) => Iter::over_dict(&view.dict, view.part, true),
        _ if is_sequence || vm.has_special(sequence, Feature::DunderGetitem) => {
            Iter::Reversed { sequence: sequence.clone(), left: vm.length(sequence)?.into() }
        }
        _ => {
            return Err(Error::type_error(format!(
                "'{}' object is not reversible",
                sequence.type_name()
            )));
        }
    }))
}

fn iterators(vm: &mut Vm, iterables: &[Value]) -> Result<Box<[Value]>> {
    iterables.iter().map(|iterable| vm.iter(iterable)).collect()
}

pub(super) fn native(feature: Feature) -> Option<NativeFn> {
    Some(match feature {
        Feature::BuiltinAny => |vm, args| any_is(vm, &args[0], true).map(Value::from),
        Feature::BuiltinAll => |vm, args| Ok((!any_is(vm, &args[0], false)?).into()),
        Feature::BuiltinMin => |vm, args| extreme(vm, args, CompareOp::Lt),
        Feature::BuiltinMax => |vm, args| extreme(vm, args, CompareOp::Gt),
        Feature::BuiltinReversed => reversed,
        Feature::BuiltinIter => |vm, args| match args.get(1) {
            None => vm.iter(&args[0]),
            Some(sentinel) if vm.is_callable(&args[0]) => Ok(Iter::Calls {
                function: args[0].clone(),
                sentinel: sentinel.clone(),
                ended: false.into(),
            }
            .into()),
            Some(_) => Err(Error::type_error("iter(v, w): v must be callable")),
        },
        Feature::BuiltinNext => |vm, args| match args.get(1) {
            Some(default) => Ok(vm.next(&args[0])?.unwrap_or_else(|| default.clone())),
            None => vm.step(&args[0])?.ok_or_else(|| Error::stop_iteration(Value::None)),
        },
        Feature::BuiltinEnumerate => |vm, args| {
            let count = Cell::new(args.get(1).map_or(Ok(Value::Int(0)), |start| vm.index(start))?);
            Ok(Iter::Enumerate { inner: vm.iter(&args[0])?, count }.into())
        },
        Feature::BuiltinZip => |vm, args| {
            let strict = args.keyword("strict").map_or(Ok(false), |strict| vm.truth(strict))?;
            Ok(Iter::Zip { inner: iterators(vm, args.positional)?, strict }.into())
        },
        Feature::BuiltinMap => |vm, args| {
            Ok(Iter::Map {
                function: args[0].clone(),
                inner: iterators(vm, &args.positional[1..])?,
            }
            .into())
        },
        Feature::BuiltinFilter => {
            |vm, args| Ok(Iter::Filter { test: args[0].clone(), inner: vm.iter(&args[1])? }.into())
        }
        _ => return None,
    })
}
