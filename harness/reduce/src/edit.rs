//! One change to try. It is made only when its turn comes, so listing many is cheap.

use pyparity_syntax::visit::{self, VisitorMut};
use pyparity_syntax::{Block, Expr, ExprKind, Module, Pattern, Stmt, StmtKind};

use crate::nodes::{EachBlock, EachExpr};

pub struct Edit<'a>(Box<dyn Fn(&mut Module) + Sync + 'a>);

impl<'a> Edit<'a> {
    pub fn module(change: impl Fn(&mut Module) + Sync + 'a) -> Self {
        Self(Box::new(change))
    }

    /// Changes the block that holds a statement, given that statement's index in it.
    pub fn block(at: &Stmt, change: impl Fn(&mut Block, usize) + Sync + 'a) -> Self {
        let id = at.span.start;
        Self::module(move |module| {
            let mut done = false;
            EachBlock(|block: &mut Block| {
                if !done && let Some(index) = block.iter().position(|it| it.span.start == id) {
                    change(block, index);
                    done = true;
                }
            })
            .visit_block(&mut module.body);
        })
    }

    /// Puts any number of statements in the place of one.
    pub fn splice(at: &Stmt, with: impl Fn() -> Block + Sync + 'a) -> Self {
        Self::block(at, move |block, index| drop(block.splice(index..=index, with())))
    }

    pub fn stmt(at: &Stmt, change: impl Fn(&mut StmtKind) + Sync + 'a) -> Self {
        Self::block(at, move |block, index| change(&mut block[index].kind))
    }

    /// Changes an expression or a target.
    pub fn expr(at: &Expr, change: impl Fn(&mut ExprKind) + Sync + 'a) -> Self {
        let id = at.span.start;
        Self::each_expr(move |expr| {
            if expr.span.start == id {
                change(&mut expr.kind);
            }
        })
    }

    pub fn replace(at: &Expr, with: impl std::borrow::Borrow<Expr> + Sync + 'a) -> Self {
        Self::expr(at, move |kind| kind.clone_from(&with.borrow().kind))
    }

    pub fn each_expr(change: impl Fn(&mut Expr) + Sync + 'a) -> Self {
        Self::module(move |module| EachExpr(&change).visit_block(&mut module.body))
    }

    pub fn pattern(at: &Pattern, with: Pattern) -> Self {
        struct Replace<'a>(u32, &'a Pattern);
        impl VisitorMut for Replace<'_> {
            fn visit_pattern(&mut self, pattern: &mut Pattern) {
                if pattern.span.start == self.0 {
                    pattern.clone_from(self.1);
                } else {
                    visit::walk_pattern_mut(self, pattern);
                }
            }
        }
        let id = at.span.start;
        Self::module(move |module| Replace(id, &with).visit_block(&mut module.body))
    }

    pub fn then(self, next: Self) -> Self {
        Self::module(move |module| {
            self.0(module);
            next.0(module);
        })
    }

    pub fn applied_to(&self, module: &Module) -> Module {
        let mut copy = module.clone();
        self.0(&mut copy);
        copy
    }
}
