//! The best program so far, as passes see it.

use std::sync::OnceLock;

use pyparity_syntax::{Expr, FeatureSet, Module, Stmt, parse};

use crate::nodes::{self, Nodes};
use crate::size::Size;
use crate::{Oracle, Trace};

pub struct Program<'a> {
    pub source: String,
    /// Numbered, so that an edit finds its node again in a copy.
    pub module: Module,
    pub size: Size,
    pub subset: FeatureSet,
    oracle: &'a dyn Oracle,
    trace: OnceLock<Trace>,
}

impl<'a> Program<'a> {
    pub fn new(source: String, subset: FeatureSet, oracle: &'a dyn Oracle) -> Option<Self> {
        let mut module = parse(&source).ok()?;
        nodes::number(&mut module);
        let size = Size::of(&module, &source);
        Some(Self { source, module, size, subset, oracle, trace: OnceLock::new() })
    }

    /// Every statement, each before those inside it.
    pub fn statements(&self) -> Vec<&Stmt> {
        Nodes::of_block(&self.module.body).statements
    }

    /// Every expression that is read, each before those inside it.
    pub fn expressions(&self) -> Vec<&Expr> {
        Nodes::of_block(&self.module.body).expressions
    }

    /// The values of one run, which is made when a pass first asks.
    pub fn trace(&self) -> &Trace {
        self.trace.get_or_init(|| {
            Trace::of_numbered(self.module.clone(), self.subset, |it| self.oracle.output(it))
        })
    }
}
