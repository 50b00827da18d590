//! Stable sorting, by `<` alone.

use std::cmp::Ordering;

use pyparity_syntax::{CompareOp, Feature};

use super::List;
use crate::error::{Catch, Error, Result};
use crate::native::Args;
use crate::value::Value;
use crate::vm::Vm;
use crate::{number, open};

/// Tuples nested deeper than this take the general path.
const MAX_PLAIN_DEPTH: u32 = 8;

pub(super) fn sorted(vm: &mut Vm, args: Args) -> Result<Value> {
    let unordered = vm.unordered_members(&args[0])?;
    let order_is_hidden =
        |members: &Vec<Value>| key_function(args).is_none() && is_totally_ordered(members);
    let mut items = unordered.filter(order_is_hidden).map_or_else(|| vm.collect(&args[0]), Ok)?;
    let reverse = wants_reverse(vm, args)?;
    let keys = keys_of(vm, &items, args)?;
    sort(vm, &mut items, keys, reverse)?;
    Ok(Value::list(items))
}

pub(super) fn sort_in_place(vm: &mut Vm, list: &List, args: Args) -> Result<Value> {
    let reverse = wants_reverse(vm, args)?;
    // The list looks empty to any code that the sort calls.
    let mut items = list.take();
    let result = keys_of(vm, &items, args).and_then(|keys| {
        let sorted = sort(vm, &mut items, keys, reverse);
        if sorted.is_err() && items.len() > 2 {
            vm.open(open::FAILED_SORT);
        }
        sorted
    });
    let meanwhile = list.replace(items);
    result?;
    if meanwhile.capacity() > 0 {
        return Err(Error::value_error("list modified during sort"));
    }
    Ok(Value::None)
}

fn key_function<'a>(args: Args<'a>) -> Option<&'a Value> {
    args.keyword("key").filter(|key| !key.is_none())
}

fn wants_reverse(vm: &mut Vm, args: Args) -> Result<bool> {
    let Some(reverse) = args.keyword("reverse") else { return Ok(false) };
    // Older versions take only an integer that fits in 32 bits.
    if reverse.as_i64().is_none_or(|int| i32::try_from(int).is_err()) {
        vm.open(open::VERSION);
    }
    vm.truth(reverse)
}

fn keys_of(vm: &mut Vm, items: &[Value], args: Args) -> Result<Option<Vec<Value>>> {
    let keys = |key| items.iter().map(|item| vm.call(key, std::slice::from_ref(item))).collect();
    key_function(args).map(keys).transpose()
}

/// Leaves the items as they were if it fails.
fn sort(vm: &mut Vm, items: &mut [Value], keys: Option<Vec<Value>>, reverse: bool) -> Result<()> {
    let rounds = (items.len() + 1).ilog2() as usize;
    vm.spend(items.len() * rounds)?;
    if keys.is_none() && items.iter().all(|item| matches!(item, Value::Int(_))) {
        items.sort_unstable_by_key(|item| if let Value::Int(int) = item { *int } else { 0 });
        if reverse {
            items.reverse();
        }
        return Ok(());
    }
    let keys = keys.as_deref().unwrap_or(items);
    keys.iter().try_for_each(|key| pay_for_reading(vm, key, rounds, 0))?;
    let mut order: Vec<usize> = (0..keys.len()).collect();
    // Reversing before and after keeps equal items in their order.
    if reverse {
        order.reverse();
    }
    if keys.iter().all(|key| same_plain_shape(key, &keys[0], 0)) {
        order.sort_by(|&a, &b| plain_order(&keys[a], &keys[b]));
    } else {
        if keys.len() > 2 && keys.iter().any(|key| lacks_total_order(key, 0)) {
            vm.open(open::PARTIAL_ORDER);
        }
        vm.with_hidden_calls(|vm| {
            merge_sort(vm, keys, &mut order)?;
            check_order(vm, keys, &order)
        })?;
    }
    if reverse {
        order.reverse();
    }
    let sorted: Vec<Value> = order.into_iter().map(|at| std::mem::take(&mut items[at])).collect();
    items.iter_mut().zip(sorted).for_each(|(place, item)| *place = item);
    Ok(())
}

/// Pays for comparing a key this many times on the path that spends no fuel itself. Tuples that
/// share their parts can be far longer to read than they were to make.
fn pay_for_reading(vm: &mut Vm, key: &Value, times: usize, depth: u32) -> Result<()> {
    match key {
        Value::Tuple(items) if depth < MAX_PLAIN_DEPTH => {
            vm.spend(items.len())?;
            items.iter().try_for_each(|item| pay_for_reading(vm, item, times, depth + 1))
        }
        Value::Str(text) => vm.spend(text.len() / 64 * times),
        _ => vm.spend(number::cost(key) * times),
    }
}

/// The library's sorts cannot stop at an error, and may panic at an order that is not total.
fn merge_sort(vm: &mut Vm, keys: &[Value], order: &mut [usize]) -> Result<()> {
    if order.len() < 2 {
        return Ok(());
    }
    let middle = order.len() / 2;
    merge_sort(vm, keys, &mut order[..middle])?;
    merge_sort(vm, keys, &mut order[middle..])?;
    let left = smallvec::SmallVec::<[usize; 16]>::from_slice(&order[..middle]);
    let (mut taken, mut right) = (0, middle);
    while let Some(&next_left) = left.get(taken) {
        let place = taken + right - middle;
        if right < order.len()
            && vm.compares(CompareOp::Lt, &keys[order[right]], &keys[next_left])?
        {
            order[place] = order[right];
            right += 1;
        } else {
            order[place] = next_left;
            taken += 1;
        }
    }
    Ok(())
}

/// Flags a `__lt__` that is no strict order, as one written with `<=` is, if neighbours show it.
fn check_order(vm: &mut Vm, keys: &[Value], order: &[usize]) -> Result<()> {
    if keys.len() <= 2 || !matches!(keys[0], Value::Instance(_)) {
        return Ok(());
    }
    for pair in order.windows(2) {
        let inverted = vm.compares(CompareOp::Lt, &keys[pair[1]], &keys[pair[0]]);
        if inverted.catch(Feature::Exception)? != Some(false) {
            vm.open(open::PARTIAL_ORDER);
        }
    }
    Ok(())
}

/// Whether any two of these compare without error, and without running the program's code.
pub fn is_totally_ordered(values: &[Value]) -> bool {
    fn comparable(values: &[&Value], depth: u32) -> bool {
        let Some(first) = values.first() else { return true };
        if !matches!(first, Value::Tuple(_)) || depth == MAX_PLAIN_DEPTH {
            return values.iter().all(|value| same_plain_shape(value, first, depth));
        }
        let tuples: Vec<&[Value]> = values
            .iter()
            .filter_map(|it| if let Value::Tuple(tuple) = it { Some(&tuple[..]) } else { None })
            .collect();
        let column = |at| tuples.iter().filter_map(|tuple| tuple.get(at)).collect::<Vec<_>>();
        let mut columns = (0..).map(column).take_while(|column| !column.is_empty());
        tuples.len() == values.len() && columns.all(|column| comparable(&column, depth + 1))
    }
    comparable(&values.iter().collect::<Vec<_>>(), 0)
}

/// Whether both are numbers other than NaN, or strings, or tuples that are so item by item.
fn same_plain_shape(a: &Value, b: &Value, depth: u32) -> bool {
    match (a, b) {
        (Value::Int(_), Value::Int(_)) | (Value::Str(_), Value::Str(_)) => true,
        (Value::Tuple(a), Value::Tuple(b)) => {
            let alike = |(a, b)| same_plain_shape(a, b, depth + 1);
            depth < MAX_PLAIN_DEPTH && a.len() == b.len() && a.iter().zip(b.iter()).all(alike)
        }
        _ => number::compare(a, b).flatten().is_some(),
    }
}

fn plain_order(a: &Value, b: &Value) -> Ordering {
    match (a, b) {
        (Value::Int(a), Value::Int(b)) => a.cmp(b),
        (Value::Str(a), Value::Str(b)) => a.as_str().cmp(b.as_str()),
        (Value::Tuple(a), Value::Tuple(b)) => {
            let mut orders = a.iter().zip(b.iter()).map(|(a, b)| plain_order(a, b));
            orders.find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
        }
        _ => number::compare(a, b).flatten().unwrap_or(Ordering::Equal),
    }
}

fn lacks_total_order(value: &Value, depth: u32) -> bool {
    let within = |items: &[Value]| items.iter().any(|item| lacks_total_order(item, depth + 1));
    match value {
        Value::Float(float) => float.get().is_nan(),
        Value::Set(_) | Value::FrozenSet(_) | Value::View(_) => true,
        _ => depth < MAX_PLAIN_DEPTH / 2 && value.with_items(within) == Some(true),
    }
}
