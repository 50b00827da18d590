//! A code as the machine runs it: each instruction with its handler, and what a call needs to know.

use std::ops::Deref;
use std::ptr::NonNull;

use pyparity_compile::code::{Code, Op, Operand, Program};
use pyparity_syntax::ParameterKind;

use super::handler::Handler;
use super::select;

pub(super) struct Instruction {
    pub(super) handler: Handler,
    /// The op's variable, if it has one, where a quick handler finds it without matching.
    pub(super) operand: Operand,
    /// Likewise its count, slot or site, or how many bytes away its target is.
    pub(super) number: i32,
    pub(super) op: Op,
}

/// The address of an instruction.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Pc(*const Instruction);

impl Pc {
    pub(super) const fn of(instruction: &'static Instruction) -> Self {
        Self(instruction)
    }

    #[inline(always)]
    pub(super) fn offset(self, count: isize) -> Self {
        Self(self.0.wrapping_offset(count))
    }

    #[inline(always)]
    pub(super) fn target(self) -> Self {
        Self(self.0.wrapping_byte_offset(self.number as isize))
    }
}

impl Deref for Pc {
    type Target = Instruction;

    #[inline(always)]
    fn deref(&self) -> &Instruction {
        // SAFETY: jumps stay within their code, whose last instruction does not fall through, and
        // the machine keeps its routines until all values are gone.
        unsafe { &*self.0 }
    }
}

pub struct Routine {
    instructions: Box<[Instruction]>,
    source: NonNull<Code>,
    pub code: u32,
    /// The number of parameters if they are all positional, and otherwise a number no call has.
    pub(super) arity: u32,
    pub(super) locals: u32,
    /// The locals and the deepest operand stack.
    pub(super) size: u32,
    /// How many frames CPython may need for it: before 3.12, each comprehension had its own.
    pub(super) depth: u32,
}

impl Routine {
    pub(super) fn new(program: &Program, index: usize) -> Self {
        let code = &program.codes[index];
        let is_positional = code.parameters.iter().all(|it| it.kind <= ParameterKind::Plain);
        let is_generator = code.ops.contains(&Op::MakeGenerator);
        let instruction = |(at, &op): (usize, &Op)| {
            let (operand, number) = match op {
                Op::Load(operand) | Op::Store(operand) | Op::Clear(operand) => (operand, 0),
                Op::Jump(target) | Op::Branch { target, .. } | Op::ForNext { target } => {
                    (Operand::NONE, (target as i32 - at as i32) * size_of::<Instruction>() as i32)
                }
                Op::LoadCell { slot, .. } | Op::StoreCell(slot) => (Operand::local(slot), 0),
                Op::GetAttribute { site: number }
                | Op::SetAttribute { site: number }
                | Op::GetMethod { site: number }
                | Op::Copy(number)
                | Op::Swap(number)
                | Op::Append(number)
                | Op::Unpack(number)
                | Op::Call(number) => (Operand::NONE, number as i32),
                Op::CallMethod(count) => (Operand::NONE, count as i32 + 1),
                _ => (Operand::NONE, 0),
            };
            Instruction {
                handler: select::handler(&code.ops[at..], is_generator),
                operand,
                number,
                op,
            }
        };
        Self {
            instructions: code.ops.iter().enumerate().map(instruction).collect(),
            source: code.into(),
            code: index as u32,
            arity: if is_positional { code.parameters.len() as u32 } else { u32::MAX },
            locals: code.locals.len() as u32,
            size: code.locals.len() as u32 + code.stack_depth,
            depth: 1 + code.comprehensions.len().min(3) as u32,
        }
    }

    /// With the callee, and a slot for a value that is being freed.
    pub(super) fn frame_size(&self) -> usize {
        2 + self.size as usize
    }

    #[inline(always)]
    pub(super) fn start(&self) -> Pc {
        Pc(self.instructions.as_ptr())
    }

    /// The index of the instruction before `next`.
    pub(super) fn position_before(&self, next: Pc) -> usize {
        (next.0.addr() - self.start().0.addr()) / size_of::<Instruction>() - 1
    }

    pub(super) fn source(&self) -> &Code {
        // SAFETY: the program outlives the machine.
        unsafe { self.source.as_ref() }
    }
}

/// The address of a routine.
#[derive(Clone, Copy)]
pub struct Entry(NonNull<Routine>);

impl Entry {
    pub(super) fn of(routine: &Routine) -> Self {
        Self(routine.into())
    }
}

impl Deref for Entry {
    type Target = Routine;

    #[inline(always)]
    fn deref(&self) -> &Routine {
        // SAFETY: the machine keeps its routines until all values are gone.
        unsafe { self.0.as_ref() }
    }
}
