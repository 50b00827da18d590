//! Attribute instructions, each of which remembers where it found its attribute last time.

use pyparity_syntax::{Feature, Kind};

use crate::error::Result;
use crate::object::{Instance, Super};
use crate::value::Value;
use crate::vm::Vm;

#[derive(Default)]
pub(super) struct Site {
    /// The two kinds of owner that were met last, since many sites serve a class and its sibling.
    ways: [Way; 2],
}

#[derive(Default)]
struct Way {
    /// A class and an epoch, or the tag of a built-in value. No owner's key is zero.
    key: u64,
    /// A field's slot. For `super()`, the class after which the search started.
    slot: u32,
    /// A method, or the getter of a property.
    function: Value,
}

/// The slot of an attribute that is not a field.
const NO_SLOT: u32 = u32::MAX;
/// Tells the key of a `super` object from that of an instance of the same class.
const SUPER_KEY: u64 = 1 << 31;

impl Vm<'_> {
    #[inline(always)]
    fn key_of(&self, owner: &Value) -> u64 {
        match owner {
            Value::Instance(instance) => instance.class.id + self.classes.epoch,
            // A key of zero marks a way that is not in use.
            _ => owner.tag() + 1,
        }
    }

    #[inline(always)]
    fn cached(&self, site: u32, owner: &Value) -> Option<&Way> {
        self.way(site, self.key_of(owner))
    }

    #[inline(always)]
    fn way(&self, site: u32, key: u64) -> Option<&Way> {
        self.machine.sites.get(site as usize)?.ways.iter().find(|way| way.key == key)
    }

    fn remember(&mut self, site: u32, key: u64, slot: u32, function: Value) {
        let ways = &mut self.machine.sites[site as usize].ways;
        if ways[0].key != key {
            ways[1] = std::mem::replace(&mut ways[0], Way { key, slot, function });
        }
    }

    /// The instance and the slot of its field, if the site has seen its class.
    #[inline(always)]
    pub(super) fn cached_field<'a>(
        &self,
        site: u32,
        owner: &'a Value,
    ) -> Option<(&'a Instance, u32)> {
        let Value::Instance(instance) = owner else { return None };
        Some((instance, self.cached(site, owner)?.slot))
    }

    #[inline(always)]
    pub(super) fn cached_method(&self, site: u32, owner: &Value) -> Option<Value> {
        self.cached(site, owner).map(|way| way.function.clone())
    }

    fn remember_field(&mut self, site: u32, owner: &Value, name: &str) {
        if let Value::Instance(instance) = owner
            && let Some(slot) = instance.slot_of(name)
            && !instance.class.lookup(name).is_some_and(|attribute| attribute.is_data_descriptor())
        {
            self.remember(site, self.key_of(owner), slot, Value::Unbound);
        }
    }

    pub(super) fn get_attribute_at(&mut self, site: u32, owner: &Value) -> Result<Value> {
        let name = &self.program.sites[site as usize];
        match self.cached(site, owner) {
            Some(way) if way.function.is_bound() => {
                return self.call(&way.function.clone(), std::slice::from_ref(owner));
            }
            Some(_) => {}
            None => {
                self.remember_field(site, owner, name);
                self.remember_getter(site, owner, name);
            }
        }
        self.get_attribute(owner, name)
    }

    fn remember_getter(&mut self, site: u32, owner: &Value, name: &str) {
        if let Value::Instance(instance) = owner
            && !instance.class.overrides(Feature::DunderGetattr)
            && let Some(getter) =
                instance.class.lookup(name).and_then(|attribute| attribute.getter())
        {
            self.remember(site, self.key_of(owner), NO_SLOT, getter);
        }
    }

    /// The function that `super().name` binds, if it is a plain method.
    fn inherited_method(&mut self, site: u32, proxy: &Super) -> Option<Value> {
        let (key, after) = (SUPER_KEY + proxy.owner.id + self.classes.epoch, proxy.after.id as u32);
        if let Some(way) = self.way(site, key).filter(|way| way.slot == after) {
            return Some(way.function.clone());
        }
        let method = proxy
            .lookup(&self.program.sites[site as usize])
            .filter(|it| matches!(it, Value::Function(_)))?;
        self.remember(site, key, after, method.clone());
        Some(method)
    }

    pub(super) fn set_attribute_at(
        &mut self,
        site: u32,
        owner: &Value,
        value: Value,
    ) -> Result<()> {
        let name = &self.program.sites[site as usize];
        self.change_attribute(owner, name, Some(value))?;
        if matches!(owner, Value::Instance(instance) if !instance.class.overrides(Feature::DunderSetattr))
        {
            self.remember_field(site, owner, name);
        }
        Ok(())
    }

    /// The callee and the receiver, which is unbound if the callee needs none.
    pub(super) fn get_method_at(&mut self, site: u32, owner: Value) -> Result<[Value; 2]> {
        let name = &self.program.sites[site as usize];
        let method = match &owner {
            Value::Super(proxy)
                if let Some(receiver) = &proxy.receiver
                    && let Some(method) = self.inherited_method(site, proxy) =>
            {
                return Ok([method, receiver.clone()]);
            }
            Value::Instance(instance) if instance.slot_of(name).is_none() => {
                instance.class.lookup(name).filter(|method| matches!(method, Value::Function(_)))
            }
            // For these the tag does not tell what the attributes are.
            Value::Instance(_) | Value::Class(_) | Value::Super(_) | Value::Descriptor(_) => None,
            _ => self
                .builtin_member(&owner, name)
                .filter(|it| it.feature.kind() == Kind::Method)
                .map(Value::Native),
        };
        let Some(method) = method else {
            return Ok([self.get_attribute(&owner, name)?, Value::Unbound]);
        };
        self.remember(site, self.key_of(&owner), NO_SLOT, method.clone());
        Ok([method, owner])
    }
}
