//! Drops, all at once, the definitions that nothing reads and those that only they read.

use pyparity_syntax::visit::{Use, VisitorMut};
use pyparity_syntax::{Block, Module, Stmt, StmtKind};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::edit::Edit;
use crate::nodes::{Children, EachBlock, Id, Nodes, name_of};
use crate::program::Program;

pub fn drop_unused<'a>(program: &'a Program) -> Vec<Edit<'a>> {
    if unused(&program.module).is_empty() { Vec::new() } else { vec![Edit::module(remove_unused)] }
}

fn remove_unused(module: &mut Module) {
    let unused = unused(module);
    EachBlock(|block: &mut Block| block.retain(|stmt| !unused.contains(&stmt.span.start)))
        .visit_block(&mut module.body);
}

fn unused(module: &Module) -> FxHashSet<Id> {
    let mut uses = Uses::default();
    uses.gather(&module.body, None);
    let mut used = FxHashSet::default();
    let mut waiting = uses.reads.remove(&None).unwrap_or_default();
    while let Some(name) = waiting.pop() {
        if used.insert(name) {
            waiting.extend(uses.reads.remove(&Some(name)).unwrap_or_default());
        }
    }
    let unused = uses.definitions.into_iter().filter(|(name, _)| !used.contains(name));
    unused.map(|(_, stmt)| stmt.span.start).collect()
}

#[derive(Default)]
struct Uses<'a> {
    definitions: Vec<(&'a str, &'a Stmt)>,
    /// The names that the definitions of each name read; under `None`, that other statements read.
    reads: FxHashMap<Option<&'a str>, Vec<&'a str>>,
}

impl<'a> Uses<'a> {
    fn gather(&mut self, block: &'a [Stmt], owner: Option<&'a str>) {
        for stmt in block {
            let defined = defined_name(stmt);
            self.definitions.extend(defined.map(|name| (name, stmt)));
            let owner = defined.or(owner);
            let mut names = Vec::new();
            if let StmtKind::ClassDef(_) = stmt.kind {
                // A class's members are reached as attributes, so they stay or go with it.
                names = Nodes::of_stmt(stmt).names;
            } else {
                let Children { blocks, expressions } = Children::of_stmt(stmt);
                names.extend(expressions.into_iter().flat_map(|it| Nodes::of_expr(it).names));
                blocks.into_iter().for_each(|block| self.gather(block, owner));
            }
            let read = names.into_iter().filter(|(_, usage)| *usage == Use::Read);
            self.reads.entry(owner).or_default().extend(read.map(|(name, _)| name));
        }
    }
}

fn defined_name(stmt: &Stmt) -> Option<&str> {
    match &stmt.kind {
        StmtKind::FunctionDef(function) => Some(&function.name),
        StmtKind::ClassDef(class) => Some(&class.name),
        StmtKind::Assign { targets, .. } if targets.len() == 1 => name_of(&targets[0]),
        StmtKind::AugAssign { target, .. } | StmtKind::AnnAssign { target, .. } => name_of(target),
        _ => None,
    }
}
