//! Ranges, whose ends may be big integers.

use dashu_int::IBig;
use pyparity_syntax::Feature;

use super::Slice;
use crate::error::{Error, Result};
use crate::native::{Args, NativeFn};
use crate::value::{Ref, Value};
use crate::vm::Vm;

/// Arithmetic on ranges spends no fuel, so their numbers have to stay short.
const MOST_BITS: usize = 16_384;

#[derive(Clone)]
pub struct Range {
    pub start: IBig,
    pub stop: IBig,
    /// Never zero.
    pub step: IBig,
}

impl Range {
    fn into_value(self) -> Result<Value> {
        let is_huge = |part: &&IBig| size_of_val(part.as_sign_words().1) * 8 > MOST_BITS;
        if [&self.start, &self.stop, &self.step].iter().any(is_huge) {
            return Err(Error::unsupported(format!("a range of numbers beyond {MOST_BITS} bits")));
        }
        Ok(Value::Range(Ref::new(self)))
    }

    pub fn is_empty(&self) -> bool {
        if self.step > IBig::ZERO { self.start >= self.stop } else { self.start <= self.stop }
    }

    pub fn len(&self) -> IBig {
        if self.is_empty() {
            return IBig::ZERO;
        }
        (&self.stop - &self.start - self.step.signum()) / &self.step + IBig::ONE
    }

    fn at(&self, position: &IBig) -> IBig {
        &self.start + position * &self.step
    }

    pub fn item(&self, index: IBig) -> Result<Value> {
        let len = self.len();
        let position = if index < IBig::ZERO { index + &len } else { index };
        if position < IBig::ZERO || position >= len {
            return Err(Error::index_error("range object index out of range"));
        }
        Ok(self.at(&position).into())
    }

    pub fn slice(&self, vm: &mut Vm, slice: &Slice) -> Result<Value> {
        let [start, stop, step] = slice.indices(vm, &self.len())?;
        let sliced = Self { start: self.at(&start), stop: self.at(&stop), step: step * &self.step };
        sliced.into_value()
    }

    pub fn reversed(&self) -> Self {
        let start = self.at(&(self.len() - IBig::ONE));
        Self { start, stop: &self.start - &self.step, step: -&self.step }
    }

    pub fn position_of(&self, int: &IBig) -> Option<IBig> {
        let distance = int - &self.start;
        let position = &distance / &self.step;
        (position >= IBig::ZERO && position < self.len() && &position * &self.step == distance)
            .then_some(position)
    }

    /// A tuple that is the same for all ranges of the same items.
    pub fn identity(&self) -> Value {
        let len = self.len();
        let part =
            |needed: bool, part: &IBig| if needed { part.clone().into() } else { Value::None };
        let (start, step) =
            (part(len > IBig::ZERO, &self.start), part(len > IBig::ONE, &self.step));
        Value::tuple([len.into(), start, step])
    }
}

fn construct(vm: &mut Vm, args: Args) -> Result<Value> {
    let first = vm.index_big(&args[0])?;
    let (start, stop) = match args.get(1) {
        Some(stop) => (first, vm.index_big(stop)?),
        None => (IBig::ZERO, first),
    };
    let step = args.get(2).map_or(Ok(IBig::ONE), |step| vm.index_big(step))?;
    if step.is_zero() {
        return Err(Error::value_error("range() arg 3 must not be zero"));
    }
    Range { start, stop, step }.into_value()
}

fn receiver<'a>(args: &Args<'a>) -> Result<&'a Range> {
    match args.positional {
        [Value::Range(range), ..] => Ok(range),
        _ => Err(args.wrong_receiver()),
    }
}

pub(super) fn native(feature: Feature) -> Option<NativeFn> {
    Some(match feature {
        Feature::BuiltinRange => construct,
        Feature::RangeStart => |_, args| Ok(receiver(&args)?.start.clone().into()),
        Feature::RangeStop => |_, args| Ok(receiver(&args)?.stop.clone().into()),
        Feature::RangeStep => |_, args| Ok(receiver(&args)?.step.clone().into()),
        Feature::RangeCount => |vm, args| {
            let range = receiver(&args)?;
            if let Some(int) = args[1].as_big() {
                return Ok(Value::Int(range.position_of(&int).is_some().into()));
            }
            let (items, mut count) = (vm.iter(&args[0])?, 0);
            while vm.advance_to(&items, &args[1])?.is_some() {
                count += 1;
            }
            Ok(Value::Int(count))
        },
        Feature::RangeIndex => |vm, args| {
            let range = receiver(&args)?;
            let found = match args[1].as_big() {
                Some(int) => range.position_of(&int).map(Value::from),
                None => {
                    vm.iter(&args[0]).and_then(|it| vm.advance_to(&it, &args[1]))?.map(Value::from)
                }
            };
            found.ok_or_else(|| Error::value_error("the value is not in the range"))
        },
        _ => return None,
    })
}
