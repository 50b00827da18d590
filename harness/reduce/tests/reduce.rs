//! Reduction under mock oracles, which look at a candidate's text.

use std::io::Write;
use std::process::{Command, Stdio};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use pyparity_reduce::{Oracle, Reducer, Stage, Trace, reduce};
use pyparity_syntax::{FeatureSet, Tier, admit};

fn full() -> FeatureSet {
    FeatureSet::up_to(Tier::Full)
}

fn keeping(source: &str, texts: &[&str]) -> String {
    reduce(source, full(), &|it: &str| texts.iter().all(|text| it.contains(text)))
}

fn python(source: &str) -> Option<Vec<u8>> {
    let mut command = Command::new("python3");
    command.args(["-I", "-S", "-"]).stdin(Stdio::piped());
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(source.as_bytes()).unwrap();
    Some(child.wait_with_output().unwrap().stdout)
}

/// Holds for programs that have a text and print a line.
struct Prints(&'static str, &'static str);

impl Oracle for Prints {
    fn holds(&self, source: &str) -> bool {
        let printed = || String::from_utf8(python(source).unwrap()).unwrap();
        source.contains(self.0) && printed().lines().any(|line| line == self.1)
    }

    fn output(&self, source: &str) -> Option<Vec<u8>> {
        python(source)
    }
}

fn long_program(statements: usize) -> String {
    let line = |n| match n == statements / 3 {
        true => "print(5 // 3)\n".to_owned(),
        false => format!("v{n} = {n} + 1\nprint(v{n})\n"),
    };
    (0..statements).map(line).collect()
}

#[test]
fn what_is_wanted_is_lifted_out_of_every_kind_of_block() {
    let source = "\
class Shape(Base):
    @staticmethod
    def area(w, *rest, h=2):
        for i in rest:
            while i:
                try:
                    with open_it() as it:
                        match it:
                            case [1, *more] if more:
                                return [{k: w << k} for k in more if k]
                finally:
                    break
";
    assert_eq!(keeping(source, &["<<"]), "0 << 0\n");
}

#[test]
fn optional_clauses_and_parts_go() {
    let source = "try:\n    a\nexcept (A, B) as e:\n    b\nelse:\n    c\nfinally:\n    d\n";
    assert_eq!(keeping(source, &["finally"]), "try:\n    pass\nfinally:\n    pass\n");
    assert_eq!(keeping("print(f'a{x!r:>{w}}b{y:08.3f}')\n", &["{", ".3"]), "f\"{0:.3}\"\n");
    assert_eq!(keeping("x[a + 1:b:c] = y, z\n", &[":"]), "0[:] = 0\n");
    let source = "match v:\n    case {'k': P(1, y=[*r])} | [r]:\n        go()\n";
    assert_eq!(keeping(source, &["*"]), "match 0:\n    case [*_]:\n        pass\n");
}

#[test]
fn a_parameter_goes_with_its_arguments() {
    let source = "def add(x, y, z):\n    return y\nadd(1, 2, 3)\n";
    let calls_match = |it: &str| {
        let commas: Vec<_> = it.lines().map(|line| line.matches(',').count()).collect();
        it.contains("return y") && commas.len() == 3 && commas[0] == commas[2] && !it.contains("()")
    };
    let reduced = Reducer::new(full(), &calls_match).run(source, Stage::Structure);
    assert!(reduced.starts_with("def add(") && !reduced.contains(','), "{reduced}");
}

#[test]
fn calls_and_variables_are_inlined() {
    let source = "def f(n):\n    m = n + 0\n    m //= 2\n    return m\nk = 15\nprint(f(k))\n";
    let oracle = |it: &str| Prints("//", "7").holds(it);
    assert_eq!(Reducer::new(full(), &oracle).run(source, Stage::Structure), "print(15 // 2)\n");
}

#[test]
fn an_expression_becomes_the_value_that_it_had() {
    let source = "n = 1\nfor i in range(1, 6):\n    n *= i\nprint(n % 121)\n";
    let reduced = Reducer::new(full(), &Prints("%", "120")).run(source, Stage::Structure);
    assert_eq!(reduced, "print(120 % 121)\n");
}

#[test]
fn a_table_shrinks_to_the_row_that_matters() {
    let rows: Vec<_> = (1..30).map(|n| format!("({n}, {})", n + 1)).collect();
    let source = format!("for a, b in [{}]:\n    print(a * b)\n", rows.join(", "));
    let reduced = Reducer::new(full(), &Prints("*", "132")).run(&source, Stage::Structure);
    assert_eq!(reduced, "print(11 * 12)\n");
}

#[test]
fn a_trace_gives_the_operations_before_a_line_with_their_operands() {
    let source = "x = [3]\nprint(1)\nx.append(x[0] - 5)\nprint(x)\nprint(len(x) // (x[1] + 2))\n";
    let trace = Trace::of(source, full(), python).unwrap();
    let before =
        |line| Vec::from_iter(trace.operations(line..=line, 20).into_iter().map(|it| it.source));
    assert!(before(1).contains(&"a = [3]\nprint(a.append(-2), a)\n".to_owned()), "{:?}", before(1));
    assert_eq!(before(2).last().unwrap(), "print(2 // 0)\n");
}

#[test]
fn numbers_shrink_to_a_round_boundary() {
    let is_large = |it: &str| it.trim().parse::<u128>().is_ok_and(|number| number >= 1 << 63);
    assert_eq!(reduce("98765432109876543210987\n", full(), &is_large), "9223372036854775808\n");
}

#[test]
fn names_become_canonical_unless_they_matter() {
    let source = "def walk(steps):\n    return steps\n";
    let oracle = |it: &str| it.contains("return") && it.matches(['a', 's']).count() >= 2;
    assert_eq!(
        Reducer::new(full(), &oracle).run(source, Stage::Spelling),
        "def f(a):\n    return a\n"
    );
    let oracle = |it: &str| it.contains("steps");
    let reduced = Reducer::new(full(), &oracle).run(source, Stage::Spelling);
    assert_eq!(reduced, "def f(steps):\n    return steps\n");
}

#[test]
fn what_needs_its_spelling_is_reduced_as_text() {
    let source = "# note\nx = 3\nif x:\n    y = [1, (0x1_F  +  x)]\n    print(y)\nprint('end')\n";
    assert_eq!(keeping(source, &["0x", "_"]), "0x_F\n");
}

#[test]
fn candidates_are_in_the_subset_and_none_is_asked_twice() {
    let tinypy = FeatureSet::up_to(Tier::TinyPy);
    let asked = Mutex::new(Vec::new());
    let oracle = |it: &str| {
        asked.lock().unwrap().push(it.to_owned());
        it.contains("//") && it.contains("return")
    };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    pool.install(|| reduce("def f(a):\n    return (0 - a) // 2\nprint(f(7))\n", tinypy, &oracle));
    let mut asked = asked.into_inner().unwrap();
    assert!(asked.iter().all(|it| admit(it, &tinypy).is_ok()));
    let count = asked.len();
    asked.sort();
    asked.dedup();
    assert_eq!(asked.len(), count);
}

#[test]
fn the_result_does_not_depend_on_the_number_of_threads() {
    // An oracle with many local minima, so that any change of order would show.
    let oracle = |it: &str| {
        it.matches("print").count() >= 5 && it.bytes().map(u32::from).sum::<u32>() % 3 > 0
    };
    let source = (0..).map(|n| long_program(40 + n)).find(|it| oracle(it)).unwrap();
    let [one, many] = [1, 7].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| reduce(&source, full(), &oracle))
    });
    assert_eq!(one, many);
    assert!(one.len() < source.len() / 4);
}

#[test]
fn a_program_a_hundred_times_as_long_takes_few_more_calls() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let [short, long] = [30, 3000].map(|statements| {
        let calls = AtomicUsize::new(0);
        let oracle = |it: &str| {
            calls.fetch_add(1, Relaxed);
            it.contains("//")
        };
        assert_eq!(pool.install(|| reduce(&long_program(statements), full(), &oracle)), "0 // 0\n");
        calls.into_inner()
    });
    assert!(long < short * 3, "{short} calls, then {long}");
}

#[test]
fn a_stop_gives_the_best_so_far() {
    struct Impatient(AtomicUsize);
    impl Oracle for Impatient {
        fn holds(&self, source: &str) -> bool {
            source.contains("//") && self.0.fetch_add(1, Relaxed) < usize::MAX
        }
        fn stopped(&self) -> bool {
            self.0.load(Relaxed) >= 2
        }
    }
    let source = long_program(500);
    let reduced = reduce(&source, full(), &Impatient(AtomicUsize::new(0)));
    assert!(reduced.contains("5 // 3") && reduced.lines().count() > 10);
    assert!(reduced.len() < source.len());
}
