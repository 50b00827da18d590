//! The built-in names, and the built-in functions that belong to no one type.

mod iteration;
mod print;

use pyparity_syntax::{Feature, Kind};

use crate::native::{Native, NativeFn};
use crate::value::Value;
use crate::vm::Vm;

const CLASSES: &[Feature] = {
    use Feature::*;
    &[
        BuiltinBool,
        BuiltinClassmethod,
        BuiltinDict,
        BuiltinEnumerate,
        BuiltinFilter,
        BuiltinFloat,
        BuiltinFrozenset,
        BuiltinInt,
        BuiltinList,
        BuiltinMap,
        BuiltinObject,
        BuiltinProperty,
        BuiltinRange,
        BuiltinReversed,
        BuiltinSet,
        BuiltinSlice,
        BuiltinStaticmethod,
        BuiltinStr,
        BuiltinSuper,
        BuiltinTuple,
        BuiltinType,
        BuiltinZip,
    ]
};

impl Vm<'_> {
    /// What a global name means when the program has not bound it.
    pub fn builtin_named(&mut self, name: &str) -> Option<Value> {
        Some(match Feature::global(name)? {
            Feature::ModuleName => "__main__".into(),
            Feature::NotImplemented => Value::NotImplemented,
            class if class.kind() == Kind::Exception || CLASSES.contains(&class) => {
                Value::Class(self.classes.builtin(class.name()))
            }
            function => Value::Native(Native::of(function)?),
        })
    }
}

pub fn native(feature: Feature) -> Option<NativeFn> {
    Some(match feature {
        Feature::BuiltinPrint => print::print,
        Feature::BuiltinBool => {
            |vm, args| args.get(0).map_or(Ok(false), |it| vm.truth(it)).map(Value::from)
        }
        Feature::BuiltinHash => |vm, args| vm.hash(&args[0]).map(Value::Int),
        Feature::BuiltinLen => |vm, args| vm.length(&args[0]).map(Value::from),
        _ => return iteration::native(feature),
    })
}
