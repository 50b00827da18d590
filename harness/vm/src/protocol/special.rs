//! Calling the special methods of the program's classes.

use pyparity_syntax::Feature;

use crate::error::Result;
use crate::native::Args;
use crate::value::Value;
use crate::vm::Vm;

impl Value {
    /// Looks on the class, never on the instance.
    #[inline]
    fn special(&self, method: Feature) -> Option<Value> {
        match self {
            Self::Instance(instance) => instance.class.special(method),
            _ => None,
        }
    }

    /// Whether both are instances, and this one's class derives from the other's.
    pub(super) fn is_of_strict_subclass(&self, other: &Self) -> bool {
        matches!((self, other), (Self::Instance(a), Self::Instance(b))
            if !a.class.is(&b.class) && a.class.derives_from(&b.class))
    }
}

impl Vm<'_> {
    pub fn has_special(&self, value: &Value, method: Feature) -> bool {
        value.special(method).is_some()
    }

    /// None if the value is not an instance, or if its class lacks the method.
    #[inline(always)]
    pub fn call_special(
        &mut self,
        receiver: &Value,
        method: Feature,
        args: &[Value],
    ) -> Result<Option<Value>> {
        self.call_special_with(receiver, method, Args::new(args))
    }

    #[inline(always)]
    pub fn call_special_with(
        &mut self,
        receiver: &Value,
        method: Feature,
        args: Args,
    ) -> Result<Option<Value>> {
        let Some(function) = receiver.special(method) else { return Ok(None) };
        self.call_found_special(function, receiver, method, &args).map(Some)
    }

    fn call_found_special(
        &mut self,
        function: Value,
        receiver: &Value,
        method: Feature,
        args: &Args,
    ) -> Result<Value> {
        if let Value::Function(function) = function {
            self.exercise(method);
            if self.hidden_calls > 0 {
                self.note_hidden_call(method, &function);
            }
            return self.call_function(&function, Some(receiver), args);
        }
        let bound = self.bind_to(function, receiver)?;
        self.nested(|vm| vm.call_with(&bound, *args))
    }

    /// The method bound to the receiver, to be called later.
    pub fn bound_special(&mut self, receiver: &Value, method: Feature) -> Result<Option<Value>> {
        let function = receiver.special(method).inspect(|_| self.exercise(method));
        function.map(|function| self.bind_to(function, receiver)).transpose()
    }

    /// None also if the method answers `NotImplemented`.
    #[inline]
    pub fn try_operator(
        &mut self,
        receiver: &Value,
        method: Feature,
        other: &Value,
    ) -> Result<Option<Value>> {
        let answer = self.call_special(receiver, method, std::slice::from_ref(other))?;
        Ok(answer.filter(|answer| !matches!(answer, Value::NotImplemented)))
    }

    /// Tries a method of the left operand and the reflected one of the right, in Python's order.
    pub fn binary_special(
        &mut self,
        left: &Value,
        right: &Value,
        method: Feature,
        reflected: Feature,
    ) -> Result<Option<Value>> {
        let overrides = || match (right.special(reflected), left.special(reflected)) {
            (Some(own), Some(inherited)) => !own.is(&inherited),
            (own, _) => own.is_some(),
        };
        let right_leads = right.is_of_strict_subclass(left) && overrides();
        if right_leads && let Some(answer) = self.try_operator(right, reflected, left)? {
            return Ok(Some(answer));
        }
        let answer = self.try_operator(left, method, right)?;
        let same_class = matches!((left, right), (Value::Instance(a), Value::Instance(b)) if a.class.is(&b.class));
        if answer.is_some() || right_leads || same_class {
            return Ok(answer);
        }
        self.try_operator(right, reflected, left)
    }
}
