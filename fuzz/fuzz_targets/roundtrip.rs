//! A printed tree parses as the same tree, however it is spelled.

#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};
use pyparity::fuzzing::Program;
use pyparity_syntax::{parse, print, print_varied};

fuzz_target!(|program: Program| {
    let source = program.source();
    let tree = parse(source).unwrap_or_else(|refusal| panic!("\n{source}\nis refused: {refusal}"));
    for printed in [print(&tree), print_varied(&tree, source.len() as u64)] {
        let same = parse(&printed).is_ok_and(|again| again == tree);
        assert!(same, "\n{source}\nis printed as another program:\n{printed}");
    }
});

// Without a mutator of ours, libFuzzer keeps to a few bytes for minutes, and those say little.
fuzz_mutator!(|bytes: &mut [u8], size: usize, most: usize, _seed: u32| {
    fuzzer_mutate(bytes, size, most)
});
