//! Slice objects, and the positions that they pick.

use dashu_int::IBig;
use pyparity_syntax::Feature;

use crate::error::{Error, Result};
use crate::native::{Args, NativeFn};
use crate::value::{Ref, Value};
use crate::vm::Vm;

pub struct Slice {
    pub start: Value,
    pub stop: Value,
    pub step: Value,
}

/// A slice's parts as integers, before the length of the sequence is known.
#[derive(Clone, Copy)]
pub struct Bounds<Int> {
    start: Option<Int>,
    stop: Option<Int>,
    step: Int,
}

/// The positions that a slice picks from a sequence.
#[derive(Clone, Copy)]
pub struct Picked {
    first: i64,
    step: i64,
    pub len: usize,
}

impl Slice {
    /// Reading the parts may run the program's code, so the sequence's length is taken afterwards.
    #[inline]
    pub fn bounds(&self, vm: &mut Vm) -> Result<Bounds<i64>> {
        self.read_with(|part| vm.index_clamped(part))
    }

    #[inline]
    fn read_with<Int: From<i8> + PartialEq>(
        &self,
        mut index: impl FnMut(&Value) -> Result<Int>,
    ) -> Result<Bounds<Int>> {
        let mut read = |part: &Value| (!part.is_none()).then(|| index(part)).transpose();
        let step = read(&self.step)?.unwrap_or(1.into());
        if step == 0.into() {
            return Err(Error::value_error("slice step cannot be zero"));
        }
        Ok(Bounds { start: read(&self.start)?, stop: read(&self.stop)?, step })
    }

    /// The start, stop and step within a length that need not fit a machine word.
    pub fn indices(&self, vm: &mut Vm, len: &IBig) -> Result<[IBig; 3]> {
        Ok(self.read_with(|part| vm.index_big(part))?.clamp(len.clone()))
    }

    pub fn as_tuple(&self) -> Value {
        Value::tuple([self.start.clone(), self.stop.clone(), self.step.clone()])
    }
}

impl<Int: Clone + Ord + From<i8> + std::ops::Add<Output = Int>> Bounds<Int> {
    #[inline]
    fn clamp(self, len: Int) -> [Int; 3] {
        let backwards = self.step < 0.into();
        let lowest = Int::from(-i8::from(backwards));
        let highest = len.clone() + lowest.clone();
        let clamp = |part: Option<Int>, defaults_high: bool| match part {
            None if defaults_high => highest.clone(),
            None => lowest.clone(),
            Some(index) if index < 0.into() => (index + len.clone()).max(lowest.clone()),
            Some(index) => index.min(highest.clone()),
        };
        [clamp(self.start, backwards), clamp(self.stop, !backwards), self.step]
    }
}

impl Bounds<i64> {
    #[inline]
    pub fn within(self, len: usize) -> Picked {
        let [first, stop, step] = self.clamp(len as i64);
        let distance = ((stop - first) * step.signum()).max(0) as u64;
        let len = if step == 1 { distance } else { distance.div_ceil(step.unsigned_abs()) };
        Picked { first, step, len: len as usize }
    }
}

impl Picked {
    /// The positions, if the step is one.
    #[inline]
    pub fn contiguous(self) -> Option<std::ops::Range<usize>> {
        (self.step == 1).then(|| self.first as usize..self.first as usize + self.len)
    }

    pub fn positions(self) -> impl Iterator<Item = usize> {
        (0..self.len as i64).map(move |count| (self.first + count * self.step) as usize)
    }
}

fn receiver<'a>(args: &Args<'a>) -> Result<&'a Slice> {
    match args.positional {
        [Value::Slice(slice), ..] => Ok(slice),
        _ => Err(args.wrong_receiver()),
    }
}

pub(super) fn native(feature: Feature) -> Option<NativeFn> {
    Some(match feature {
        Feature::BuiltinSlice => |_, args| {
            let part = |position| args.get(position).map_or(Value::None, Value::clone);
            let (start, stop) =
                if args.get(1).is_some() { (part(0), part(1)) } else { (Value::None, part(0)) };
            Ok(Value::Slice(Ref::new(Slice { start, stop, step: part(2) })))
        },
        Feature::SliceStart => |_, args| Ok(receiver(&args)?.start.clone()),
        Feature::SliceStop => |_, args| Ok(receiver(&args)?.stop.clone()),
        Feature::SliceStep => |_, args| Ok(receiver(&args)?.step.clone()),
        Feature::SliceIndices => |vm, args| {
            let (slice, len) = (receiver(&args)?, vm.index_big(&args[1])?);
            if len < IBig::ZERO {
                return Err(Error::value_error("length should not be negative"));
            }
            Ok(Value::tuple(slice.indices(vm, &len)?.map(Value::from)))
        },
        _ => return None,
    })
}
