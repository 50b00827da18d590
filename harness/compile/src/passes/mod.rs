//! Python-to-Python passes. Each removes one form of statement, and its output is a plain program
//! with the same outcome, so running the outputs on CPython shows which pass is at fault.

mod annotations;
mod assertions;
mod augmented_names;
mod augmented_targets;
mod chained_assignments;
mod multiple_with;
mod names;
mod try_finally;

use pyparity_syntax::visit::{self, Use, Visitor, VisitorMut};
use pyparity_syntax::{Admitted, Block, Expr, Module, Span, Stmt, StmtKind, print};

pub use names::Names;

/// The passes, in the order in which they run.
pub const ALL: &[Pass] = &[
    augmented_names::PASS,
    annotations::PASS,
    augmented_targets::PASS,
    chained_assignments::PASS,
    assertions::PASS,
    multiple_with::PASS,
    try_finally::PASS,
];

#[derive(Clone, Copy)]
pub struct Pass {
    pub name: &'static str,
    /// What it removes from the language, in words.
    pub removes: &'static str,
    /// Whether it is to run on a program, judging by the features.
    pub needed: fn(&Admitted) -> bool,
    /// The statements that it removes. None may be left when it has run.
    pub matches: fn(&Stmt) -> bool,
    /// Replaces one such statement, whose own blocks are rewritten already.
    pub rewrite: fn(StmtKind, &mut Output<'_>),
}

/// Takes the statements that replace one.
pub struct Output<'a> {
    pub names: &'a mut Names,
    /// That of the statement being replaced.
    pub span: Span,
    block: &'a mut Block,
    temporaries: usize,
}

/// The name of each pass, and the program after it.
pub fn outputs(mut program: Admitted, passes: &[Pass]) -> Vec<(&'static str, String)> {
    let mut outputs = Vec::new();
    run(&mut program, passes, |pass, module| outputs.push((pass.name, print(module))));
    outputs
}

pub(crate) fn run(
    program: &mut Admitted,
    passes: &[Pass],
    mut after_each: impl FnMut(&Pass, &Module),
) -> Names {
    let mut names = Names::new(&program.scopes);
    for pass in passes {
        if (pass.needed)(program) {
            Rewriter { pass, names: &mut names }.visit_block(&mut program.module.body);
            program.module.body.splice(..0, names.take_aliases());
            debug_assert!(!pass.finds_any(&program.module), "{} left {}", pass.name, pass.removes);
        }
        after_each(pass, &program.module);
    }
    names
}

impl Pass {
    /// Whether the program holds what this pass removes.
    pub fn finds_any(&self, module: &Module) -> bool {
        struct Search<'a>(&'a Pass, bool);

        impl Visitor<'_> for Search<'_> {
            fn visit_stmt(&mut self, stmt: &Stmt) {
                self.1 |= (self.0.matches)(stmt);
                visit::walk_stmt(self, stmt);
            }

            fn visit_expr(&mut self, _: &Expr) {}
        }

        let mut search = Search(self, false);
        search.visit_block(&module.body);
        search.1
    }
}

impl Output<'_> {
    pub fn push(&mut self, kind: StmtKind) {
        self.block.push(Stmt { kind, span: self.span });
    }

    pub fn assign(&mut self, target: Expr, value: Expr) {
        self.push(StmtKind::Assign { targets: vec![target], value });
    }

    /// Evaluates an expression now, and gives a variable that holds it until the next statement.
    pub fn hold(&mut self, value: Expr) -> Expr {
        let held = Expr { span: value.span, ..Expr::name(self.names.temporary(self.temporaries)) };
        self.temporaries += 1;
        self.assign(held.clone(), value);
        held
    }
}

struct Rewriter<'a> {
    pass: &'a Pass,
    names: &'a mut Names,
}

impl VisitorMut for Rewriter<'_> {
    fn visit_block(&mut self, block: &mut Block) {
        visit::walk_block_mut(self, block);
        let Some(first) = block.iter().position(self.pass.matches) else { return };
        for stmt in block.split_off(first) {
            if (self.pass.matches)(&stmt) {
                let output =
                    &mut Output { names: self.names, span: stmt.span, block, temporaries: 0 };
                (self.pass.rewrite)(stmt.kind, output);
            } else {
                block.push(stmt);
            }
        }
    }

    // No expression holds a statement.
    fn visit_expr(&mut self, _: &mut Expr) {}

    fn visit_target(&mut self, _: &mut Expr, _: Use) {}
}
