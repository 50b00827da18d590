//! The dispatch loop: control flow, and the quick cases of the commonest instructions.
//!
//! When a quick case does not apply, nothing has been changed yet, and the instruction is handed
//! whole to [`Vm::run_general`].

use pyparity_compile::code::Op;

use super::frame::Frame;
use super::quick;
use super::stack::Stack;
use crate::error::{Error, Result};
use crate::native::Args;
use crate::object::{Generator, Step};
use crate::value::Value;
use crate::vm::Vm;

impl Vm<'_> {
    /// Runs the top frame until it returns or fails, which pops it, or yields, which does not.
    pub(super) fn execute(&mut self, top: &mut Stack) -> Result<Value> {
        let floor = self.machine.frames.len() - 1;
        loop {
            match self.dispatch(top, floor) {
                Err(error) => {
                    let stack = std::mem::replace(top, self.bottom_of_frame(floor));
                    *top = self.unwind(error, stack, floor)?;
                }
                value => return value,
            }
        }
    }

    #[inline(always)]
    fn dispatch(&mut self, top: &mut Stack, floor: usize) -> Result<Value> {
        let Frame { mut ops, mut next, mut locals, .. } = *self.frame();
        let mut stack = *top;

        macro_rules! variable {
            ($operand:expr) => {
                self.machine.memory.variable(locals, $operand)
            };
        }
        macro_rules! store {
            ($operand:expr, $value:expr) => {
                self.machine.memory.store(locals, $operand, $value)
            };
        }
        macro_rules! leave {
            ($result:expr) => {{
                *top = stack;
                return $result;
            }};
        }
        macro_rules! attempt {
            ($result:expr) => {
                match $result {
                    Ok(value) => value,
                    Err(error) => {
                        self.frame().next = next;
                        leave!(Err::<Value, Error>(error))
                    }
                }
            };
        }
        // Calls a method that works on a copy of the stack pointer, so the original stays in a register.
        macro_rules! out_of_line {
            ($method:ident, $op:expr) => {{
                self.frame().next = next;
                *top = stack;
                let result = self.$method($op, locals, top);
                stack = *top;
                result?
            }};
        }
        // Only loops pay for the instructions that they run again.
        macro_rules! jump {
            ($target:expr) => {{
                let target = ops.offset($target as isize);
                if target < next {
                    attempt!(self.spend(next.since(target)));
                }
                next = target;
            }};
        }
        macro_rules! enter {
            ($function:expr, $given:expr) => {{
                let entry = &$function.entry;
                let depth = attempt!(self.admit_frame(entry));
                self.frame().next = next;
                Frame { ops, next, locals, .. } = self.push_frame(entry, depth, &mut stack, $given);
            }};
        }
        macro_rules! return_value {
            ($value:expr) => {{
                let value = $value;
                self.pop_frame(locals, &mut stack);
                if self.machine.frames.len() == floor {
                    leave!(Ok(value));
                }
                stack.push(value);
                Frame { ops, next, locals, .. } = *self.frame();
            }};
        }

        loop {
            let op = next.op();
            next = next.offset(1);

            // The quick case, or else the general one and on to the next instruction.
            macro_rules! quickly {
                ($answer:expr) => {
                    match $answer {
                        Some(answer) => answer,
                        None => {
                            out_of_line!(run_general, op);
                            continue;
                        }
                    }
                };
            }
            macro_rules! bound {
                ($value:expr) => {
                    quickly!(Some($value).filter(|value| value.is_bound()))
                };
            }
            macro_rules! branch {
                ($op:expr, $left:expr, $right:expr, $popped:expr, $when:expr, $target:expr) => {{
                    let truth = match quick::comparison($op, $left, $right) {
                        Some(truth) => {
                            stack.discard($popped);
                            truth
                        }
                        None => out_of_line!(decide_branch, op),
                    };
                    if truth == $when {
                        jump!($target);
                    }
                }};
            }
            macro_rules! call {
                ($count:expr, $is_direct:expr) => {{
                    let count = $count as usize;
                    match stack.peek(count) {
                        Value::Function(function)
                            if $is_direct && function.entry.arity as usize == count =>
                        {
                            enter!(function, count)
                        }
                        Value::Native(native) if $is_direct => {
                            let result = attempt!(native.call(self, Args::new(stack.slice(count))));
                            stack.discard(count);
                            stack.forget(1);
                            stack.push(result);
                        }
                        _ => general_call!(),
                    }
                }};
            }
            macro_rules! general_call {
                () => {
                    if let Some(given) = out_of_line!(start_call, op)
                        && let Value::Function(function) = stack.peek(given)
                    {
                        enter!(function, given);
                    }
                };
            }
            macro_rules! set_item {
                ($container:expr, $index:expr, $popped:expr) => {{
                    let value = std::mem::take(&mut stack.slice_mut($popped + 1)[0]);
                    match quick::set_item($container, $index, value) {
                        Ok(()) => {
                            stack.discard($popped);
                            stack.forget(1);
                        }
                        Err(value) => {
                            std::mem::forget(std::mem::replace(
                                &mut stack.slice_mut($popped + 1)[0],
                                value,
                            ));
                            out_of_line!(run_general, op);
                        }
                    }
                }};
            }
            macro_rules! field {
                ($site:expr, $owner:expr) => {
                    quickly!(
                        self.cached_field($site, $owner)
                            .and_then(|(instance, slot)| instance.field(slot))
                    )
                };
            }

            match *op {
                Op::Load(operand) => stack.push(bound!(variable!(operand)).clone()),
                Op::Store(operand) => store!(operand, stack.pop()),
                Op::Move { from, into } => store!(into, bound!(variable!(from)).clone()),
                Op::LoadCell { slot, .. } => {
                    let value = self.cell(locals, slot).borrow().clone();
                    stack.push(bound!(value));
                }
                Op::StoreCell(slot) => self.cell(locals, slot).replace(stack.pop()).release(),
                Op::Pop => stack.discard(1),
                Op::Copy(above) => stack.push(stack.peek(above as usize).clone()),

                Op::Binary(operation) => {
                    let result =
                        quickly!(quick::arithmetic(operation.op, stack.peek(1), stack.peek(0)));
                    stack.forget(2);
                    stack.push(result);
                }
                Op::BinaryWith { operation, right } => {
                    let result =
                        quickly!(quick::arithmetic(operation.op, stack.peek(0), variable!(right)));
                    stack.forget(1);
                    stack.push(result);
                }
                Op::BinaryOf { operation, left, right } => {
                    stack.push(quickly!(quick::arithmetic(
                        operation.op,
                        variable!(left),
                        variable!(right)
                    )));
                }
                Op::BinaryInto { operation, into } => {
                    let result =
                        quickly!(quick::arithmetic(operation.op, stack.peek(1), stack.peek(0)));
                    stack.forget(2);
                    store!(into, result);
                }
                Op::BinaryWithInto { operation, right, into } => {
                    let result =
                        quickly!(quick::arithmetic(operation.op, stack.peek(0), variable!(right)));
                    stack.forget(1);
                    store!(into, result);
                }
                Op::BinaryOfInto { operation, left, right, into } => {
                    store!(
                        into,
                        quickly!(quick::arithmetic(
                            operation.op,
                            variable!(left),
                            variable!(right)
                        ))
                    );
                }
                Op::Compare(comparison) => {
                    let truth =
                        quickly!(quick::comparison(comparison, stack.peek(1), stack.peek(0)));
                    stack.discard(2);
                    stack.push(truth.into());
                }

                Op::Jump(target) => jump!(target),
                Op::Branch { when, target } => {
                    let truth = attempt!(self.truth(stack.peek(0)));
                    stack.discard(1);
                    if truth == when {
                        jump!(target);
                    }
                }
                Op::BranchCompare { op: comparison, when, target } => {
                    branch!(comparison, stack.peek(1), stack.peek(0), 2, when, target)
                }
                Op::BranchCompareWith { op: comparison, when, right, target } => {
                    branch!(comparison, stack.peek(0), variable!(right), 1, when, target)
                }
                Op::BranchCompareOf { op: comparison, when, left, right, target } => {
                    branch!(comparison, variable!(left), variable!(right), 0, when, target)
                }
                Op::ForNext { target } => {
                    let item = match quick::next(stack.peek(0)) {
                        Some(item) => item,
                        None => attempt!(self.next_or_unbound(stack.peek(0))),
                    };
                    if !item.is_bound() {
                        std::mem::forget(item);
                        stack.discard(1);
                        continue;
                    }
                    stack.push(item);
                    jump!(target);
                    // Nearly every loop starts so, and this saves it a dispatch.
                    if let Op::Store(operand) = *next.op() {
                        store!(operand, stack.pop());
                        next = next.offset(1);
                    }
                }

                Op::GetItem => {
                    let item = quickly!(quick::item(stack.peek(1), stack.peek(0)));
                    stack.forget(1);
                    stack.discard(1);
                    stack.push(item);
                }
                Op::GetItemWith { index } => {
                    let item = quickly!(quick::item(stack.peek(0), variable!(index)));
                    stack.discard(1);
                    stack.push(item);
                }
                Op::GetItemOf { container, index } => {
                    stack.push(quickly!(quick::item(variable!(container), variable!(index))));
                }
                Op::SetItem => set_item!(stack.peek(1), stack.peek(0), 2),
                Op::SetItemWith { index } => set_item!(stack.peek(0), variable!(index), 1),
                Op::SetItemOf { container, index } => {
                    set_item!(variable!(container), variable!(index), 0)
                }
                Op::Append(above) => {
                    let list =
                        quickly!(if let Value::List(list) = stack.peek(above as usize + 1) {
                            Some(list)
                        } else {
                            None
                        });
                    list.borrow_mut().push(stack.pop());
                }

                Op::GetAttribute { site } => {
                    let value = field!(site, stack.peek(0));
                    stack.discard(1);
                    stack.push(value);
                }
                Op::GetAttributeOf { owner, site } => stack.push(field!(site, variable!(owner))),
                Op::SetAttributeOf { owner, site } => {
                    let (instance, slot) = quickly!(self.cached_field(site, variable!(owner)));
                    instance.replace_field(slot, stack.pop()).release();
                }
                Op::GetMethod { site } => {
                    let (method, owner) =
                        (quickly!(self.cached_method(site, stack.peek(0))), stack.pop());
                    stack.push(method);
                    stack.push(owner);
                }
                Op::GetMethodOf { owner, site } => {
                    stack.push(quickly!(self.cached_method(site, variable!(owner))));
                    stack.push(variable!(owner).clone());
                }

                Op::Call(count) => call!(count, true),
                Op::CallMethod(count) => call!(count + 1, stack.peek(count as usize).is_bound()),
                Op::CallKeywords { .. } | Op::CallUnpacked { .. } | Op::CallSuper { .. } => {
                    general_call!()
                }
                Op::Return => return_value!(stack.pop()),
                Op::ReturnOf(operand) => return_value!(match variable!(operand) {
                    Value::Unbound => {
                        out_of_line!(run_general, &Op::Load(operand));
                        stack.pop()
                    }
                    value => value.clone(),
                }),
                Op::MakeGenerator => {
                    self.frame().next = next;
                    *top = stack;
                    let generator = Generator::create(self.suspend_new(top));
                    stack = *top;
                    return_value!(generator);
                }
                Op::Yield => {
                    let item = stack.pop();
                    self.frame().next = next;
                    leave!(Ok(item));
                }
                Op::YieldFrom => {
                    let sent = stack.pop();
                    match attempt!(self.send_into(stack.peek(0), sent)) {
                        Step::Yielded(item) => {
                            self.frame().next = next.offset(-1);
                            leave!(Ok(item));
                        }
                        Step::Returned(result) => {
                            stack.discard(1);
                            stack.push(result);
                        }
                    }
                }
                _ => out_of_line!(run_general, op),
            }
        }
    }

    #[inline(never)]
    fn next_or_unbound(&mut self, iterator: &Value) -> Result<Value> {
        Ok(self.next(iterator)?.unwrap_or_default())
    }
}
