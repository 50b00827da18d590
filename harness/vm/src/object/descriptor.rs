//! How an attribute that is found on a class is bound: methods, properties, `super` and the like.

use pyparity_syntax::{Feature, Kind};

use super::{BoundMethod, Class, Instance};
use crate::error::{Catch, Error, Result};
use crate::native::{Args, NativeFn};
use crate::open;
use crate::value::{Ref, Value};
use crate::vm::Vm;

pub enum Descriptor {
    /// The getter, setter and deleter, each perhaps `None`.
    Property([Value; 3]),
    Static(Value),
    Class(Value),
}

pub struct Super {
    /// The search starts after this class.
    pub after: Ref<Class>,
    /// The class whose resolution order is searched.
    pub owner: Ref<Class>,
    /// None when `super` was given a class.
    pub receiver: Option<Value>,
}

impl Super {
    pub fn lookup(&self, name: &str) -> Option<Value> {
        let from_after =
            Class::resolution_order(&self.owner).skip_while(|class| !class.is(&self.after));
        from_after.skip(1).find_map(|class| class.own_attribute(name))
    }
}

impl Descriptor {
    pub fn type_name(&self) -> &'static str {
        match self {
            Self::Property(_) => "property",
            Self::Static(_) => "staticmethod",
            Self::Class(_) => "classmethod",
        }
    }
}

impl From<Descriptor> for Value {
    fn from(descriptor: Descriptor) -> Self {
        Self::Descriptor(Ref::new(descriptor))
    }
}

impl Value {
    /// For a class's attribute that is computed from the instance alone, the function that does it.
    pub fn getter(&self) -> Option<Value> {
        match self {
            Self::Descriptor(it)
                if let Descriptor::Property([getter @ Self::Function(_), ..]) = &**it =>
            {
                Some(getter.clone())
            }
            Self::Native(native) if native.feature.kind() == Kind::Field => Some(self.clone()),
            _ => None,
        }
    }

    /// Whether, as a class's attribute, it takes over assignment to the instances' attribute.
    pub fn is_data_descriptor(&self) -> bool {
        match self {
            Self::Descriptor(descriptor) => matches!(**descriptor, Descriptor::Property(_)),
            Self::Native(native) => native.feature.kind() == Kind::Field,
            Self::Instance(it) => {
                it.class.overrides(Feature::DunderSet) || it.class.overrides(Feature::DunderDelete)
            }
            _ => false,
        }
    }
}

impl Vm<'_> {
    /// What reading `attribute`, found on the receiver's class, gives.
    pub fn bind_to(&mut self, attribute: Value, receiver: &Value) -> Result<Value> {
        let owner = self.class_of(receiver);
        self.read_descriptor(attribute, Some(receiver), &owner)
    }

    /// As [`Vm::bind_to`]; with no receiver, it is read from the class itself.
    pub fn read_descriptor(
        &mut self,
        attribute: Value,
        receiver: Option<&Value>,
        owner: &Ref<Class>,
    ) -> Result<Value> {
        let class = || Value::Class(owner.clone());
        Ok(match (&attribute, receiver) {
            (Value::Function(_), Some(receiver)) => BoundMethod::create(attribute, receiver),
            (Value::Native(native), Some(Value::Instance(_)))
                if native.feature.kind() == Kind::Method =>
            {
                return Err(Error::type_error(format!(
                    "{} doesn't apply to an instance",
                    native.feature
                )));
            }
            (Value::Native(native), Some(receiver)) if native.binds_receiver() => {
                BoundMethod::create(attribute, receiver)
            }
            (Value::Native(native), _) if native.feature.kind() == Kind::Field => match receiver {
                Some(receiver) => native.call(self, Args::new(std::slice::from_ref(receiver)))?,
                None => {
                    return Err(Error::unsupported(format!("the descriptor {}", native.feature)));
                }
            },
            (Value::Descriptor(descriptor), _) => match (&**descriptor, receiver) {
                (Descriptor::Static(function), _) => function.clone(),
                (Descriptor::Class(function), _) => {
                    // Python 3.9 to 3.12 bind a descriptor inside a class method once more.
                    if matches!(function, Value::Descriptor(_))
                        || self.has_special(function, Feature::DunderGet)
                    {
                        self.open(open::VERSION);
                    }
                    BoundMethod::create(function.clone(), &class())
                }
                (Descriptor::Property([getter, ..]), Some(receiver)) => {
                    self.call_accessor(getter, std::slice::from_ref(receiver))?
                }
                (Descriptor::Property(_), None) => attribute,
            },
            (Value::Instance(_), _) => {
                let arguments = [receiver.map_or(Value::None, Value::clone), class()];
                self.call_special(&attribute, Feature::DunderGet, &arguments)?.unwrap_or(attribute)
            }
            _ => attribute,
        })
    }

    /// Assigns through a data descriptor, or deletes through it.
    pub fn write_descriptor(
        &mut self,
        descriptor: &Value,
        receiver: &Value,
        value: Option<Value>,
    ) -> Result<()> {
        let method = if value.is_some() { Feature::DunderSet } else { Feature::DunderDelete };
        let arguments: smallvec::SmallVec<[Value; 2]> =
            std::iter::once(receiver.clone()).chain(value).collect();
        match descriptor {
            Value::Native(field) => {
                return self.set_exception_field(field.feature, receiver, arguments.get(1));
            }
            Value::Descriptor(descriptor)
                if let Descriptor::Property([_, setter, deleter]) = &**descriptor =>
            {
                self.call_accessor(
                    if method == Feature::DunderSet { setter } else { deleter },
                    &arguments,
                )
            }
            _ => self
                .call_special(descriptor, method, &arguments)?
                .ok_or_else(|| Error::new(Feature::AttributeError, method.name())),
        }
        .map(drop)
    }

    fn call_accessor(&mut self, accessor: &Value, arguments: &[Value]) -> Result<Value> {
        match accessor {
            Value::None => {
                Err(Error::new(Feature::AttributeError, "the property has no such accessor"))
            }
            Value::Function(_) => self.call(accessor, arguments),
            _ => self.nested(|vm| vm.call(accessor, arguments)),
        }
    }

    pub fn make_super(&mut self, class: &Value, receiver: &Value) -> Result<Value> {
        let Value::Class(after) = class else {
            return Err(Error::type_error("super() argument 1 must be a type"));
        };
        let (owner, receiver) = match receiver {
            Value::Class(owner) if owner.derives_from(after) => (owner.clone(), None),
            Value::Instance(instance) if instance.class.derives_from(after) => {
                (instance.class.clone(), Some(receiver.clone()))
            }
            _ if receiver.is_none() || self.class_of(receiver).derives_from(after) => {
                return Err(Error::unsupported(format!("super() on {}", receiver.type_name())));
            }
            _ => {
                return Err(Error::type_error(
                    "super(type, obj): obj must be an instance or subtype of type",
                ));
            }
        };
        Ok(Value::Super(Ref::new(Super { after: after.clone(), owner, receiver })))
    }

    pub fn super_attribute(&mut self, proxy: &Super, name: &str) -> Result<Option<Value>> {
        let found = proxy.lookup(name);
        found.map(|it| self.read_descriptor(it, proxy.receiver.as_ref(), &proxy.owner)).transpose()
    }
}

fn with_accessor(args: Args, which: usize) -> Result<Value> {
    let Value::Descriptor(descriptor) = &args[0] else { return Err(args.wrong_receiver()) };
    let Descriptor::Property(accessors) = &**descriptor else { return Err(args.wrong_receiver()) };
    let mut accessors = accessors.clone();
    if let Some(accessor) = args.get_unless_none(1) {
        accessors[which] = accessor.clone();
    }
    Ok(Descriptor::Property(accessors).into())
}

/// CPython copies the name and the documentation of a wrapped function, which `__getattr__` sees.
fn wrapped(vm: &mut Vm, function: &Value) -> Value {
    if vm.has_special(function, Feature::DunderGetattr) {
        vm.open(open::VERSION);
    }
    function.clone()
}

fn attribute_name<'a>(args: &Args<'a>) -> Result<&'a str> {
    match &args.positional[1] {
        Value::Str(name) => Ok(name),
        _ => Err(Error::type_error("attribute name must be string")),
    }
}

pub(super) fn native(feature: Feature) -> Option<NativeFn> {
    Some(match feature {
        Feature::BuiltinObject => {
            |vm, _| Ok(Value::Instance(Instance::create(&vm.classes.builtin("object"), &[])))
        }
        Feature::BuiltinStaticmethod => {
            |vm, args| Ok(Descriptor::Static(wrapped(vm, &args[0])).into())
        }
        Feature::BuiltinClassmethod => {
            |vm, args| Ok(Descriptor::Class(wrapped(vm, &args[0])).into())
        }
        Feature::BuiltinProperty => |_, args| {
            Ok(Descriptor::Property(
                [0, 1, 2].map(|at| args.get(at).map_or(Value::None, Value::clone)),
            )
            .into())
        },
        Feature::PropertyGetter => |_, args| with_accessor(args, 0),
        Feature::PropertySetter => |_, args| with_accessor(args, 1),
        Feature::PropertyDeleter => |_, args| with_accessor(args, 2),
        Feature::BuiltinSuper => |vm, args| match args.positional {
            [class, receiver] => vm.make_super(class, receiver),
            [Value::Class(_)] | [] => {
                Err(Error::unsupported("super() with no class, or with no receiver"))
            }
            _ => Err(Error::type_error("super() argument 1 must be a type")),
        },
        Feature::BuiltinGetattr => |vm, args| {
            let found = vm.get_attribute(&args[0], attribute_name(&args)?);
            match args.get(2) {
                Some(default) => {
                    Ok(found.catch(Feature::AttributeError)?.unwrap_or_else(|| default.clone()))
                }
                None => found,
            }
        },
        Feature::BuiltinHasattr => |vm, args| {
            Ok(vm
                .get_attribute(&args[0], attribute_name(&args)?)
                .catch(Feature::AttributeError)?
                .is_some()
                .into())
        },
        Feature::BuiltinSetattr => |vm, args| {
            vm.change_attribute(&args[0], attribute_name(&args)?, Some(args[2].clone()))
                .map(|()| Value::None)
        },
        Feature::BuiltinDelattr => |vm, args| {
            vm.change_attribute(&args[0], attribute_name(&args)?, None).map(|()| Value::None)
        },
        _ => return None,
    })
}
