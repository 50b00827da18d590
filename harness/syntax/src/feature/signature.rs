//! The signatures in the feature list.
//!
//! They read as Python's do, except that `?` after a name makes the parameter optional. The VM
//! binds arguments by them, and the generator and the probe make arguments of their shapes.

use crate::ParameterKind;

#[derive(Clone, Debug, PartialEq)]
pub struct Signature {
    pub parameters: Vec<SignatureParameter>,
    pub returns: Shape,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SignatureParameter {
    pub name: &'static str,
    pub kind: ParameterKind,
    pub optional: bool,
    pub shape: Shape,
}

/// The values that suit a parameter, or that a call gives.
#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    /// A capital letter stands for one type throughout a signature: `T`, `U` and `V` for any, `N`
    /// for a number, `S` for one that sums exactly, `K` for a key, `M` for a set's member, `O` and
    /// `P` for ordered ones. A method's receiver is `list[T]` (or `list[O]`), `tuple[T]`,
    /// `generator[T]`, `dict[K,V]`, `set[M]` or `frozenset[M]`.
    Variable(char),
    /// A type with its arguments, such as `list[str]` or `function[T,U]`, or one of these:
    ///
    /// - ints: `index` (near the ends of a sequence, or far beyond), `count` (cost grows with it),
    ///   `size` (a length or a position), `exponent`, `digits`, `base`, `codepoint`
    /// - `real`: a float that is not NaN
    /// - strings: `char`, `word`, `numeral`, `hexnumeral`, `spec`, `attribute`
    /// - `field`: a value for a field of the receiver, which is a template
    /// - `sized`, `sequence[T]`, `iterable[T]`, and `bag[T]`, whose order does not matter
    /// - `spread[T]`: further items, and with them the first argument is an item too
    /// - `arbitrary[T]`: whichever member the implementation likes
    /// - `class`, `classes`, `exception`, and `opaque`, whose `repr` holds an address
    /// - `never`: no made-up value suits
    Named(&'static str, Vec<Shape>),
    Either(Vec<Shape>),
}

impl Signature {
    pub(super) fn parse(text: &'static str) -> Self {
        let (parameters, returns) = text[1..].split_once(") -> ").expect("a result shape");
        let mut parsed: Vec<SignatureParameter> = Vec::new();
        let mut next_kind = ParameterKind::Plain;
        for parameter in parameters.split_terminator(", ") {
            if parameter == "/" {
                parsed.iter_mut().for_each(|it| it.kind = ParameterKind::PositionalOnly);
            } else if let Some((name, shape)) = parameter.split_once(": ") {
                let kind = match name.matches('*').count() {
                    0 => next_kind,
                    1 => ParameterKind::VarPositional,
                    _ => ParameterKind::VarKeyword,
                };
                let optional = name.contains(['*', '?']);
                let name = name.trim_matches(['*', '?']);
                parsed.push(SignatureParameter {
                    name,
                    kind,
                    optional,
                    shape: Shape::parse(shape),
                });
            }
            if parameter.starts_with('*') {
                next_kind = ParameterKind::KeywordOnly;
            }
        }
        Self { parameters: parsed, returns: Shape::parse(returns) }
    }
}

impl Shape {
    pub fn parse(text: &'static str) -> Self {
        let choices = parse_separated(text, '|');
        if !choices.is_empty() {
            return Self::Either(choices);
        }
        match (text.split_once('['), text.as_bytes()) {
            (Some((name, rest)), _) => {
                let inside = &rest[..rest.len() - 1];
                let several = parse_separated(inside, ',');
                Self::Named(
                    name,
                    if several.is_empty() { vec![Self::parse(inside)] } else { several },
                )
            }
            (None, &[letter]) => Self::Variable(letter.into()),
            (None, _) => Self::Named(text, Vec::new()),
        }
    }
}

/// The shapes between separators outside brackets; none when there is no such separator.
fn parse_separated(text: &'static str, separator: char) -> Vec<Shape> {
    let mut depth = 0;
    let parts: Vec<_> = text
        .split(|c| {
            depth += i32::from(c == '[') - i32::from(c == ']');
            depth == 0 && c == separator
        })
        .collect();
    if parts.len() == 1 { Vec::new() } else { parts.into_iter().map(Shape::parse).collect() }
}
