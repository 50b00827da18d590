//! Classes, built-in and the program's own, and the order in which their bases are searched.

use std::cell::{Cell, RefCell};

use pyparity_syntax::{Feature, Kind, Name};
use rustc_hash::FxHashMap;

use super::{Descriptor, slots};
use crate::error::{Error, Result};
use crate::native::{Args, Native, NativeFn};
use crate::open;
use crate::protocol::member_of;
use crate::value::{Mutable, Ref, Value};
use crate::vm::Vm;

/// Class ids start above the tags of values, so that a cache can be keyed by either.
const FIRST_CLASS_ID: u64 = 64;

#[derive(Default)]
pub struct Class {
    pub id: u64,
    pub name: Name,
    pub qualifier: Name,
    pub is_exception: bool,
    /// Where each instance keeps each of its attributes.
    pub layout: RefCell<FxHashMap<Name, u32>>,
    builtin: Option<Builtin>,
    bases: Vec<Ref<Class>>,
    /// The method resolution order, without the class itself.
    ancestors: Vec<Ref<Class>>,
    attributes: RefCell<FxHashMap<Name, Value>>,
    /// Kept apart from the other attributes, so that operators need not hash a name.
    specials: RefCell<Vec<(Feature, Value)>>,
    /// Which specials the class itself defines, a bit for each.
    special_bits: Cell<u128>,
}

#[derive(Clone, Copy)]
struct Builtin {
    /// None for a class that has no global name, such as that of `None`.
    feature: Option<Feature>,
    constructor: Option<&'static Native>,
}

/// The classes of one run.
#[derive(Default)]
pub struct Classes {
    /// Made when first needed, since most programs need few.
    builtin: FxHashMap<&'static str, Ref<Class>>,
    /// The exceptions that the VM has raised, which are found here without hashing.
    raised: Vec<Ref<Class>>,
    made: u64,
    /// Added to a class's id in the key of a cache. It changes when any cache may have gone stale.
    pub epoch: u64,
}

impl Classes {
    pub fn invalidate_caches(&mut self) {
        self.epoch = self.epoch.wrapping_add(1 << 32);
    }

    fn next_id(&mut self) -> u64 {
        self.made += 1;
        FIRST_CLASS_ID + self.made
    }

    #[inline]
    pub fn exception(&mut self, feature: Feature) -> Ref<Class> {
        self.raised.iter().find(|class| class.feature() == Some(feature)).cloned().unwrap_or_else(
            || {
                let class = self.builtin(feature.name());
                self.raised.push(class.clone());
                class
            },
        )
    }

    pub fn builtin(&mut self, name: &'static str) -> Ref<Class> {
        if let Some(class) = self.builtin.get(name) {
            return class.clone();
        }
        let feature = Feature::global(name);
        let base = match name {
            "object" => None,
            "bool" => Some("int"),
            _ => Some(feature.and_then(Feature::base_exception).map_or("object", Feature::name)),
        };
        let bases: Vec<_> = base.map(|base| self.builtin(base)).into_iter().collect();
        let class = Ref::new(Class {
            id: self.next_id(),
            name: name.into(),
            is_exception: feature.is_some_and(|it| it.kind() == Kind::Exception),
            builtin: Some(Builtin { feature, constructor: feature.and_then(Native::of) }),
            ancestors: bases.iter().flat_map(Class::resolution_order).cloned().collect(),
            bases,
            special_bits: Cell::new(slots::of(feature).iter().map(|slot| bit(slot.feature)).sum()),
            ..Class::default()
        });
        self.builtin.insert(name, class.clone());
        class
    }
}

#[inline(always)]
fn bit(special: Feature) -> u128 {
    // The specials stand together in the list of features, and are fewer than the bits.
    1 << (special as u32 % u128::BITS)
}

fn special_named(name: &str) -> Option<Feature> {
    name.starts_with("__").then(|| Feature::named(name))?.filter(|it| it.kind() == Kind::Special)
}

impl Class {
    pub fn is_builtin(&self) -> bool {
        self.builtin.is_some()
    }

    /// The built-in name that stands for this very class.
    pub fn feature(&self) -> Option<Feature> {
        self.builtin?.feature
    }

    /// The function that a call of a built-in class stands for. Exceptions have none.
    #[inline]
    pub fn constructor(&self) -> Option<&'static Native> {
        self.builtin?.constructor
    }

    /// Whether its instances are [`Value::Instance`]s, which is also when it can be a base.
    pub fn is_extensible(&self) -> bool {
        !self.is_builtin() || self.is_exception || self.bases.is_empty()
    }

    pub fn resolution_order(class: &Ref<Self>) -> impl Iterator<Item = &Ref<Self>> {
        std::iter::once(class).chain(&class.ancestors)
    }

    #[inline]
    fn lineage(&self) -> impl Iterator<Item = &Self> {
        std::iter::once(self).chain(self.ancestors.iter().map(|class| &**class))
    }

    #[inline]
    pub fn derives_from(&self, other: &Self) -> bool {
        self.id == other.id || self.ancestors.iter().any(|class| class.id == other.id)
    }

    #[inline]
    pub fn has_instance(&self, value: &Value) -> bool {
        match value {
            Value::Instance(instance) => instance.class.derives_from(self),
            Value::True | Value::False if self.feature() == Some(Feature::BuiltinInt) => true,
            _ => self.is_builtin() && (self.name == value.builtin_type() || self.bases.is_empty()),
        }
    }

    pub fn derives_from_builtin(&self, feature: Feature) -> bool {
        self.lineage().any(|class| class.feature() == Some(feature))
    }

    #[inline(always)]
    fn defines(&self, method: Feature) -> bool {
        self.special_bits.get() & bit(method) != 0
    }

    #[inline(always)]
    fn own_special(&self, method: Feature) -> Option<Value> {
        if self.is_builtin() {
            return slots::of(self.feature())
                .iter()
                .find(|slot| slot.feature == method)
                .map(Value::Native);
        }
        self.specials.borrow().iter().find(|(it, _)| *it == method).map(|(_, value)| value.clone())
    }

    #[inline(always)]
    fn definer(&self, method: Feature) -> Option<&Self> {
        if self.defines(method) {
            Some(self)
        } else {
            self.ancestors.iter().find(|it| it.defines(method)).map(|it| &**it)
        }
    }

    #[inline(always)]
    pub fn special(&self, method: Feature) -> Option<Value> {
        self.definer(method)?.own_special(method)
    }

    /// Whether the class gets this special method from the program, not from a built-in class.
    #[inline(always)]
    pub fn overrides(&self, method: Feature) -> bool {
        self.definer(method).is_some_and(|class| !class.is_builtin())
    }

    pub fn own_attribute(&self, name: &str) -> Option<Value> {
        match special_named(name) {
            Some(method) => self.own_special(method),
            None if self.is_builtin() => member_of(&self.name, name).map(Value::Native),
            None => self.attributes.borrow().get(name).cloned(),
        }
    }

    pub fn lookup(&self, name: &str) -> Option<Value> {
        self.lineage().find_map(|class| class.own_attribute(name))
    }

    /// Sets an attribute of the class itself, or removes it, and gives what it was.
    pub fn replace_attribute(&self, name: &str, value: Option<Value>) -> Option<Value> {
        if let Some(method) = special_named(name) {
            let mut specials = self.specials.borrow_mut();
            let old = specials
                .iter()
                .position(|(it, _)| *it == method)
                .map(|at| specials.swap_remove(at).1);
            let others = self.special_bits.get() & !bit(method);
            self.special_bits.set(if value.is_some() { others | bit(method) } else { others });
            specials.extend(value.map(|value| (method, value)));
            return old;
        }
        match value {
            Some(value) => self.attributes.borrow_mut().insert(name.into(), value),
            None => self.attributes.borrow_mut().remove(name),
        }
    }
}

impl Mutable for Class {
    fn empty(&self) {
        self.attributes.empty();
        self.specials.empty();
        self.special_bits.take();
    }
}

/// Exceptions that have fields of their own in CPython, and so cannot all be bases at once.
const EXCEPTIONS_WITH_FIELDS: [Feature; 4] =
    [Feature::StopIteration, Feature::AttributeError, Feature::NameError, Feature::ImportError];

impl Vm<'_> {
    #[inline]
    pub fn class_of(&mut self, value: &Value) -> Ref<Class> {
        match value {
            Value::Instance(instance) => instance.class.clone(),
            _ => self.classes.builtin(value.builtin_type()),
        }
    }

    /// `type(value)`, which shows the program the class's name.
    pub fn visible_class_of(&mut self, value: &Value) -> Value {
        let class = self.class_of(value);
        if class.is_builtin()
            && matches!(&*class.name, "str_iterator" | "wrapper_descriptor" | "method-wrapper")
        {
            self.open(open::INTERNAL_TYPE);
        }
        Value::Class(class)
    }

    pub fn make_class<'a>(
        &mut self,
        (qualifier, name): (&Name, &Name),
        bases: &[Value],
        attributes: impl Iterator<Item = (&'a Name, Value)>,
    ) -> Result<Value> {
        let mut bases: Vec<_> = bases.iter().map(base_class).collect::<Result<_>>()?;
        if bases.is_empty() {
            bases.push(self.classes.builtin("object"));
        }
        self.spend(64 + bases.iter().map(|base| base.ancestors.len().pow(2)).sum::<usize>())?;
        let class = Class {
            id: self.classes.next_id(),
            name: name.clone(),
            qualifier: qualifier.clone(),
            is_exception: bases.iter().any(|base| base.is_exception),
            ancestors: linearize(&bases)?,
            bases,
            ..Class::default()
        };
        if EXCEPTIONS_WITH_FIELDS.iter().filter(|&&it| class.derives_from_builtin(it)).count() > 1 {
            return Err(Error::unsupported(
                "a class with several exceptions that have fields as bases",
            ));
        }
        for (name, value) in attributes {
            let value = match value {
                Value::Function(_) if name == "__new__" => Descriptor::Static(value).into(),
                _ => value,
            };
            class.replace_attribute(name, Some(value));
        }
        if class.own_special(Feature::DunderEq).is_some()
            && class.own_special(Feature::DunderHash).is_none()
        {
            class.replace_attribute("__hash__", Some(Value::None));
        }
        Ok(Value::Class(Ref::tracked(|| class)))
    }

    /// Whether a class derives from `classes`: a class, or a tuple of such, nested at will.
    pub fn is_subclass(&mut self, class: &Value, classes: &Value) -> Result<bool> {
        match (class, classes) {
            (Value::Class(class), Value::Class(other)) => Ok(class.derives_from(other)),
            (_, Value::Tuple(choices)) => self.nested(|vm| {
                for choice in choices.iter() {
                    vm.spend(1)?;
                    if vm.is_subclass(class, choice)? {
                        return Ok(true);
                    }
                }
                Ok(false)
            }),
            // CPython would ask it for `__bases__`.
            _ if [class, classes].iter().any(|it| self.has_special(it, Feature::DunderGetattr)) => {
                Err(Error::unsupported("an object that stands in for a class"))
            }
            _ => Err(Error::type_error("expected a class or a tuple of classes")),
        }
    }
}

fn base_class(base: &Value) -> Result<Ref<Class>> {
    match base {
        Value::Class(class) if class.is_extensible() => Ok(class.clone()),
        Value::Class(class)
            if matches!(&*class.name, "bool" | "range" | "slice" | "NoneType" | "function") =>
        {
            Err(Error::type_error(format!("type '{}' is not an acceptable base type", class.name)))
        }
        Value::Class(class) => Err(Error::unsupported(format!("a subclass of {}", class.name))),
        Value::Instance(_) | Value::Slice(_) | Value::Iter(_) | Value::Descriptor(_) => {
            Err(Error::unsupported("a base that is not a class"))
        }
        _ => Err(Error::type_error("bases must be types")),
    }
}

/// The C3 order: each class before its bases, and bases in the order that they were listed.
fn linearize(bases: &[Ref<Class>]) -> Result<Vec<Ref<Class>>> {
    let orders: Vec<Vec<_>> =
        bases.iter().map(|base| Class::resolution_order(base).cloned().collect()).collect();
    let mut pending: Vec<&[Ref<Class>]> = orders.iter().map(Vec::as_slice).chain([bases]).collect();
    let mut order = Vec::new();
    while !pending.is_empty() {
        let is_free =
            |head: &&Ref<Class>| !pending.iter().flat_map(|list| &list[1..]).any(|it| it.is(head));
        let next = pending.iter().map(|list| &list[0]).find(is_free);
        let next = next.ok_or_else(|| {
            Error::type_error("cannot create a consistent method resolution order")
        })?;
        pending.retain_mut(|list| {
            *list = &list[usize::from(list[0].is(next))..];
            !list.is_empty()
        });
        order.push(next.clone());
    }
    Ok(order)
}

fn receiver<'a>(args: &Args<'a>) -> Result<&'a Ref<Class>> {
    match args.positional {
        [Value::Class(class), ..] => Ok(class),
        _ => Err(args.wrong_receiver()),
    }
}

pub(super) fn native(feature: Feature) -> Option<NativeFn> {
    Some(match feature {
        Feature::BuiltinType => |vm, args| match args.positional {
            [value] => Ok(vm.visible_class_of(value)),
            [Value::Str(_), Value::Tuple(_), Value::Dict(_)] => {
                Err(Error::unsupported("type() with three arguments"))
            }
            _ => Err(Error::type_error("type() takes an object, or a name, bases and a dict")),
        },
        Feature::BuiltinIsinstance => |vm, args| {
            if let Value::Class(class) = &args[1] {
                return Ok(class.has_instance(&args[0]).into());
            }
            let class = Value::Class(vm.class_of(&args[0]));
            vm.is_subclass(&class, &args[1]).map(Value::from)
        },
        Feature::BuiltinIssubclass => {
            |vm, args| vm.is_subclass(&args[0], &args[1]).map(Value::from)
        }
        Feature::ObjectClass => |vm, args| Ok(vm.visible_class_of(&args[0])),
        Feature::TypeName => |_, args| Ok(receiver(&args)?.name.clone().into()),
        Feature::TypeBases => {
            |_, args| Ok(Value::tuple(receiver(&args)?.bases.iter().cloned().map(Value::Class)))
        }
        Feature::TypeMro => |_, args| {
            Ok(Value::tuple(Class::resolution_order(receiver(&args)?).cloned().map(Value::Class)))
        },
        _ => return None,
    })
}

#[test]
fn each_special_has_its_own_bit() {
    let specials = || Feature::ALL.iter().filter(|it| it.kind() == Kind::Special);
    assert_eq!(
        specials().fold(0, |bits, &it| bits | bit(it)).count_ones() as usize,
        specials().count()
    );
}
