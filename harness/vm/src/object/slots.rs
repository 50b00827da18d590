//! The special methods of `object` and of the exceptions, which the program's classes inherit.

use pyparity_syntax::Feature;

use super::{Class, Instance, exception};
use crate::error::{Error, Result};
use crate::native::{Args, Native};
use crate::open;
use crate::value::Value;
use crate::vm::Vm;

/// The special methods that this very class defines.
pub(super) fn of(class: Option<Feature>) -> &'static [Native] {
    match class {
        Some(Feature::BuiltinObject) => &OBJECT,
        Some(Feature::BaseException) => &BASE_EXCEPTION,
        Some(Feature::KeyError) => &KEY_ERROR,
        _ => &[],
    }
}

static OBJECT: [Native; 14] = [
    Native::special(Feature::DunderInit, None, object_init),
    Native::special(Feature::DunderEq, Some(2), |_, args| {
        Ok(if args[0].is(&args[1]) { Value::True } else { Value::NotImplemented })
    }),
    Native::special(Feature::DunderNe, Some(2), |vm, args| {
        match vm.try_operator(instance(&args[0])?, Feature::DunderEq, &args[1])? {
            Some(equal) => Ok((!vm.truth(&equal)?).into()),
            None => Ok(Value::NotImplemented),
        }
    }),
    Native::special(Feature::DunderLt, Some(2), not_implemented),
    Native::special(Feature::DunderLe, Some(2), not_implemented),
    Native::special(Feature::DunderGt, Some(2), not_implemented),
    Native::special(Feature::DunderGe, Some(2), not_implemented),
    Native::special(Feature::DunderStr, Some(1), |vm, args| vm.repr(&args[0])),
    Native::special(Feature::DunderRepr, Some(1), |vm, args| {
        let mut text = String::new();
        vm.write_address(&args[0], &mut text);
        Ok(text.into())
    }),
    Native::special(Feature::DunderFormat, Some(2), |vm, args| match &args[1] {
        Value::Str(spec) if spec.is_empty() => vm.str(&args[0]),
        _ => Err(Error::type_error("unsupported format string passed to object.__format__")),
    }),
    Native::special(Feature::DunderHash, Some(1), |vm, args| {
        if vm.hidden_calls == 0 {
            vm.open(open::HASH);
        }
        Ok((instance(&args[0])?.address().unwrap_or(0) >> 4).into())
    }),
    Native::special(Feature::DunderNew, None, |_, args| {
        let class = class_to_create(args, false)?;
        let takes_arguments =
            !class.overrides(Feature::DunderNew) && class.overrides(Feature::DunderInit);
        check_no_arguments(args, takes_arguments)?;
        Ok(Value::Instance(Instance::create(class, &[])))
    }),
    Native::special(Feature::DunderSetattr, Some(3), |vm, args| {
        change_attribute(vm, args, Some(args[2].clone()))
    }),
    Native::special(Feature::DunderDelattr, Some(2), |vm, args| change_attribute(vm, args, None)),
];

static BASE_EXCEPTION: [Native; 4] = [
    Native::special(Feature::DunderInit, None, exception::init),
    Native::special(Feature::DunderStr, Some(1), exception::str),
    Native::special(Feature::DunderRepr, Some(1), exception::repr),
    Native::special(Feature::DunderNew, None, |_, args| {
        Ok(Value::Instance(Instance::create(class_to_create(args, true)?, &args.positional[1..])))
    }),
];

static KEY_ERROR: [Native; 1] =
    [Native::special(Feature::DunderStr, Some(1), exception::key_error_str)];

fn instance(receiver: &Value) -> Result<&Value> {
    match receiver {
        Value::Instance(_) => Ok(receiver),
        _ => Err(Error::unsupported(format!(
            "a special method of object on {}",
            receiver.type_name()
        ))),
    }
}

fn not_implemented(_: &mut Vm, _: Args) -> Result<Value> {
    Ok(Value::NotImplemented)
}

fn object_init(vm: &mut Vm, args: Args) -> Result<Value> {
    let class = vm.class_of(instance(&args[0])?);
    let is_own = class.is_exception || class.overrides(Feature::DunderInit);
    check_no_arguments(args, !is_own && class.overrides(Feature::DunderNew))?;
    Ok(Value::None)
}

/// `object` lets arguments pass only when its other method has been overridden to take them.
fn check_no_arguments(args: Args, meant_for_the_other: bool) -> Result<()> {
    if meant_for_the_other || args.without_receiver().is_empty() {
        return Ok(());
    }
    Err(Error::type_error("object takes no arguments"))
}

fn class_to_create<'a>(args: Args<'a>, is_exception: bool) -> Result<&'a crate::value::Ref<Class>> {
    match args.positional {
        [Value::Class(class), ..]
            if class.is_extensible() && class.is_exception == is_exception =>
        {
            Ok(class)
        }
        _ => Err(Error::type_error("__new__ was not given a class that it can make")),
    }
}

fn change_attribute(vm: &mut Vm, args: Args, value: Option<Value>) -> Result<Value> {
    let Value::Str(name) = &args[1] else {
        return Err(Error::type_error("attribute name must be string"));
    };
    vm.store_attribute(instance(&args[0])?, name, value).map(|()| Value::None)
}
