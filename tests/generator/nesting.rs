//! Which control constructs stand inside which.

use std::collections::BTreeSet;

use pyparity_syntax::visit::{Visitor, walk_expr, walk_stmt};
use pyparity_syntax::{Block, Expr, Feature, Module, Stmt, StmtKind};

const BLOCKS: &[&str] = &[
    "if",
    "else",
    "while",
    "while else",
    "for",
    "for else",
    "try",
    "except",
    "try else",
    "finally",
    "with",
    "case",
    "def",
    "class",
];

const CONSTRUCTS: &[Feature] = {
    use Feature::*;
    &[
        If,
        While,
        For,
        Try,
        With,
        Match,
        FunctionDef,
        ClassDef,
        Break,
        Continue,
        Return,
        Raise,
        Assert,
        Yield,
        YieldFrom,
        Lambda,
        ListComp,
    ]
};

pub type Pairs = BTreeSet<(&'static str, Feature)>;

pub fn legal_pairs() -> Pairs {
    let all = BLOCKS.iter().flat_map(|&block| CONSTRUCTS.iter().map(move |&inner| (block, inner)));
    let needs_function = [Feature::Return, Feature::Yield, Feature::YieldFrom];
    all.filter(|(block, inner)| *block != "class" || !needs_function.contains(inner)).collect()
}

/// Each construct, with each block around it up to its own function or class.
pub fn pairs_in(module: &Module) -> Pairs {
    let mut finder = Finder::default();
    finder.visit_block(&module.body);
    finder.found
}

#[derive(Default)]
struct Finder {
    around: Vec<&'static str>,
    /// The blocks of the statement being walked, by address.
    labels: Vec<(*const Stmt, &'static str)>,
    found: Pairs,
}

impl Finder {
    fn note(&mut self, inner: Feature) {
        let frame = self.around.iter().rposition(|it| matches!(*it, "def" | "class")).unwrap_or(0);
        self.found.extend(self.around[frame..].iter().map(|&block| (block, inner)));
    }
}

fn blocks_of(stmt: &Stmt) -> Vec<(&Block, &'static str)> {
    match &stmt.kind {
        StmtKind::If { body, orelse, .. } => vec![(body, "if"), (orelse, "else")],
        StmtKind::While { body, orelse, .. } => vec![(body, "while"), (orelse, "while else")],
        StmtKind::For { body, orelse, .. } => vec![(body, "for"), (orelse, "for else")],
        StmtKind::With { body, .. } => vec![(body, "with")],
        StmtKind::Match { cases, .. } => cases.iter().map(|case| (&case.body, "case")).collect(),
        StmtKind::FunctionDef(function) => vec![(&function.body, "def")],
        StmtKind::ClassDef(class) => vec![(&class.body, "class")],
        StmtKind::Try(it) => {
            let own = [(&it.body, "try"), (&it.orelse, "try else"), (&it.finalbody, "finally")];
            it.handlers.iter().map(|handler| (&handler.body, "except")).chain(own).collect()
        }
        _ => Vec::new(),
    }
}

impl<'a> Visitor<'a> for Finder {
    fn visit_block(&mut self, block: &'a [Stmt]) {
        let label = self.labels.iter().rfind(|(start, _)| *start == block.as_ptr());
        let depth = self.around.len();
        self.around.extend(label.map(|(_, label)| *label));
        block.iter().for_each(|stmt| self.visit_stmt(stmt));
        self.around.truncate(depth);
    }

    fn visit_stmt(&mut self, stmt: &'a Stmt) {
        self.note(stmt.kind.production());
        self.labels
            .extend(blocks_of(stmt).into_iter().map(|(block, label)| (block.as_ptr(), label)));
        walk_stmt(self, stmt);
    }

    fn visit_expr(&mut self, expr: &'a Expr) {
        self.note(expr.kind.production());
        walk_expr(self, expr);
    }
}
