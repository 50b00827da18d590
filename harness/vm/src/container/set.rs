//! Sets, frozensets and their methods. Their order here is that of insertion, and is never relied on.

use pyparity_syntax::{BinaryOp, Feature};

use super::table::{Entry, Table};
use super::{Part, key_error};
use crate::error::{Error, Result};
use crate::native::{Args, NativeFn};
use crate::open;
use crate::value::{Mutable, Ref, Value};
use crate::vm::Vm;

pub type Set = Table;

impl Vm<'_> {
    /// A set's members, for a caller whose result does not depend on their order.
    pub fn unordered_members(&mut self, value: &Value) -> Result<Option<Vec<Value>>> {
        let (Value::Set(set) | Value::FrozenSet(set)) = value else { return Ok(None) };
        self.reserve_values(set.end())?;
        Ok(Some(set.parts(Part::Key)))
    }

    pub fn set_add(&mut self, set: &Set, member: Value) -> Result<()> {
        self.dict_insert(set, member, Value::None)
    }

    pub fn set_of(&mut self, iterable: &Value) -> Result<Ref<Set>> {
        if let Value::Set(set) | Value::FrozenSet(set) = iterable {
            return self.copy_table(set);
        }
        let set = Set::create();
        self.update_set(BinaryOp::BitOr, &set, iterable)?;
        Ok(set)
    }

    /// Finds a member. A set, though it has no hash, may be looked for as a frozenset.
    pub fn find_member(&mut self, set: &Set, member: &Value) -> Result<Option<usize>> {
        Ok(match member {
            Value::Set(members) => self.locate(set, &Value::FrozenSet(members.clone()))?.1,
            _ => self.locate(set, member)?.1,
        })
    }

    /// Gives `visit` each member of a set, or each item of another iterable, with its hash, until
    /// it answers false. The result says whether it never did.
    fn all_members(
        &mut self,
        source: &Value,
        mut visit: impl FnMut(&mut Self, Entry) -> Result<bool>,
    ) -> Result<bool> {
        if let Value::Set(other) | Value::FrozenSet(other) = source {
            self.reserve_values(3 * other.len())?;
            for entry in other.entries() {
                if !visit(self, entry)? {
                    return Ok(false);
                }
            }
            return Ok(true);
        }
        let iterator = self.iter(source)?;
        while let Some(key) = self.next(&iterator)? {
            let hash = self.hash_key(&key)?;
            if !visit(self, Entry { hash, key, value: Value::None })? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// `set op= source`, for any iterable and one of `|`, `&`, `-` and `^`.
    pub fn update_set(&mut self, op: BinaryOp, set: &Set, source: &Value) -> Result<()> {
        if op == BinaryOp::BitAnd {
            let common = self.intersection(set, source)?;
            set.replace_with(&common);
            return Ok(());
        }
        let distinct;
        let source = if op == BinaryOp::BitXor {
            distinct = Value::Set(self.set_of(source)?);
            &distinct
        } else {
            source
        };
        let visited = self.all_members(source, |vm, entry| {
            match (op, vm.find_slot(set, entry.hash, &entry.key)?) {
                (BinaryOp::BitOr | BinaryOp::BitXor, None) => set.push(entry),
                (BinaryOp::Sub | BinaryOp::BitXor, Some(slot)) => drop(set.remove_at(slot)),
                _ => {}
            }
            Ok(true)
        });
        visited.map(drop)
    }

    fn intersection(&mut self, set: &Set, source: &Value) -> Result<Ref<Set>> {
        let common = Set::create();
        let ends_unseen =
            !matches!(source, Value::Iter(_) | Value::Generator(_) | Value::Instance(_));
        let mut complete = false;
        let visited = self.all_members(source, |vm, entry| {
            if complete && !ends_unseen {
                vm.open(open::VERSION);
            }
            if let Some(slot) = vm.find_slot(set, entry.hash, &entry.key)? {
                if !interchangeable(&set.part_at(slot, Part::Key), &entry.key) {
                    vm.open(open::SET_REPRESENTATIVE);
                }
                vm.insert_entry(&common, entry)?;
                complete = common.len() == set.len();
            }
            Ok(true)
        });
        // Newer versions stop reading as soon as every member has been found.
        if complete && (visited.is_err() || !ends_unseen) {
            self.open(open::VERSION);
        }
        visited.map(|_| common)
    }

    fn is_subset(&mut self, set: &Set, source: &Value) -> Result<bool> {
        let other = self.set_of(source);
        if other.is_err() && !set.is_empty()
            || matches!(source, Value::Iter(_) | Value::Generator(_))
        {
            // Newer versions answer by an intersection, which may stop early.
            self.open(open::VERSION);
        }
        self.contains_all(&*other?, &Value::Set(set.copy()))
    }

    fn contains_all(&mut self, set: &Set, source: &Value) -> Result<bool> {
        self.all_members(source, |vm, entry| {
            Ok(vm.find_slot(set, entry.hash, &entry.key)?.is_some())
        })
    }

    fn is_superset(&mut self, set: &Set, source: &Value) -> Result<bool> {
        // Older versions read all of the source first, and newer ones stop at the first stranger.
        let (mut holds, mut read_past_stranger) = (true, false);
        let visited = self.all_members(source, |vm, entry| {
            read_past_stranger = !holds;
            holds &= vm.find_slot(set, entry.hash, &entry.key)?.is_some();
            Ok(true)
        });
        let is_lazy = matches!(source, Value::Iter(_) | Value::Generator(_) | Value::Instance(_));
        if !holds && (visited.is_err() || is_lazy) {
            self.open(open::VERSION);
        }
        visited.map(|_| holds)
    }
}

/// Whether no program could tell which of these equal values it had.
fn interchangeable(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Tuple(a), Value::Tuple(b)) => {
            a.iter().zip(b.iter()).all(|(a, b)| interchangeable(a, b))
        }
        (Value::FrozenSet(a), Value::FrozenSet(b)) => {
            let others = b.parts(Part::Key);
            a.parts(Part::Key).iter().all(|a| others.iter().any(|b| a.is(b) || same_text(a, b)))
        }
        (Value::Str(_), Value::Str(_)) | (Value::Big(_), Value::Big(_)) => true,
        _ => a.is(b),
    }
}

fn same_text(a: &Value, b: &Value) -> bool {
    matches!((a, b), (Value::Str(a), Value::Str(b)) if a.as_str() == b.as_str())
}

/// The receiver of a method of `frozenset`, or of `set`.
fn receiver<'a, const FROZEN: bool>(args: &Args<'a>) -> Result<&'a Ref<Set>> {
    match args.positional {
        [Value::FrozenSet(set), ..] if FROZEN => Ok(set),
        [Value::Set(set), ..] if !FROZEN => Ok(set),
        _ => Err(args.wrong_receiver()),
    }
}

fn construct(vm: &mut Vm, args: Args) -> Result<Ref<Set>> {
    args.get(0).map_or_else(|| Ok(Set::create()), |iterable| vm.set_of(iterable))
}

fn combined<const FROZEN: bool>(vm: &mut Vm, args: Args, op: BinaryOp) -> Result<Value> {
    let result = vm.copy_table(receiver::<FROZEN>(&args)?)?;
    args.positional[1..].iter().try_for_each(|other| vm.update_set(op, &result, other))?;
    Ok(if FROZEN { Value::FrozenSet(result) } else { Value::Set(result) })
}

fn update(vm: &mut Vm, args: Args, op: BinaryOp) -> Result<Value> {
    let set = receiver::<false>(&args)?;
    args.positional[1..].iter().try_for_each(|other| vm.update_set(op, set, other))?;
    Ok(Value::None)
}

fn discard(vm: &mut Vm, args: Args) -> Result<bool> {
    let set = receiver::<false>(&args)?;
    Ok(vm.find_member(set, &args[1])?.map(|slot| set.remove_at(slot)).is_some())
}

/// The methods that sets and frozensets share.
fn shared<const FROZEN: bool>(name: &str) -> Option<NativeFn> {
    Some(match name {
        "copy" | "union" => |vm, args| combined::<FROZEN>(vm, args, BinaryOp::BitOr),
        "difference" => |vm, args| combined::<FROZEN>(vm, args, BinaryOp::Sub),
        "intersection" => |vm, args| combined::<FROZEN>(vm, args, BinaryOp::BitAnd),
        "symmetric_difference" => |vm, args| combined::<FROZEN>(vm, args, BinaryOp::BitXor),
        "issubset" => {
            |vm, args| vm.is_subset(receiver::<FROZEN>(&args)?, &args[1]).map(Value::from)
        }
        "issuperset" => {
            |vm, args| vm.is_superset(receiver::<FROZEN>(&args)?, &args[1]).map(Value::from)
        }
        "isdisjoint" => |vm, args| {
            let set = receiver::<FROZEN>(&args)?;
            let absent =
                |vm: &mut Vm, it: Entry| Ok(vm.find_slot(set, it.hash, &it.key)?.is_none());
            vm.all_members(&args[1], absent).map(Value::from)
        },
        _ => return None,
    })
}

pub(super) fn native(feature: Feature) -> Option<NativeFn> {
    Some(match feature {
        Feature::BuiltinSet => |vm, args| construct(vm, args).map(Value::Set),
        Feature::BuiltinFrozenset => |vm, args| construct(vm, args).map(Value::FrozenSet),
        Feature::SetAdd => |vm, args| {
            vm.set_add(receiver::<false>(&args)?, args[1].clone())?;
            Ok(Value::None)
        },
        Feature::SetClear => |_, args| {
            receiver::<false>(&args)?.empty();
            Ok(Value::None)
        },
        Feature::SetDiscard => |vm, args| discard(vm, args).map(|_| Value::None),
        Feature::SetRemove => |vm, args| {
            if discard(vm, args)? { Ok(Value::None) } else { Err(key_error(args[1].clone())) }
        },
        Feature::SetPop => |vm, args| {
            let set = receiver::<false>(&args)?;
            if set.len() > 1 {
                vm.open(open::SET_ORDER);
            }
            let entry = set.pop_last();
            entry
                .map(|it| it.key)
                .ok_or_else(|| Error::new(Feature::KeyError, "pop from an empty set"))
        },
        Feature::SetUpdate => |vm, args| update(vm, args, BinaryOp::BitOr),
        Feature::SetDifferenceUpdate => |vm, args| update(vm, args, BinaryOp::Sub),
        Feature::SetSymmetricDifferenceUpdate => |vm, args| update(vm, args, BinaryOp::BitXor),
        Feature::SetIntersectionUpdate => |vm, args| {
            // The set is left as it was if any of the arguments fails.
            if let Value::Set(result) = combined::<false>(vm, args, BinaryOp::BitAnd)? {
                receiver::<false>(&args)?.replace_with(&result);
            }
            Ok(Value::None)
        },
        _ => match feature.member()? {
            ("set", name) => shared::<false>(name)?,
            ("frozenset", name) => shared::<true>(name)?,
            _ => return None,
        },
    })
}
