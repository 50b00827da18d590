//! Files as people save them, and programs past the limits.

use crate::support::{Scratch, column};

const CLEAN: &str = "def größe(n):\n    return n + 1\nprint(größe(1), '''a\nb''')\n";

#[test]
fn a_program_gives_the_same_result_however_it_was_saved() {
    let scratch = Scratch::new();
    let variants = [
        format!("\u{feff}{CLEAN}"),
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace("    ", "\t"),
        CLEAN.replace("print", "\x0c\nprint"),
        CLEAN.replace(" + ", " + \\\n"),
        CLEAN.trim_end().into(),
    ];
    for (index, variant) in variants.iter().enumerate() {
        let name = format!("my prögrams/variant {index}.py");
        scratch.write(&name, variant);
        assert_eq!(scratch.run(&format!("run '{name}'")).exits(0).stdout, "2 a\nb\n");
    }
    scratch.write("my prögrams/empty.py", "");
    scratch.run("check 'my prögrams'").exits(0).prints("8 programs: 8 agree");
}

#[test]
fn a_file_that_is_not_utf_8_is_refused_by_name_and_the_others_are_checked() {
    let scratch = Scratch::new();
    scratch.write("a.py", b"print(1)\nprint('\xe9')\n");
    scratch.write("b.py", CLEAN);
    scratch.run("check .").exits(2).prints("line 2 is not UTF-8").prints("agree: ./b.py");
}

#[test]
fn settings_may_have_a_bom_and_crlf_but_no_unknown_key() {
    let scratch = Scratch::new();
    scratch.write("my subset.toml", "\u{feff}extends = 'tinypy'\r\nremove = ['While']");
    scratch.write("a.py", "while 0:\n    pass\n");
    let check = || scratch.run("check a.py --subset 'my subset.toml'").exits(2);
    check().complains("While is not in my subset");
    scratch.write("my subset.toml", "extends = 'tinypy'\nremoves = ['While']\n");
    check().complains("unknown field `removes`");
}

#[test]
fn source_past_a_limit_is_refused() {
    let scratch = Scratch::new();
    scratch.write("brackets.py", format!("{}1{}", "(".repeat(100_000), ")".repeat(100_000)));
    scratch.write("long.py", "pass\n".repeat(1_000_000));
    scratch.write("sum.py", format!("print(1{})", " + 1".repeat(300_000)));
    let ran = scratch.run("check . --json").exits(2);
    assert_eq!(column(&ran.json()["files"], "verdict"), ["refused"; 3]);
    assert!(ran.stderr.len() < 2000, "the refusal does not repeat a huge line");
}

#[test]
fn a_program_past_a_limit_is_never_a_divergence() {
    let scratch = Scratch::new();
    let nest = |name| format!("{name} = []\nfor _ in range(10**6):\n    {name} = [{name}]\n");
    let programs = [
        "print(10**10**10)".into(),
        "print(len([0] * 10**10))".into(),
        "print(len('a' * 10**12))".into(),
        "def f():\n    f()\nf()".into(),
        "while True:\n    print('a' * 1000)".into(),
        nest("a") + "print(a)",
        nest("a") + &nest("b") + "print(a == b)",
    ];
    for (index, program) in programs.iter().enumerate() {
        scratch.write(&format!("all/{index}.py"), program);
    }
    let report = scratch.run("check all --json").json();
    assert_eq!(column(&report["files"], "verdict"), ["inconclusive"; 7], "{report:#}");
    scratch.write("dropped.py", nest("a") + "del a\nprint('dropped')");
    scratch.run("run dropped.py").exits(0).prints("dropped");
    scratch.run("run all/4.py").exits(2).complains("output limit");
}
