//! What every engine promises, however it reaches its Python.

use std::time::Duration;

use pyparity_cpython::{InProcess, Worker};
use pyparity_engine::{Command, Ending, Engine, Launch, Limit, Limits, Outcome, Packed, Session};

const LIMITS: Limits =
    Limits { time: Duration::from_secs(20), memory: Some(512 << 20), output: 1 << 20 };

fn launch() -> Launch {
    let words = [env!("PYPARITY_PYTHON"), "-IS", "-Xutf8", "{}"].map(String::from);
    Launch { limits: LIMITS, ..Launch::new(pyparity_cpython::identity(), words.into()) }
}

/// Each program, with what it prints and the class of its uncaught exception.
const PROGRAMS: &[(&str, &str, Option<&str>)] = &[
    ("", "", None),
    ("print(1, 'é\\0', sep='|', end='')", "1|é\0", None),
    ("print(__name__)\n", "__main__\n", None),
    ("len = 3\nleft = 4\n", "", None),
    ("print(len('\"\\\\'))\n", "2\n", None),
    ("print(0)\nprint(left)\n", "0\n", Some("NameError")),
    ("print(1 is 1)\n", "True\n", None),
    ("def f(:\n", "", Some("SyntaxError")),
    (
        "def f():\n    class E(Exception): pass\n    raise E('a\\nKeyError: b')\nf()\n",
        "",
        Some("E"),
    ),
    ("try:\n    1 // 0\nfinally:\n    [][0]\n", "", Some("IndexError")),
    ("raise GeneratorExit\n", "", Some("GeneratorExit")),
    ("print('Traceback (most recent call last):')\n", "Traceback (most recent call last):\n", None),
    ("def f(x): return sorted([x], key=f)\nf(0)\n", "", Some("RecursionError")),
    ("print(divmod(7 ** 20000, 7 ** 10000)[1])\n", "0\n", None),
];

fn runs_programs(engine: &mut dyn Engine) {
    let check = |outcome: Outcome, (source, output, class): (&str, &str, Option<&str>)| {
        assert_eq!(String::from_utf8_lossy(&outcome.output), output, "{source}");
        assert_eq!(outcome.ending.exception(), class, "{source}");
        assert_eq!(outcome.ending == Ending::Normal, class.is_none(), "{source}");
    };
    let sources: Vec<_> = PROGRAMS.iter().map(|it| it.0).collect();
    let outcomes = engine.run_batch(&sources).unwrap();
    assert_eq!(outcomes.len(), PROGRAMS.len());
    outcomes.into_iter().zip(PROGRAMS).for_each(|(outcome, &case)| check(outcome, case));
    check(engine.run(PROGRAMS[1].0).unwrap(), PROGRAMS[1]);
    check(engine.run_fresh(PROGRAMS[5].0).unwrap(), PROGRAMS[5]);
    assert_eq!(engine.run_batch(&[]).unwrap(), []);
    assert_eq!(engine.identity().name, "CPython");

    let flood = engine.run("while True: print('x' * 9999)\n").unwrap();
    assert_eq!(flood.ending, Ending::Limit(Limit::Output));
    assert!(flood.output.starts_with(b"xxx"));
}

fn pins_a_limit_on_its_program(engine: &mut dyn Engine) {
    let greedy = engine.run("x = 'a' * 2 ** 30\n").unwrap();
    assert_eq!(greedy.ending.exception(), Some("MemoryError"));

    engine.set_time_limit(Some(Duration::from_millis(300)));
    let outcomes = engine.run_batch(&["print(1)", "sum(range(10 ** 12))", "print(3)"]).unwrap();
    let seen: Vec<_> = outcomes.iter().map(|it| (&it.output[..], &it.ending)).collect();
    let hang = Ending::Limit(Limit::Time);
    assert_eq!(seen, [(&b"1\n"[..], &Ending::Normal), (b"", &hang), (b"3\n", &Ending::Normal)]);
}

fn keeps_the_contract(mut engine: impl Engine) {
    runs_programs(&mut engine);
    pins_a_limit_on_its_program(&mut engine);
}

#[test]
fn cpython_in_process_runs_programs() {
    runs_programs(&mut InProcess::new());
}

#[test]
fn a_worker_keeps_the_contract() {
    keeps_the_contract(Worker::new().with_limits(LIMITS));
}

#[test]
fn a_command_keeps_the_contract() {
    keeps_the_contract(Command::new(launch()));
}

#[test]
fn the_exec_driver_keeps_the_contract() {
    keeps_the_contract(Session::exec(launch()));
}

#[test]
fn the_exec_driver_in_a_file_keeps_the_contract() {
    keeps_the_contract(Session::exec_file(launch()));
}

#[test]
fn packing_keeps_the_contract() {
    let limits = Limits { time: Duration::from_millis(300), ..LIMITS };
    keeps_the_contract(Packed::new(Command::new(launch()), Worker::new().with_limits(limits)));
}
