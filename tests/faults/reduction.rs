//! Faults are found and reduced, and reduction keeps the divergence that it started from.

use crate::{Lab, findings, path_of};

/// Finds a fault, replays it, sees that it is gone without the fault, and gives the reduced program.
fn found(subset: &'static str, fault: &str, kind: &str) -> String {
    let lab = Lab::new(subset, &[fault]);
    let (status, summary) = lab.json("fuzz --seed 1 --programs 2000 --max-findings 1 --jobs 1");
    assert_eq!(status, 1, "{fault} was not found: {summary}");
    let finding = &findings(&summary)[0];
    assert_eq!(finding["kind"], kind, "{fault}");
    let (status, checked) = lab.json(&format!("check {}", path_of(finding)));
    assert_eq!((status, &checked["files"][0]["verdict"]), (1, &"diverge".into()), "{fault}");
    lab.read(format!("{}/min.py", path_of(finding)))
}

fn assert_found_in(lines: usize, subset: &'static str, fault: &str, kind: &str) {
    let minimal = found(subset, fault, kind);
    assert!(minimal.lines().count() <= lines, "{fault}:\n{minimal}");
}

#[test]
fn wrong_arithmetic_is_found_reduced_to_a_line_and_replayed() {
    assert_found_in(1, "tinypy", "truncating_division", "wrong-output");
    assert_found_in(1, "tinypy", "wraps_at_64_bits", "wrong-output");
}

#[test]
fn a_middle_operand_that_is_evaluated_twice_is_found() {
    assert_found_in(4, "tinypy", "chain_evaluates_middle_twice", "wrong-output");
}

#[test]
fn a_crash_is_found_and_reduced() {
    assert_found_in(1, "tinypy", "crashes_on_big_remainder_by_negative", "crash");
}

#[test]
fn a_hang_is_found_and_reduced() {
    assert_found_in(1, "tinypy", "hangs_on_product_of_large_negatives", "hang");
}

#[test]
fn faults_of_the_wider_subsets_are_found_and_reduced() {
    assert_found_in(1, "core", "bitwise_bools_give_ints", "wrong-output");
    assert_found_in(5, "core", "for_else_is_dropped", "wrong-output");
    assert_found_in(5, "full", "generator_expression_is_eager", "wrong-output");
}

#[test]
fn reduction_does_not_slide_into_a_simpler_bug_of_the_same_program() {
    let lab = Lab::new("tinypy", &["truncating_division", "while_else_is_dropped"]);
    let source = "n = 0 - 7\nwhile n < 0:\n    n += 4\nelse:\n    print(n)\nprint((0 - 9) // 2)\n";
    assert_eq!(lab.reduce(source), "while 0:\n    pass\nelse:\n    print()\n");
}

#[test]
fn reduction_does_not_slide_into_a_bug_that_the_program_does_not_show() {
    let lab =
        Lab::new("tinypy", &["assignment_reaches_the_global", "falling_off_the_end_returns_zero"]);
    let source = "x = 11\ndef g(y):\n    x = 13\ng(15)\nprint(x + 100)\n";
    assert_eq!(lab.reduce(source), "a = 0\ndef f():\n    a = 1\nf()\nprint(a)\n");
}

#[test]
fn a_wrong_value_is_exposed_under_the_exception_that_it_leads_to() {
    let lab = Lab::new("tinypy", &["truncating_division"]);
    let source = "def f(a):\n    b = a // 9\n    return 5 % b\nx = 0 - 4\nf(x)\n";
    assert_eq!(lab.reduce(source), "print((0 - 1) // 2)\n");
}

#[test]
fn an_exception_is_exposed_under_the_handler_that_caught_it() {
    let lab = Lab::new("core", &["int_refuses_underscores"]);
    let source = "\
for text in ['7', '1_000', 'x']:
    try:
        n = int(text)
    except ValueError:
        n = -1
    print(n)
";
    assert_eq!(lab.reduce(source), "int(\"0_0\")\n");
}
