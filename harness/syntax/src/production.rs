//! The production of CPython's `ast` that each node is.

use crate::Feature;
use crate::tree::{Element, ExprKind, PatternKind, StmtKind};

macro_rules! productions {
    ($($kind:ident { $($same:ident)* ; $($node:pat => $feature:ident)* })*) => {$(
        impl $kind {
            #[inline]
            pub fn production(&self) -> Feature {
                match self {
                    $(Self::$same { .. } => Feature::$same,)*
                    $($node => Feature::$feature,)*
                }
            }
        }
    )*};
}

productions! {
    StmtKind {
        FunctionDef ClassDef Return Delete Assign AugAssign AnnAssign For While If With Match Raise
        Try Assert Global Nonlocal Expr Pass Break Continue;
    }
    PatternKind {
        ;
        Self::Value(_) => MatchValue
        Self::Singleton(_) => MatchSingleton
        Self::Sequence(_) => MatchSequence
        Self::Mapping { .. } => MatchMapping
        Self::Class { .. } => MatchClass
        Self::Star(_) => MatchStar
        Self::As { .. } => MatchAs
        Self::Or(_) => MatchOr
    }
    Element {
        ;
        Self::List(_) => ListComp
        Self::Set(_) => SetComp
        Self::Dict(..) => DictComp
        Self::Generator(_) => GeneratorExp
    }
}

impl ExprKind {
    #[inline]
    pub fn production(&self) -> Feature {
        macro_rules! same {
            ($($name:ident)*) => {
                match self {
                    Self::Comprehension(comprehension) => comprehension.element.production(),
                    $(Self::$name { .. } => Feature::$name),*
                }
            };
        }
        same! {
            Constant Name BoolOp NamedExpr BinOp UnaryOp Lambda IfExp Dict Set List Tuple Yield
            YieldFrom Compare Call JoinedStr Attribute Subscript Starred Slice
        }
    }
}
