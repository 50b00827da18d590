//! Numbers and text behave as in CPython, over every pairing of values at their boundaries.

use std::io::Write;
use std::process::{Command, Stdio};

use pyparity_vm::{Ending, Limits, Run};

const VALUES: &str = r#"
EDGES = [2**bits + step for bits in (53, 63, 64, 128, 1024) for step in (-1, 0, 1)]
INTS = [0, True] + [sign * n for n in [1, 2, 7, 25, 35, 3**90] + EDGES for sign in (1, -1)]
SIZES = [0.0, 0.1, 0.5, 1.0, 2.5, 2.675, 99999.95, 1e-4, 9.5e-5, 1e-5, 1e15, 1e16, 1e23, 5e-324,
         2.0**53, 2.0**63, 2.0**50 + 0.25, 1.7976931348623157e308, float("inf"), float("nan")]
FLOATS = [sign * x for x in SIZES for sign in (1, -1)]
NUMBERS = INTS + FLOATS
TEXTS = ["", "a", "aaa", "-12", " a  b\tc ", "a\r\nb\x1c\x85\n", "it's", "'\"\\\0\xad", "Ab Cd", "_x1",
         "é雪😀é" * 6, "ΑΣ Σ'α", "ßǆﬁİ", "٣²½"]
PARTS = ["", "a", "aa", " ", "é", "😀é"]
BOUNDS = [None, 0, 1, 3, 4, 19, -1, -20, 2**70]
"#;

fn run(source: &str) -> Run {
    pyparity_vm::run(source, &Limits::default()).expect("admitted")
}

fn printed_by_cpython(source: &str) -> String {
    let mut python = Command::new("python3")
        .args(["-I", "-X", "utf8", "-"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .expect("python3 starts");
    python.stdin.take().expect("piped").write_all(source.as_bytes()).expect("python3 reads");
    String::from_utf8(python.wait_with_output().expect("python3 ends").stdout).expect("UTF-8")
}

/// Compares each expression's value or exception, for each `x` and `y` of the two collections.
fn agree(xs: &str, ys: &str, expressions: &[&str]) {
    let mut source = VALUES.to_owned();
    for expression in expressions {
        source += &format!(
            "for x in {xs}:\n for y in {ys}:\n  try: result = {expression}\n  \
             except Exception as error: result = type(error)\n  \
             print({expression:?}, (x, y, result))\n"
        );
    }
    let (run, expected) = (run(&source), printed_by_cpython(&source));
    assert_eq!((run.ending, run.open), (Ending::Normal, None));
    let printed = String::from_utf8(run.output).expect("UTF-8");
    printed.lines().zip(expected.lines()).for_each(|(ours, theirs)| assert_eq!(ours, theirs));
    assert_eq!(printed.len(), expected.len());
}

#[test]
fn arithmetic_is_exact_or_correctly_rounded() {
    let operations =
        ["x + y, x - y, x * y", "x / y", "x // y, x % y, divmod(x, y)", "x < y, x == y"];
    agree("NUMBERS", "NUMBERS", &operations);
}

#[test]
fn bits_and_powers_of_integers_have_no_width() {
    agree(
        "INTS",
        "INTS",
        &["x & y, x | y, x ^ y", "x >> y", "pow(x, 3, y), pow(x, 0, y)", "pow(x, -1, y)"],
    );
    agree("INTS", "[-1, 0, 1, 62, 63, 64, 200]", &["x << y"]);
    agree("INTS", "range(4)", &["x ** y"]);
    agree(
        "[0, 1, 0.25, 16, 2.0**-600, float('inf')]",
        "[-2, -0.5, 0, 1.5, 3000]",
        &["float(x) ** y"],
    );
}

#[test]
fn numbers_round_convert_and_hash() {
    agree("NUMBERS", "[None, 0, 1, 2, 17, 323, 400, -1, -16, -308, -400]", &["round(x, y)"]);
    let conversions = [
        "int(x)",
        "float(x), float(x).hex(), float(x).is_integer()",
        "-x, +x, abs(x), x.real, x.imag, x == x and hash(x)",
        "x.as_integer_ratio()",
        "hex(x), oct(x), bin(x), x.bit_length(), x.bit_count()",
    ];
    agree("NUMBERS", "[0]", &conversions);
}

#[test]
fn numerals_are_read_as_cpython_reads_them() {
    let numerals = r"'| 1 |+-1|-0|0_0|010|1__0|_1|1_|0x_f|0B11|0o8|z|\u2003٣٤|\x1c1|1e5|1_0.e-1_0|.|.5|-iNf|nan|\
1e400|9223372036854775808|0x.8p1|1p-1075|1.8p-1075|1p1024|1.00000000000008|1.000000000000080001'.split('|')";
    agree(numerals, "[0, 1, 2, 10, 16, 36]", &["int(x, y)"]);
    agree(numerals, "[0]", &["float(x)", "float.fromhex(x)"]);
}

#[test]
fn every_part_of_a_format_spec_is_obeyed() {
    let specs = "[a + b + c for a in ('', 'é^+9', '#012,', ' 010_') for b in ('', '.0', '.3', '.20') \
                 for c in ['', *'bcdXneFg%s']]";
    agree("FLOATS + [0, 65, -1234567, 2**64, True, 'añb', None]", specs, &["format(x, y)"]);
}

#[test]
fn percent_and_templates_take_their_fields() {
    let templates = "[a + b for a in ('%', '%-+7', '%#08', '% .3', '%(k)', '%%') for b in ['', *'dxoeGfcsraq']]";
    agree("[65, -2.5, 2**64, 'é', (), (1, 2), {'k': 7}]", templates, &["y % x"]);
    let templates =
        "'{}{}|{1}{0}|{}{0}|{{{k!a:>9}}}|{0[1]}|{0[a]}|{:{}}|{:{:{}}}|{|}|{2}|{z}|{!x}'.split('|')";
    agree("['añb', {'a': 1, 'k': 2}]", templates, &["y.format(x, 5, k=x)", "y.format_map(x)"]);
}

#[test]
fn strings_have_cases_and_classes_by_code_point() {
    let methods = [
        "x.lower(), x.upper(), x.title(), x.capitalize(), x.swapcase(), x.casefold()",
        "x.isalnum(), x.isalpha(), x.isdecimal(), x.isdigit(), x.isnumeric(), x.isspace()",
        "x.islower(), x.isupper(), x.istitle(), x.isidentifier(), x.isprintable(), x.isascii()",
        "ascii(x), x.strip(), x.splitlines(), x.splitlines(True)",
    ];
    agree(
        "TEXTS + [chr(code) for code in [*range(0x19b), *range(0x1f00, 0x2070)]]",
        "[0]",
        &methods,
    );
}

#[test]
fn strings_are_searched_split_and_padded_by_code_point() {
    let searches = ["x.find(*y), x.rfind(*y), x.count(*y), x.startswith(*y), x.endswith(*y)"];
    agree("TEXTS", "[(part, i, j) for part in PARTS for i in BOUNDS for j in BOUNDS]", &searches);
    let splits = ["x.split(*y), x.rsplit(*y)", "x.replace(y[0], '<>', y[1])"];
    agree("TEXTS", "[(part, n) for part in [None, *PARTS] for n in (-1, 0, 1, 2)]", &splits);
    let edits = [
        "x.partition(y), x.rpartition(y)",
        "x.lstrip(y), x.rstrip(y), x.removeprefix(y), x.removesuffix(y), y.join(x)",
        "x.translate(str.maketrans(y, y[::-1], 'b'))",
        "x.index(y), x.rindex(y)",
    ];
    agree("TEXTS", "PARTS", &edits);
    agree(
        "TEXTS",
        "range(-1, 9)",
        &["x.center(y, '·'), x.ljust(y), x.rjust(y), x.zfill(y), x.expandtabs(y)"],
    );
}

#[test]
fn what_rests_on_the_platform_or_the_version_is_open() {
    for (expression, reason) in [
        ("2 ** 0.5", "float power"),
        ("sum([0.1] * 10)", "`sum`"),
        ("str(10 ** 4300)", "digits"),
        ("int('1' * 4301)", "digits"),
        ("repr('\\U0001fae0')", "Unicode"),
        ("'\\u019b'.upper()", "Unicode"),
        ("format(-0.0, 'z')", "versions of Python"),
        ("format(0.5, '.6_f')", "versions of Python"),
        ("chr(2 ** 31)", "versions of Python"),
        ("'%(a)s %s' % {'a': 1}", "versions of Python"),
    ] {
        let open = run(expression).open.unwrap_or_else(|| panic!("not open: {expression}"));
        assert!(open.reason.contains(reason), "{expression}: {}", open.reason);
    }
}

#[test]
fn its_settled_neighbours_are_not() {
    let expressions = [
        "6.25 ** 1.5, 2 ** -1074",
        "sum([0.1, 0.2, 0.25])",
        "str(10 ** 4299), hex(10 ** 5000)",
        "ascii(chr(0x1fae0)), chr(0x1fae0).isdigit(), ascii(chr(0x1fae0).upper())",
    ];
    agree("[0]", "[0]", &expressions);
}

#[test]
fn values_that_the_vm_cannot_hold_are_unsupported() {
    for expression in
        ["chr(0xd800)", "'%c' % 0xdfff", "(-1) ** 0.5", "'{0.real}'.strip().format(1)"]
    {
        assert!(matches!(run(expression).ending, Ending::Unsupported(_)), "{expression}");
    }
}
