//! Why an operation gave no value: a Python exception, or the end of the run.

use std::borrow::Cow;

use pyparity_syntax::Feature;

use crate::Limit;
use crate::object::Instance;
use crate::value::{Ref, Value};

pub type Result<T, E = Error> = std::result::Result<T, E>;

pub type Message = Cow<'static, str>;

pub struct Error(pub Box<Cause>);

pub enum Cause {
    /// An exception of a built-in class. No object is made unless the program could see it.
    New {
        class: Feature,
        message: Message,
    },
    /// The same, with an argument that programs may rely on, such as a `KeyError`'s key.
    NewWith {
        class: Feature,
        argument: Option<Value>,
    },
    Raised(Ref<Instance>),
    Stop(Stop),
}

/// An end that no `except` can catch.
pub enum Stop {
    Limit(Limit),
    Unsupported(Message),
}

impl Error {
    /// `class` is one of the built-in exceptions.
    #[inline(never)]
    pub fn new(class: Feature, message: impl Into<Message>) -> Self {
        Self(Box::new(Cause::New { class, message: message.into() }))
    }

    pub fn type_error(message: impl Into<Message>) -> Self {
        Self::new(Feature::TypeError, message)
    }

    pub fn value_error(message: impl Into<Message>) -> Self {
        Self::new(Feature::ValueError, message)
    }

    pub fn index_error(message: impl Into<Message>) -> Self {
        Self::new(Feature::IndexError, message)
    }

    pub fn overflow(message: impl Into<Message>) -> Self {
        Self::new(Feature::OverflowError, message)
    }

    pub fn zero_division(message: impl Into<Message>) -> Self {
        Self::new(Feature::ZeroDivisionError, message)
    }

    pub fn runtime_error(message: impl Into<Message>) -> Self {
        Self::new(Feature::RuntimeError, message)
    }

    pub fn with_argument(class: Feature, argument: Value) -> Self {
        Self(Box::new(Cause::NewWith { class, argument: Some(argument) }))
    }

    pub fn without_arguments(class: Feature) -> Self {
        Self(Box::new(Cause::NewWith { class, argument: None }))
    }

    /// The end of an iterator, with what its generator returned.
    pub fn stop_iteration(result: Value) -> Self {
        match result {
            Value::None => Self::without_arguments(Feature::StopIteration),
            _ => Self::with_argument(Feature::StopIteration, result),
        }
    }

    pub fn raised(exception: Ref<Instance>) -> Self {
        Self(Box::new(Cause::Raised(exception)))
    }

    /// The program has reached `what`, which Python has and the VM does not.
    #[cold]
    pub fn unsupported(what: impl Into<Message>) -> Self {
        Self(Box::new(Cause::Stop(Stop::Unsupported(what.into()))))
    }

    #[cold]
    pub fn limit(limit: Limit) -> Self {
        Self(Box::new(Cause::Stop(Stop::Limit(limit))))
    }

    /// Whether `except` with this built-in class would catch it.
    pub fn is(&self, caught: Feature) -> bool {
        match &*self.0 {
            Cause::New { class, .. } | Cause::NewWith { class, .. } => {
                std::iter::successors(Some(*class), |it| it.base_exception()).any(|it| it == caught)
            }
            Cause::Raised(exception) => exception.class.derives_from_builtin(caught),
            Cause::Stop(_) => false,
        }
    }
}

pub trait Catch<T> {
    /// Turns an exception of this built-in class into `None`.
    fn catch(self, class: Feature) -> Result<Option<T>>;
}

impl<T> Catch<T> for Result<T> {
    fn catch(self, class: Feature) -> Result<Option<T>> {
        match self {
            Err(error) if error.is(class) => Ok(None),
            other => other.map(Some),
        }
    }
}
