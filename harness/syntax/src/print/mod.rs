//! From the tree to text that parses back to the same tree.
//!
//! The text keeps to what Python 3.9 and small implementations read, `match` aside.

mod expression;
mod number;
mod pattern;
mod statement;
mod string;
mod style;

use crate::{Expr, Module};
use expression::Precedence;
use style::Style;

/// The canonical text: one statement a line, and only the brackets that precedence needs.
pub fn print(module: &Module) -> String {
    print_varied(module, 0)
}

/// The same program with brackets, literals and layout chosen by the seed, to test parsers.
/// Most seeds vary little, and seed 0 nothing.
pub fn print_varied(module: &Module, seed: u64) -> String {
    let mut printer = Printer::new(Style::new(seed));
    printer.out.reserve(64 * module.body.len());
    printer.statements(&module.body);
    // Ruff's parser takes a variable named `match` for the keyword there.
    if printer.style.semicolons | printer.style.one_line_bodies != 0
        && printer.out.contains("; match")
    {
        return print(module);
    }
    printer.out
}

/// The canonical text of one expression.
pub fn print_expr(expr: &Expr) -> String {
    let mut printer = Printer::new(Style::new(0));
    printer.expr(expr, Precedence::Lambda);
    printer.out
}

/// Whether Python 3.10 can spell this f-string, whose fields may hold no backslash and no quote
/// that encloses them.
pub(crate) fn can_spell(f_string: &Expr) -> bool {
    let mut printer = Printer::new(Style::new(0));
    printer.expr(f_string, Precedence::Lambda);
    !printer.misspelled
}

struct Printer {
    out: String,
    style: Style,
    indents: usize,
    /// Inside a field of an f-string.
    in_field: bool,
    misspelled: bool,
}

impl Printer {
    fn new(style: Style) -> Self {
        Self { out: String::new(), style, indents: 0, in_field: false, misspelled: false }
    }

    #[inline]
    fn put(&mut self, text: &str) {
        self.out.push_str(text);
    }

    fn separated<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut print: impl FnMut(&mut Self, T),
    ) {
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                self.put(", ");
            }
            print(self, item);
        }
    }

    /// Items between brackets, where lines may break and a comma may trail.
    fn listed<T>(&mut self, brackets: [&str; 2], items: &[T], print: impl Fn(&mut Self, &T)) {
        self.put(brackets[0]);
        self.separated(items, |this, item| {
            if !this.in_field && this.style.varies(this.style.line_breaks) {
                this.end_line();
                this.put("  ");
            }
            print(this, item);
        });
        if !items.is_empty() && self.style.varies(self.style.trailing_commas) {
            self.put(",");
        }
        self.put(brackets[1]);
    }

    fn end_line(&mut self) {
        if self.style.varies(self.style.comments) {
            let comment = self.style.pick(&["  # note", " #", "  # it's \"(", " # \\", "\n", " "]);
            self.put(comment);
        }
        self.out.push('\n');
    }
}
