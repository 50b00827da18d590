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
    frame: RefCell<Suspended>,
    handled: Cell<Option<Ref<Instance>>>,
    printed_when_suspended: Cell<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Created,
    Suspended,
    Running,
    Done,
}

pub enum Resume {
    Send(Value),
    Throw(Error),
}

pub enum Step {
    Yielded(Value),
    Returned(Value),
}

impl Generator {
    pub fn create(frame: Suspended) -> Value {
        Value::Generator(Ref::tracked(Self {
            state: Cell::new(State::Created),
            frame: RefCell::new(frame),
            handled: Cell::new(None),
            printed_when_suspended: Cell::new(0),
        }))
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
    #[inline]
    pub fn resume(&mut self, generator: &Generator, resume: Resume) -> Result<Step> {
        let resume = match (generator.state.get(), resume) {
            (State::Suspended, resume @ Resume::Send(_)) => Some(resume),
            (State::Created, Resume::Send(Value::None)) => None,
            (State::Created, Resume::Send(_)) => {
                return Err(Error::type_error(
                    "can't send non-None value to a just-started generator",
                ));
            }
            (State::Running, _) => return Err(Error::value_error("generator already executing")),
            (State::Done, Resume::Send(_)) => return Ok(Step::Returned(Value::None)),
            (State::Done, Resume::Throw(error)) => return Err(error),
            (_, Resume::Throw(error)) => match self.throw_to_delegate(generator, error)? {
                Ok(resume) => Some(resume),
                Err(item) => return Ok(Step::Yielded(item)),
            },
        };
        generator.state.set(State::Running);
        let outer = std::mem::replace(&mut self.handling.current, generator.handled.take());
        let has_outer = outer.map(|outer| self.handling.outer.push(outer)).is_some();
        let step = self.run_suspended(&mut generator.frame.borrow_mut(), resume);
        let outer = if has_outer { self.handling.outer.pop() } else { None };
        generator.handled.set(std::mem::replace(&mut self.handling.current, outer));
        if let Ok(Step::Yielded(_)) = step {
            generator.state.set(State::Suspended);
            generator.printed_when_suspended.set(self.output.len());
            return step;
        }
        generator.finish();
        match step {
            Err(error) if error.is(Feature::StopIteration) => Err(self.wrap_stop_iteration(error)?),
            _ => step,
        }
    }

    /// Lets the iterator of a `yield from`, if the generator is in one, answer first. Gives how the
    /// generator itself goes on, or else the item that the iterator yielded.
    fn throw_to_delegate(
        &mut self,
        generator: &Generator,
        error: Error,
    ) -> Result<Result<Resume, Value>> {
        let delegate = generator.frame.borrow().delegate();
        let answer = match delegate {
            Some(delegate) => {
                let state = generator.state.replace(State::Running);
                let answer = self.nested(|vm| vm.throw_into(&delegate, error));
                generator.state.set(state);
                if !matches!(answer, Ok(Step::Yielded(_))) {
                    generator.frame.borrow_mut().end_delegation();
                }
                answer
            }
            None => Err(error),
        };
        Ok(match answer {
            Ok(Step::Yielded(item)) => Err(item),
            Ok(Step::Returned(result)) => Ok(Resume::Send(result)),
            Err(error) => {
                let (exception, handled) = (self.exception_of(error)?, generator.handled.take());
                generator.handled.set(handled.clone());
                self.set_context(&exception, handled)?;
                Ok(Resume::Throw(Error::raised(exception)))
            }
        })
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
            return self.resume(generator, Resume::Throw(error));
        }
        let exception = Value::Instance(self.exception_of(error)?);
        let item = self.call(&method, &[exception]);
        self.step_from(item.map(Some))
    }

    /// One round of `yield from`.
    #[inline]
    pub fn send_into(&mut self, iterator: &Value, sent: Value) -> Result<Step> {
        let item = match iterator {
            Value::Generator(generator) => return self.resume(generator, Resume::Send(sent)),
            _ if sent.is_none() => self.step(iterator),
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

fn resume_receiver(
    vm: &mut Vm,
    args: Args,
    resume: impl FnOnce(&mut Vm) -> Result<Resume>,
) -> Result<Step> {
    let Value::Generator(generator) = &args[0] else { return Err(args.wrong_receiver()) };
    let resume = resume(vm)?;
    vm.resume(generator, resume)
}

fn item_of(step: Step) -> Result<Value> {
    match step {
        Step::Yielded(item) => Ok(item),
        Step::Returned(result) => Err(Error::stop_iteration(result)),
    }
}

fn close(vm: &mut Vm, args: Args) -> Result<Value> {
    let exit = |_: &mut Vm| Ok(Resume::Throw(Error::without_arguments(Feature::GeneratorExit)));
    match resume_receiver(vm, args, exit).catch(Feature::GeneratorExit)? {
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
    let is_unstarted = matches!(&args[0], Value::Generator(it) if it.state.get() == State::Created);
    item_of(resume_receiver(vm, args, |vm| {
        let error = Error::raised(vm.exception_to_raise(&args[1])?);
        // From Python 3.12 on, this one is not turned into a `RuntimeError`.
        if is_unstarted && error.is(Feature::StopIteration) {
            vm.open(open::VERSION);
        }
        Ok(Resume::Throw(error))
    })?)
}

pub(super) fn native(feature: Feature) -> Option<NativeFn> {
    Some(match feature {
        Feature::GeneratorSend => {
            |vm, args| item_of(resume_receiver(vm, args, |_| Ok(Resume::Send(args[1].clone())))?)
        }
        Feature::GeneratorThrow => throw,
        Feature::GeneratorClose => close,
        _ => return None,
    })
}
