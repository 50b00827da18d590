//! Numbering, listing and rewriting the nodes of a tree.

use pyparity_syntax::visit::{self, Use, Visitor, VisitorMut};
use pyparity_syntax::{Block, Expr, ExprKind, Module, Name, Pattern, Span, Stmt, StmtKind};
use rustc_hash::FxHashMap;

/// The number of a node, which [`number`] keeps where the parser put its place in the source.
pub type Id = u32;

/// Numbers statements, expressions and patterns from 1. Nodes that edits make have 0.
pub fn number(module: &mut Module) {
    struct Numberer(Id);
    impl Numberer {
        fn next(&mut self) -> Span {
            self.0 += 1;
            Span { start: self.0, end: self.0 }
        }
    }
    impl VisitorMut for Numberer {
        fn visit_stmt(&mut self, stmt: &mut Stmt) {
            stmt.span = self.next();
            visit::walk_stmt_mut(self, stmt);
        }
        fn visit_expr(&mut self, expr: &mut Expr) {
            expr.span = self.next();
            visit::walk_expr_mut(self, expr);
        }
        fn visit_target(&mut self, target: &mut Expr, usage: Use) {
            target.span = self.next();
            visit::walk_target_mut(self, target, usage);
        }
        fn visit_pattern(&mut self, pattern: &mut Pattern) {
            pattern.span = self.next();
            visit::walk_pattern_mut(self, pattern);
        }
    }
    Numberer(0).visit_block(&mut module.body);
}

/// All that lies in a piece of a tree, each node before those inside it.
#[derive(Default)]
pub struct Nodes<'a> {
    pub blocks: Vec<&'a [Stmt]>,
    pub statements: Vec<&'a Stmt>,
    pub expressions: Vec<&'a Expr>,
    pub targets: Vec<&'a Expr>,
    pub patterns: Vec<&'a Pattern>,
    pub names: Vec<(&'a str, Use)>,
}

impl<'a> Nodes<'a> {
    pub fn of_block(block: &'a Block) -> Self {
        let mut nodes = Self::default();
        nodes.visit_block(block);
        nodes
    }

    pub fn of_stmt(stmt: &'a Stmt) -> Self {
        let mut nodes = Self::default();
        nodes.visit_stmt(stmt);
        nodes
    }

    pub fn of_expr(expr: &'a Expr) -> Self {
        let mut nodes = Self::default();
        nodes.visit_expr(expr);
        nodes
    }

    /// How often each name is used in one way, whatever the scope.
    pub fn count(&self, wanted: Use) -> FxHashMap<&'a str, usize> {
        let mut counts = FxHashMap::default();
        for &(name, _) in self.names.iter().filter(|(_, usage)| *usage == wanted) {
            *counts.entry(name).or_default() += 1;
        }
        counts
    }
}

impl<'a> Visitor<'a> for Nodes<'a> {
    fn visit_block(&mut self, block: &'a [Stmt]) {
        self.blocks.push(block);
        visit::walk_block(self, block);
    }
    fn visit_stmt(&mut self, stmt: &'a Stmt) {
        self.statements.push(stmt);
        visit::walk_stmt(self, stmt);
    }
    fn visit_expr(&mut self, expr: &'a Expr) {
        self.expressions.push(expr);
        visit::walk_expr(self, expr);
    }
    fn visit_target(&mut self, target: &'a Expr, usage: Use) {
        self.targets.push(target);
        visit::walk_target(self, target, usage);
    }
    fn visit_pattern(&mut self, pattern: &'a Pattern) {
        self.patterns.push(pattern);
        visit::walk_pattern(self, pattern);
    }
    fn visit_name(&mut self, name: &'a Name, usage: Use, _: Span) {
        self.names.push((name, usage));
    }
}

/// The blocks and the expressions that are read directly inside one node.
#[derive(Default)]
pub struct Children<'a> {
    pub blocks: Vec<&'a [Stmt]>,
    pub expressions: Vec<&'a Expr>,
}

impl<'a> Children<'a> {
    pub fn of_stmt(stmt: &'a Stmt) -> Self {
        let mut children = Self::default();
        visit::walk_stmt(&mut children, stmt);
        children
    }

    pub fn of_expr(expr: &'a Expr) -> Self {
        let mut children = Self::default();
        visit::walk_expr(&mut children, expr);
        children
    }
}

impl<'a> Visitor<'a> for Children<'a> {
    fn visit_block(&mut self, block: &'a [Stmt]) {
        self.blocks.push(block);
    }
    fn visit_expr(&mut self, expr: &'a Expr) {
        self.expressions.push(expr);
    }
}

/// Calls a function on each expression and target, after those inside it.
pub struct EachExpr<F>(pub F);

impl<F: FnMut(&mut Expr)> VisitorMut for EachExpr<F> {
    fn visit_expr(&mut self, expr: &mut Expr) {
        visit::walk_expr_mut(self, expr);
        self.0(expr);
    }
    fn visit_target(&mut self, target: &mut Expr, usage: Use) {
        visit::walk_target_mut(self, target, usage);
        self.0(target);
    }
}

/// Calls a function on each block, after those inside it.
pub struct EachBlock<F>(pub F);

impl<F: FnMut(&mut Block)> VisitorMut for EachBlock<F> {
    fn visit_block(&mut self, block: &mut Block) {
        visit::walk_block_mut(self, block);
        self.0(block);
    }
    fn visit_expr(&mut self, _: &mut Expr) {}
}

/// Puts expressions where names are read.
pub struct Substitute<'a>(pub &'a [(&'a str, &'a Expr)]);

impl VisitorMut for Substitute<'_> {
    fn visit_expr(&mut self, expr: &mut Expr) {
        match self.0.iter().find(|(name, _)| name_of(expr) == Some(name)) {
            Some(&(_, value)) => *expr = value.clone(),
            None => visit::walk_expr_mut(self, expr),
        }
    }
}

pub fn name_of(expr: &Expr) -> Option<&str> {
    expr.as_name().map(Name::as_str)
}

/// The members of a list or tuple display.
pub fn items_of(expr: &Expr) -> Option<&[Expr]> {
    if let ExprKind::List(items) | ExprKind::Tuple(items) = &expr.kind { Some(items) } else { None }
}

/// Whether an expression has a value of its own: a slice and `*items` are only parts of others.
pub fn stands_alone(expr: &Expr) -> bool {
    !expr.is_slice() && !expr.is_starred()
}

pub fn call(function: &str, arguments: impl IntoIterator<Item = Expr>) -> Expr {
    Expr::call(Expr::name(function), arguments)
}

pub fn evaluate(expr: Expr) -> Stmt {
    StmtKind::Expr(expr).into()
}
