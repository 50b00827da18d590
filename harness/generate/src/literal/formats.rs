//! The little languages of `format`, `str.format` and `%`.

use std::fmt::Write;

use pyparity_syntax::Name;

use super::Pool;
use crate::Maker;
use crate::types::Type;

/// The kinds of value that have specs of their own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Formatted {
    Int,
    Float,
    Str,
    /// An int that is shown as a character.
    Codepoint,
}

impl Maker {
    pub fn formatted_kind(&mut self) -> Formatted {
        match self.dice.below(20) {
            7..=14 if self.has_floats() => Formatted::Float,
            15..=18 => Formatted::Str,
            19 => Formatted::Codepoint,
            _ => Formatted::Int,
        }
    }

    pub fn formatted_type(&mut self, kind: Formatted) -> Type {
        match kind {
            Formatted::Int => Type::Int(self.theme.width),
            Formatted::Float => Type::AnyFloat,
            Formatted::Str => Type::Str,
            Formatted::Codepoint => Type::Pool(Pool::Codepoint),
        }
    }

    fn option_at(&mut self, chance: u8, options: &[&str], text: &mut Name) {
        if self.dice.percent(chance) {
            text.push_str(self.dice.pick_early(options));
        }
    }

    fn width_at(&mut self, chance: u8, text: &mut Name) {
        self.option_at(chance, &["8", "5", "12", "9", "1", "6", "7", "10", "3", "20", "4"], text);
    }

    fn precision_at(&mut self, chance: u8, text: &mut Name) {
        self.option_at(chance, &[".2", ".0", ".1", ".3", ".6", ".10", ".17", ".25"], text);
    }

    /// A format spec that mostly suits the kind.
    pub fn spec(&mut self, kind: Formatted) -> Name {
        let mut spec = Name::default();
        let (numeric, wrong) = (matches!(kind, Formatted::Int | Formatted::Float), 3);
        if self.dice.percent(35) {
            self.option_at(50, &["*", "0", " ", "x", "<", "é", "-"], &mut spec);
            self.option_at(100, &[">", "<", "^", if numeric { "=" } else { "^" }, "="], &mut spec);
        }
        self.option_at(if numeric { 30 } else { wrong }, &["+", " ", "-"], &mut spec);
        self.option_at(if numeric { 22 } else { wrong }, &["#"], &mut spec);
        self.option_at(if numeric { 28 } else { 8 }, &["0"], &mut spec);
        self.width_at(65, &mut spec);
        self.option_at(if numeric { 25 } else { wrong }, &[",", "_"], &mut spec);
        let (precise, types): (u8, &[&str]) = match kind {
            Formatted::Int => {
                (wrong, &["d", "x", "b", "o", "X", "d", "n", "f", "e", "%", "g", "s"])
            }
            Formatted::Float => (65, &["f", "g", "e", "%", "f", "G", "E", "F", "n", "d"]),
            Formatted::Str => (40, &["s", "s", "s", "d"]),
            Formatted::Codepoint => (wrong, &["c"]),
        };
        self.precision_at(precise, &mut spec);
        self.option_at(if kind == Formatted::Codepoint { 100 } else { 72 }, types, &mut spec);
        spec
    }

    /// What follows the `%` and any key in a directive. `width` stands in for a number.
    pub fn directive(&mut self, kind: Formatted, width: Option<&str>) -> Name {
        let mut directive = Name::default();
        for _ in 0..2 {
            self.option_at(35, &["0", "-", "+", "#", " "], &mut directive);
        }
        match width {
            Some(width) => directive.push_str(width),
            None => {
                self.width_at(55, &mut directive);
                self.precision_at(if kind == Formatted::Float { 60 } else { 25 }, &mut directive);
            }
        }
        let types: &[&str] = match kind {
            Formatted::Int => &["d", "x", "o", "s", "i", "X", "r", "f", "e", "u", "g", "y"],
            Formatted::Float => &["f", "g", "e", "s", "G", "E", "r", "F", "x"],
            Formatted::Str => &["s", "r", "a", "s", "c", "d"],
            Formatted::Codepoint => &["c"],
        };
        self.option_at(100, types, &mut directive);
        directive
    }

    /// Text between fields, in which `escape` stands for itself when doubled.
    pub fn filler(&mut self, escapes: &[&'static str]) -> &'static str {
        match self.dice.percent(12) {
            true => self.dice.pick(escapes),
            false => self.dice.pick(&["", "", "|", "a ", "<", "é"]),
        }
    }

    /// A template for `str.format` that is made with no regard to the arguments.
    pub fn loose_template(&mut self) -> Name {
        let mut template = Name::default();
        for _ in 0..self.dice.between(1, 2) {
            let filler = self.filler(&["{{", "}}", "{{}}", "{", "}"]);
            let field = self.dice.pick_early(&["", "0", "a", "", "1", "b", "0[0]", "a[a]", "00"]);
            let rest = self.dice.pick_early(&["", "", "!r", "!s", ":>4", "!a", ":", "!r:^7", "!x"]);
            write!(template, "{filler}{{{field}{rest}}}|").expect("writing to a string");
        }
        template
    }
}
