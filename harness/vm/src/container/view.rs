//! The live views of a dict: `keys()`, `values()` and `items()`.

use pyparity_syntax::{BinaryOp, CompareOp, Feature};

use super::{Dict, Part};
use crate::error::Result;
use crate::open;
use crate::value::{Ref, Value};
use crate::vm::Vm;

pub struct View {
    pub dict: Ref<Dict>,
    pub part: Part,
}

impl Value {
    /// The table of a set, or of a view that behaves as one, and the part that makes a member.
    pub fn as_set_like(&self) -> Option<(&Dict, Part)> {
        match self {
            Self::Set(set) | Self::FrozenSet(set) => Some((set, Part::Key)),
            Self::View(view) if view.part != Part::Value => Some((&view.dict, view.part)),
            _ => None,
        }
    }
}

impl Vm<'_> {
    /// Whether a dict has this key and value, as `pair in dict.items()` asks.
    pub fn has_item(&mut self, dict: &Dict, pair: &Value) -> Result<bool> {
        let Value::Tuple(pair) = pair else { return Ok(false) };
        let [key, value] = &pair[..] else { return Ok(false) };
        match self.dict_get(dict, key)? {
            Some(found) => self.same_or_equal(&found, value),
            None => Ok(false),
        }
    }

    /// Compares sets and views by inclusion. None unless both are like sets.
    pub fn compare_as_sets(
        &mut self,
        op: CompareOp,
        left: &Value,
        right: &Value,
    ) -> Result<Option<bool>> {
        // A set leaves the comparison to a view, which looks for its own members in the set.
        let view_leads = matches!(right, Value::View(_)) && !matches!(left, Value::View(_));
        let (part, whole) = match op {
            CompareOp::Gt | CompareOp::GtE => (right, left),
            CompareOp::Eq | CompareOp::NotEq if view_leads => (right, left),
            _ => (left, right),
        };
        let (Some((inner, member)), Some((outer, _))) = (part.as_set_like(), whole.as_set_like())
        else {
            return Ok(None);
        };
        let mut holds = match op {
            CompareOp::Eq | CompareOp::NotEq => inner.len() == outer.len(),
            CompareOp::Lt | CompareOp::Gt => inner.len() < outer.len(),
            _ => inner.len() <= outer.len(),
        };
        if holds {
            self.spend(inner.len())?;
            for item in inner.parts(member) {
                if !self.contains(whole, &item)? {
                    holds = false;
                    break;
                }
            }
        }
        Ok(Some(holds != (op == CompareOp::NotEq)))
    }

    /// A set operator with a view on one side and any iterable on the other.
    pub fn view_operation(&mut self, op: BinaryOp, left: &Value, right: &Value) -> Result<Value> {
        self.exercise(Feature::DictViewSetOperation);
        let has_pairs = |side: &Value| matches!(side, Value::View(view) if view.part == Part::Item);
        let result =
            self.set_of(left).and_then(|set| self.update_set(op, &set, right).map(|()| set));
        // For these, CPython hashes only the members that reach the result.
        let may_skip_hashing = matches!(op, BinaryOp::BitAnd | BinaryOp::BitXor);
        if result.is_err() && may_skip_hashing && (has_pairs(left) || has_pairs(right)) {
            self.open(open::VERSION);
        }
        result.map(Value::Set)
    }
}
