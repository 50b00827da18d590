//! Programs at and past the limits, and files as people save them.

use pyparity_syntax::limits::{MAX_SOURCE_BYTES, MAX_TREE_DEPTH};
use pyparity_syntax::{Tier, parse, print, read_source, sexpr};

use crate::against_cpython::assert_cpython_agrees;
use crate::{admit, offences};

fn on_a_main_threads_stack(test: fn()) {
    std::thread::Builder::new().stack_size(8 << 20).spawn(test).unwrap().join().unwrap();
}

/// Programs that nest by each means, this deep.
fn deep(n: usize) -> [String; 9] {
    [
        format!("1{}", " + 1".repeat(n)),
        format!("{}1", "-".repeat(n)),
        format!("{}1", "2 ** ".repeat(n)),
        format!("f{}", "()".repeat(n)),
        format!("a{}", ".real".repeat(n)),
        format!("{}1", "lambda a, b: ".repeat(n)),
        format!("{}1", "1 if a else ".repeat(n)),
        format!("if a: pass\n{}", "elif a: pass\n".repeat(n)),
        format!("[1{}]", " for a in b".repeat(n)),
    ]
}

fn nested(header: &str, n: usize) -> String {
    let lines = (0..n).map(|depth| format!("{:depth$}{header}\n", ""));
    lines.chain([format!("{:n$}pass\n", "")]).collect()
}

#[test]
fn trees_at_the_depth_limit_are_admitted_and_can_be_walked() {
    on_a_main_threads_stack(|| {
        for source in deep(MAX_TREE_DEPTH - 5) {
            let module = admit(Tier::Full, &source).unwrap().module;
            assert!(parse(&print(&module)) == Ok(module.clone()));
            assert!(sexpr(&module).len() > MAX_TREE_DEPTH);
        }
    });
}

#[test]
fn deeper_trees_are_refused() {
    on_a_main_threads_stack(|| {
        for source in [MAX_TREE_DEPTH + 1, 7_000, 16_000, 300_000].into_iter().flat_map(deep) {
            assert_eq!(
                offences(Tier::Full, &source),
                "the program is nested more than 1000 levels deep"
            );
        }
        let sums = format!("{}1{}", "(".repeat(150), format!("{})", "+1".repeat(3000)).repeat(150));
        assert!(offences(Tier::Full, &sums).contains("nested"));
    });
}

#[test]
fn long_flat_programs_are_admitted() {
    for source in
        [format!("[{}]", "lambda a, b: -1, ".repeat(20_000)), "x = 1 + 2\n".repeat(20_000)]
    {
        assert_eq!(offences(Tier::Full, &source), "");
    }
}

#[test]
fn brackets_indents_blocks_and_digits_have_cpythons_limits() {
    on_a_main_threads_stack(|| {
        let programs = |more: usize| {
            [
                format!("{}1{}", "(".repeat(200 + more), ")".repeat(200 + more)),
                nested("if a:", 99 + more),
                nested("while a:", 20 + more),
                nested("with a, b:", 10 + more),
                format!("{}1{}", "[".repeat(21 + more), " for a in b]".repeat(21 + more)),
                "1".repeat(4300 + more),
            ]
        };
        let expected =
            ["200 brackets", "99 levels", "20 blocks", "20 blocks", "20 blocks", "4300 digits"];
        for ((within, past), expected) in programs(0).iter().zip(programs(1)).zip(expected) {
            assert_eq!(offences(Tier::Full, within), "");
            assert!(offences(Tier::Full, &past).contains(expected), "{expected}");
        }
        assert_eq!(assert_cpython_agrees(programs(0).into_iter()), 6);
    });
}

#[test]
fn a_flood_of_brackets_is_refused_at_the_first_too_many() {
    let refusal = parse(&format!("x = 1\n{}", "[".repeat(100_000))).unwrap_err();
    assert_eq!(refusal.offences[0].span.start, 206);
}

#[test]
fn a_source_past_the_size_limit_is_refused() {
    assert!(offences(Tier::Full, &"#".repeat(MAX_SOURCE_BYTES + 1)).contains("longer than 4 MiB"));
}

#[test]
fn a_program_means_the_same_however_it_was_saved() {
    let clean = "if a:\n    b = '''x\ny'''\nc = 1\n";
    let saved = [
        format!("\u{feff}{clean}"),
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        clean.replace("    ", "\t"),
        clean.replace("c =", "\x0cc \\\n="),
        format!("# -*- coding: UTF-8 -*-\n{}", clean.trim_end()),
    ];
    for source in saved {
        assert_eq!(parse(&source), parse(clean), "{source:?}");
    }
    assert_eq!(parse("").unwrap().body, []);
}

#[test]
fn a_file_is_read_as_python_reads_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a program.py");
    std::fs::write(&path, "\u{feff}a\r\nb").unwrap();
    assert_eq!(read_source(&path).unwrap(), "a\nb");
    std::fs::write(&path, b"a\n'\xe9'").unwrap();
    assert_eq!(read_source(&path).unwrap_err().to_string(), "line 2 is not UTF-8");
}
