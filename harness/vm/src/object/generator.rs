//! Generators: sending, throwing, closing and delegating. The machine runs their frames.

use std::cell::{Cell, RefCell};

use pyparity_syntax::Feature;

use super::Instance;
use crate::error::{Catch, Error, Result};
use crate::machine::Suspended;
use crate::native::{Args, NativeFn};
use crate::value::{Mutable, Ref, Value};
use crate::vm::Vm;
use crate::{Open, open};

thread_local! {
    /// How much had been printed when the first generator to be abandoned in a `try` last ran.
    static ABANDONED: Cell<Option<usize>> = const { Cell::new(None) };
}

pub struct Generator {
    state: Cell<State>,
    pub frame: RefCell<Suspended>,
    /// The exception that it was handling when it yielded.
    handled: Cell<Option<Ref<Instance>>>,
    /// Whether the code that resumed it was handling one.
    interrupts_handler: Cell<bool>,
    printed_when_suspended: Cell<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Created,
    Suspended,
    Running,
    Done,
}

pub enum Step {
    Yielded(Value),
    Returned(Value),
}

impl Generator {
    pub fn create(frame: Suspended) -> Value {
        Value::Generator(Ref::tracked(|| Self {
            state: Cell::new(State::Created),
            frame: RefCell::new(frame),
            handled: Cell::new(None),
            interrupts_handler: Cell::new(false),
            printed_when_suspended: Cell::new(0),
        }))
    }

    #[inline]
    pub fn is_done(&self) -> bool {
        self.state.get() == State::Done
    }

    #[inline]
    pub fn is_suspended(&self) -> bool {
        self.state.get() == State::Suspended
    }

    /// Whether it waits at a `yield`, which will take the value, rather than at its start.
    #[inline]
    pub fn check_can_receive(&self, sent: &Value) -> Result<bool> {
        match self.state.get() {
            State::Suspended => Ok(true),
            State::Running => Err(Error::value_error("generator already executing")),
            _ if sent.is_none() => Ok(false),
            _ => Err(Error::type_error("can't send non-None value to a just-started generator")),
        }
    }

    fn step_of(&self, value: Value) -> Step {
        if self.is_done() { Step::Returned(value) } else { Step::Yielded(value) }
    }

    fn finish(&self) {
        self.state.set(State::Done);
        self.handled.take();
        let values = self.frame.borrow_mut().take_values();
        drop(values);
    }
}

impl Mutable for Generator {
    /// CPython would close it now or later, and so run its `finally` blocks. The VM never does.
    fn empty(&self) {
        if self.state.get() == State::Suspended && self.frame.borrow().is_guarded() {
            let printed = self.printed_when_suspended.get();
            ABANDONED.set(Some(ABANDONED.get().map_or(printed, |earlier| earlier.min(printed))));
        }
        self.finish();
    }
}

impl Drop for Generator {
    fn drop(&mut self) {
        self.empty();
    }
}

/// The open behaviour, if any, of the generators that have been freed on this thread since last time.
pub fn take_abandoned() -> Option<Open> {
    ABANDONED
        .take()
        .map(|settled_output| Open { reason: open::ABANDONED_GENERATOR, settled_output })
}

impl Vm<'_> {
    #[inline(always)]
    pub fn enter_generator(&mut self, generator: &Generator) {
        generator.state.set(State::Running);
        let outer = std::mem::replace(&mut self.handling.current, generator.handled.take());
        generator.interrupts_handler.set(outer.is_some());
        if let Some(outer) = outer {
            self.handling.outer.push(outer);
        }
    }

    #[inline(always)]
    pub fn pause_generator(&mut self, generator: &Generator) {
        generator.state.set(State::Suspended);
        generator.printed_when_suspended.set(self.output.len());
        let outer =
            if generator.interrupts_handler.get() { self.handling.outer.pop() } else { None };
        generator.handled.set(std::mem::replace(&mut self.handling.current, outer));
    }

    pub fn end_generator(&mut self, generator: &Generator) {
        self.pause_generator(generator);
        generator.finish();
    }

    /// The iterator of a `yield from`, if the generator is in one, answers first.
    fn throw(&mut self, generator: &Ref<Generator>, mut error: Error) -> Result<Step> {
        if generator.is_done() {
            return Err(error);
        }
        generator.check_can_receive(&Value::None)?;
        let delegate = generator.frame.borrow().delegate();
        if let Some(delegate) = delegate {
            generator.state.set(State::Running);
            let answer = self.nested(|vm| vm.throw_into(&delegate, error));
            generator.state.set(State::Suspended);
            if let Ok(Step::Yielded(_)) = answer {
                return answer;
            }
            generator.frame.borrow_mut().end_delegation();
            error = match answer {
                Ok(Step::Yielded(result) | Step::Returned(result)) => {
                    return self.send(generator, result).map(|value| generator.step_of(value));
                }
                Err(error) => error,
            };
        }
        let (exception, handled) = (self.exception_of(error)?, generator.handled.take());
        generator.handled.set(handled.clone());
        self.set_context(&exception, handled)?;
        self.raise_in(generator, Error::raised(exception)).map(|value| generator.step_of(value))
    }

    fn throw_into(&mut self, iterator: &Value, error: Error) -> Result<Step> {
        let is_closing = error.is(Feature::GeneratorExit);
        let name = if is_closing { "close" } else { "throw" };
        let Some(method) = self.get_attribute(iterator, name).catch(Feature::AttributeError)?
        else {
            return Err(error);
        };
        if is_closing {
            return self.call(&method, &[]).and(Err(error));
        }
        if let Value::Generator(generator) = iterator {
            return self.throw(generator, error);
        }
        let exception = Value::Instance(self.exception_of(error)?);
        let item = self.call(&method, &[exception]);
        self.step_from(item.map(Some))
    }

    /// One round of a `yield from` over something other than a generator.
    pub fn send_to_iterator(&mut self, iterator: &Value, sent: Value) -> Result<Step> {
        let item = match sent {
            Value::None => self.step(iterator),
            _ => self
                .get_attribute(iterator, "send")
                .and_then(|send| self.call(&send, &[sent]))
                .map(Some),
        };
        self.step_from(item)
    }

    fn step_from(&mut self, item: Result<Option<Value>>) -> Result<Step> {
        match item {
            Err(error) if error.is(Feature::StopIteration) => {
                Ok(Step::Returned(self.exception_of(error)?.stop_value()))
            }
            _ => Ok(item?.map_or(Step::Returned(Value::None), Step::Yielded)),
        }
    }
}

fn receiver<'a>(args: &Args<'a>) -> Result<&'a Ref<Generator>> {
    match args.positional {
        [Value::Generator(generator), ..] => Ok(generator),
        _ => Err(args.wrong_receiver()),
    }
}

#[inline]
fn item_of(step: Step) -> Result<Value> {
    match step {
        Step::Yielded(item) => Ok(item),
        Step::Returned(result) => Err(Error::stop_iteration(result)),
    }
}

fn close(vm: &mut Vm, args: Args) -> Result<Value> {
    let exit = Error::without_arguments(Feature::GeneratorExit);
    match vm.throw(receiver(&args)?, exit).catch(Feature::GeneratorExit)? {
        Some(Step::Yielded(_)) => {
            return Err(Error::runtime_error("generator ignored GeneratorExit"));
        }
        None | Some(Step::Returned(Value::None)) => {}
        // Python 3.13 made `close` give what the generator returned.
        Some(Step::Returned(_)) => vm.open(open::VERSION),
    }
    Ok(Value::None)
}

fn throw(vm: &mut Vm, args: Args) -> Result<Value> {
    if args.get(2).is_some() {
        return Err(Error::unsupported("generator.throw with several arguments"));
    }
    let (generator, error) = (receiver(&args)?, Error::raised(vm.exception_to_raise(&args[1])?));
    // From Python 3.12 on, this one is not turned into a `RuntimeError`.
    if generator.state.get() == State::Created && error.is(Feature::StopIteration) {
        vm.open(open::VERSION);
    }
    item_of(vm.throw(generator, error)?)
}

pub(super) fn native(feature: Feature) -> Option<NativeFn> {
    Some(match feature {
        Feature::GeneratorSend => |vm, args| {
            let generator = receiver(&args)?;
            item_of(generator.step_of(vm.send(generator, args[1].clone())?))
        },
        Feature::GeneratorThrow => throw,
        Feature::GeneratorClose => close,
        _ => return None,
    })
}
