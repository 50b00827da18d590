//! Functions and bound methods: calling any value, and binding arguments to parameters.

use std::cell::RefCell;

use pyparity_compile::code::Program;
use pyparity_syntax::{Feature, Kind, Name, ParameterKind};
use smallvec::SmallVec;

use super::Descriptor;
use crate::container::Dict;
use crate::error::{Error, Result};
use crate::machine::Entry;
use crate::native::{Args, NativeFn};
use crate::value::{Mutable, Ref, Value};
use crate::vm::Vm;

pub struct Function {
    pub entry: Entry,
    /// One for each parameter that has a default.
    pub defaults: Box<[Value]>,
    pub captures: SmallVec<[Value; 2]>,
    pub attributes: RefCell<Vec<(Name, Value)>>,
}

pub struct BoundMethod {
    pub function: Value,
    pub receiver: Value,
}

impl Function {
    pub fn name<'p>(&self, program: &'p Program) -> &'p Name {
        &program.codes[self.entry.code as usize].name
    }

    pub fn attribute(&self, name: &str) -> Option<Value> {
        self.attributes.borrow().iter().find(|(it, _)| it == name).map(|(_, value)| value.clone())
    }

    /// Sets an attribute, or removes it, and gives what it was.
    pub fn replace_attribute(
        function: &Ref<Self>,
        name: &str,
        value: Option<Value>,
    ) -> Option<Value> {
        function.track();
        let mut attributes = function.attributes.borrow_mut();
        let old =
            attributes.iter().position(|(it, _)| it == name).map(|at| attributes.swap_remove(at).1);
        attributes.extend(value.map(|value| (name.into(), value)));
        old
    }
}

impl Mutable for Function {
    fn empty(&self) {
        self.attributes.empty();
    }
}

impl BoundMethod {
    pub fn create(function: Value, receiver: &Value) -> Value {
        Value::Method(Ref::new(Self { function, receiver: receiver.clone() }))
    }

    pub fn type_name(&self) -> &'static str {
        match self.function {
            Value::Native(native) if native.feature.kind() == Kind::Special => "method-wrapper",
            Value::Native(native) if native.binds_receiver() => "builtin_function_or_method",
            _ => "method",
        }
    }
}

impl Vm<'_> {
    #[inline]
    pub fn call(&mut self, callee: &Value, args: &[Value]) -> Result<Value> {
        self.call_with(callee, Args::new(args))
    }

    pub fn call_with(&mut self, callee: &Value, args: Args) -> Result<Value> {
        match callee {
            Value::Function(function) => self.call_function(function, None, &args),
            Value::Native(native) => native.call(self, args),
            Value::Class(class) => self.call_class(class, args),
            Value::Method(method) => {
                self.call_with_receiver(&method.function, &method.receiver, args)
            }
            Value::Descriptor(descriptor) if let Descriptor::Static(function) = &**descriptor => {
                self.nested(|vm| vm.call_with(function, args))
            }
            _ => self.call_special_with(callee, Feature::DunderCall, args)?.ok_or_else(|| {
                Error::type_error(format!("'{}' object is not callable", callee.type_name()))
            }),
        }
    }

    /// Calls with one more argument in front.
    pub fn call_with_receiver(
        &mut self,
        callee: &Value,
        receiver: &Value,
        args: Args,
    ) -> Result<Value> {
        if let Value::Function(function) = callee {
            return self.call_function(function, Some(receiver), &args);
        }
        let all: SmallVec<[Value; 4]> =
            std::iter::once(receiver).chain(args.positional).cloned().collect();
        self.nested(|vm| vm.call_with(callee, Args { positional: &all, ..args }))
    }

    pub fn is_callable(&self, value: &Value) -> bool {
        match value {
            Value::Function(_) | Value::Native(_) | Value::Class(_) | Value::Method(_) => true,
            Value::Descriptor(descriptor) => matches!(**descriptor, Descriptor::Static(_)),
            _ => self.has_special(value, Feature::DunderCall),
        }
    }

    /// Fills `bound` with each parameter's argument or default. It runs none of the program's code.
    pub fn bind(
        &mut self,
        function: &Function,
        receiver: Option<&Value>,
        args: &Args,
        bound: &mut [Value],
    ) -> Result<()> {
        let code = &self.program.codes[function.entry.code as usize];
        let fail = |problem: String| Err(Error::type_error(format!("{}() {problem}", code.name)));
        let mut positional = receiver.into_iter().chain(args.positional);
        let mut other_keywords = None;
        for (parameter, place) in code.parameters.iter().zip(&mut *bound) {
            let value = match parameter.kind {
                ParameterKind::PositionalOnly | ParameterKind::Plain => {
                    positional.next().cloned().unwrap_or_default()
                }
                ParameterKind::VarPositional => Value::tuple(positional.by_ref().cloned()),
                ParameterKind::KeywordOnly => Value::Unbound,
                ParameterKind::VarKeyword => {
                    Value::Dict(other_keywords.insert(Dict::create()).clone())
                }
            };
            std::mem::replace(place, value).release();
        }
        if positional.next().is_some() {
            return fail("was given too many positional arguments".into());
        }
        for (name, value) in args.keywords() {
            let slot = code.parameters.iter().zip(&code.locals).position(|(parameter, local)| {
                matches!(parameter.kind, ParameterKind::Plain | ParameterKind::KeywordOnly)
                    && local == name
            });
            match (slot, &other_keywords) {
                (Some(slot), _) if bound[slot].is_bound() => {
                    return fail(format!("got multiple values for argument '{name}'"));
                }
                (Some(slot), _) => bound[slot] = value.clone(),
                (None, Some(dict)) => self.dict_insert(dict, name.clone().into(), value.clone())?,
                (None, None) => {
                    return fail(format!("got an unexpected keyword argument '{name}'"));
                }
            }
        }
        let mut defaults = function.defaults.iter();
        for (slot, (parameter, value)) in code.parameters.iter().zip(bound).enumerate() {
            match if parameter.has_default { defaults.next() } else { None } {
                _ if value.is_bound() => {}
                Some(default) => *value = default.clone(),
                None => return fail(format!("missing required argument '{}'", code.locals[slot])),
            }
        }
        self.spend(code.parameters.len() + args.positional.len())
    }
}

pub(super) fn native(feature: Feature) -> Option<NativeFn> {
    Some(match feature {
        Feature::BuiltinCallable => |vm, args| Ok(vm.is_callable(&args[0]).into()),
        Feature::FunctionName => |vm, args| match &args[0] {
            Value::Function(function) => Ok(function.name(vm.program).clone().into()),
            _ => Err(args.wrong_receiver()),
        },
        _ => return None,
    })
}
