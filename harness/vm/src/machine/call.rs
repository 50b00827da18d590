//! Starting the module, and calls other than those of a Python function with just its arguments.

use pyparity_compile::code::{Op, Operand};
use pyparity_syntax::{Feature, Name};

use super::routine::{Entry, Pc};
use super::stack::Stack;
use crate::container::Part;
use crate::error::{Error, Result};
use crate::native::Args;
use crate::object::Function;
use crate::value::{Ref, Value};
use crate::vm::Vm;

impl Vm<'_> {
    pub fn run_module(&mut self) -> Result<()> {
        for (index, global) in self.program.globals.iter().enumerate() {
            if !global.assigned
                && let Some(builtin) = self.builtin_named(&global.name)
            {
                self.replace_variable(Operand::global(index as u32), builtin);
            }
        }
        let entry = Entry::of(&self.machine.routines[0]);
        let result = self.run_from_rust(|vm, stack| {
            stack.push(Value::Unbound);
            vm.push_frame(entry, entry.depth, stack, 0);
            Ok(())
        });
        result.map(drop)
    }

    /// Lets go of all that the machine holds.
    pub fn clear_machine(&mut self) {
        self.machine.memory.clear();
        self.machine.sites = Box::default();
    }

    /// Calls a Python function from Rust.
    pub fn call_function(
        &mut self,
        function: &Ref<Function>,
        receiver: Option<&Value>,
        args: &Args,
    ) -> Result<Value> {
        self.run_from_rust(
            #[inline(always)]
            |vm, stack| {
                let depth = vm.admit_frame(function.entry)?;
                let count = vm.push_call(function, receiver, args, stack)?;
                vm.push_frame(function.entry, depth, stack, count);
                Ok(())
            },
        )
    }

    /// Pushes the function and a value for each of its parameters, or nothing if it fails.
    #[inline(always)]
    fn push_call(
        &mut self,
        function: &Ref<Function>,
        receiver: Option<&Value>,
        args: &Args,
        stack: &mut Stack,
    ) -> Result<usize> {
        let floor = *stack;
        stack.push(Value::Function(function.clone()));
        let count = usize::from(receiver.is_some()) + args.positional.len();
        if count == function.entry.arity as usize && args.keyword_names.is_empty() {
            if let Some(receiver) = receiver {
                stack.push(receiver.clone());
            }
            args.positional.iter().for_each(|argument| stack.push(argument.clone()));
            return Ok(count);
        }
        let count = function.entry.source().parameters.len();
        stack.fill_to(stack.as_locals(0).top_at(count));
        let bound = self.bind(function, receiver, args, stack.slice_mut(count));
        if bound.is_err() {
            stack.cut_to(floor);
        }
        bound.map(|()| count)
    }

    /// A call with positional arguments alone, which is most often of a built-in.
    #[inline(always)]
    pub(super) fn run_call(&mut self, pc: Pc, stack: &mut Stack) -> Result<()> {
        let count = pc.number as usize;
        let arguments = without_absent_receiver(stack.slice(count));
        let result = match stack.peek(count) {
            Value::Native(native) => native.call(self, Args::new(arguments))?,
            Value::Class(class) => self.call_class(class, Args::new(arguments))?,
            _ => return self.start_call(stack, count, &Args::new(arguments)),
        };
        stack.discard(count);
        stack.replace(0, result).release();
        Ok(())
    }

    #[inline(always)]
    pub(super) fn run_any_call(&mut self, pc: Pc, stack: &mut Stack) -> Result<()> {
        match pc.op {
            Op::CallKeywords { method, count, keywords } => {
                let (count, names) = (
                    count as usize + usize::from(method),
                    &self.program.keywords[keywords as usize],
                );
                let (positional, keyword_values) = stack.slice(count).split_at(count - names.len());
                let positional = without_absent_receiver(positional);
                self.start_call(
                    stack,
                    count,
                    &Args { positional, keyword_names: names, keyword_values },
                )
            }
            Op::CallUnpacked { has_keywords } => self.start_unpacked_call(has_keywords, stack),
            Op::CallSuper { class, receiver } if matches!(stack.peek(0), Value::Class(it) if it.feature() == Some(Feature::BuiltinSuper)) =>
            {
                let proxy = self.implicit_super(class, receiver)?;
                stack.replace(0, proxy).release();
                Ok(())
            }
            _ => self.start_call(stack, 0, &Args::new(&[])),
        }
    }

    /// Replaces a callee and the values above it with a new frame, or else with the result.
    fn start_call(&mut self, stack: &mut Stack, above_callee: usize, args: &Args) -> Result<()> {
        let (function, receiver) = match stack.peek(above_callee) {
            Value::Function(function) => (function, None),
            Value::Method(method) if let Value::Function(function) = &method.function => {
                (function, Some(&method.receiver))
            }
            callee => {
                let result = self.call_with(callee, *args)?;
                stack.discard(above_callee);
                stack.replace(0, result).release();
                return Ok(());
            }
        };
        let (entry, mut above) = (function.entry, *stack);
        let depth = self.admit_frame(entry)?;
        let count = self.push_call(function, receiver, args, &mut above)?;
        stack.discard(above_callee + 1);
        stack.move_down(above, count + 1);
        self.push_frame(entry, depth, stack, count);
        Ok(())
    }

    fn start_unpacked_call(&mut self, has_keywords: bool, stack: &mut Stack) -> Result<()> {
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
        self.start_call(stack, 1 + usize::from(has_keywords), &args)
    }

    fn implicit_super(&mut self, class: u32, receiver: u32) -> Result<Value> {
        self.exercise(Feature::BuiltinSuper);
        let mut read = |slot| match self.variable(Operand::local(slot)) {
            Value::Cell(cell) => cell.borrow().clone(),
            value => value.clone(),
        };
        let (class, receiver) = (read(class), read(receiver));
        if !class.is_bound() || !receiver.is_bound() {
            return Err(Error::runtime_error("super(): no class or no receiver"));
        }
        self.make_super(&class, &receiver)
    }
}

/// A method that is not bound by its call has nothing in its receiver's place.
#[inline(always)]
fn without_absent_receiver(arguments: &[Value]) -> &[Value] {
    match arguments {
        [Value::Unbound, rest @ ..] => rest,
        _ => arguments,
    }
}
