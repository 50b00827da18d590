//! What CPython knows of each character. Asking about one that newer versions of Unicode have
//! added or changed touches open behaviour, if the answer is what changed.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::vm::Vm;

const UNICODE_VERSION: &str = "a character on which versions of Unicode disagree";

/// A set of the constants below.
pub type Properties = u16;

/// The letter that stands for each bit in the table.
const LETTERS: &str = "adgnlutipbcm";
pub const ALPHA: Properties = 1;
pub const DECIMAL: Properties = 1 << 1;
pub const DIGIT: Properties = 1 << 2;
pub const NUMERIC: Properties = 1 << 3;
pub const LOWER: Properties = 1 << 4;
pub const UPPER: Properties = 1 << 5;
pub const TITLE: Properties = 1 << 6;
pub const CASE_IGNORABLE: Properties = 1 << 7;
pub const PRINTABLE: Properties = 1 << 8;
pub const BEGINS_NAME: Properties = 1 << 9;
pub const CONTINUES_NAME: Properties = 1 << 10;
/// No character has this, but it is disputed for those whose case mappings have changed.
const MAPPINGS: Properties = 1 << 11;
pub const CASED: Properties = LOWER | UPPER | TITLE;

/// Characters from `first` up to the next run's.
#[derive(Clone, Copy)]
struct Run {
    first: u32,
    properties: Properties,
    disputed: Properties,
}

#[derive(Default)]
struct Table {
    runs: Vec<Run>,
    /// The run of each character of the commonest alphabets.
    low_runs: Vec<Run>,
    titles: FxHashMap<u32, String>,
    folds: FxHashMap<u32, String>,
}

static TABLE: LazyLock<Table> = LazyLock::new(|| Table::read(include_str!("table.txt")));

impl Table {
    fn read(text: &str) -> Self {
        let code = |word: &str| u32::from_str_radix(word, 16).expect("a code point");
        let string = |words: &str| words.split(' ').map(code).filter_map(char::from_u32).collect();
        let bits =
            |word: &str| word.chars().filter_map(|c| LETTERS.find(c)).map(|at| 1 << at).sum();
        let mut table = Self::default();
        for line in text.lines().filter(|line| !line.starts_with('#')) {
            let (kind, rest) = line.split_once(' ').expect("a kind of row");
            let (first, rest) = rest.split_once(' ').expect("a code point");
            let first = code(first);
            match kind {
                "title" => _ = table.titles.insert(first, string(rest)),
                "fold" => _ = table.folds.insert(first, string(rest)),
                _ => {
                    let (properties, disputed) = rest.split_once(' ').expect("two sets");
                    table.runs.push(Run {
                        first,
                        properties: bits(properties),
                        disputed: bits(disputed),
                    });
                }
            }
        }
        table.low_runs = (0..0x500).map(|code| table.search(code)).collect();
        table
    }

    fn search(&self, code: u32) -> Run {
        self.runs[self.runs.partition_point(|run| run.first <= code) - 1]
    }

    #[inline]
    fn run(&self, c: char) -> Run {
        self.low_runs.get(c as usize).copied().unwrap_or_else(|| self.search(c.into()))
    }
}

/// Whether the character has any of these properties.
#[inline]
pub fn has(vm: &mut Vm, c: char, any_of: Properties) -> bool {
    // Letters and digits are asked about most, and need no table.
    let properties = match c {
        'a'..='z' => ALPHA | LOWER | PRINTABLE | BEGINS_NAME | CONTINUES_NAME,
        'A'..='Z' => ALPHA | UPPER | PRINTABLE | BEGINS_NAME | CONTINUES_NAME,
        '0'..='9' => DECIMAL | DIGIT | NUMERIC | PRINTABLE | CONTINUES_NAME,
        ' ' => PRINTABLE,
        _ => return has_in_table(vm, c, any_of),
    };
    properties & any_of != 0
}

#[inline(never)]
fn has_in_table(vm: &mut Vm, c: char, any_of: Properties) -> bool {
    let run = TABLE.run(c);
    let found = run.properties & any_of;
    if run.disputed & any_of != 0 && found & !run.disputed == 0 {
        vm.open(UNICODE_VERSION);
    }
    found != 0
}

#[inline]
pub fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\x1c'..='\x1f')
}

/// The value of a decimal digit of any script.
#[inline]
pub fn decimal_value(vm: &mut Vm, c: char) -> Option<u8> {
    if c.is_ascii() {
        return c.to_digit(10).map(|digit| digit as u8);
    }
    // Unicode keeps each script's ten digits together and in order.
    has(vm, c, DECIMAL).then(|| ((u32::from(c) - TABLE.run(c).first) % 10) as u8)
}

#[derive(Clone, Copy)]
pub enum Case {
    Lower,
    Upper,
    Title,
    Folded,
}

/// Writes a character in a case, whatever surrounds it.
#[inline]
pub fn write_in_case(vm: &mut Vm, c: char, case: Case, out: &mut String) {
    let lower = matches!(case, Case::Lower | Case::Folded);
    if c.is_ascii() {
        return out.push(if lower { c.to_ascii_lowercase() } else { c.to_ascii_uppercase() });
    }
    has(vm, c, MAPPINGS);
    let special = match case {
        Case::Title => TABLE.titles.get(&c.into()),
        Case::Folded => TABLE.folds.get(&c.into()),
        Case::Lower | Case::Upper => None,
    };
    match special {
        Some(text) => out.push_str(text),
        None if lower => out.extend(c.to_lowercase()),
        None => out.extend(c.to_uppercase()),
    }
}
