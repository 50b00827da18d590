//! Coverage-guided fuzzing with `cargo fuzz`. This is a whole fuzz target for an engine:
//!
//! ```text
//! fuzz_target!(init: fuzzing::init(Matchup::engine(MyEngine::new), &["known"]), |program: Program| {
//!     program.assert_agrees()
//! });
//! ```
//!
//! And this is what it does with each input:
//!
//! ```
//! use arbitrary::{Arbitrary, Unstructured};
//! use pyparity::{Matchup, Subset, Tier, TreeWalker, fuzzing};
//!
//! let matchup = Matchup::engine(|| TreeWalker).with_subset(Subset::builtin(Tier::TinyPy));
//! fuzzing::init(matchup, &[]);
//! fuzzing::Program::arbitrary_take_rest(Unstructured::new(b"any bytes"))?.assert_agrees();
//! # Ok::<(), arbitrary::Error>(())
//! ```

use std::fmt;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use anstream::adapter::strip_str;
use arbitrary::{Arbitrary, Unstructured};
use pyparity_cpython::InProcess;
use pyparity_generate::Generator;
use pyparity_syntax::Subset;

use crate::input::Input;
use crate::judge::{Judgement, Judges, Matchup, Origin};
use crate::known::KnownList;
use crate::report::terminal;
use crate::triage::Triage;
use crate::{Error, Stop};

/// The variable that names the subset, or its file, in place of the matchup's own.
pub const SUBSET_VARIABLE: &str = "PYPARITY_SUBSET";

static FUZZER: OnceLock<Fuzzer> = OnceLock::new();

/// LeakSanitizer asks this before it looks. CPython never frees all that it has, so leak checks
/// are off in a target that may have started it.
// SAFETY: the name and signature are those of a hook that the sanitizer lets programs define.
#[unsafe(no_mangle)]
extern "C" fn __lsan_is_turned_off() -> std::ffi::c_int {
    FUZZER.get().is_some().into()
}

struct Fuzzer {
    generator: Generator,
    judges: &'static Judges,
    known: KnownList,
    triage: Mutex<Triage<'static>>,
}

/// Chooses what is tested, and the files or folders of divergences to pass over.
///
/// The reference becomes CPython in this process. Without this call, the VM is tested.
///
/// # Panics
///
/// If the engines, the subset or the known list cannot be loaded.
pub fn init(matchup: Matchup, known: &[&str]) {
    FUZZER.get_or_init(|| Fuzzer::new(matchup, known));
}

impl Fuzzer {
    fn get() -> &'static Self {
        FUZZER.get_or_init(|| Self::new(Matchup::vm(), &[]))
    }

    fn new(mut matchup: Matchup, known: &[&str]) -> Self {
        if let Ok(name) = std::env::var(SUBSET_VARIABLE) {
            matchup.subset = or_panic(Subset::load(&name));
        }
        matchup.reference = Arc::new(|| Ok(Box::new(InProcess::new())));
        let generator = Generator::new(matchup.subset.features);
        let judges = Box::leak(Box::new(Judges::new(matchup)));
        let mut triage = Triage::new(judges, Stop::default());
        let known = or_panic(Input::under_all(&Vec::from_iter(known.iter().map(PathBuf::from))));
        let known = or_panic(KnownList::learn(&known, judges, &mut triage));
        Self { generator, judges, known, triage: Mutex::new(triage) }
    }

    /// What is wrong with a generated program, if anything is.
    fn complaint(&self, source: &str) -> Result<Option<String>, Error> {
        let judges = self.judges;
        Ok(match judges.with(|judge| judge.judge(source, Origin::Generated))? {
            Judgement::Diverge(mismatch) => {
                let mut triage = self.triage.lock().unwrap_or_else(PoisonError::into_inner);
                if self.known.entry_for(source, &mismatch, &mut triage)?.is_some() {
                    return Ok(None);
                }
                let (tested, reference) = judges.identities()?;
                let sides = [(&tested, &mismatch.tested), (&reference, &mismatch.reference)];
                let outcomes = terminal::outcomes(sides).to_string();
                Some(format!("{}\n{}", mismatch.divergence, strip_str(&outcomes)))
            }
            // For the VM these are faults too: its own or the generator's.
            Judgement::Refused(refusal) if judges.tests_vm() => Some(format!("refused: {refusal}")),
            Judgement::Inconclusive { reason } if judges.tests_vm() => {
                Some(format!("inconclusive: {reason}"))
            }
            Judgement::Agree { .. }
            | Judgement::Refused(_)
            | Judgement::Inconclusive { .. }
            | Judgement::Unsupported { .. } => None,
        })
    }
}

/// A generated program, as a fuzz target's input. `cargo fuzz fmt` shows it as Python.
pub struct Program(String);

impl Program {
    pub fn source(&self) -> &str {
        &self.0
    }

    /// # Panics
    ///
    /// With the program and both outcomes, if they differ in a way that is not known.
    pub fn assert_agrees(&self) {
        if let Some(complaint) = or_panic(Fuzzer::get().complaint(&self.0)) {
            panic!("\n\n{}\n{complaint}", self.0);
        }
    }
}

impl<'a> Arbitrary<'a> for Program {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
        Ok(Self(Fuzzer::get().generator.source(bytes)))
    }
}

impl fmt::Debug for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// As much of a fuzz target's input as is UTF-8. `cargo fuzz fmt` shows it as it is.
pub struct Text<'a>(pub &'a str);

impl<'a> Arbitrary<'a> for Text<'a> {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
        let mut chunks = bytes.bytes(bytes.len())?.utf8_chunks();
        Ok(Self(chunks.next().map_or("", |chunk| chunk.valid())))
    }
}

impl fmt::Debug for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }
}

fn or_panic<T>(result: Result<T, impl fmt::Display>) -> T {
    result.unwrap_or_else(|error| panic!("pyparity cannot fuzz: {error}"))
}
