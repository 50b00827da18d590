//! Tells whether a value's text has changed between two points, without making that text.

use crate::container::Part;
use crate::error::Result;
use crate::open;
use crate::value::Value;
use crate::vm::Vm;

/// A value with more parts than this, as one that holds itself has, is taken to have changed.
const MOST_PARTS: usize = 1000;

/// The value and all that it holds, each container with its length. None if the program's own
/// code would make the text of any of them.
fn parts_of(value: &Value) -> Option<Vec<Value>> {
    let (mut parts, mut next) = (vec![value.clone()], 0);
    while let Some(part) = parts.get(next) {
        next += 1;
        let inside = match part {
            Value::Instance(_) => return None,
            Value::Dict(table) | Value::Set(table) => {
                Some([table.parts(Part::Key), table.parts(Part::Value)].concat())
            }
            Value::View(view) => Some(vec![Value::Dict(view.dict.clone())]),
            _ => part.with_items(<[_]>::to_vec),
        };
        if let Some(inside) = inside {
            parts.push(inside.len().into());
            parts.extend(inside);
        }
        if parts.len() > MOST_PARTS {
            return None;
        }
    }
    Some(parts)
}

impl Vm<'_> {
    /// The value, paired with its parts.
    pub(super) fn watch(&mut self, value: Value) -> Result<Value> {
        let parts = parts_of(&value).unwrap_or_default();
        self.spend(parts.len())?;
        Ok(Value::pair(value, Value::tuple(parts)))
    }

    pub(super) fn unwatch(&mut self, watched: &Value) -> Result<Value> {
        let [value, before] = [0, 1].map(|at| watched.item(at).unwrap_or_default());
        let is_same = |now: Vec<Value>| {
            before.with_items(|before| {
                before.len() == now.len() && before.iter().zip(&now).all(|(a, b)| a.is(b))
            })
        };
        if parts_of(&value).and_then(is_same) != Some(true) {
            self.spend(MOST_PARTS)?;
            self.open(open::VERSION);
        }
        Ok(value)
    }
}
