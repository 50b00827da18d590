//! Reading, assigning and deleting attributes.

use pyparity_syntax::withheld::{self, is_dunder};
use pyparity_syntax::{Feature, Kind};

use crate::error::{Error, Result};
use crate::native::Native;
use crate::object::{Class, Function, Instance};
use crate::value::{Ref, Value};
use crate::vm::Vm;

/// The method or field that a built-in class itself declares.
pub fn member_of(owner: &str, name: &str) -> Option<&'static Native> {
    let is_owned = |member: &&Feature| member.member().is_some_and(|(it, _)| it == owner);
    Native::of(*Feature::members_named(name).iter().find(is_owned)?)
}

/// Whether CPython might have an attribute that the VM did not find.
fn may_exist(owner: &Value, name: &str) -> bool {
    let is_extensible = match owner {
        Value::Instance(_) | Value::Super(_) => true,
        // Every class has these from `type`.
        Value::Class(class) => {
            class.is_extensible() && !matches!(name, "__call__" | "__or__" | "__ror__")
        }
        _ => false,
    };
    if is_dunder(name) {
        return withheld::is_attribute(name)
            || !is_extensible
            || matches!(owner, Value::Super(_)) && name == "__get__";
    }
    let class = match owner {
        Value::Instance(instance) => &instance.class,
        Value::Class(_) if name == "mro" => return true,
        Value::Class(class) if is_extensible => class,
        Value::Class(_) | Value::Super(_) => {
            return withheld::is_attribute(name) || name == "is_integer";
        }
        Value::View(_) if name == "isdisjoint" => return true,
        _ => {
            return withheld::is_attribute(name)
                || name == "is_integer" && owner.as_big().is_some();
        }
    };
    match name {
        "with_traceback" | "add_note" => class.is_exception,
        "name" | "obj" | "msg" | "path" | "name_from" => {
            let with_fields = [Feature::AttributeError, Feature::NameError, Feature::ImportError];
            with_fields.into_iter().any(|it| class.derives_from_builtin(it))
        }
        _ => false,
    }
}

fn missing(owner: &Value, name: &str) -> Error {
    if may_exist(owner, name) {
        return Error::unsupported(format!("the attribute {name} of {}", owner.type_name()));
    }
    Error::new(
        Feature::AttributeError,
        format!("'{}' object has no attribute '{name}'", owner.type_name()),
    )
}

impl Vm<'_> {
    pub fn get_attribute(&mut self, owner: &Value, name: &str) -> Result<Value> {
        let found = match owner {
            Value::Instance(instance) => return self.instance_attribute(owner, instance, name),
            Value::Class(class) => self.class_attribute(owner, class, name)?,
            Value::Super(proxy) if name != "__class__" => self.super_attribute(proxy, name)?,
            Value::Function(function) if let Some(value) = function.attribute(name) => Some(value),
            Value::Method(method) if name != "__class__" => {
                Some(self.nested(|vm| vm.get_attribute(&method.function, name))?)
            }
            Value::Native(native) if name == "__name__" => {
                Some(native.feature.member().map_or(native.feature.name(), |(_, name)| name).into())
            }
            Value::Traceback => return Err(Error::unsupported("the attributes of a traceback")),
            _ => self
                .builtin_member(owner, name)
                .map(|member| self.bind_to(Value::Native(member), owner))
                .transpose()?,
        };
        found.ok_or_else(|| missing(owner, name))
    }

    /// The method or field of a value whose class is built in.
    pub fn builtin_member(&self, owner: &Value, name: &str) -> Option<&'static Native> {
        let class = if owner.as_i64().is_some() { "int" } else { owner.builtin_type() };
        member_of(class, name).or_else(|| member_of("object", name))
    }

    fn instance_attribute(
        &mut self,
        owner: &Value,
        instance: &Instance,
        name: &str,
    ) -> Result<Value> {
        let inherited = instance.class.lookup(name);
        let overrides_field = inherited.as_ref().is_some_and(|it| {
            it.is_data_descriptor()
                && (!matches!(it, Value::Instance(_)) || self.has_special(it, Feature::DunderGet))
        });
        if !overrides_field
            && let Some(field) = instance.slot_of(name).and_then(|slot| instance.field(slot))
        {
            return Ok(field);
        }
        let found = match inherited {
            Some(attribute) => self.read_descriptor(attribute, Some(owner), &instance.class),
            None => Err(missing(owner, name)),
        };
        match found {
            Err(error) if error.is(Feature::AttributeError) => {
                self.call_special(owner, Feature::DunderGetattr, &[name.into()])?.ok_or(error)
            }
            _ => found,
        }
    }

    fn class_attribute(
        &mut self,
        owner: &Value,
        class: &Ref<Class>,
        name: &str,
    ) -> Result<Option<Value>> {
        if is_dunder(name) {
            if let Some(field) = self.builtin_member(owner, name) {
                return self.bind_to(Value::Native(field), owner).map(Some);
            }
            if !class.is_extensible() {
                return Ok(None);
            }
        }
        class.lookup(name).map(|attribute| self.read_descriptor(attribute, None, class)).transpose()
    }

    /// Assigns an attribute or, with no value, deletes it.
    pub fn change_attribute(
        &mut self,
        owner: &Value,
        name: &str,
        value: Option<Value>,
    ) -> Result<()> {
        let hook = if value.is_some() { Feature::DunderSetattr } else { Feature::DunderDelattr };
        match owner {
            Value::Instance(instance) if instance.class.overrides(hook) => {
                let arguments: Vec<_> = std::iter::once(name.into()).chain(value).collect();
                self.call_special(owner, hook, &arguments).map(drop)
            }
            _ => self.store_attribute(owner, name, value),
        }
    }

    /// As [`Vm::change_attribute`], past any `__setattr__` or `__delattr__`.
    pub fn store_attribute(
        &mut self,
        owner: &Value,
        name: &str,
        value: Option<Value>,
    ) -> Result<()> {
        let is_deleting = value.is_none();
        let is_special = Feature::named(name).is_some_and(|it| it.kind() == Kind::Special);
        let old = match owner {
            Value::Instance(instance)
                if let Some(descriptor) =
                    instance.class.lookup(name).filter(Value::is_data_descriptor) =>
            {
                return self.write_descriptor(&descriptor, owner, value);
            }
            Value::Function(function)
                if name == "__name__" && matches!(value, Some(Value::Str(_))) =>
            {
                Function::replace_attribute(function, name, value)
            }
            _ if is_dunder(name) && !is_special => {
                return Err(Error::unsupported(format!("changing {name}")));
            }
            Value::Instance(instance)
                if instance.class.feature() != Some(Feature::BuiltinObject) =>
            {
                self.replace_field(instance, name, value)
            }
            Value::Class(class) if class.is_builtin() => {
                return Err(Error::type_error(format!(
                    "cannot set '{name}' attribute of immutable type '{}'",
                    class.name
                )));
            }
            Value::Class(class) => self.replace_class_attribute(class, name, value),
            Value::Function(function) => Function::replace_attribute(function, name, value),
            Value::Descriptor(_) | Value::Traceback => {
                return Err(Error::unsupported(format!(
                    "changing an attribute of a {}",
                    owner.type_name()
                )));
            }
            _ => {
                return Err(Error::new(
                    Feature::AttributeError,
                    format!("attribute '{name}' is not writable"),
                ));
            }
        };
        if is_deleting && old.is_none() { Err(missing(owner, name)) } else { Ok(()) }
    }

    fn replace_field(
        &mut self,
        instance: &Instance,
        name: &str,
        value: Option<Value>,
    ) -> Option<Value> {
        let slot = instance.slot_of(name).unwrap_or_else(|| {
            // A cached method of this name could now be hidden by a field.
            if instance.class.lookup(name).is_some() {
                self.classes.invalidate_caches();
            }
            let mut layout = instance.class.layout.borrow_mut();
            let slot = layout.len() as u32;
            layout.insert(name.into(), slot);
            slot
        });
        Some(instance.replace_field(slot, value.unwrap_or_default())).filter(Value::is_bound)
    }

    fn replace_class_attribute(
        &mut self,
        class: &Class,
        name: &str,
        value: Option<Value>,
    ) -> Option<Value> {
        // Caches hold no plain data, so a counter on a class leaves them alone.
        let is_plain = |value: &Option<Value>| {
            value.as_ref().is_some_and(|it| {
                !matches!(it, Value::Function(_) | Value::Descriptor(_) | Value::Instance(_))
            })
        };
        let stays_plain = is_plain(&value);
        let old = class.replace_attribute(name, value);
        if !(stays_plain && is_plain(&old)) {
            self.classes.invalidate_caches();
        }
        old
    }
}
