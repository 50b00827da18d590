//! Finds which statements of a program are executed, by running a marked copy on the VM.

use pyparity_syntax::visit::{VisitorMut, walk_stmt_mut};
use pyparity_syntax::{Block, Module, StmtKind, parse, print};
use pyparity_vm::{Limits, Run, run};

pub struct Trace {
    /// The program without the statements that never ran.
    pub executed: Module,
    pub statements: usize,
    pub statements_executed: usize,
}

pub fn run_plainly(source: &str) -> Run {
    run(source, &Limits::default()).unwrap_or_else(|refusal| panic!("{refusal}\n{source}"))
}

/// Gives `edit` each statement's number, and puts in its place what `edit` makes of it.
struct Numbering<F> {
    next: usize,
    edit: F,
}

impl<F: FnMut(usize, Block) -> Block> VisitorMut for Numbering<F> {
    fn visit_block(&mut self, block: &mut Block) {
        for mut stmt in std::mem::take(block) {
            let number = self.next;
            self.next += 1;
            walk_stmt_mut(self, &mut stmt);
            block.extend((self.edit)(number, vec![stmt]));
        }
    }
}

pub fn trace(source: &str) -> Trace {
    let mut executed = parse(source).unwrap();
    let mut marked = parse("reached = {}\ntry: pass\nfinally: print('\\n', *reached)").unwrap();
    let StmtKind::Try(wrapper) = &mut marked.body[1].kind else { unreachable!() };
    wrapper.body.clone_from(&executed.body);
    let mark =
        |number, stmt| [parse(&format!("reached[{number}] = 0")).unwrap().body, stmt].concat();
    Numbering { next: 0, edit: mark }.visit_block(&mut wrapper.body);

    let output = String::from_utf8(run_plainly(&print(&marked)).output).unwrap();
    let last_line = output.lines().last().unwrap();
    let reached: Vec<usize> = last_line.split_whitespace().map(|it| it.parse().unwrap()).collect();
    let keep = |number, stmt| if reached.contains(&number) { stmt } else { Block::new() };
    let mut pruning = Numbering { next: 0, edit: keep };
    pruning.visit_block(&mut executed.body);
    Trace { executed, statements: pruning.next, statements_executed: reached.len() }
}
