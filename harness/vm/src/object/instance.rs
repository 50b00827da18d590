//! Instances of the program's classes, of `object` and of the exceptions.

use std::cell::{RefCell, RefMut};
use std::mem;

use pyparity_syntax::Feature;
use smallvec::SmallVec;

use super::{Class, Exception};
use crate::error::{Error, Result};
use crate::native::Args;
use crate::protocol::wrong_result;
use crate::value::{Mutable, Ref, Value, release_all};
use crate::vm::Vm;

pub struct Instance {
    pub class: Ref<Class>,
    /// At the slots of the class's layout. One that is missing or unbound has not been set.
    fields: RefCell<SmallVec<[Value; 4]>>,
    pub exception: Option<Box<Exception>>,
}

impl Instance {
    /// A new instance, which is given `arguments` as its `args` if it is an exception.
    #[inline(always)]
    pub fn create(class: &Ref<Class>, arguments: &[Value]) -> Ref<Self> {
        let exception = class.is_exception.then(|| Exception::new(arguments));
        let fields = SmallVec::from_buf(Default::default()).into();
        Ref::tracked(Self { class: class.clone(), fields, exception })
    }

    #[inline(always)]
    pub fn field(&self, slot: u32) -> Option<Value> {
        self.fields.try_borrow().ok()?.get(slot as usize).filter(|value| value.is_bound()).cloned()
    }

    /// None if the instance has no room for the field yet.
    #[inline(always)]
    pub fn field_mut(&self, slot: u32) -> Option<RefMut<'_, Value>> {
        RefMut::filter_map(self.fields.try_borrow_mut().ok()?, |fields| {
            fields.get_mut(slot as usize)
        })
        .ok()
    }

    /// Sets a field, and gives what it held.
    pub fn replace_field(&self, slot: u32, value: Value) -> Value {
        let mut fields = self.fields.borrow_mut();
        if fields.len() <= slot as usize {
            fields.resize(self.class.layout.borrow().len(), Value::Unbound);
        }
        mem::replace(&mut fields[slot as usize], value)
    }

    pub fn slot_of(&self, name: &str) -> Option<u32> {
        self.class.layout.borrow().get(name).copied()
    }
}

impl Drop for Instance {
    #[inline(always)]
    fn drop(&mut self) {
        release_all(self.fields.get_mut());
    }
}

impl Mutable for Instance {
    fn empty(&self) {
        self.fields.empty();
        if let Some(exception) = &self.exception {
            exception.empty();
        }
    }
}

impl Vm<'_> {
    #[inline]
    pub fn call_class(&mut self, class: &Ref<Class>, args: Args) -> Result<Value> {
        match class.constructor() {
            Some(constructor) => constructor.call(self, args),
            None => self.instantiate(class, args),
        }
    }

    fn instantiate(&mut self, class: &Ref<Class>, args: Args) -> Result<Value> {
        if !class.is_extensible() {
            return Err(Error::unsupported(format!("calling the class {}", class.name)));
        }
        let new = if class.overrides(Feature::DunderNew) {
            self.exercise(Feature::DunderNew);
            let class = Value::Class(class.clone());
            let function = self.get_attribute(&class, "__new__")?;
            self.nested(|vm| vm.call_with_receiver(&function, &class, args))?
        } else {
            Value::Instance(Instance::create(class, args.positional))
        };
        if matches!(&new, Value::Instance(instance) if instance.class.derives_from(class))
            && let Some(result) = self.call_special_with(&new, Feature::DunderInit, args)?
            && !result.is_none()
        {
            return Err(wrong_result("__init__", "None", &result));
        }
        Ok(new)
    }
}
