//! A faulty pass and a faulty instruction are each blamed rightly.

use pyparity::triage::{Blame, blame};
use pyparity::{Engine, Tier};
use pyparity_compile::code::{Op, Program};
use pyparity_compile::compile_with;
use pyparity_compile::passes::{self, Output, Pass};
use pyparity_cpython::Worker;
use pyparity_syntax::{BinaryOp, StmtKind, admit};
use pyparity_vm::{Limits, run_program};

/// Several passes have work to do on it.
const SOURCE: &str = "\
def f():
    print(1)
    return 7
a = b = f()
a += f() - f()
assert a
print(a, b)
";

fn compiled(passes: &[Pass]) -> Program {
    compile_with(admit(SOURCE, Tier::Full.features()).unwrap(), passes)
}

/// Sees that the program goes wrong, and blames it.
fn blamed(program: &Program, passes: &[Pass]) -> Blame {
    let mut cpython = Worker::new();
    assert_ne!(
        run_program(program, &Limits::default()).output,
        cpython.run(SOURCE).unwrap().output
    );
    blame(SOURCE, passes, |source| cpython.run(source)).unwrap()
}

fn with_chained_assignments(rewrite: fn(StmtKind, &mut Output<'_>)) -> Vec<Pass> {
    let mut passes = passes::ALL.to_vec();
    passes.iter_mut().find(|pass| pass.name == "chained-assignments").unwrap().rewrite = rewrite;
    passes
}

#[test]
fn a_faulty_pass_is_blamed_by_name() {
    let passes = with_chained_assignments(|stmt, output| {
        let StmtKind::Assign { targets, value } = stmt else { unreachable!() };
        targets.into_iter().for_each(|target| output.assign(target, value.clone()));
    });
    assert_eq!(blamed(&compiled(&passes), &passes), Blame::Pass("chained-assignments"));
}

#[test]
fn a_pass_that_panics_is_blamed_by_name() {
    let passes = with_chained_assignments(|_, _| panic!("planted"));
    let mut cpython = Worker::new();
    let blamed = blame(SOURCE, &passes, |source| cpython.run(source)).unwrap();
    assert_eq!(blamed, Blame::Pass("chained-assignments"));
}

#[test]
fn a_faulty_instruction_is_blamed_on_no_pass() {
    let mut program = compiled(passes::ALL);
    for op in program.codes.iter_mut().flat_map(|code| &mut code.ops) {
        if let Op::Binary(operation) = op
            && operation.op == BinaryOp::Sub
        {
            operation.op = BinaryOp::Add;
        }
    }
    assert_eq!(blamed(&program, passes::ALL), Blame::Backend);
}
