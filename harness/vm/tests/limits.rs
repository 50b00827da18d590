//! No program takes the VM past its limits, or makes it panic.

use pyparity_vm::{Ending, Limit, Limits, Run};

const SMALL: Limits = Limits { fuel: 20_000_000, memory: 64 << 20, output: 1 << 20 };

fn run(source: &str) -> Run {
    pyparity_vm::run(source, &SMALL).expect("admitted")
}

fn exception(run: &Run) -> Option<&str> {
    if let Ending::Exception(uncaught) = &run.ending { Some(&uncaught.class) } else { None }
}

#[test]
fn endless_work_runs_out_of_fuel() {
    for source in [
        "while True: pass",
        "while True:\n try:\n  while 1: pass\n except: pass",
        "sum(range(10**12))",
        "0.5 in range(10**12)",
        "any(iter(int, 1))",
        "x = 1 << 10**7\nwhile 1: -x",
        "x = 1 << 10**7\nwhile 1: hash(x)",
        "x = 1 << 10**7\nwhile x == x: pass",
        "s = set(range(10**5))\nwhile any(s): pass",
        "a, b = 'a' * 10**6, 'a' * 10**6\nwhile a in [b]: pass",
        "a = b = ()\nfor _ in range(7): a, b = (a,) * 99, (b,) * 99\nsorted([a, b])",
        "def f(n): return n and f(n - 1) + f(n - 1)\nf(99)",
        "a = b = ()\nfor _ in range(99): a, b = (a, a), (b, b)\nhash(a)",
        "a, b = [], []\nfor _ in range(99): a, b = [a, a], [b, b]\na == b",
        "d = {}\nfor n in range(10**6): d[n * (2**61 - 1)] = 0",
    ] {
        // Memory is measured for the whole process, which the other tests share.
        let run =
            pyparity_vm::run(source, &Limits { memory: usize::MAX, ..SMALL }).expect("admitted");
        assert_eq!(run.ending, Ending::Limit(Limit::Fuel), "{source}");
    }
}

#[test]
fn a_huge_value_is_never_made() {
    for source in [
        "10**10**10",
        "1 << 10**12",
        "[0] * 10**10",
        "'a' * 10**12",
        "'a'.center(10**12)",
        "list(range(10**10))",
        "s = 'ab'\nwhile 1: s += s",
        "x = [1]\nwhile 1: x += x",
        "x = ['a' * 9999]\nfor _ in range(99): x = [x, x]\nrepr(x)",
    ] {
        assert!(
            matches!(run(source).ending, Ending::Limit(Limit::Memory | Limit::Fuel)),
            "{source}"
        );
    }
}

#[test]
fn many_small_values_reach_the_memory_limit() {
    let limits = Limits { fuel: 2_000_000_000, ..SMALL };
    let run = pyparity_vm::run("x = []\nwhile 1: x = [x]", &limits).expect("admitted");
    assert_eq!(run.ending, Ending::Limit(Limit::Memory));
}

#[test]
fn endless_printing_stops_at_the_output_limit() {
    let run = run("while 1: print('a' * 100)");
    assert_eq!(run.ending, Ending::Limit(Limit::Output));
    assert!(run.output.len() <= SMALL.output);
}

#[test]
fn endless_recursion_of_any_kind_is_a_recursion_error() {
    for source in [
        "def f(): f()\nf()",
        "def f(x): return sorted([x], key=f)\nf(0)",
        "def g(): yield from g()\nnext(g())",
        "class A:\n def __init__(self): A()\nA()",
        "class A:\n def __getattr__(self, name): return self.other\nA().x",
        "class A: pass\nA.__call__ = A()\nA()()",
        "class A:\n def __repr__(self): return f'{[self]}'\nprint(A())",
        "class A:\n __repr__ = object.__str__\nprint(A())",
    ] {
        let run = run(source);
        assert_eq!(exception(&run), Some("RecursionError"), "{source}");
        assert!(run.open.is_some(), "{source}");
    }
}

#[test]
fn deep_values_are_dropped_but_not_walked() {
    for (wrap, walk) in [
        ("[{}]", "print(a)"),
        ("[{}]", "a == b"),
        ("({},)", "hash(a)"),
        ("({},)", "isinstance(0, a)"),
        ("{0: {}}", "a == b"),
        ("map(int, {})", "next(a)"),
        ("ValueError({})", "str(a)"),
        ("slice({})", "a == b"),
    ] {
        let (a, b) = (wrap.replace("{}", "a"), wrap.replace("{}", "b"));
        let build = format!("a = b = ()\nfor _ in range(50000): a, b = {a}, {b}\n");
        assert_eq!(run(&build).ending, Ending::Normal, "{wrap}");
        assert_eq!(exception(&run(&(build + walk))), Some("RecursionError"), "{wrap}: {walk}");
    }
}
