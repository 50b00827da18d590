//! For each special method, a class that defines it and a statement that should call it.

use pyparity_syntax::Feature;

const OPERATORS: &[(&str, &str)] = &[
    ("add", "+"),
    ("sub", "-"),
    ("mul", "*"),
    ("matmul", "@"),
    ("truediv", "/"),
    ("floordiv", "//"),
    ("mod", "%"),
    ("pow", "**"),
    ("lshift", "<<"),
    ("rshift", ">>"),
    ("and", "&"),
    ("or", "|"),
    ("xor", "^"),
    ("lt", "<"),
    ("le", "<="),
    ("gt", ">"),
    ("ge", ">="),
    ("eq", "=="),
    ("ne", "!="),
];

/// The name, the parameters after `self`, the result, and what calls it on `a`.
const OTHERS: &[(&str, &str, &str, &str)] = &[
    ("init", "", "None", "pass"),
    ("new", "", "1", "pass"),
    ("repr", "", "'a'", "repr(a)"),
    ("str", "", "'a'", "str(a)"),
    ("format", ", spec", "'a'", "f'{a:x}'"),
    ("bool", "", "True", "if a:\n    pass"),
    ("len", "", "1", "len(a)"),
    ("hash", "", "1", "{a: 1}"),
    ("call", "", "1", "a()"),
    ("getattr", ", name", "1", "a.b"),
    ("setattr", ", name, value", "None", "a.b = 1"),
    ("delattr", ", name", "None", "del a.b"),
    ("getitem", ", key", "1", "a[0]"),
    ("setitem", ", key, value", "None", "a[0] = 1"),
    ("delitem", ", key", "None", "del a[0]"),
    ("contains", ", item", "True", "1 in a"),
    ("iter", "", "iter([])", "for b in a:\n    pass"),
    ("next", "", "1", "next(a)"),
    ("reversed", "", "iter([])", "reversed(a)"),
    ("get", ", owner, cls", "1", "class B:\n    b = a\nB().b"),
    ("set", ", owner, value", "None", "class B:\n    b = a\nB().b = 1"),
    ("delete", ", owner", "None", "class B:\n    b = a\ndel B().b"),
    ("index", "", "0", "[1][a]"),
    ("int", "", "1", "int(a)"),
    ("float", "", "1.5", "float(a)"),
    ("neg", "", "1", "-a"),
    ("pos", "", "1", "+a"),
    ("invert", "", "1", "~a"),
    ("abs", "", "1", "abs(a)"),
    ("round", "", "1", "round(a)"),
    ("divmod", ", other", "1", "divmod(a, 1)"),
    ("rdivmod", ", other", "1", "divmod(1, a)"),
];

pub fn example_of(feature: Feature) -> Option<String> {
    let name = feature.name().trim_matches('_');
    let (parameters, result, statement) = match OTHERS.iter().find(|other| other.0 == name) {
        Some(&(_, parameters, result, statement)) => (parameters, result, statement.into()),
        None => (", other", "1", operation(name)?),
    };
    Some(format!(
        "class A:\n    def {feature}(self{parameters}):\n        print(1)\n        return {result}\n\
         a = A()\n{statement}"
    ))
}

fn operation(name: &str) -> Option<String> {
    let symbol = |name: &str| Some(OPERATORS.iter().find(|operator| operator.0 == name)?.1);
    let plain = || Some(format!("a {} 1", symbol(name)?));
    let reflected = || Some(format!("1 {} a", symbol(name.strip_prefix('r')?)?));
    let in_place = || Some(format!("a {}= 1", symbol(name.strip_prefix('i')?)?));
    plain().or_else(reflected).or_else(in_place)
}
