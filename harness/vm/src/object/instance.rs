//! Instances of the program's classes, of `object` and of the exceptions.

use std::cell::{RefCell, RefMut};

use pyparity_syntax::Feature;

use super::{Class, Exception};
use crate::error::{Error, Result};
use crate::native::Args;
use crate::protocol::wrong_result;
use crate::value::{Mutable, Ref, Value, peek};
use crate::vm::Vm;

pub struct Instance {
    pub class: Ref<Class>,
    fields: RefCell<Fields>,
    pub exception: Option<Box<Exception>>,
}

const INLINE_FIELDS: usize = 4;

/// At the slots of the class's layout. One that is missing or unbound has not been set.
#[derive(Default)]
struct Fields {
    first: [Value; INLINE_FIELDS],
    rest: Vec<Value>,
}

impl Fields {
    #[inline(always)]
    fn get(&self, slot: usize) -> Option<&Value> {
        if slot < INLINE_FIELDS {
            return Some(&self.first[slot]);
        }
        std::hint::cold_path();
        self.rest.get(slot - INLINE_FIELDS)
    }

    #[inline(always)]
    fn get_mut(&mut self, slot: usize) -> Option<&mut Value> {
        if slot < INLINE_FIELDS {
            return Some(&mut self.first[slot]);
        }
        std::hint::cold_path();
        self.rest.get_mut(slot - INLINE_FIELDS)
    }
}

impl Instance {
    /// A new instance, which is given `arguments` as its `args` if it is an exception.
    #[inline(always)]
    pub fn create(class: &Ref<Class>, arguments: &[Value]) -> Ref<Self> {
        let exception = class.is_exception.then(|| Exception::new(arguments));
        Ref::tracked(|| Self { class: class.clone(), fields: RefCell::default(), exception })
    }

    #[inline(always)]
    pub fn field(&self, slot: u32) -> Option<Value> {
        peek(&self.fields, |fields| fields.get(slot as usize))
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
        if fields.get(slot as usize).is_none() {
            fields.rest.resize(self.class.layout.borrow().len() - INLINE_FIELDS, Value::Unbound);
        }
        fields.get_mut(slot as usize).map(|field| field.replace(value)).unwrap_or_default()
    }

    pub fn slot_of(&self, name: &str) -> Option<u32> {
        self.class.layout.borrow().get(name).copied()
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
        } else if args.keyword_names.is_empty()
            && class.is_exception
            && !class.overrides(Feature::DunderInit)
        {
            // `BaseException.__init__` would only set the arguments once more.
            let exception = Instance::create(class, args.positional);
            exception.set_stop_value(args.get(0));
            return Ok(Value::Instance(exception));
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
