use pyparity_syntax::{Feature, Lines, Tier};

use crate::{admit, offences};

/// Each program is refused with a message that holds the text beside it.
fn assert_refused(tier: Tier, cases: &[(&str, &str)]) {
    for (source, expected) in cases {
        let found = offences(tier, source);
        assert!(found.contains(expected), "{source:?} gave {found:?}");
    }
}

fn assert_admitted(tier: Tier, sources: &[&str]) {
    for source in sources {
        assert_eq!(offences(tier, source), "", "{source:?}");
    }
}

#[test]
fn every_offence_is_listed_with_its_place() {
    let source = "import os\r\nasync def f():\r\n    for é in b'':\r\n        pass\r\n";
    let refusal = admit(Tier::TinyPy, source).unwrap_err();
    let lines = Lines::new(source);
    let found = refusal.offences.iter().map(|it| (lines.position(it.span.start), &*it.message));
    let expected = [
        ((1, 1), "Import is not in tinypy"),
        ((2, 1), "AsyncFunctionDef is not in tinypy"),
        ((3, 5), "For is not in tinypy"),
        ((3, 14), "a bytes Constant is not in tinypy"),
    ];
    assert_eq!(found.collect::<Vec<_>>(), expected);
    assert_eq!(lines.text(4), "        pass");
    assert_eq!(refusal.offences[2].feature, Some(Feature::For));
}

#[test]
fn columns_count_characters_however_long_the_line() {
    let source = format!("é\n'{}', 1j", "é".repeat(1000));
    let start = admit(Tier::Full, &source).unwrap_err().offences[0].span.start;
    assert_eq!(Lines::new(&source).position(start), (2, 1005));
}

#[test]
fn what_the_tree_lacks_is_refused_by_name() {
    assert_refused(
        Tier::Full,
        &[
            ("from a import b", "ImportFrom is not in full"),
            ("try: a\nexcept* E: b", "TryStar is not in full"),
            ("type T = int", "TypeAlias is not in full"),
            ("class C(metaclass=M): pass", "a keyword of ClassDef"),
            (r"'\N{EM DASH}'", "named character"),
            ("ºr = 1", "keyword"),
            ("1j", "complex"),
            (r"'\ud800'", "surrogate"),
            ("f'{a['k']}'", "3.10"),
            ("def f[T](): pass", "3.10"),
        ],
    );
    assert_admitted(Tier::Full, &[r"'\ufffd\\ud800'"]);
}

#[test]
fn what_cpythons_compiler_rejects_is_refused() {
    assert_refused(
        Tier::Full,
        &[
            ("x = (", "invalid syntax"),
            ("return", "outside a function"),
            ("class C: yield", "outside a function"),
            ("def f(): [(yield) for a in b]", "inside a comprehension"),
            ("while a: pass\nelse: break", "outside a loop"),
            ("while a:\n def f(): continue", "outside a loop"),
            ("def f(a, a): pass", "repeated"),
            ("class C:\n def f(__a, _C__a): pass", "repeated"),
            ("f(a=1, a=2)", "repeated"),
            ("nonlocal a", "outside a function"),
            ("a = 1\ndef f(): nonlocal a", "no enclosing function"),
            ("def f(a): global a", "parameter"),
            ("def f(): print(a); global a", "used before"),
            ("def f(): global a; a: int", "annotated"),
            ("[a := 1 for a in b]", "rebinds"),
            ("[a for a in (b := c)]", "iterable"),
            ("class C: [b := 1 for a in c]", "class body"),
            ("def f(): yield, 1", "brackets"),
            ("[*(a) or b]", "brackets"),
            ("{**(a) or b}", "invalid syntax"),
            ("def f(): yield % 1", "brackets"),
            ("match a:\n case [1 b]: pass", "comma"),
            ("*a = b", "starred"),
            ("*a, *b = c", "starred"),
            ("try: a\nexcept: b\nexcept E: c", "must be the last"),
            ("match a:\n case b: pass\n case 1: pass", "must be the last"),
            ("match a:\n case [b, b]: pass", "repeated"),
            ("match a:\n case [b] | [c]: pass", "different names"),
            ("match a:\n case {1: b, 1.0: c}: pass", "repeats a key"),
            ("__debug__ = 1", "__debug__"),
            ("a = 1\0", "null byte"),
            ("if a:\n\t\tb\n \t c\n", "invalid syntax"),
            ("if a:\n\tif b:\n   c\n", "tabs"),
            ("# coding: latin-1\n", "not UTF-8"),
        ],
    );
}

#[test]
fn a_built_in_needs_its_feature_unless_the_program_binds_the_name() {
    assert_refused(
        Tier::TinyPy,
        &[("max(1, 2)", "max is not in tinypy"), ("def f(): return id", "id is not in tinypy")],
    );
    assert_admitted(Tier::TinyPy, &["def max(a): pass\nmax(1)", "def f(id): id", "unknown"]);
}

#[test]
fn tinypy_defines_functions_only_at_module_level() {
    assert_refused(Tier::TinyPy, &[("def f():\n def g(): pass", "NestedFunction")]);
    assert_admitted(Tier::TinyPy, &["if 1:\n def g(): pass"]);
}

#[test]
fn an_attribute_is_a_member_of_the_subset_or_the_programs_own() {
    assert_refused(
        Tier::Core,
        &[("a.add(1)", "set.add is not in core"), ("a.size = 1", "the attribute size")],
    );
    assert_refused(
        Tier::Full,
        &[("'a'.encode()", "encode"), ("class C: __slots__ = ()", "__slots__")],
    );
    assert_admitted(Tier::Full, &["class C:\n def encode(self): pass\nC().encode()", "a.size"]);
}

#[test]
fn no_road_leads_out_of_the_program() {
    assert_refused(
        Tier::Full,
        &[
            ("open('f')", "open is not in full"),
            ("__builtins__ = 1", "__builtins__"),
            ("f.__globals__", "__globals__"),
            ("g.gi_frame = 1; g.gi_frame", "gi_frame"),
            ("match g:\n case object(gi_frame=f): pass", "gi_frame"),
            ("getattr(f, '__code__')", "__code__"),
            ("getattr(f, name)", "literal name"),
            ("getattr(*pair, 'real')", "literal name"),
            ("getattr = getattr", "literal name"),
            ("'{0:{1.real}}'.format(a, b)", "format string"),
        ],
    );
    assert_admitted(Tier::Full, &["getattr(a, 'real', 1)", "'{{a.b}} {0[a.b]:.2f}.'.format(a)"]);
}

#[test]
fn an_annotation_must_be_unable_to_fail() {
    let failing = ["a: f()", "a: Unknown", "a: 'A' | None", "a: int[1]", "int = 1\na: int"];
    assert_refused(Tier::Full, &failing.map(|source| (source, "annotation")));
    assert_refused(Tier::Full, &[("class C:\n def f(self) -> C: pass", "annotation")]);
    assert_admitted(
        Tier::Full,
        &["class C: pass\na: dict[str, C | None] = {}", "def f(a: 'Any'):\n b: Later[int] = 1"],
    );
}

#[test]
fn the_features_of_a_program_are_found() {
    let features = |source| format!("{:?}", admit(Tier::Full, source).unwrap().features);
    assert_eq!(features("9223372036854775807"), "{Module, Expr, Constant}");
    assert_eq!(features("9223372036854775808"), "{Module, Expr, Constant, BigInt}");
    assert!(features("lambda a: lambda: a").contains("Closure"));
    assert!(!features("lambda a: [a for b in a]").contains("Closure"));
}
