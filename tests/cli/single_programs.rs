//! `run`, `dump`, `gen` and `reduce`.

use crate::support::{LOWER_CASE_NONE, Scratch};

#[test]
fn run_prints_output_then_a_traceback_and_exits_1() {
    let scratch = Scratch::new();
    scratch.write("a.py", "def f(n):\n    return 7 // n\nprint(f(0 - 2))\nprint(f(0))\n");
    for engine in ["vm", "tree", "cpython"] {
        let ran = scratch.run(&format!("run a.py --engine {engine}")).exits(1);
        assert_eq!(ran.stdout, "-4\n");
        let ran = ran.complains("ZeroDivisionError");
        if engine != "tree" {
            ran.complains("File \"a.py\", line 2, in f\n    return 7 // n");
        }
    }
}

#[test]
fn run_passes_escape_sequences_through() {
    let scratch = Scratch::new();
    scratch.write("a.py", r"print('\x1b[1mé', end='')");
    assert_eq!(scratch.run("run a.py").exits(0).stdout, "\x1b[1mé");
}

#[test]
fn a_refused_file_does_not_run_and_each_offence_is_shown() {
    let scratch = Scratch::new();
    scratch.write("a.py", "print(1)\nfor x in y:\n    x = 1 / 2\n");
    for command in ["run --engine tree", "run --engine cpython --subset tinypy"] {
        let ran = scratch.run(&format!("{command} a.py")).exits(2);
        assert_eq!(ran.stdout, "");
        let ran = ran.complains("For is not in tinypy").complains("a.py:2:1");
        ran.complains("Div is not in tinypy").complains("a.py:3:9").complains("x = 1 / 2");
    }
}

#[test]
fn dump_shows_each_stage() {
    let scratch = Scratch::new();
    scratch.write("a.py", "x = 1\nwhile x < 9:\n    x += x\n");
    for (stage, text) in
        [("tokens", "While"), ("ast", "(While"), ("cfg", "digraph"), ("code", "x += x")]
    {
        scratch.run(&format!("dump a.py --stage {stage}")).exits(0).prints(text);
    }
    for pass in pyparity_compile::passes::ALL {
        scratch.run(&format!("dump a.py --stage {}", pass.name)).exits(0).prints("x = 1\n");
    }
    scratch.run("dump a.py --stage nonsense").exits(2).complains("possible values: tokens, ast");
}

#[test]
fn gen_depends_on_the_seed_alone() {
    let scratch = Scratch::new();
    scratch.run("gen --seed 5 --count 12 --out many").exits(0);
    assert_eq!(scratch.list("many").len(), 12);
    assert_eq!(scratch.run("gen --seed 5").stdout, scratch.read("many/000001.py"));
    assert_ne!(scratch.run("gen --seed 6").stdout, scratch.read("many/000001.py"));
}

#[test]
fn gen_prints_a_fresh_seed_that_gives_the_program_again() {
    let scratch = Scratch::new();
    let first = scratch.run("gen");
    let seed = first.stderr.split_whitespace().last().unwrap();
    assert_eq!(scratch.run(&format!("gen --seed {seed}")).stdout, first.stdout);
}

#[test]
fn reduce_prints_the_smallest_program() {
    let scratch = Scratch::new();
    scratch.write("a.py", "def f(a):\n    a += 1\nprint(1 + 2)\nb = f(3)\nprint(4, b)\n");
    let ran = scratch.run(&format!("reduce a.py {}", scratch.target(LOWER_CASE_NONE)));
    assert_eq!(ran.exits(1).stdout, "print(None)\n");
    assert_eq!(scratch.run("reduce a.py").exits(2).complains("the engines agree").stdout, "");
}
