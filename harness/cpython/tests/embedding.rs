//! The embedded interpreter is the configured one, and programs leave no trace in it.

use std::process;

use pyparity_cpython::Worker;
use pyparity_engine::{Ending, Engine, Limits};

#[test]
fn the_version_is_that_of_the_configured_python() {
    let said = process::Command::new(env!("PYPARITY_PYTHON")).arg("-V").output().unwrap().stdout;
    assert_eq!(
        String::from_utf8(said).unwrap(),
        format!("Python {}\n", pyparity_cpython::version())
    );
}

#[test]
fn programs_see_no_road_to_files_or_imports() {
    let programs = ["open", "eval", "exec", "compile", "globals", "vars", "input", "import os"];
    let outcomes = Worker::new().run_batch(&programs).unwrap();
    for (program, outcome) in programs.iter().zip(outcomes) {
        let class = if *program == "import os" { "ImportError" } else { "NameError" };
        assert_eq!(outcome.ending.exception(), Some(class), "{program}");
    }
}

#[test]
fn a_change_to_the_builtins_ends_with_its_program() {
    let outcomes = Worker::new().run_batch(&["__builtins__.clear()", "print(len([]))"]).unwrap();
    assert_eq!(outcomes[1].output, b"0\n");
}

#[test]
fn a_late_finalizer_prints_into_no_other_program() {
    let abandons = "\
def g():
    try:
        yield
    finally:
        print('late')
cycle = [g()]
next(cycle[0])
cycle.append(cycle)
";
    let collects = "for i in range(50000):\n    x = []\n    x.append(x)\n";
    for outcome in Worker::new().run_batch(&[abandons, collects]).unwrap() {
        assert_eq!((outcome.output, outcome.ending), (Vec::new(), Ending::Normal));
    }
}

#[test]
fn cycles_do_not_pile_up() {
    let mut worker =
        Worker::new().with_limits(Limits { memory: Some(128 << 20), ..Limits::default() });
    let outcomes = worker.run_batch(&["x = ['a' * 10 ** 7]\nx.append(x)\n"; 40]).unwrap();
    assert!(outcomes.iter().all(|outcome| outcome.ending == Ending::Normal));
}

#[test]
fn strings_hash_alike_in_every_process() {
    let mut worker = Worker::new();
    let [first, second] = [(); 2].map(|()| worker.run_fresh("print(hash('a'))").unwrap().output);
    assert_eq!(first, second);
}

#[test]
fn a_traceback_is_made_only_when_wanted() {
    let report = |mut worker: Worker| match worker.run("x = 1\nraise KeyError('k')").unwrap().ending
    {
        Ending::Exception { report, .. } => report,
        ending => panic!("{ending}"),
    };
    assert_eq!(report(Worker::new()), "KeyError: k");
    assert_eq!(
        report(Worker::new().with_tracebacks("a b.py")),
        "Traceback (most recent call last):\n  File \"a b.py\", line 2, in <module>\n    \
         raise KeyError('k')\nKeyError: 'k'"
    );
}

#[test]
fn a_long_run_is_marked_as_slow() {
    let mut worker = Worker::new();
    assert!(worker.run("sum(range(3 * 10 ** 7))").unwrap().slow);
    assert!(!worker.run("pass").unwrap().slow);
}

#[test]
fn a_batch_larger_than_the_pipes_does_not_deadlock() {
    let program = format!("print('{}')", "a".repeat(100_000));
    let outcomes = Worker::new().run_batch(&[program.as_str(); 30]).unwrap();
    assert!(outcomes.iter().all(|outcome| outcome.output.len() == 100_001));
}
