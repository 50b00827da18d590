//! One bug, as far as a fuzzer can tell: a symptom, and what a program needs in order to show it.

use pyparity_syntax::FeatureSet;

use super::needs::{Grain, SCAFFOLDING, needs};
use super::symptom::Evidence;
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
    pub(super) fn new(minimal: String, mismatch: Mismatch) -> Self {
        let title = title(&minimal, &Evidence::of(&mismatch), Grain::Values);
        let needs = mismatch.features - SCAFFOLDING;
        Self { id: id_of(&title), title, minimal, mismatch, needs, blame: None }
    }
}

pub fn title(source: &str, evidence: &Evidence, grain: Grain) -> String {
    let needs = Vec::from_iter(needs(source, grain)).join(", ");
    if needs.is_empty() {
        evidence.symptom.to_string()
    } else {
        format!("{}: {needs}", evidence.symptom)
    }
}

/// The first words of the needs, for people, and a hash of the whole title.
pub fn id_of(title: &str) -> String {
    // FNV-1a, because a library's hash may change with its version or with the machine.
    let hash = title
        .bytes()
        .fold(0x811c_9dc5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
    let needs = title.split_once(": ").map_or(title, |(_, needs)| needs);
    let words = needs.split(|it: char| !it.is_ascii_alphanumeric()).filter(|it| it.len() > 1);
    let words: Vec<_> = words.take(2).collect();
    format!("{}-{hash:08x}", words.join("-").to_lowercase()).trim_start_matches('-').to_owned()
}
