//! Starting the module, and calls other than the simplest, which the dispatch loop makes itself.

use pyparity_compile::code::{Op, Operand};
use pyparity_syntax::{Feature, Name};

use super::frame::Entry;
use super::stack::{Locals, Stack};
use crate::container::Part;
use crate::error::{Error, Result};
use crate::native::Args;
use crate::object::{Function, Parameters};
use crate::value::{Ref, Value};
use crate::vm::Vm;

impl Vm<'_> {
    pub fn run_module(&mut self) -> Result<()> {
        let mut stack = self.free_stack();
        for (index, global) in self.program.globals.iter().enumerate() {
            if !global.assigned
                && let Some(builtin) = self.builtin_named(&global.name)
            {
                self.machine.memory.store(
                    stack.as_locals(0),
                    Operand::global(index as u32),
                    builtin,
                );
            }
        }
        let entry = self.machine.entries[0];
        stack.push(Value::Unbound);
        self.run_frame(&entry, stack, 0).map(drop)
    }

    /// Lets go of all that the machine holds.
    pub fn clear_machine(&mut self) {
        self.machine.memory.clear();
        self.machine.sites = Box::default();
    }

    /// Calls a Python function from Rust.
    #[inline]
    pub fn call_function(
        &mut self,
        function: &Ref<Function>,
        receiver: Option<&Value>,
        args: Args,
    ) -> Result<Value> {
        let mut stack = self.free_stack();
        let count = usize::from(receiver.is_some()) + args.positional.len();
        if count == function.entry.arity as usize && args.keyword_names.is_empty() {
            stack.push(Value::Function(function.clone()));
            if let Some(receiver) = receiver {
                stack.push(receiver.clone());
            }
            args.positional.iter().for_each(|argument| stack.push(argument.clone()));
            return self.run_frame(&function.entry, stack, count);
        }
        let mut parameters = Parameters::new();
        self.bind(function, receiver, args, &mut parameters)?;
        let count = push_call(&mut stack, function.clone(), &mut parameters);
        self.run_frame(&function.entry, stack, count)
    }

    #[inline(always)]
    fn run_frame(&mut self, entry: &Entry, mut stack: Stack, given: usize) -> Result<Value> {
        let floor = stack.as_locals(given + 1).top_at(0);
        let result = self.nested(|vm| {
            let depth = vm.admit_frame(entry)?;
            vm.push_frame(entry, depth, &mut stack, given);
            vm.execute(&mut stack)
        });
        // Anything is left only if the frame was one too deep.
        stack.cut_to(floor);
        result
    }

    /// Carries out any call instruction. For a Python function it leaves the function and a value
    /// for each parameter on the stack, and gives their number; otherwise it leaves the result.
    #[inline(never)]
    pub(super) fn start_call(
        &mut self,
        op: &Op,
        locals: Locals,
        stack: &mut Stack,
    ) -> Result<Option<usize>> {
        let (is_method, count, names): (_, _, &[Name]) = match *op {
            Op::Call(count) => (false, count, &[]),
            Op::CallMethod(count) => (true, count, &[]),
            Op::CallKeywords { method, count, keywords } => {
                (method, count, &self.program.keywords[keywords as usize])
            }
            Op::CallUnpacked { has_keywords } => {
                return self.start_unpacked_call(has_keywords, stack);
            }
            Op::CallSuper { class, receiver } if matches!(stack.peek(0), Value::Class(it) if it.feature() == Some(Feature::BuiltinSuper)) =>
            {
                let proxy = self.implicit_super(locals, class, receiver)?;
                stack.discard(1);
                stack.push(proxy);
                return Ok(None);
            }
            _ => (false, 0, &[]),
        };
        let above_callee = count as usize + usize::from(is_method);
        // A method that is not bound by the call has nothing in its receiver's place.
        let unused = usize::from(is_method && !stack.peek(count as usize).is_bound());
        let (positional, keyword_values) =
            stack.slice(above_callee - unused).split_at(above_callee - unused - names.len());
        self.start_call_with(
            stack,
            above_callee,
            Args { positional, keyword_names: names, keyword_values },
        )
    }

    #[inline(always)]
    fn start_call_with(
        &mut self,
        stack: &mut Stack,
        above_callee: usize,
        args: Args,
    ) -> Result<Option<usize>> {
        let (function, receiver) = match stack.peek(above_callee) {
            Value::Function(function) => (function.clone(), None),
            Value::Method(method) if let Value::Function(function) = &method.function => {
                (function.clone(), Some(&method.receiver))
            }
            callee => {
                let result = self.call_with(callee, args)?;
                stack.discard(above_callee + 1);
                stack.push(result);
                return Ok(None);
            }
        };
        let mut parameters = Parameters::new();
        self.bind(&function, receiver, args, &mut parameters)?;
        stack.discard(above_callee + 1);
        Ok(Some(push_call(stack, function, &mut parameters)))
    }

    fn start_unpacked_call(
        &mut self,
        has_keywords: bool,
        stack: &mut Stack,
    ) -> Result<Option<usize>> {
        let positional = self.collect(stack.peek(has_keywords.into()))?;
        let (keys, values) = match stack.peek(0) {
            Value::Dict(keywords) if has_keywords => {
                (keywords.parts(Part::Key), keywords.parts(Part::Value))
            }
            _ => Default::default(),
        };
        let name = |key: &Value| match key {
            Value::Str(name) => Ok(Name::new(name.as_str())),
            _ => Err(Error::type_error("keywords must be strings")),
        };
        let names: Vec<Name> = keys.iter().map(name).collect::<Result<_>>()?;
        let args = Args { positional: &positional, keyword_names: &names, keyword_values: &values };
        self.start_call_with(stack, 1 + usize::from(has_keywords), args)
    }

    fn implicit_super(&mut self, locals: Locals, class: u32, receiver: u32) -> Result<Value> {
        self.exercise(Feature::BuiltinSuper);
        let [class, receiver] = [class, receiver].map(|slot| {
            match self.machine.memory.variable(locals, Operand::local(slot)) {
                Value::Cell(cell) => cell.borrow().clone(),
                value => value.clone(),
            }
        });
        if !class.is_bound() || !receiver.is_bound() {
            return Err(Error::runtime_error("super(): no class or no receiver"));
        }
        self.make_super(&class, &receiver)
    }
}

#[inline(always)]
fn push_call(stack: &mut Stack, function: Ref<Function>, parameters: &mut Parameters) -> usize {
    stack.push(Value::Function(function));
    let count = parameters.len();
    parameters.drain(..).for_each(|parameter| stack.push(parameter));
    count
}
