//! Locals, globals and constants, addressed alike so that one fused instruction serves them all.

use std::fmt;

/// A [`Location`], packed so that the machine reaches it without a branch.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Operand(i32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Location {
    Local(u32),
    Global(u32),
    Constant(u32),
}

impl Operand {
    /// The size of one of the machine's values.
    pub const STRIDE: i32 = 16;

    /// For an instruction that has no operand.
    pub const NONE: Self = Self(0);

    pub fn local(slot: u32) -> Self {
        Self(slot as i32 * Self::STRIDE)
    }

    pub fn global(index: u32) -> Self {
        Self(index as i32 * Self::STRIDE + 1)
    }

    pub fn constant(index: u32) -> Self {
        Self(!(index as i32) * Self::STRIDE + 1)
    }

    pub fn location(self) -> Location {
        match self.0.div_euclid(Self::STRIDE) {
            slot if self.is_local() => Location::Local(slot as u32),
            index @ 0.. => Location::Global(index as u32),
            index => Location::Constant(!index as u32),
        }
    }

    #[inline(always)]
    pub fn is_local(self) -> bool {
        self.0 & 1 == 0
    }

    /// The distance in bytes from the frame, for a local. Otherwise it is from one byte before the
    /// first global, in a table where the constants run backwards from the globals.
    #[inline(always)]
    pub fn offset(self) -> isize {
        self.0 as isize
    }
}

impl fmt::Debug for Operand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.location().fmt(f)
    }
}
