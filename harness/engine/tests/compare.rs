//! Which pairs of outcomes are bugs.

use pyparity_engine::Divergence::{Crash, Hang, WrongException, WrongOutput};
use pyparity_engine::{
    Difference, Ending, Limit, OpenBehaviour, Outcome, Verdict, compare, first_difference,
};

fn ends(output: &str) -> Outcome {
    Outcome::new(output, Ending::Normal)
}

fn raises(output: &str, class: &str, report: &str) -> Outcome {
    Outcome::new(output, Ending::Exception { class: class.into(), report: report.into() })
}

fn stops(output: &str, limit: Limit) -> Outcome {
    Outcome::new(output, Ending::Limit(limit))
}

fn open_after(settled_output: usize, outcome: Outcome) -> Outcome {
    Outcome { open: Some(OpenBehaviour { reason: "set order".into(), settled_output }), ..outcome }
}

fn is_inconclusive(verdict: Verdict) -> bool {
    matches!(verdict, Verdict::Inconclusive { .. })
}

#[test]
fn classes_are_compared_and_messages_are_not() {
    let reference = raises("1\n", "KeyError", "KeyError: 3");
    assert_eq!(compare(&raises("1\n", "KeyError", "no such key"), &reference), Verdict::Agree);
    assert_eq!(compare(&raises("1\n", "", "oops"), &reference), Verdict::Agree);
    assert_eq!(
        compare(&raises("1\n", "IndexError", ""), &reference),
        Verdict::Diverge(WrongException)
    );
}

#[test]
fn the_first_thing_to_go_wrong_names_the_divergence() {
    let reference = ends("1\n2\n");
    assert_eq!(compare(&ends("1\n"), &reference), Verdict::Diverge(WrongOutput));
    assert_eq!(compare(&raises("1\n", "E", ""), &reference), Verdict::Diverge(WrongException));
    assert_eq!(compare(&raises("7\n", "E", ""), &reference), Verdict::Diverge(WrongOutput));
    let crash = Outcome::new("", Ending::Crash { report: "signal: 11".into() });
    assert_eq!(compare(&crash, &reference), Verdict::Diverge(Crash));
}

#[test]
fn running_out_of_time_is_a_hang_only_beside_a_prompt_reference() {
    let stuck = stops("", Limit::Time);
    assert_eq!(compare(&stuck, &ends("1\n")), Verdict::Diverge(Hang));
    assert!(is_inconclusive(compare(&stuck, &Outcome { slow: true, ..ends("1\n") })));
    assert!(is_inconclusive(compare(&stuck, &stuck)));
}

#[test]
fn a_limit_hides_only_what_comes_after_it() {
    assert!(is_inconclusive(compare(&ends("1\n2\n"), &stops("1\n", Limit::Output))));
    assert!(is_inconclusive(compare(&ends("1\n"), &raises("", "MemoryError", ""))));
    assert!(is_inconclusive(compare(&stops("1\n", Limit::Memory), &ends("1\n2\n"))));
    assert_eq!(compare(&ends("7\n"), &stops("1\n", Limit::Time)), Verdict::Diverge(WrongOutput));
    assert_eq!(
        compare(&stops("1\n1\n", Limit::Output), &ends("1\n")),
        Verdict::Diverge(WrongOutput)
    );
}

#[test]
fn open_behaviour_is_inconclusive_unless_the_outputs_differ_before_it() {
    let tested = open_after(2, ends("1\n{1, 2}\n"));
    let inconclusive = Verdict::Inconclusive { reason: "set order".into() };
    assert_eq!(compare(&tested, &ends("1\n{1, 2}\n")), inconclusive);
    assert_eq!(compare(&tested, &raises("1\n", "E", "")), inconclusive);
    assert_eq!(compare(&ends("1\n{2, 1}\n"), &tested), inconclusive);
    assert_eq!(compare(&tested, &ends("0\n{1, 2}\n")), Verdict::Diverge(WrongOutput));
    assert_eq!(compare(&tested, &raises("", "E", "")), Verdict::Diverge(WrongException));
}

#[test]
fn what_is_not_implemented_is_apart_from_bugs() {
    let is_unsupported = |verdict| matches!(verdict, Verdict::Unsupported { .. });
    let lacks = |output| Outcome::new(output, Ending::Unsupported { what: "del".into() });
    let own = raises("1\n", "NotImplementedError", "");
    assert!(is_unsupported(compare(&lacks("1\n"), &ends("1\n2\n"))));
    assert!(is_unsupported(compare(&own, &ends("1\n2\n"))));
    assert!(is_unsupported(compare(&ends("NotImplementedError\n"), &ends("2\n"))));
    assert_eq!(compare(&own, &own), Verdict::Agree);
    assert_eq!(compare(&lacks("7\n"), &ends("1\n2\n")), Verdict::Diverge(WrongOutput));
}

#[test]
fn the_first_difference_is_a_pair_of_lines() {
    assert_eq!(first_difference(b"a\nb", b"a\nb"), None);
    let expected = Difference { line: 2, tested: None, reference: Some(b"b\n") };
    assert_eq!(first_difference(b"a\n", b"a\nb\nc\n"), Some(expected));
}

#[test]
fn stored_output_is_readable_and_loses_no_byte() {
    let stored = serde_json::to_string(&ends("é\n")).unwrap();
    assert_eq!(stored, r#"{"output":"é\n","ending":"normal"}"#);
    let binary = Outcome::new(b"\xff\0", Ending::Limit(Limit::Time));
    let stored = serde_json::to_string(&binary).unwrap();
    assert_eq!(serde_json::from_str::<Outcome>(&stored).unwrap(), binary);
}
