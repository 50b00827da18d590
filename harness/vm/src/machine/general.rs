//! The general case of each instruction that does not transfer control.

use std::cell::RefCell;

use compact_str::CompactString;
use pyparity_compile::code::{Op, Operand, Operation};
use pyparity_syntax::{BinaryOp, Conversion, Feature};

use super::stack::{Locals, Stack};
use crate::container::{Dict, Set, Slice};
use crate::error::{Error, Result};
use crate::object::Function;
use crate::value::{Ref, Str, Value};
use crate::vm::Vm;
use crate::{open, text};

/// Where an instruction's input is: in a variable or constant, or else on the stack.
type Input = Option<Operand>;

impl Vm<'_> {
    #[inline(never)]
    pub(super) fn run_general(&mut self, op: &Op, locals: Locals, stack: &mut Stack) -> Result<()> {
        let (result, into) = match *op {
            Op::Load(operand) => (self.load(locals, operand)?, None),
            Op::Move { from, into } => (self.load(locals, from)?, Some(into)),
            Op::Binary(operation) => self.run_binary(operation, None, None, None, locals, stack)?,
            Op::BinaryWith { operation, right } => {
                self.run_binary(operation, None, Some(right), None, locals, stack)?
            }
            Op::BinaryOf { operation, left, right } => {
                self.run_binary(operation, Some(left), Some(right), None, locals, stack)?
            }
            Op::BinaryInto { operation, into } => {
                self.run_binary(operation, None, None, Some(into), locals, stack)?
            }
            Op::BinaryWithInto { operation, right, into } => {
                self.run_binary(operation, None, Some(right), Some(into), locals, stack)?
            }
            Op::BinaryOfInto { operation, left, right, into } => {
                self.run_binary(operation, Some(left), Some(right), Some(into), locals, stack)?
            }
            _ => match self.run_other(op, locals, stack)? {
                Value::Unbound => return Ok(()),
                result => (result, None),
            },
        };
        match into {
            Some(into) => self.machine.memory.store(locals, into, result),
            None => stack.push(result),
        }
        Ok(())
    }

    /// The truth of the comparison in a fused branch.
    #[inline(never)]
    pub(super) fn decide_branch(
        &mut self,
        op: &Op,
        locals: Locals,
        stack: &mut Stack,
    ) -> Result<bool> {
        let (op, left, right) = match *op {
            Op::BranchCompare { op, .. } => (op, None, None),
            Op::BranchCompareWith { op, right, .. } => (op, None, Some(right)),
            Op::BranchCompareOf { op, left, right, .. } => (op, Some(left), Some(right)),
            _ => unreachable!("{op:?} is no branch"),
        };
        self.with_inputs(left, right, locals, stack, |vm, left, right| vm.compares(op, left, right))
    }

    #[inline(always)]
    fn input(&mut self, input: Input, locals: Locals, stack: &mut Stack) -> Result<Value> {
        match input {
            Some(operand) => self.load(locals, operand),
            None => Ok(stack.pop()),
        }
    }

    /// The first is in a variable only if the second is.
    #[inline(always)]
    fn inputs(
        &mut self,
        first: Input,
        second: Input,
        locals: Locals,
        stack: &mut Stack,
    ) -> Result<(Value, Value)> {
        if second.is_none() {
            let second = stack.pop();
            return Ok((stack.pop(), second));
        }
        Ok((self.input(first, locals, stack)?, self.input(second, locals, stack)?))
    }

    #[inline(always)]
    fn with_inputs<T>(
        &mut self,
        first: Input,
        second: Input,
        locals: Locals,
        stack: &mut Stack,
        run: impl FnOnce(&mut Self, &Value, &Value) -> Result<T>,
    ) -> Result<T> {
        let (first, second) = self.inputs(first, second, locals, stack)?;
        let result = run(self, &first, &second);
        first.release();
        second.release();
        result
    }

    #[inline(always)]
    fn run_binary(
        &mut self,
        operation: Operation,
        left: Input,
        right: Input,
        into: Input,
        locals: Locals,
        stack: &mut Stack,
    ) -> Result<(Value, Input)> {
        let (mut left, right) = self.inputs(left, right, locals, stack)?;
        if let (Value::Str(text), Value::Str(suffix), BinaryOp::Add) =
            (&mut left, &right, operation.op)
        {
            // The variable is about to be overwritten. Without its reference the string can often
            // grow in place, and building one piece by piece takes linear time.
            if let Some(into) = into {
                self.machine.memory.store(locals, into, Value::Unbound);
            }
            if let Some(text) = text.unique() {
                self.check_size(text.len() + suffix.len())?;
                self.reserve(suffix.len())?;
                text.append(suffix);
                return Ok((left, into));
            }
        }
        let result = self.operate(operation, &left, &right);
        left.release();
        right.release();
        Ok((result?, into))
    }

    /// Gives the value to push, which is unbound if there is none.
    #[inline(always)]
    fn run_other(&mut self, op: &Op, locals: Locals, stack: &mut Stack) -> Result<Value> {
        let memory = &self.machine.memory;
        match *op {
            Op::Delete(operand) => {
                if !memory.replace(locals, operand, Value::Unbound).is_bound() {
                    return Err(self.unbound(operand, false));
                }
            }
            Op::Clear(operand) => memory.store(locals, operand, Value::Unbound),
            Op::LoadInClass { slot, global } => {
                let local = Operand::local(slot);
                return self.load(
                    locals,
                    if memory.variable(locals, local).is_bound() { local } else { global },
                );
            }
            Op::MakeCell(slot) => {
                let value = memory.replace(locals, Operand::local(slot), Value::Unbound);
                memory.store(
                    locals,
                    Operand::local(slot),
                    Value::Cell(Ref::tracked(RefCell::new(value))),
                );
            }
            Op::LoadCaptures(first) => {
                if let Value::Function(function) = locals.callee() {
                    for (slot, cell) in (first..).zip(&function.captures) {
                        memory.store(locals, Operand::local(slot), cell.clone());
                    }
                }
            }
            Op::LoadCell { slot, captured } => {
                return Err(self.unbound(Operand::local(slot), captured));
            }
            Op::DeleteCell { slot, captured } => {
                if !self.cell(locals, slot).take().is_bound() {
                    return Err(self.unbound(Operand::local(slot), captured));
                }
            }
            Op::Swap(above) => stack.slice_mut(above as usize + 1).swap(0, above as usize),

            Op::Unary(op) => return self.unary(op, &stack.pop()),
            Op::Compare(op) => {
                return self.with_inputs(None, None, locals, stack, |vm, a, b| vm.compare(op, a, b));
            }
            Op::GetIter => return self.iter(&stack.pop()),

            Op::BuildTuple(count) => return Ok(Value::Tuple(Ref::new(stack.take(count as usize)))),
            Op::BuildList(count) => return Ok(Value::list(stack.take(count as usize))),
            Op::BuildSet(count) => {
                let set = Set::create();
                stack
                    .slice(count as usize)
                    .iter()
                    .try_for_each(|member| self.set_add(&set, member.clone()))?;
                stack.discard(count as usize);
                return Ok(Value::Set(set));
            }
            Op::BuildDict(pairs) => {
                let (dict, count) = (Dict::create(), 2 * pairs as usize);
                for pair in stack.slice(count).chunks_exact(2) {
                    self.dict_insert(&dict, pair[0].clone(), pair[1].clone())?;
                }
                stack.discard(count);
                return Ok(Value::Dict(dict));
            }
            Op::BuildSlice => {
                let (step, stop, start) = (stack.pop(), stack.pop(), stack.pop());
                return Ok(Value::Slice(Ref::new(Slice { start, stop, step })));
            }
            Op::Append(above) => {
                if let (member, Value::Set(set)) = (stack.pop(), stack.peek(above as usize)) {
                    self.set_add(set, member)?;
                }
            }
            Op::Insert(above) => {
                let (value, key) = (stack.pop(), stack.pop());
                self.set_item(stack.peek(above as usize), key, value)?;
            }
            Op::Extend | Op::MergeKeywords => match (stack.pop(), stack.peek(0)) {
                (source, Value::List(list)) => self.extend_list(list, &source)?,
                (source, Value::Set(set)) => self.update_set(BinaryOp::BitOr, set, &source)?,
                (source, Value::Dict(dict)) if *op == Op::Extend => {
                    self.dict_merge(dict, &source)?
                }
                (source, Value::Dict(dict)) => self.merge_keywords(dict, &source)?,
                _ => unreachable!("only displays are extended"),
            },
            Op::ListToTuple => return Ok(Value::tuple(self.collect(&stack.pop())?)),
            Op::Unpack(count) => self.run_unpack(count as usize, None, stack)?,
            Op::UnpackStar { before, after } => {
                self.run_unpack(before as usize, Some(after as usize), stack)?
            }
            Op::Format { conversion, has_spec } => {
                let spec = has_spec.then(|| stack.pop());
                return self.format_field(stack.pop(), conversion, spec);
            }
            Op::BuildString(count) => {
                let joined = self.join_strings(stack.slice(count as usize));
                stack.discard(count as usize);
                return joined;
            }

            Op::GetItem => return self.with_inputs(None, None, locals, stack, Self::get_item),
            Op::GetItemWith { index } => {
                return self.with_inputs(None, Some(index), locals, stack, Self::get_item);
            }
            Op::GetItemOf { container, index } => {
                return self.with_inputs(
                    Some(container),
                    Some(index),
                    locals,
                    stack,
                    Self::get_item,
                );
            }
            Op::SetItem => self.run_set_item(None, None, locals, stack)?,
            Op::SetItemWith { index } => self.run_set_item(None, Some(index), locals, stack)?,
            Op::SetItemOf { container, index } => {
                self.run_set_item(Some(container), Some(index), locals, stack)?
            }
            Op::DeleteItem => self.with_inputs(None, None, locals, stack, Self::delete_item)?,

            Op::GetAttribute { site } => return self.get_attribute_at(site, &stack.pop()),
            Op::GetAttributeOf { owner, site } => {
                return self.load(locals, owner).and_then(|it| self.get_attribute_at(site, &it));
            }
            Op::SetAttribute { site } => self.set_attribute_at(site, &stack.pop(), stack.pop())?,
            Op::SetAttributeOf { owner, site } => {
                let owner = self.load(locals, owner)?;
                self.set_attribute_at(site, &owner, stack.pop())?;
            }
            Op::DeleteAttribute { site } => {
                self.change_attribute(&stack.pop(), &self.program.sites[site as usize], None)?
            }
            Op::GetMethod { site } => {
                self.get_method_at(site, stack.pop())?.into_iter().for_each(|it| stack.push(it))
            }
            Op::GetMethodOf { owner, site } => {
                let owner = self.load(locals, owner)?;
                self.get_method_at(site, owner)?.into_iter().for_each(|it| stack.push(it));
            }

            Op::MakeFunction { code } => {
                let captures = self.program.codes[code as usize].captures.iter();
                return Ok(Value::Function(Ref::new(Function {
                    entry: self.machine.entries[code as usize],
                    defaults: stack.take(op.stack_effect(&self.program.codes).0 as usize),
                    captures: captures
                        .map(|&slot| memory.variable(locals, Operand::local(slot)).clone())
                        .collect(),
                    attributes: RefCell::default(),
                })));
            }
            Op::MakeClass => return self.run_make_class(locals, &stack.pop()),

            Op::Raise => return Err(self.raise(&stack.pop(), None)),
            Op::RaiseFrom => {
                let cause = stack.pop();
                return Err(self.raise(&stack.pop(), Some(&cause)));
            }
            Op::RaiseHandled => {
                let handled = self.handling.innermost().cloned();
                return Err(handled.map_or_else(
                    || Error::runtime_error("No active exception to reraise"),
                    Error::raised,
                ));
            }
            Op::Propagate => {
                let exception = self.exception_to_raise(&stack.pop())?;
                return Err(Error::raised(exception));
            }
            Op::EnterHandler => {
                let exception = stack.pop();
                let handled = self.exception_to_raise(&exception)?;
                stack.push(
                    self.handling.current.replace(handled).map_or(Value::None, Value::Instance),
                );
                return Ok(exception);
            }
            Op::LeaveHandler => {
                self.handling.current =
                    if let Value::Instance(it) = stack.pop() { Some(it) } else { None }
            }
            Op::MatchException => {
                let classes = stack.pop();
                return self.catches(&classes, stack.peek(0)).map(Value::from);
            }
            Op::EnterContext => return self.enter_context(stack),
            Op::DescribeException => {
                let exception = stack.pop();
                stack.push(Value::Class(self.class_of(&exception)));
                stack.push(exception);
                return Ok(Value::Traceback);
            }

            Op::MatchSequence { length, at_least } => {
                return self.match_sequence(&stack.pop(), length, at_least);
            }
            Op::MatchMapping { length } => {
                return Ok(
                    matches!(stack.pop(), Value::Dict(it) if it.len() >= length as usize).into()
                );
            }
            Op::MatchKeys => return self.with_inputs(None, None, locals, stack, Self::match_keys),
            Op::WithoutKeys => {
                return self.with_inputs(None, None, locals, stack, Self::without_keys);
            }
            Op::MatchClass { positional, keywords } => {
                let (keywords, class) = (&self.program.keywords[keywords as usize], stack.pop());
                return self.match_class(&stack.pop(), &class, positional as usize, keywords);
            }
            Op::VersionDependent => self.open(open::VERSION),
            Op::VersionDependentForInstance => {
                if matches!(stack.peek(0), Value::Instance(_)) {
                    self.open(open::VERSION);
                }
            }
            _ => unreachable!("{op:?} is run elsewhere"),
        }
        Ok(Value::Unbound)
    }

    #[inline(always)]
    fn run_set_item(
        &mut self,
        container: Input,
        index: Input,
        locals: Locals,
        stack: &mut Stack,
    ) -> Result<()> {
        let (container, index) = self.inputs(container, index, locals, stack)?;
        let result = self.set_item(&container, index, stack.pop());
        container.release();
        result
    }

    #[inline(always)]
    fn run_unpack(&mut self, before: usize, after: Option<usize>, stack: &mut Stack) -> Result<()> {
        let iterable = stack.pop();
        let push_if_exact = |items: &[Value]| {
            let is_exact = after.is_none() && items.len() == before;
            is_exact.then(|| items.iter().rev().for_each(|item| stack.push(item.clone())))
        };
        if iterable.with_items(push_if_exact).flatten().is_none() {
            self.unpack(&iterable, before, after)?
                .into_iter()
                .rev()
                .for_each(|item| stack.push(item));
        }
        iterable.release();
        Ok(())
    }

    fn format_field(
        &mut self,
        value: Value,
        conversion: Option<Conversion>,
        spec: Option<Value>,
    ) -> Result<Value> {
        let value = match conversion {
            Some(Conversion::Str) => self.str(&value)?,
            Some(Conversion::Repr) => self.repr(&value)?,
            Some(Conversion::Ascii) => text::ascii(self, &value)?,
            None => value,
        };
        match (&value, &spec) {
            (_, Some(Value::Str(spec))) => text::format(self, &value, spec),
            (Value::Instance(_), _) => text::format(self, &value, ""),
            _ => self.str(&value),
        }
    }

    fn join_strings(&mut self, parts: &[Value]) -> Result<Value> {
        let parts = || {
            parts
                .iter()
                .filter_map(|part| if let Value::Str(text) = part { Some(text) } else { None })
        };
        let bytes = parts().map(|part| part.len()).sum();
        self.reserve(bytes)?;
        let mut joined = CompactString::with_capacity(bytes);
        parts().for_each(|part| joined.push_str(part));
        Ok(Str::counted(joined, parts().map(|part| part.char_count()).sum()).into())
    }

    fn run_make_class(&mut self, locals: Locals, bases: &Value) -> Result<Value> {
        let code = self.code();
        let attribute = |&slot: &u32| {
            (
                &code.locals[slot as usize],
                self.machine.memory.variable(locals, Operand::local(slot)).clone(),
            )
        };
        let attributes: Vec<_> =
            code.attributes.iter().map(attribute).filter(|(_, value)| value.is_bound()).collect();
        let bases = self.collect(bases)?;
        self.make_class((&code.qualifier, &code.name), &bases, attributes.into_iter())
    }

    fn enter_context(&mut self, stack: &mut Stack) -> Result<Value> {
        let manager = stack.pop();
        if let Some(enter) = self.bound_special(&manager, Feature::DunderEnter)?
            && let Some(exit) = self.bound_special(&manager, Feature::DunderExit)?
        {
            stack.push(exit);
            return self.call(&enter, &[]);
        }
        // Python 3.10 raises `AttributeError`.
        self.open(open::VERSION);
        Err(Error::type_error(format!(
            "'{}' object does not support the context manager protocol",
            manager.type_name()
        )))
    }
}
