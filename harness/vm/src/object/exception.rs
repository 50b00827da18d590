//! Exception objects: raising them, chaining them and describing one that nothing caught.

use std::cell::{Cell, RefCell};

use pyparity_syntax::{Feature, Span};
use smallvec::SmallVec;

use super::{Class, Instance};
use crate::error::{Cause, Error, Message, Result};
use crate::native::{Args, NativeFn};
use crate::value::{Mutable, Ref, Value};
use crate::vm::Vm;
use crate::{Uncaught, open};

/// Enough frames for the deepest recursion, however often one object is raised again.
const LONGEST_TRACE: usize = 2000;

#[derive(Default)]
pub struct Exception {
    arguments: RefCell<SmallVec<[Value; 1]>>,
    /// Stands for the arguments of an exception that the VM raised, whose wording is its own.
    message: RefCell<Option<Message>>,
    /// `StopIteration.value`, once `__init__` or the program has set it.
    value: RefCell<Option<Value>>,
    cause: RefCell<Option<Ref<Instance>>>,
    context: RefCell<Option<Ref<Instance>>>,
    suppress_context: Cell<bool>,
    /// From 3.12 on, the `StopIteration` that carries a generator's result has no context.
    context_is_disputed: Cell<bool>,
    /// The code and the place in each frame that it has left, innermost first.
    trace: RefCell<SmallVec<[(u32, Span); 4]>>,
}

/// The exceptions that are being handled.
#[derive(Default)]
pub struct Handling {
    /// In the running generator, or else outside all generators.
    pub current: Option<Ref<Instance>>,
    /// In the code that is waiting for the running generators.
    pub outer: Vec<Ref<Instance>>,
}

impl Handling {
    pub fn innermost(&self) -> Option<&Ref<Instance>> {
        self.current.as_ref().or(self.outer.last())
    }
}

#[inline(always)]
fn copy_of(arguments: &[Value]) -> SmallVec<[Value; 1]> {
    match arguments {
        [only] => SmallVec::from_buf([only.clone()]),
        _ => arguments.to_vec().into(),
    }
}

impl Exception {
    #[inline(always)]
    pub(super) fn new(arguments: &[Value]) -> Box<Self> {
        Box::write(
            Box::new_uninit(),
            Self { arguments: RefCell::new(copy_of(arguments)), ..Self::default() },
        )
    }

    fn set_arguments(&self, arguments: &[Value]) {
        self.arguments.replace(copy_of(arguments));
        self.message.take();
    }

    fn arguments(&self, vm: &mut Vm) -> SmallVec<[Value; 1]> {
        match &*self.message.borrow() {
            Some(message) => {
                vm.open(open::MESSAGE);
                SmallVec::from_buf([Value::from(&**message)])
            }
            None => self.arguments.borrow().clone(),
        }
    }
}

impl Mutable for Exception {
    fn empty(&self) {
        self.arguments.empty();
        self.value.empty();
        self.cause.empty();
        self.context.empty();
    }
}

impl Instance {
    /// The state of an instance that is known to be an exception.
    fn state(&self) -> &Exception {
        self.exception.as_deref().expect("only exceptions are raised")
    }

    #[inline]
    pub fn add_to_trace(&self, code: u32, span: Span) {
        let mut trace = self.state().trace.borrow_mut();
        if trace.len() < LONGEST_TRACE {
            trace.push((code, span));
        }
    }

    pub(super) fn set_stop_value(&self, value: Option<&Value>) {
        self.state().value.replace(value.cloned());
    }

    pub fn stop_value(&self) -> Value {
        self.state().value.borrow().clone().unwrap_or(Value::None)
    }

    fn set_cause(&self, cause: Option<Ref<Instance>>) {
        self.state().cause.replace(cause);
        self.state().suppress_context.set(true);
    }
}

impl Vm<'_> {
    /// The object that an error stands for. The end of the run has none, and is passed on.
    pub fn exception_of(&mut self, error: Error) -> Result<Ref<Instance>> {
        let (class, argument, message) = match *error.0 {
            Cause::Raised(exception) => return Ok(exception),
            Cause::Stop(_) => return Err(error),
            Cause::New { class, message } => (class, None, Some(message)),
            Cause::NewWith { class, argument } => (class, argument, None),
        };
        self.exercise(class);
        let exception = Instance::create(&self.classes.exception(class), argument.as_slice());
        exception.state().message.replace(message);
        let carries_result = class == Feature::StopIteration && argument.is_some();
        exception
            .state()
            .context_is_disputed
            .set(carries_result && self.handling.innermost().is_some());
        exception.state().value.replace(argument);
        exception.state().context.replace(self.handling.innermost().cloned());
        Ok(exception)
    }

    /// The exception that `raise value` raises.
    pub fn exception_to_raise(&mut self, value: &Value) -> Result<Ref<Instance>> {
        let made = match value {
            Value::Class(class) if class.is_exception => self.call(value, &[])?,
            _ => value.clone(),
        };
        match made {
            Value::Instance(instance) if instance.exception.is_some() => Ok(instance),
            _ => Err(Error::type_error("exceptions must derive from BaseException")),
        }
    }

    /// What `raise value`, or `raise value from cause`, comes to.
    pub fn raise(&mut self, value: &Value, cause: Option<&Value>) -> Error {
        let mut prepare = || {
            let exception = self.exception_to_raise(value)?;
            if let Some(cause) = cause {
                // Up to 3.12, whatever the call of a class gives is taken as the cause.
                if matches!(cause, Value::Class(class) if class.overrides(Feature::DunderNew)) {
                    self.open(open::VERSION);
                }
                exception.set_cause(
                    (!cause.is_none()).then(|| self.exception_to_raise(cause)).transpose()?,
                );
            }
            self.set_context(&exception, self.handling.innermost().cloned())?;
            Ok(exception)
        };
        prepare().map_or_else(|error| error, Error::raised)
    }

    /// Records what was being handled when an exception was raised, without closing a cycle.
    pub fn set_context(
        &mut self,
        exception: &Ref<Instance>,
        handled: Option<Ref<Instance>>,
    ) -> Result<()> {
        let Some(handled) = handled.filter(|handled| !handled.is(exception)) else { return Ok(()) };
        let context_of = |link: &Ref<Instance>| link.state().context.borrow().clone();
        // The program may have made a cycle itself, which a second walker at half speed notices.
        let mut slow = std::iter::successors(Some(handled.clone()), context_of)
            .flat_map(|it| [it.clone(), it]);
        let mut link = handled.clone();
        while let Some(next) = context_of(&link) {
            self.spend(1)?;
            if next.is(exception) {
                link.state().context.take();
                break;
            }
            if slow.next().is_some_and(|slow| slow.is(&next)) {
                break;
            }
            link = next;
        }
        exception.state().context.replace(Some(handled));
        Ok(())
    }

    /// A `StopIteration` that leaves a generator is replaced by a `RuntimeError`.
    pub fn leaving_generator(&mut self, exception: Ref<Instance>) -> Result<Ref<Instance>> {
        if !exception.class.derives_from_builtin(Feature::StopIteration) {
            return Ok(exception);
        }
        let wrapper = self.exception_of(Error::runtime_error("generator raised StopIteration"))?;
        wrapper.state().context.replace(Some(exception.clone()));
        wrapper.set_cause(Some(exception));
        Ok(wrapper)
    }

    /// Whether `except classes` catches the exception.
    pub fn catches(&self, classes: &Value, exception: &Value) -> Result<bool> {
        let choices = if let Value::Tuple(choices) = classes {
            choices
        } else {
            std::slice::from_ref(classes)
        };
        choices.iter().try_fold(false, |caught, choice| match choice {
            Value::Class(choice) if choice.is_exception => {
                Ok(caught || choice.has_instance(exception))
            }
            _ => Err(Error::type_error(
                "catching classes that do not inherit from BaseException is not allowed",
            )),
        })
    }

    pub(super) fn set_exception_field(
        &mut self,
        field: Feature,
        receiver: &Value,
        value: Option<&Value>,
    ) -> Result<()> {
        let as_link = |value: &Value| match value {
            Value::None => Ok(None),
            Value::Instance(link) if link.exception.is_some() => Ok(Some(link.clone())),
            _ => Err(Error::type_error("the value must be None or derive from BaseException")),
        };
        let unsupported = || Error::unsupported(format!("changing {field}"));
        let Value::Instance(exception) = receiver else { return Err(unsupported()) };
        match (field, value) {
            (Feature::ObjectClass, _) => return Err(unsupported()),
            (Feature::StopIterationValue, _) => exception.set_stop_value(value),
            (Feature::BaseExceptionArgs, Some(value)) => {
                exception.state().set_arguments(&self.collect(value)?)
            }
            (Feature::BaseExceptionCause, Some(value)) => exception.set_cause(as_link(value)?),
            (Feature::BaseExceptionContext, Some(value)) => {
                drop(exception.state().context.replace(as_link(value)?))
            }
            (Feature::BaseExceptionSuppressContext, Some(flag @ (Value::True | Value::False))) => {
                exception.state().suppress_context.set(matches!(flag, Value::True));
            }
            _ => return Err(Error::type_error(format!("{field} cannot be changed so"))),
        }
        Ok(())
    }

    /// Describes an exception that ended the run, leaving no trace of having done so.
    pub fn describe_uncaught(&mut self, exception: &Ref<Instance>) -> Uncaught {
        let (open, printed) = (self.open, self.output.len());
        let chain = |link: &Ref<Instance>| {
            let state = link.state();
            state.cause.borrow().clone().or_else(|| {
                state.context.borrow().clone().filter(|_| !state.suppress_context.get())
            })
        };
        // A traceback calls `__str__` on the whole chain, though only its end is reported here.
        let links = std::iter::successors(Some(exception.clone()), chain).take(LONGEST_TRACE);
        let texts: Vec<_> = links.map(|link| self.str(&Value::Instance(link))).collect();
        let printed_more = self.output.len() > printed;
        self.open = open;
        self.output.truncate(printed);
        if printed_more {
            self.open(open::HIDDEN_CALLS);
        }
        let message = match (&*exception.state().message.borrow(), &texts[0]) {
            (Some(message), _) => message,
            (None, Ok(Value::Str(text))) => text.as_str(),
            _ => "<exception str() failed>",
        }
        .to_owned();
        let frame = |&(code, span): &(u32, Span)| {
            (self.program.codes[code as usize].name.to_string(), span)
        };
        let frames = exception.state().trace.borrow().iter().rev().map(frame).collect();
        Uncaught { class: exception.class.name.to_string(), message, frames }
    }
}

fn receiver<'a>(args: &Args<'a>) -> Result<(&'a Class, &'a Exception)> {
    match args.positional {
        [Value::Instance(instance), ..] if let Some(state) = &instance.exception => {
            Ok((&instance.class, state))
        }
        _ => Err(args.wrong_receiver()),
    }
}

pub(super) fn init(_: &mut Vm, args: Args) -> Result<Value> {
    let (class, state) = receiver(&args)?;
    if !args.keyword_names.is_empty() {
        let takes_some = [Feature::AttributeError, Feature::NameError, Feature::ImportError];
        if takes_some.into_iter().any(|it| class.derives_from_builtin(it)) {
            return Err(Error::unsupported(format!("keyword arguments to {}", class.name)));
        }
        return Err(Error::type_error(format!("{}() takes no keyword arguments", class.name)));
    }
    state.set_arguments(&args.positional[1..]);
    state.value.replace(args.get(1).cloned());
    Ok(Value::None)
}

pub(super) fn str(vm: &mut Vm, args: Args) -> Result<Value> {
    match &receiver(&args)?.1.arguments(vm)[..] {
        [] => Ok("".into()),
        [only] => vm.str(only),
        several => vm.repr(&Value::tuple(several.iter().cloned())),
    }
}

pub(super) fn key_error_str(vm: &mut Vm, args: Args) -> Result<Value> {
    match &receiver(&args)?.1.arguments(vm)[..] {
        [key] => vm.repr(key),
        _ => str(vm, args),
    }
}

pub(super) fn repr(vm: &mut Vm, args: Args) -> Result<Value> {
    let (class, state) = receiver(&args)?;
    let (arguments, mut text) = (state.arguments(vm), String::new());
    vm.write_call(&class.name, &arguments, &mut text)?;
    Ok(text.into())
}

fn link(link: &RefCell<Option<Ref<Instance>>>) -> Value {
    link.borrow().clone().map_or(Value::None, Value::Instance)
}

pub(super) fn native(feature: Feature) -> Option<NativeFn> {
    Some(match feature {
        Feature::BaseExceptionArgs => |vm, args| Ok(Value::tuple(receiver(&args)?.1.arguments(vm))),
        Feature::BaseExceptionCause => |_, args| Ok(link(&receiver(&args)?.1.cause)),
        Feature::BaseExceptionContext => |vm, args| {
            let state = receiver(&args)?.1;
            if state.context_is_disputed.get() {
                vm.open(open::VERSION);
            }
            Ok(link(&state.context))
        },
        Feature::BaseExceptionSuppressContext => {
            |_, args| Ok(receiver(&args)?.1.suppress_context.get().into())
        }
        Feature::StopIterationValue => {
            |_, args| Ok(receiver(&args)?.1.value.borrow().clone().unwrap_or(Value::None))
        }
        _ => return None,
    })
}
