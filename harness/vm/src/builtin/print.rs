//! `print`, which writes each piece as soon as it has it.

use crate::error::{Error, Result};
use crate::native::Args;
use crate::value::Value;
use crate::vm::Vm;

pub(super) fn print(vm: &mut Vm, args: Args) -> Result<Value> {
    let text_argument = |name: &str, default| match args.keyword(name) {
        None | Some(Value::None) => Ok(default),
        Some(Value::Str(text)) => Ok(text.as_str()),
        Some(other) => Err(Error::type_error(format!(
            "{name} must be None or a string, not {}",
            other.type_name()
        ))),
    };
    let (separator, end) = (text_argument("sep", " ")?, text_argument("end", "\n")?);
    let mut text = String::new();
    for (index, value) in args.positional.iter().enumerate() {
        if index > 0 {
            vm.write_output(separator)?;
        }
        match value {
            Value::Int(int) => vm.write_output(itoa::Buffer::new().format(*int))?,
            Value::Str(string) => vm.write_output(string)?,
            _ => {
                text.clear();
                vm.write_str(value, &mut text)?;
                vm.write_output(&text)?;
            }
        }
    }
    vm.write_output(end)?;
    vm.spend(8 * args.positional.len())?;
    Ok(Value::None)
}
