//! One bug, as far as a fuzzer can tell: a symptom, and what a program needs in order to show it.

use pyparity_syntax::FeatureSet;

use super::needs::{Grain, SCAFFOLDING, needs};
use super::shrink::Case;
use super::symptom::{Act, Evidence, Symptom};
use crate::judge::Mismatch;

#[derive(Clone, Debug)]
pub struct Cause {
    /// Safe as a file name, and the same for this cause in every run and on every machine.
    pub id: String,
    /// The symptom and the needs, in one line.
    pub title: String,
    pub minimal: String,
    /// What `minimal` does in fresh processes.
    pub mismatch: Mismatch,
    /// The features of `minimal`, without those that every program has.
    pub needs: FeatureSet,
    /// The stage of the VM that is at fault, if the VM is under test.
    pub blame: Option<String>,
}

impl Cause {
    pub(super) fn new(minimal: Case, mismatch: Mismatch) -> Self {
        let title = title(&minimal, Grain::Values);
        let needs = mismatch.features - SCAFFOLDING;
        Self { id: id_of(&title), title, minimal: minimal.source, mismatch, needs, blame: None }
    }
}

/// Two programs with the same title have the same cause.
pub fn title(case: &Case, grain: Grain) -> String {
    let Evidence { symptom, messages: [ours, theirs], manner, .. } = &case.evidence;
    let needs = |grain| Vec::from_iter(needs(&case.source, grain)).join(", ");
    let (what, why) = match (&symptom.tested, &symptom.reference) {
        // However a program leaves a local variable unbound, this is one bug.
        (Act::Raises(class), Act::Raises(right))
            if [class, right] == ["NameError", "UnboundLocalError"] =>
        {
            (symptom.to_string(), String::new())
        }
        // Whatever the reference goes on to do, the target has stopped where it should not have.
        (Act::Raises(class), _) if names_a_check(ours) || is_refusal(class, ours) => {
            (format!("unexpected {class}"), format!("'{ours}'"))
        }
        _ if grain != Grain::Values => (symptom.to_string(), needs(grain)),
        (Act::Raises(class), _) if !ours.is_empty() => {
            (format!("unexpected {class}"), format!("{}, '{ours}'", needs(Grain::Operations)))
        }
        (_, Act::Raises(_)) if names_a_check(theirs) => {
            (symptom.to_string(), format!("{}, '{theirs}'", needs(Grain::Operations)))
        }
        (_, Act::Raises(class)) if class == "TypeError" => {
            (symptom.to_string(), needs(Grain::Types))
        }
        _ if *symptom == Symptom::WRONG_OUTPUT => (manner.to_string(), needs(grain)),
        _ => (symptom.to_string(), needs(grain)),
    };
    if why.is_empty() { what } else { format!("{what}: {}", why.trim_start_matches(", ")) }
}

/// Whether a compiler said what it does not accept.
fn is_refusal(class: &str, gist: &str) -> bool {
    class == "SyntaxError" && !gist.is_empty() && !gist.contains("syntax")
}

/// Whether a message comes from one place in an implementation, and so says more of a cause than
/// operands do. The messages that any slip may lead to say nothing.
fn names_a_check(gist: &str) -> bool {
    const COMMON: &[&str] = &[
        "attribute",
        "callable",
        "empty",
        "convert",
        "defined",
        "index",
        "instance",
        "interpreted",
        "iterable",
        "literal",
        "local",
        "missing",
        "operand",
        "positional",
        "subscriptable",
        "support",
        "supported",
        "syntax",
        "unpack",
        "unsupported",
        "zero",
    ];
    let mut words = gist.split(' ');
    words.clone().count() >= 3 && !words.any(|word| COMMON.contains(&word))
}

/// The first words of the needs, for people, and a hash of the whole title.
fn id_of(title: &str) -> String {
    // FNV-1a, because a library's hash may change with its version or with the machine.
    let hash = title
        .bytes()
        .fold(0x811c_9dc5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
    let needs = title.split_once(": ").map_or(title, |(_, needs)| needs);
    let words = needs.split(|it: char| !it.is_ascii_alphanumeric()).filter(|it| it.len() > 1);
    let words: Vec<_> = words.take(2).collect();
    format!("{}-{hash:08x}", words.join("-").to_lowercase()).trim_start_matches('-').to_owned()
}
