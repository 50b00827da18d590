use pyparity_syntax::{
    Expr, ExprKind, Feature, Kind, Module, StmtKind, StringPart, Tier, admit_tree, parse, print,
    print_varied, sexpr, tokens,
};

use crate::{admit, samples};

#[test]
fn the_samples_hold_every_production() {
    let all = samples().flat_map(|sample| admit(Tier::Full, sample).expect(sample).features.iter());
    let all: Vec<_> = all.collect();
    let productions = Feature::ALL.iter().filter(|feature| feature.kind() == Kind::Production);
    assert_eq!(productions.filter(|it| !all.contains(it)).collect::<Vec<_>>(), [&Feature::Name; 0]);
}

#[test]
fn every_spelling_parses_back_to_the_same_tree() {
    for sample in samples() {
        let module = parse(sample).unwrap();
        for seed in 0..500 {
            let printed = print_varied(&module, seed);
            assert!(parse(&printed).as_ref() == Ok(&module), "seed {seed}:\n{printed}");
        }
    }
}

#[test]
fn only_the_brackets_that_precedence_needs_are_printed() {
    let printed =
        print(&parse("x = (((a + b) * (c)) - (d - (e ** (-f))), (not (g < h)))").unwrap());
    assert_eq!(printed, "x = (a + b) * c - (d - e ** -f), not g < h\n");
}

#[test]
fn seeds_vary_the_spelling_and_most_leave_it_plain() {
    let module = parse("if a:\n    b = [255, 'text']\n    c = 1 + 2\n").unwrap();
    let prints: Vec<_> = (0..2000).map(|seed| print_varied(&module, seed)).collect();
    assert!(prints.iter().filter(|it| **it == print(&module)).count() > 1000);
    for spelling in
        ["0xff", "2_55", "'''", "\\x", "\t", "; ", "#", "\\\n", "(a)", "1+2", ",]", ": b"]
    {
        assert!(prints.iter().any(|it| it.contains(spelling)), "{spelling:?} is never printed");
    }
}

#[test]
fn an_integer_too_long_for_decimal_is_printed_in_hexadecimal() {
    let source = format!("0x{}\n", "f".repeat(4000));
    assert_eq!(print(&parse(&source).unwrap()), source);
}

#[test]
fn a_tree_that_python_cannot_spell_is_refused() {
    let field = StringPart::Field { value: Expr::str("\\"), conversion: None, spec: Vec::new() };
    let body = vec![StmtKind::Expr(ExprKind::JoinedStr(vec![field]).into()).into()];
    let refusal = admit_tree(&Module { body }, Tier::Full.features()).unwrap_err();
    assert!(refusal.to_string().contains("f-string"));
}

#[test]
fn the_tree_is_dumped_a_statement_a_line() {
    let module = parse("def f(a):\n    while a > 0:\n        a -= f(1)\n").unwrap();
    let expected = "(Module\n  (FunctionDef f (arguments (arg a))\n    (While (Compare a Gt 0)\n      \
                    (AugAssign Sub a (Call f 1)))))\n";
    assert_eq!(sexpr(&module), expected);
}

#[test]
fn the_dump_of_the_tree_names_each_production() {
    for sample in samples() {
        let program = admit(Tier::Full, sample).unwrap();
        let dump = sexpr(&program.module);
        let is_unnamed = |it| matches!(it, Feature::Name | Feature::Constant | Feature::Keyword);
        for feature in program.features.iter().filter(|it| it.kind() == Kind::Production) {
            assert!(is_unnamed(feature) || dump.contains(feature.name()), "{feature} in {dump}");
        }
    }
}

#[test]
fn tokens_are_dumped_with_their_positions() {
    let expected = "1:1\tName\t\"é\"\n1:3\tEqual\t\"=\"\n1:5\tInt\t\"1\"\n1:6\tNewline\t\"\\n\"\n";
    assert_eq!(tokens("é = 1\n").unwrap(), expected);
}
