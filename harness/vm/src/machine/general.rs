//! The general case of each instruction that stays within its frame.

use std::cell::RefCell;

use compact_str::CompactString;
use pyparity_compile::code::{Op, Operand};
use pyparity_syntax::{BinaryOp, Conversion, Feature};
use smallvec::SmallVec;

use super::routine::{Entry, Pc};
use super::stack::Stack;
use crate::container::{Dict, Set, Slice};
use crate::error::{Error, Result};
use crate::object::Function;
use crate::value::{Ref, Str, Value};
use crate::vm::Vm;
use crate::{open, text};

impl Vm<'_> {
    #[inline(always)]
    pub(super) fn run_binary(&mut self, pc: Pc, stack: &mut Stack) -> Result<()> {
        let Op::Binary(operation) = pc.op else { unreachable!() };
        if let ([Value::Str(text), Value::Str(suffix)], BinaryOp::Add) =
            (stack.slice_mut(2), operation.op)
        {
            // A variable that is about to be overwritten can let go early. The string can then often
            // grow in place, and building one piece by piece takes linear time.
            if let Op::Store(variable) = pc.offset(1).op {
                self.replace_variable(variable, Value::Unbound).release();
            }
            if let Some(text) = text.unique() {
                self.check_size(text.len() + suffix.len())?;
                self.reserve(suffix.len())?;
                text.append(suffix);
                stack.discard(1);
                return Ok(());
            }
        }
        stack.combine(|left, right| self.operate(operation, left, right))
    }

    #[inline(always)]
    pub(super) fn run_compare(&mut self, pc: Pc, stack: &mut Stack) -> Result<()> {
        let Op::Compare(op) = pc.op else { unreachable!() };
        stack.combine(|left, right| self.compare(op, left, right))
    }

    #[inline(always)]
    pub(super) fn run_get_item(&mut self, _: Pc, stack: &mut Stack) -> Result<()> {
        stack.combine(|container, index| self.get_item(container, index))
    }

    #[inline(always)]
    pub(super) fn run_set_item(&mut self, _: Pc, stack: &mut Stack) -> Result<()> {
        let (index, container) = (stack.pop(), stack.pop());
        let result = self.set_item(&container, index, stack.pop());
        container.release();
        result
    }

    #[inline(always)]
    pub(super) fn run_get_iter(&mut self, _: Pc, stack: &mut Stack) -> Result<()> {
        let iterator = self.iter(stack.peek(0))?;
        stack.replace(0, iterator).release();
        Ok(())
    }

    #[inline(always)]
    pub(super) fn run_raise(&mut self, pc: Pc, stack: &mut Stack) -> Result<()> {
        Err(match (stack.pop(), pc.op) {
            (Value::Instance(exception), Op::Propagate) => Error::raised(exception),
            (value, _) => self.raise(&value, None),
        })
    }

    /// Makes no slice object if the subscript that follows is of a built-in sequence.
    #[inline(always)]
    pub(super) fn run_get_slice(&mut self, pc: Pc, stack: &mut Stack) -> Result<()> {
        if !matches!(stack.peek(3), Value::List(_) | Value::Tuple(_) | Value::Str(_)) {
            return self.run_general(pc, stack);
        }
        let slice = pop_slice(stack);
        self.frame().next = pc.offset(2);
        let part = self.get_slice(stack.peek(0), &slice)?;
        stack.replace(0, part).release();
        Ok(())
    }

    #[inline(always)]
    pub(super) fn run_build_tuple(&mut self, pc: Pc, stack: &mut Stack) -> Result<()> {
        let tuple = match pc.op {
            Op::BuildTuple(2) => {
                let second = stack.pop();
                Value::pair(stack.pop(), second)
            }
            _ => Value::Tuple(Ref::build(|| stack.take(pc.op.stack_effect(&[]).0 as usize))),
        };
        stack.push(tuple);
        Ok(())
    }

    pub(super) fn run_general(&mut self, pc: Pc, stack: &mut Stack) -> Result<()> {
        match self.result_of(pc, stack)? {
            Value::Unbound => {}
            result => stack.push(result),
        }
        Ok(())
    }

    /// Gives the value to push, which is unbound if there is none.
    #[inline(always)]
    fn result_of(&mut self, pc: Pc, stack: &mut Stack) -> Result<Value> {
        let op = &pc.op;
        match *op {
            Op::Load(operand) => return self.load(operand),
            Op::Delete(operand) => {
                if !self.replace_variable(operand, Value::Unbound).is_bound() {
                    return Err(self.unbound(operand, false));
                }
            }
            Op::LoadInClass { slot, global } => {
                let is_bound = self.variable(Operand::local(slot)).is_bound();
                return self.load(if is_bound { Operand::local(slot) } else { global });
            }
            Op::MakeCell(slot) => {
                let value = self.replace_variable(Operand::local(slot), Value::Unbound);
                self.replace_variable(
                    Operand::local(slot),
                    Value::Cell(Ref::tracked(|| RefCell::new(value))),
                )
                .release();
            }
            Op::LoadCell { slot, captured } => {
                return Err(self.unbound(Operand::local(slot), captured));
            }
            Op::DeleteCell { slot, captured } => self.delete_cell(slot, captured)?,

            Op::Unary(op) => return self.unary(op, &stack.pop()),
            Op::Branch { when, .. } => {
                if self.truth(&stack.pop())? == when {
                    self.frame().next = pc.target();
                }
            }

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
            Op::BuildSlice => return Ok(Value::Slice(Ref::new(pop_slice(stack)))),
            Op::Append(above) => match (stack.pop(), stack.peek(above as usize)) {
                (item, Value::List(list)) => list.borrow_mut().push(item),
                (member, Value::Set(set)) => self.set_add(set, member)?,
                _ => unreachable!("only displays are added to"),
            },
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

            Op::DeleteItem => {
                let index = stack.pop();
                self.delete_item(&stack.pop(), &index)?;
            }
            Op::GetAttribute { site } => return self.get_attribute_at(site, &stack.pop()),
            Op::SetAttribute { site } => self.set_attribute_at(site, &stack.pop(), stack.pop())?,
            Op::DeleteAttribute { site } => {
                self.change_attribute(&stack.pop(), &self.program.sites[site as usize], None)?
            }
            Op::GetMethod { site } => {
                let [callee, receiver] = self.get_method_at(site, stack.pop())?;
                stack.push(callee);
                stack.push(receiver);
            }

            Op::MakeFunction { code } => {
                let defaults = match op.stack_effect(&self.program.codes).0 {
                    0 => Box::default(),
                    count => stack.take(count as usize),
                };
                let entry = Entry::of(&self.machine.routines[code as usize]);
                let mut function = Ref::build(|| Function {
                    entry,
                    defaults,
                    captures: SmallVec::new(),
                    attributes: RefCell::default(),
                });
                if let Some(function) = function.unique() {
                    for &slot in &entry.source().captures {
                        function.captures.push(self.variable(Operand::local(slot)).clone());
                    }
                }
                return Ok(Value::Function(function));
            }
            Op::MakeClass => return self.run_make_class(&stack.pop()),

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
            Op::MatchKeys => stack.combine(|mapping, keys| self.match_keys(mapping, keys))?,
            Op::WithoutKeys => stack.combine(|mapping, keys| self.without_keys(mapping, keys))?,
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
            Op::Watch => return self.watch(stack.pop()),
            Op::Unwatch(above) => {
                let value = self.unwatch(stack.peek(above as usize))?;
                stack.replace(above as usize, value).release();
            }
            _ => unreachable!("{op:?} is run elsewhere"),
        }
        Ok(Value::Unbound)
    }

    fn run_unpack(&mut self, before: usize, after: Option<usize>, stack: &mut Stack) -> Result<()> {
        let items = self.unpack(&stack.pop(), before, after)?;
        items.into_iter().rev().for_each(|item| stack.push(item));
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

    fn run_make_class(&mut self, bases: &Value) -> Result<Value> {
        let code = self.code();
        let attribute = |&slot: &u32| {
            (&code.locals[slot as usize], self.variable(Operand::local(slot)).clone())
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

#[inline(always)]
fn pop_slice(stack: &mut Stack) -> Slice {
    let (step, stop, start) = (stack.pop(), stack.pop(), stack.pop());
    Slice { start, stop, step }
}
