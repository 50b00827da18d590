//! CPython's compiler judges what is admitted, and what is printed.

use std::io::Write;
use std::process::{Command, Stdio};

use fastrand::Rng;
use pyparity_syntax::{Tier, parse, print_varied};

use crate::{admit, samples};

/// Asserts that CPython compiles each program, and reads it as it reads our print of it.
pub fn assert_cpython_agrees(sources: impl Iterator<Item = String>) -> usize {
    let (mut input, mut admitted) = (String::new(), 0);
    for (seed, source) in (0..).zip(sources) {
        let Ok(program) = admit(Tier::Full, &source) else { continue };
        let printed = print_varied(&program.module, seed);
        assert!(parse(&printed) == Ok(program.module), "{source}\nbecame\n{printed}");
        input.extend([&source, "\0", &printed, "\0"]);
        admitted += 1;
    }
    let mut python = Command::new("python3");
    python.args(["-c", include_str!("judge.py")]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut python = python.spawn().unwrap();
    python.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = python.wait_with_output().unwrap();
    let complaints = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success() && complaints.is_empty(), "{complaints}");
    admitted
}

fn words(source: &str) -> Vec<&str> {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let mut words = Vec::new();
    let mut rest = source;
    while let Some(first) = rest.chars().next() {
        let length = rest.find(|c| !is_word(c)).unwrap_or(rest.len()).max(first.len_utf8());
        words.push(rest.split_at(length).0);
        rest = &rest[length..];
    }
    words
}

fn mutate(rng: &mut Rng, source: &str, vocabulary: &[&str]) -> String {
    let mut words = words(source);
    for _ in 0..rng.usize(1..=2) {
        let (at, other) = (rng.usize(..words.len()), rng.usize(..words.len()));
        match rng.u8(..6) {
            0 => words[at] = "",
            1 => words[at..].iter_mut().take(rng.usize(2..6)).for_each(|word| *word = ""),
            2 => words.swap(at, other),
            3 => words[at] = words[other],
            4 => words[at] = vocabulary[rng.usize(..vocabulary.len())],
            _ => words.insert(at, vocabulary[rng.usize(..vocabulary.len())]),
        }
    }
    words.concat()
}

#[test]
fn every_spelling_of_a_sample_means_the_same_to_cpython() {
    let sources = samples().flat_map(|sample| std::iter::repeat_n(sample.to_owned(), 60));
    assert_eq!(assert_cpython_agrees(sources), 60 * samples().count());
}

#[test]
fn no_damaged_program_is_admitted_that_cpython_rejects() {
    let samples: Vec<_> = samples().collect();
    let mut vocabulary: Vec<_> = samples.iter().flat_map(|sample| words(sample)).collect();
    vocabulary.extend([
        "__debug__",
        "\t",
        "\r",
        "\x0c",
        "\\\n",
        "\u{a0}",
        "async ",
        "await ",
        "1j",
    ]);
    vocabulary.extend(["yield", "*", "**", ":=", "lambda: ", "not ", "()", "\u{feff}", "\r\n"]);
    vocabulary.sort_unstable();
    vocabulary.dedup();
    let mut rng = Rng::with_seed(1);
    let damaged = samples.iter().cycle().map(|sample| mutate(&mut rng, sample, &vocabulary));
    assert!(assert_cpython_agrees(damaged.take(40_000)) > 2_000);
}
