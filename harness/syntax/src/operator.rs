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
