//! What CPython's grammar rejects and ruff's parser accepts.

use ruff_python_ast::{Expr, Pattern};
use ruff_text_size::{Ranged, TextRange};

use super::Converter;

impl Converter<'_, '_> {
    /// Ruff lets a bare `yield` start a larger expression, and a star take a whole `(a) or b`.
    #[inline]
    pub(super) fn check_brackets(&mut self, expr: &Expr) {
        let first = match expr {
            Expr::BinOp(it) => &*it.left,
            Expr::Compare(it) => &it.left,
            Expr::BoolOp(it) => &it.values[0],
            Expr::If(it) => &it.body,
            Expr::Attribute(it) => &it.value,
            Expr::Subscript(it) => &it.value,
            Expr::Call(it) => &it.func,
            Expr::Tuple(it) => return self.check_items(&it.elts, expr.range()),
            Expr::List(it) => return self.check_items(&it.elts, expr.range()),
            Expr::Set(it) => return self.check_items(&it.elts, expr.range()),
            Expr::Dict(it) => {
                let unpacked = it.items.iter().filter(|item| item.key.is_none());
                return unpacked.for_each(|item| self.check_unpacked(&item.value));
            }
            _ => return,
        };
        if is_yield(first) && first.start() == expr.start() {
            self.need_brackets(first);
        }
    }

    fn check_items(&mut self, items: &[Expr], display: TextRange) {
        for item in items {
            if let Expr::Starred(starred) = item {
                self.check_unpacked(&starred.value);
            } else if is_yield(item) {
                let after = self.text(TextRange::new(item.end(), display.end()));
                if !after.trim_start().starts_with(')') {
                    self.need_brackets(item);
                }
            }
        }
    }

    fn check_unpacked(&mut self, value: &Expr) {
        if matches!(value, Expr::BoolOp(_) | Expr::Compare(_) | Expr::If(_))
            && !self.source[..value.start().into()].trim_end().ends_with('(')
        {
            self.need_brackets(value);
        }
    }

    fn need_brackets(&mut self, expr: &Expr) {
        self.refuse(expr, "invalid syntax: this expression needs brackets here");
    }

    /// Ruff needs no comma after the first item of a sequence pattern.
    pub(super) fn check_comma(&mut self, items: &[Pattern]) {
        if let [first, second, ..] = items
            && !self.text(TextRange::new(first.end(), second.start())).contains(',')
        {
            self.refuse(second, "invalid syntax: a comma is missing");
        }
    }
}

fn is_yield(expr: &Expr) -> bool {
    matches!(expr, Expr::Yield(_) | Expr::YieldFrom(_))
}
