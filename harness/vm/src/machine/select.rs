//! Chooses each instruction's handler, fusing it with those that follow where it can.
//!
//! The instructions of a fused run all keep handlers of their own. So a jump may land among them,
//! and when the quick case does not apply, the first is run alone and the rest go on as usual.

use pyparity_compile::code::{Op, Operation};
use pyparity_syntax::{BinaryOp, CompareOp, UnaryOp};

use super::handler::{Handler, general, quick};
use super::quick as step;
use crate::vm::Vm;

const GENERAL: Handler = general!(run_general);
const LOAD: Handler = quick!(step::load::<1>, GENERAL);
const LOAD_TWO: Handler = quick!(step::load::<2>, LOAD);
const BINARY: Handler = general!(run_binary);
const COMPARE: Handler = general!(run_compare);
const GET_ITEM: Handler = general!(run_get_item);
const SET_ITEM: Handler = general!(run_set_item);
const CALL: Handler = quick!(step::call_builtin, quick!(step::call_get, general!(run_call)));
const FOR_NEXT: Handler = general!(run_for_next);

/// The handler for the first of `ops`.
pub(super) fn handler(ops: &[Op], is_generator: bool) -> Handler {
    let loads = ops.iter().take(3).take_while(|op| matches!(op, Op::Load(_))).count();
    let rest = &ops[loads..];
    let fused = match loads {
        0 => taking::<0>(rest, is_generator),
        1 => taking::<1>(rest, is_generator),
        2 => taking::<2>(rest, is_generator),
        _ => taking::<3>(rest, is_generator),
    };
    fused.unwrap_or_else(|| match loads {
        0 => alone(ops, is_generator),
        // The second load is better left to an instruction that can take it.
        2 if taking::<1>(rest, is_generator).is_none() => LOAD_TWO,
        3 if taking::<2>(rest, is_generator).is_none() => LOAD_TWO,
        _ => LOAD,
    })
}

/// A step that takes its last `LOADS` inputs straight from variables, and its handler for when it
/// declines and there are none.
macro_rules! fused {
    ($step:expr, $general:expr) => {
        quick!($step, if LOADS == 0 { $general } else { LOAD })
    };
}

/// Picks the copy of a generic function that was made for this operator.
macro_rules! for_operator {
    ($op:expr, $kind:ident [$($name:ident)*], $function:ident $arguments:tt) => {
        match $op {
            $($kind::$name => $function::<LOADS, { $kind::$name as usize }> $arguments,)*
        }
    };
}

fn taking<const LOADS: usize>(ops: &[Op], is_generator: bool) -> Option<Handler> {
    Some(match *ops {
        [Op::Binary(Operation { op, .. }), next, ..] if LOADS <= 2 => for_operator!(
            op,
            BinaryOp [Add Sub Mult FloorDiv Mod Div Pow LShift RShift BitAnd BitOr BitXor MatMult],
            arithmetic(next)
        ),
        [Op::Compare(op), next, ..] if LOADS <= 2 => {
            for_operator!(op, CompareOp [Lt LtE Gt GtE Eq NotEq Is IsNot In NotIn], comparison(next))
        }
        [Op::GetItem, ..] if LOADS <= 2 => {
            quick!(step::get_item::<LOADS>, fused!(step::get_entry::<LOADS>, GET_ITEM))
        }
        [Op::SetItem, ..] => {
            quick!(step::set_item::<LOADS>, fused!(step::set_entry::<LOADS>, SET_ITEM))
        }
        [Op::SetAttribute { .. }, ..] if LOADS <= 2 => fused!(step::set_field::<LOADS>, GENERAL),
        _ if LOADS > 1 => return None,
        [Op::Store(_), ..] => fused!(step::store::<LOADS>, GENERAL),
        [Op::Unary(UnaryOp::USub), ..] => fused!(step::negate::<LOADS>, GENERAL),
        [Op::Branch { when: true, .. }, ..] => fused!(step::branch::<LOADS, true>, GENERAL),
        [Op::Branch { when: false, .. }, ..] => fused!(step::branch::<LOADS, false>, GENERAL),
        [Op::GetAttribute { .. }, ..] => fused!(step::get_field::<LOADS>, GENERAL),
        [Op::MatchException, ..] => fused!(step::match_exception::<LOADS>, GENERAL),
        [Op::GetMethod { .. }, ..] => fused!(step::get_method::<LOADS>, GENERAL),
        [Op::Return, ..] if !is_generator => fused!(step::return_value::<LOADS>, GENERAL),
        _ => return None,
    })
}

fn arithmetic<const LOADS: usize, const OP: usize>(next: Op) -> Handler {
    match next {
        Op::Store(_) => fused!(step::arithmetic::<LOADS, OP, true>, BINARY),
        _ => fused!(step::arithmetic::<LOADS, OP, false>, BINARY),
    }
}

fn comparison<const LOADS: usize, const OP: usize>(next: Op) -> Handler {
    match next {
        Op::Branch { when: true, .. } => {
            fused!(step::compare_and_branch::<LOADS, OP, true>, COMPARE)
        }
        Op::Branch { when: false, .. } => {
            fused!(step::compare_and_branch::<LOADS, OP, false>, COMPARE)
        }
        _ => fused!(step::compare::<LOADS, OP>, COMPARE),
    }
}

fn alone(ops: &[Op], is_generator: bool) -> Handler {
    match *ops {
        [Op::Pop, ..] => quick!(step::pop, GENERAL),
        [Op::Copy(_), ..] => quick!(step::copy, GENERAL),
        [Op::Swap(_), ..] => quick!(step::swap, GENERAL),
        [Op::Jump(_), ..] => quick!(step::jump, GENERAL),
        [Op::LoadCell { .. }, ..] => quick!(step::load_cell, GENERAL),
        [Op::StoreCell(_), ..] => quick!(step::store_cell, GENERAL),
        [Op::Append(_), ..] => quick!(step::append, GENERAL),
        [Op::Unpack(_), ..] => quick!(step::unpack, GENERAL),
        [Op::ForNext { .. }, ..] => quick!(step::for_next, FOR_NEXT),
        [Op::Call(_), ..] => quick!(step::call::<false>, CALL),
        [Op::CallMethod(_), ..] => quick!(step::call::<true>, CALL),
        [Op::CallKeywords { .. } | Op::CallUnpacked { .. } | Op::CallSuper { .. }, ..] => {
            general!(run_any_call)
        }
        [Op::BuildSlice, Op::GetItem, ..] => general!(run_get_slice),
        [Op::EnterHandler, ..] => quick!(step::enter_handler, GENERAL),
        [Op::LeaveHandler, ..] => quick!(step::leave_handler, GENERAL),
        [Op::Clear(_), ..] => quick!(step::clear, GENERAL),
        [Op::Raise | Op::Propagate, ..] => general!(run_raise),
        [Op::GetIter, ..] => general!(run_get_iter),
        [Op::BuildTuple(_), ..] => general!(run_build_tuple),
        [Op::LoadCaptures(_), ..] => quick!(step::load_captures, GENERAL),
        [Op::MakeGenerator, ..] => general!(run_make_generator),
        [Op::Yield, ..] => general!(run_yield),
        [Op::YieldFrom, ..] => general!(run_yield_from),
        [Op::Return, ..] if is_generator => general!(run_generator_return),
        _ => GENERAL,
    }
}
