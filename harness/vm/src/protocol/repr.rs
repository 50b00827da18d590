//! `repr` and `str`.

use pyparity_syntax::Feature;

use super::wrong_result;
use crate::container::Part;
use crate::error::Result;
use crate::value::Value;
use crate::vm::Vm;
use crate::{number, open, text};

impl Vm<'_> {
    /// Always a string.
    pub fn repr(&mut self, value: &Value) -> Result<Value> {
        let mut text = String::new();
        self.write_repr(value, &mut text)?;
        Ok(text.into())
    }

    /// Always a string.
    #[inline]
    pub fn str(&mut self, value: &Value) -> Result<Value> {
        match value {
            Value::Str(_) => Ok(value.clone()),
            Value::Int(int) => Ok(itoa::Buffer::new().format(*int).into()),
            Value::Instance(_) => self.call_for_text(value, Feature::DunderStr),
            _ => self.repr(value),
        }
    }

    #[inline]
    pub fn write_str(&mut self, value: &Value, out: &mut String) -> Result<()> {
        match value {
            Value::Str(text) => {
                out.push_str(text);
                self.pay_for_text(text.len(), out)
            }
            Value::Instance(_) => self.write_from_method(value, Feature::DunderStr, out),
            _ => self.write_repr(value, out),
        }
    }

    /// Shared parts make text that is far larger than the value, so it is paid for as it grows.
    #[inline]
    fn pay_for_text(&mut self, added: usize, whole: &str) -> Result<()> {
        self.spend(2 + added / 16)?;
        self.check_size(whole.len())
    }

    fn call_for_text(&mut self, value: &Value, method: Feature) -> Result<Value> {
        match self.call_special(value, method, &[])?.unwrap_or(Value::None) {
            text @ Value::Str(_) => Ok(text),
            other => Err(wrong_result(method.name(), "str", &other)),
        }
    }

    fn write_from_method(
        &mut self,
        value: &Value,
        method: Feature,
        out: &mut String,
    ) -> Result<()> {
        let text = self.call_for_text(value, method)?;
        self.write_str(&text, out)
    }

    pub fn write_repr(&mut self, value: &Value, out: &mut String) -> Result<()> {
        let start = out.len();
        match value {
            Value::Int(int) => out.push_str(itoa::Buffer::new().format(*int)),
            Value::None => out.push_str("None"),
            Value::False => out.push_str("False"),
            Value::True => out.push_str("True"),
            Value::Ellipsis => out.push_str("Ellipsis"),
            Value::NotImplemented => out.push_str("NotImplemented"),
            Value::Big(_) | Value::Float(_) => number::write_repr(self, value, out)?,
            Value::Str(string) => text::write_repr(self, string, out),
            Value::Instance(_) => self.write_from_method(value, Feature::DunderRepr, out)?,
            Value::List(_) => return self.write_container(value, "[...]", out),
            Value::Tuple(_) => return self.write_container(value, "(...)", out),
            Value::Dict(_) => return self.write_container(value, "{...}", out),
            Value::View(_) | Value::Set(_) | Value::FrozenSet(_) => {
                return self.write_container(value, "...", out);
            }
            Value::Range(range) => {
                let parts =
                    [&range.start, &range.stop, &range.step].map(|part| Value::from(part.clone()));
                self.write_call("range", &parts[..if range.step.is_one() { 2 } else { 3 }], out)?;
            }
            Value::Slice(slice) => {
                let parts = [&slice.start, &slice.stop, &slice.step].map(Value::clone);
                self.nested(|vm| vm.write_call("slice", &parts, out))?;
            }
            Value::Class(class) => {
                let module = if class.is_builtin() { "" } else { "__main__." };
                out.extend(["<class '", module, &class.qualifier, &class.name, "'>"]);
            }
            Value::Native(native)
                if native.feature.member().is_none() && !native.binds_receiver() =>
            {
                out.extend(["<built-in function ", native.feature.name(), ">"]);
            }
            _ => self.write_address(value, out),
        }
        self.pay_for_text(out.len() - start, out)
    }

    pub fn write_address(&mut self, value: &Value, out: &mut String) {
        self.open(open::ADDRESS);
        let name = match value {
            Value::Function(function) => format!("function {}", function.name(self.program)),
            _ => format!("{} object", value.type_name()),
        };
        *out += &format!("<{name} at {:#x}>", value.address().unwrap_or(0));
    }

    /// Writes `name(a, b)`.
    pub fn write_call(&mut self, name: &str, arguments: &[Value], out: &mut String) -> Result<()> {
        out.extend([name, "("]);
        self.write_items(arguments.iter().cloned(), out)?;
        out.push(')');
        Ok(())
    }

    fn write_items(
        &mut self,
        items: impl IntoIterator<Item = Value>,
        out: &mut String,
    ) -> Result<()> {
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                out.push_str(", ");
            }
            self.write_repr(&item, out)?;
        }
        Ok(())
    }

    fn write_container(
        &mut self,
        value: &Value,
        if_inside_itself: &str,
        out: &mut String,
    ) -> Result<()> {
        let address = value.address().unwrap_or(0);
        if self.in_repr.contains(&address) {
            out.push_str(if_inside_itself);
            return Ok(());
        }
        self.in_repr.push(address);
        let written = self.nested(|vm| vm.write_contents(value, out));
        self.in_repr.pop();
        written.and_then(|()| self.pay_for_text(0, out))
    }

    fn write_contents(&mut self, value: &Value, out: &mut String) -> Result<()> {
        let close = match value {
            Value::Dict(dict) => {
                out.push('{');
                // An item's `__repr__` may change the dict.
                let mut next = 0;
                while let Some((slot, key)) = dict.next_from(next, Part::Key) {
                    let item = dict.part_at(slot, Part::Value);
                    out.push_str(if next > 0 { ", " } else { "" });
                    self.write_repr(&key, out)?;
                    out.push_str(": ");
                    self.write_repr(&item, out)?;
                    next = slot + 1;
                }
                "}"
            }
            Value::View(view) => {
                out.extend([view.part.view_name(), "(["]);
                self.write_items(view.dict.parts(view.part), out)?;
                "])"
            }
            Value::Set(set) | Value::FrozenSet(set) if set.is_empty() => {
                out.push_str(value.type_name());
                "()"
            }
            Value::Set(set) | Value::FrozenSet(set) => {
                if set.len() > 1 {
                    self.open(open::SET_ORDER);
                }
                let is_frozen = matches!(value, Value::FrozenSet(_));
                out.push_str(if is_frozen { "frozenset({" } else { "{" });
                self.write_items(set.parts(Part::Key), out)?;
                if is_frozen { "})" } else { "}" }
            }
            _ => {
                out.push(if let Value::List(_) = value { '[' } else { '(' });
                self.write_items((0..).map_while(|at| value.item(at)), out)?;
                match value {
                    Value::Tuple(tuple) if tuple.len() == 1 => ",)",
                    Value::Tuple(_) => ")",
                    _ => "]",
                }
            }
        };
        out.push_str(close);
        Ok(())
    }
}
