//! Shrinks literals toward 0 and toward round boundaries, and tries the simplest of other types.

use std::sync::LazyLock;

use pyparity_syntax::visit::VisitorMut;
use pyparity_syntax::{Constant, Expr, ExprKind, Feature, StmtKind, StringPart, UBig};
use rustc_hash::FxHashMap;

use super::elements::joined;
use crate::edit::Edit;
use crate::literal::{is_literal, negated, negative};
use crate::nodes::{Substitute, name_of, stands_alone};
use crate::program::Program;
use crate::search::chunks;

/// Replaces a computation whose value does not matter, and a function that only shows its calls.
pub fn use_zero<'a>(program: &'a Program) -> Vec<Edit<'a>> {
    let computed = program.expressions().into_iter().filter(|it| is_operand(it) && !is_literal(it));
    let mut edits: Vec<_> = computed.map(|expr| Edit::replace(expr, Expr::int(0))).collect();
    for stmt in program.statements() {
        let StmtKind::FunctionDef(function) = &stmt.kind else { continue };
        edits.push(Edit::splice(stmt, Vec::new).then(Edit::module(|module| {
            Substitute(&[(&function.name, &Expr::name("print"))]).visit_block(&mut module.body);
        })));
    }
    edits
}

pub fn shrink_constants<'a>(program: &'a Program) -> Vec<Edit<'a>> {
    let expressions = program.expressions();
    let mut edits = Vec::new();
    // Equal literals together first, for it may be their being equal that matters.
    let mut occurrences = FxHashMap::<_, usize>::default();
    for &expr in &expressions {
        let ExprKind::Constant(constant) = &expr.kind else { continue };
        let count = occurrences.entry(format!("{constant:?}")).or_default();
        *count += 1;
        if *count == 2 {
            for new in [Constant::Int(UBig::ZERO)].into_iter().chain(smaller(constant)) {
                edits.push(Edit::each_expr(move |other| {
                    if other == expr {
                        *other = new.clone().into();
                    }
                }));
            }
        }
    }
    let simplest = [
        Expr::int(0),
        Expr::int(1),
        Constant::None.into(),
        Expr::str(""),
        Expr::str("a"),
        ExprKind::List(Vec::new()).into(),
    ];
    for expr in expressions.into_iter().filter(|expr| is_operand(expr)) {
        let mut replacements = simplest.to_vec();
        if let ExprKind::Constant(constant) = &expr.kind {
            replacements.extend(smaller(constant).into_iter().map(Expr::from));
        } else if let ExprKind::JoinedStr(parts) = &expr.kind {
            let shorter = smaller_parts(parts).into_iter();
            replacements.extend(shorter.map(|parts| ExprKind::JoinedStr(parts).into()));
        } else if let Some(number) = negated(expr) {
            replacements.push(number.clone());
            replacements
                .extend([Expr::int(1), number.clone()].map(|it| negative(it, &program.subset)));
        }
        edits.extend(replacements.into_iter().map(|new| Edit::replace(expr, new)));
    }
    edits
}

/// Whether an expression stands for a value that a constant could take the place of.
fn is_operand(expr: &Expr) -> bool {
    stands_alone(expr) && name_of(expr).and_then(Feature::global) != Some(Feature::BuiltinPrint)
}

fn smaller(constant: &Constant) -> Vec<Constant> {
    match constant {
        Constant::None | Constant::Ellipsis => Vec::new(),
        Constant::Bool(_) => vec![Constant::Bool(false)],
        Constant::Int(number) => smaller_integers(number).into_iter().map(Constant::Int).collect(),
        Constant::Float(number) => simpler_floats(*number),
        Constant::Str(text) => {
            simpler_texts(text).into_iter().map(|text| Constant::Str(text.into())).collect()
        }
    }
}

fn smaller_integers(number: &UBig) -> Vec<UBig> {
    /// Where the integers of machines, of floats and of tagged words end.
    const BITS: [usize; 11] = [8, 16, 30, 31, 32, 53, 62, 63, 64, 96, 128];
    static ROUND: LazyLock<Vec<UBig>> = LazyLock::new(|| {
        let small = [1u8, 2, 3, 4, 5, 10, 100].map(UBig::from);
        let powers = BITS.map(|bits| UBig::ONE << bits);
        let around =
            powers.into_iter().flat_map(|power| [&power - 1u8, power.clone(), power + 1u8]);
        small.into_iter().chain(around).collect()
    });
    let mut candidates: Vec<_> = ROUND.iter().filter(|round| *round < number).cloned().collect();
    if *number > UBig::from(5u8) && !ROUND.contains(number) {
        // Leading digits alone, then ever more of them followed by zeros.
        let digits = number.to_string().len();
        let scales = || (1..digits).map(|zeros| UBig::from(10u8).pow(zeros));
        candidates.extend(scales().rev().step_by(digits.div_ceil(4)).map(|scale| number / scale));

        let kept = scales().rev().take(3);
        candidates.extend(kept.map(|scale| number / &scale * &scale));
        candidates.extend((digits < 3).then(|| number - 1u8));
    }
    candidates.extend((*number > UBig::from(10u8)).then(|| number / 2u8));
    candidates
}

fn simpler_floats(number: f64) -> Vec<Constant> {
    let round = [0.0, 1.0, 2.0, 0.5, 1.5, 0.1, 2.5, 1e16, 1e-5, 1e100, 1e308, number.trunc()];
    let rounded = [0, 1, 2, 4, 8].map(|digits| format!("{number:.digits$e}").parse().ok());
    let floats = round.into_iter().chain(rounded.into_iter().flatten()).map(Constant::Float);
    let whole = format!("{number:.0}").parse().ok().filter(|_| number < 1e40).map(Constant::Int);
    whole.into_iter().chain(floats).collect()
}

fn simpler_texts(text: &str) -> Vec<String> {
    let characters: Vec<char> = text.chars().collect();
    let spliced = |range: std::ops::Range<usize>, with: Option<char>| {
        let (before, after) = (&characters[..range.start], &characters[range.end..]);
        before.iter().chain(&with).chain(after).collect::<String>()
    };
    let mut texts: Vec<_> = chunks(characters.len()).map(|chunk| spliced(chunk, None)).collect();
    for (at, character) in characters.iter().enumerate() {
        let plainer: &[char] = match character {
            '0'..='9' => &['0', '1'],
            '\0'..='\x7f' => &['a'],
            _ => &['a', 'é'],
        };
        texts.extend(plainer.iter().map(|&with| spliced(at..at + 1, Some(with))));
    }
    texts
}

fn smaller_parts(parts: &[StringPart]) -> Vec<Vec<StringPart>> {
    let mut variants = Vec::new();
    for (at, part) in parts.iter().enumerate() {
        let replacements: Vec<_> = match part {
            StringPart::Literal(text) => {
                simpler_texts(text).into_iter().map(|it| StringPart::Literal(it.into())).collect()
            }
            StringPart::Field { value, conversion, spec } => smaller_parts(spec)
                .into_iter()
                .map(|spec| StringPart::Field {
                    value: value.clone(),
                    conversion: *conversion,
                    spec,
                })
                .collect(),
        };
        variants.extend(replacements.into_iter().map(|new| {
            joined(parts[..at].iter().cloned().chain([new]).chain(parts[at + 1..].iter().cloned()))
        }));
    }
    variants
}
