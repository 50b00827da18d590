//! Strings. A piece draws them from a few letters, so that they are found in one another.

use pyparity_syntax::Feature::{BigInt, NonAsciiStr};
use pyparity_syntax::{Constant, Expr, Name};

use crate::Maker;

/// Letters that differ in some way that a method cares about. None is newer than Unicode 13.
const LETTERS: &[&str] = &[
    "ab",
    "abc",
    "aAbZ",
    " ",
    "  \t\n",
    "019",
    ",.-_+",
    "\n\r",
    "éñÉü",
    "'\"\\",
    "中😀я",
    "ßİǅﬁΣσ",
    "\t\x0b\x0c\x1c\x1f",
    "²½٣Ⅷ",
    "\u{a0}\u{85}\u{2028}\u{3000}\u{200b}",
    "\0\x7f\x1b\u{ad}\u{301}\u{ffff}",
    "%{}#@[`~",
];

/// Strings with much in them to get wrong, and strings that are of just one class.
const PHRASES: &[&str] = &[
    " a b  c ",
    "a,b,,c,",
    "it's x2y mIxEd",
    "aaaa",
    "-12",
    "a\nb\r\n\nc\rd\n",
    "A1",
    "ababa",
    "Hello World",
    "añß€ İﬁ😀",
    "0",
    "\tab\tc\n\td",
    "+7",
    " ",
    "'\"\\",
    "abc",
    "x_1",
    "ABC",
    "\x1c\u{a0}a\x0bb\u{2028}c\u{85}\x0c",
    "ΑΣ ǆΣΑ éÉ",
    "123",
    "\0\x7f\u{ad}\u{ffff}",
    "²",
    "٣",
    "1a",
    "a.b-c_d",
    "\"a\"",
    "\n",
];

const DIGITS: &[&str] = &[
    "12", "0", "1_000", "007", "ff", "0x1F", "0b101", "inf", "10", "0o17", "1.5", "1e3", "nan",
    ".5", "5.", "z", "", "00", "0_0", "1__0", "_1", "1_", "0x_f", "0X", "1E-2", "1e", "1_0.0_1",
    "Infinity", "1e999", "1 2", "٣", "²", ".", "0.1e1_0", "infinit", "1\0", "0B1", "1e-400",
];

const LONG_DIGITS: &[&str] = &[
    "9223372036854775808",
    "9007199254740993",
    "18446744073709551616",
    "0.1000000000000000055511151231257827",
    "123456789012345678901234567890",
    "2.4703282292062328e-324",
];

const HEX_DIGITS: &[&str] = &[
    "0x1.8p1",
    "0x0p0",
    "1",
    "a.8",
    "0x.1p4",
    "0x1p-1074",
    "0x1p1024",
    "inf",
    "0x",
    "1p",
    "0x1.fffffffffffff8p0",
    "0x1.00000000000008p0",
    "0X1P+2",
    "0x1p-1075",
];

impl Maker {
    /// The text, less what the subset or the place cannot spell.
    pub fn spellable(&self, text: &str) -> Name {
        let (quoted, unicode) = (self.at.quoted, self.has(NonAsciiStr));
        if !quoted && unicode {
            return text.into();
        }
        let plain =
            |letter: char| letter.is_ascii_alphanumeric() || " ,.-+_%<>=^*".contains(letter);
        text.chars().filter(|&it| if quoted { plain(it) } else { it.is_ascii() }).collect()
    }

    pub fn text(&self, text: &str) -> Expr {
        Constant::Str(self.spellable(text)).into()
    }

    fn letters(&mut self) -> &[char] {
        if self.theme.letters.is_empty() {
            self.theme.letters.push(self.dice.pick(&['a', 'b', 'a', 'A']));
            for _ in 0..self.dice.between(2, 3) {
                let group = self.dice.pick_early(LETTERS);
                for _ in 0..2 {
                    self.theme.letters.extend(self.dice.among(group.chars()));
                }
            }
        }
        &self.theme.letters
    }

    pub fn letter(&mut self) -> char {
        let count = self.letters().len();
        self.theme.letters[self.dice.below(count)]
    }

    /// Text of the piece's first three letters, in which parts repeat and overlap.
    fn repetitive(&mut self, length: usize) -> Name {
        self.letters();
        (0..length).map(|_| self.theme.letters[self.dice.pick(&[0, 1, 0, 1, 0, 2])]).collect()
    }

    fn str_value(&mut self) -> Name {
        let length = self.dice.between(1, 7);
        let text: Name = match self.dice.below(20) {
            0 | 1 => return Name::default(),
            2..=4 if !self.theme.strings.is_empty() => return self.part_of_used_string(),
            5..=9 => self.repetitive(length + 1),
            10..=12 => (0..length).map(|_| self.letter()).collect(),
            _ => self.dice.pick_early(PHRASES).into(),
        };
        if self.theme.strings.len() == self.theme.strings.inline_size() {
            self.theme.strings.remove(0);
        }
        self.theme.strings.push(text.clone());
        text
    }

    pub fn part_literal(&mut self) -> Expr {
        let text = match self.dice.below(10) {
            0 | 1 => Name::default(),
            2..=4 if !self.theme.strings.is_empty() => self.part_of_used_string(),
            5..=7 => self.repetitive(2),
            _ => self.repetitive(1),
        };
        self.text(&text)
    }

    /// A start, an end or a middle of a string used before.
    fn part_of_used_string(&mut self) -> Name {
        let whole = &self.theme.strings[self.dice.below(self.theme.strings.len())];
        let length = whole.chars().count();
        let taken = self.dice.pick(&[1, 1, 2, 2, 3, length]).min(length);
        let skipped = match self.dice.below(3) {
            0 => 0,
            1 => length - taken,
            _ => self.dice.below(length - taken + 1),
        };
        whole.chars().skip(skipped).take(taken).collect()
    }

    pub fn str_literal(&mut self) -> Expr {
        let text = self.str_value();
        self.text(&text)
    }

    /// Text that is a number, or nearly.
    pub fn numeral(&mut self, hexadecimal: bool) -> Expr {
        let digits = match hexadecimal {
            true => self.dice.pick(HEX_DIGITS),
            false if self.maybe(8, &[BigInt]) => self.dice.pick(LONG_DIGITS),
            false => self.dice.pick_early(DIGITS),
        };
        let before =
            self.dice.pick_early(&["", "", "", "-", "", "+", " ", " -", "- ", "--", "\u{a0}"]);
        let after = self.dice.pick_early(&["", "", "", "", "", " ", "\n"]);
        self.text(&[before, digits, after].concat())
    }
}
