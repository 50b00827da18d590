use pyparity_syntax::parse;
use pyparity_syntax::scope::{ScopeKind, Scopes};

/// The kind of scope that owns `x` as the last scope sees it, and whether `x` is in a cell.
fn owner_of_x(source: &str) -> (ScopeKind, bool) {
    let scopes = Scopes::of(&parse(source).unwrap());
    let variable = scopes.resolve(scopes.iter().last().unwrap().0, "x").unwrap();
    (scopes[variable.scope].kind, scopes[variable].is_captured)
}

#[test]
fn each_binding_position_makes_a_name_local() {
    let bindings = [
        "x = 1",
        "x += 1",
        "x: int",
        "del x",
        "(x := 1)",
        "for a, *x in b: pass",
        "with a as x: pass",
        "try: a\n except E as x: pass",
        "match a:\n  case {**x}: pass",
    ];
    for binding in bindings {
        assert_eq!(
            owner_of_x(&format!("def f():\n {binding}")).0,
            ScopeKind::Function,
            "{binding}"
        );
    }
    assert_eq!(owner_of_x("def f(): x.a = x[0] = 1").0, ScopeKind::Module);
}

#[test]
fn only_another_frame_needs_a_cell() {
    assert_eq!(owner_of_x("def f(x): [x for a in b]"), (ScopeKind::Function, false));
    assert_eq!(owner_of_x("def f(x): (x for a in b)"), (ScopeKind::Function, true));
    assert_eq!(owner_of_x("[lambda: x for x in b]"), (ScopeKind::Comprehension, true));
}

#[test]
fn a_class_body_is_hidden_from_the_scopes_inside_it() {
    assert_eq!(owner_of_x("class C:\n x = 1\n [x for a in b]").0, ScopeKind::Module);
    assert_eq!(owner_of_x("def f(x):\n class C:\n  global x\n  lambda: x").0, ScopeKind::Function);
}

#[test]
fn a_global_declaration_reaches_inner_functions() {
    assert_eq!(owner_of_x("def f(x):\n def g():\n  global x\n  lambda: x").0, ScopeKind::Module);
}

#[test]
fn a_named_expression_binds_outside_its_comprehension() {
    assert_eq!(owner_of_x("def f(): [[x := 1 for a in b] for c in d]").0, ScopeKind::Function);
}
