use std::process::Command;

use pyparity_compile::passes::{ALL, Pass, outputs};
use pyparity_syntax::parse;

use crate::admit;

/// Between them they hold what each pass removes, where a careless rewrite would show.
const PROGRAMS: [&str; 2] = [
    "a = b = 7\nwhile a > 0:\n    a -= 1 + 2\n    b *= a - 1\nprint(a, b)\n",
    include_str!("rewritten.txt"),
];

fn printed_by_cpython(source: &str) -> String {
    let output = Command::new("python3").args(["-c", source]).output().unwrap();
    assert!(output.status.success(), "{source}\n{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn each_pass_removes_what_it_declares_and_keeps_the_outcome() {
    let mut idle: Vec<_> = ALL.iter().map(|pass| pass.name).collect();
    for source in PROGRAMS {
        let expected = printed_by_cpython(source);
        let mut before = parse(source).unwrap();
        for (pass, (_, text)) in ALL.iter().zip(outputs(admit(source), ALL)) {
            let after = parse(&text).unwrap();
            if after != before {
                assert!(pass.finds_any(&before) && !pass.finds_any(&after), "{}", pass.name);
                assert_eq!(printed_by_cpython(&text), expected, "{}", pass.name);
                idle.retain(|name| *name != pass.name);
            }
            before = after;
        }
    }
    assert!(idle.is_empty(), "no program needs {idle:?}");
}

#[test]
fn augmented_assignment_is_expanded_only_where_nothing_can_change_in_place() {
    let first_output = |source| outputs(admit(source), ALL).remove(0).1;
    assert_eq!(first_output("x -= a + b\n"), "x = x - (a + b)\n");
    for source in ["x += [1]\n", "list = list\nx = list()\nx += x\n"] {
        assert_eq!(first_output(source), source);
    }
}

#[test]
#[cfg(debug_assertions)]
#[should_panic = "assertions left `assert`"]
fn a_pass_that_leaves_its_work_undone_is_caught() {
    let honest = ALL.iter().find(|pass| pass.name == "assertions").unwrap();
    outputs(admit("assert 1"), &[Pass { rewrite: |stmt, output| output.push(stmt), ..*honest }]);
}
