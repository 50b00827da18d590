//! The VM says when a run rests on what Python leaves open, and only then.

use pyparity_vm::{Ending, Limits, Run};

fn run(source: &str) -> Run {
    pyparity_vm::run(source, &Limits::default()).expect("admitted")
}

#[test]
fn open_behaviour_is_named() {
    for (source, reason) in [
        ("print({1, 2})", "order of a set"),
        ("for x in {'a', 'b'}: pass", "order of a set"),
        ("max({1, 2}, key=bool)", "order of a set"),
        ("{1} & {1.0}", "equal members"),
        ("print(object())", "address"),
        ("print(lambda: 0)", "address"),
        ("hash('a')", "hash"),
        ("a = 1000\na is 999 + 1", "identity"),
        ("'ab' is 'a' + 'b'", "identity"),
        ("nan = float('nan')\nnan in [nan]", "NaN"),
        ("try: 1 // 0\nexcept Exception as e: print(e)", "message"),
        ("try: [][0]\nexcept Exception as e: e.args", "message"),
        ("def f(n): return n and f(n - 1)\nf(980)", "recursion"),
        ("def g():\n try: yield\n finally: print(1)\nnext(g())", "abandoned"),
        ("class A:\n def __hash__(self): return print() or 0\n{A()}", "special methods"),
        ("d = {1: 1}\nfor k in d: del d[k]; d[k + 1] = 1; k > 3 and 1 // 0", "replaced"),
        ("with 1: pass", "versions"),
        ("a = [1]\n'%s %s' % (a, a.pop())", "versions"),
        ("a = [1]\nf'{a!r:{a.pop()}}'", "versions"),
        ("class A:\n def __lt__(a, b): global n; n = 1\nsorted([A(), A()])", "special methods"),
        ("class A:\n def __lt__(a, b): return True\nsorted([A(), A(), A()])", "total order"),
        (
            "def g(): return (yield) or 1\nx = g()\ntry: next(x) + 1\nexcept TypeError:\n try: next(x)\n except StopIteration as e: e.__context__",
            "versions",
        ),
    ] {
        let open = run(source).open.unwrap_or_else(|| panic!("not open: {source}"));
        assert!(open.reason.contains(reason), "{source}: {}", open.reason);
    }
}

#[test]
fn what_only_looks_open_is_not() {
    for source in [
        "print(sorted({2, 1}), min({'a', 'b'}), sum({1, 2}), len({1, 2}), any({0, 1}), {1})",
        "print(hash((1, 2.5)), [] is [], 1 is None, 1 is 2)",
        "try: {}[1]\nexcept KeyError as e: print(e)",
        "try: raise ValueError('mine')\nexcept Exception as e: print(e)",
        "1 // 0",
        "def width(): return 9\nf'{[{1: 2}]!s:{width()}}'",
        "a = [1]\n'%s %s %s' % (a.pop(), a, len(a))",
        "def f(n): return n and f(n - 1)\nf(900)",
        "def g(): yield\nnext(g())",
        "class A:\n def __hash__(self): return hash('a')\n{A()}",
    ] {
        assert_eq!(run(source).open, None, "{source}");
    }
}

#[test]
fn output_before_open_behaviour_is_settled() {
    let run = run("print('sure')\nprint({1, 2})");
    assert_eq!(run.open.map(|open| open.settled_output), Some("sure\n".len()));
}

#[test]
fn what_the_vm_lacks_is_named_and_cannot_be_caught() {
    for (statement, name) in [
        ("class A(list): pass", "subclass of list"),
        ("print(flush=True)", "flush"),
        ("(1).__add__(2)", "__add__"),
        ("type('A', (), {})", "type()"),
        ("('{0.' + 'real}').format(1)", "attribute"),
        ("eval('1'); eval = 0", "eval"),
    ] {
        let run = run(&format!("try:\n {statement}\nexcept: pass"));
        assert!(
            matches!(&run.ending, Ending::Unsupported(what) if what.contains(name)),
            "{statement}: {run:?}"
        );
    }
}
