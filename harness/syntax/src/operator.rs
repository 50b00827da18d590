//! Operators, each with its spelling and its feature.

use crate::Feature;

macro_rules! operators {
    ($($kind:ident { $($name:ident $symbol:literal)* })*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $kind { $($name),* }

        impl $kind {
            pub const ALL: &[Self] = &[$(Self::$name),*];

            pub fn symbol(self) -> &'static str {
                match self { $(Self::$name => $symbol),* }
            }

            pub fn feature(self) -> Feature {
                match self { $(Self::$name => Feature::$name),* }
            }
        }
    )*};
}

operators! {
    BinaryOp {
        Add "+" Sub "-" Mult "*" FloorDiv "//" Mod "%" Div "/" Pow "**"
        LShift "<<" RShift ">>" BitAnd "&" BitOr "|" BitXor "^" MatMult "@"
    }
    UnaryOp { USub "-" UAdd "+" Invert "~" Not "not" }
    BoolOp { And "and" Or "or" }
    CompareOp {
        Lt "<" LtE "<=" Gt ">" GtE ">=" Eq "==" NotEq "!="
        Is "is" IsNot "is not" In "in" NotIn "not in"
    }
}

impl BinaryOp {
    /// The operator's special method, with its reflected and in-place forms.
    pub fn methods(self) -> [Feature; 3] {
        use Feature::*;
        match self {
            Self::Add => [DunderAdd, DunderRadd, DunderIadd],
            Self::Sub => [DunderSub, DunderRsub, DunderIsub],
            Self::Mult => [DunderMul, DunderRmul, DunderImul],
            Self::FloorDiv => [DunderFloordiv, DunderRfloordiv, DunderIfloordiv],
            Self::Mod => [DunderMod, DunderRmod, DunderImod],
            Self::Div => [DunderTruediv, DunderRtruediv, DunderItruediv],
            Self::Pow => [DunderPow, DunderRpow, DunderIpow],
            Self::LShift => [DunderLshift, DunderRlshift, DunderIlshift],
            Self::RShift => [DunderRshift, DunderRrshift, DunderIrshift],
            Self::BitAnd => [DunderAnd, DunderRand, DunderIand],
            Self::BitOr => [DunderOr, DunderRor, DunderIor],
            Self::BitXor => [DunderXor, DunderRxor, DunderIxor],
            Self::MatMult => [DunderMatmul, DunderRmatmul, DunderImatmul],
        }
    }

    /// What the names of its special methods share, such as `truediv`.
    pub fn method_stem(self) -> &'static str {
        self.methods()[0].name().trim_matches('_')
    }
}
