//! Alternatives that are shorter to write in Python than to build as trees.
//!
//! What each needs of the subset is read off its text. A name in capitals is a hole that the piece
//! fills. Some holes fill themselves: each `MARK` becomes a new marker, and a name such as `ANY` or
//! `NEAR` becomes a leaf of that type.

use std::sync::OnceLock;

use pyparity_syntax::visit::{VisitorMut, walk_expr_mut};
use pyparity_syntax::{Block, Expr, ExprKind, FeatureSet, Stmt, StmtKind, Tier, admit};

use crate::Maker;
use crate::literal::Pool;
use crate::node::int;
use crate::types::{Holder, Type};

pub struct Snippets {
    sources: &'static [&'static str],
    in_class: bool,
    parsed: OnceLock<Vec<(Block, FeatureSet)>>,
}

/// The names of holes, each with what goes in it.
pub type Holes<'a> = &'a [(&'a str, &'a Expr)];

impl Snippets {
    pub const fn new(sources: &'static [&'static str]) -> Self {
        Self { sources, in_class: false, parsed: OnceLock::new() }
    }

    /// Statements of a class body.
    pub const fn members(sources: &'static [&'static str]) -> Self {
        Self { sources, in_class: true, parsed: OnceLock::new() }
    }

    fn parsed(&self) -> &[(Block, FeatureSet)] {
        self.parsed.get_or_init(|| self.sources.iter().map(|it| self.parse(it)).collect())
    }

    fn parse(&self, source: &str) -> (Block, FeatureSet) {
        let source = match self.in_class {
            true => format!("class Holder:\n {}", source.replace('\n', "\n ")),
            false => source.to_owned(),
        };
        let admitted = admit(&source, &FeatureSet::up_to(Tier::Full));
        let admitted = admitted.unwrap_or_else(|refusal| panic!("{source}\n{refusal}"));
        let mut body = admitted.module.body;
        if let (true, StmtKind::ClassDef(holder)) = (self.in_class, &mut body[0].kind) {
            body = std::mem::take(&mut holder.body);
        }
        (body, admitted.features)
    }
}

struct Filler<'a> {
    maker: &'a mut Maker,
    holes: Holes<'a>,
}

impl VisitorMut for Filler<'_> {
    fn visit_expr(&mut self, expr: &mut Expr) {
        let ExprKind::Name(name) = &expr.kind else { return walk_expr_mut(self, expr) };
        if !name.starts_with(char::is_uppercase) {
            return;
        }
        let (maker, member) = (&mut *self.maker, Type::Pool(Pool::Member));
        *expr = match name.as_str() {
            "MARK" => maker.marker(),
            "ANY" => maker.leaf(&Type::Any),
            // A value that may be changed, since nothing else holds it.
            "FRESH" => maker.literal(&Type::Any),
            "INT" => maker.leaf(&Type::Int(maker.widest() - 1)),
            "INDEX" => maker.leaf(&Type::Pool(Pool::Index)),
            "NEAR" => maker.leaf(&Type::Pool(Pool::Near)),
            "STEP" => maker.leaf(&Type::Divisor(2)),
            "RANGE" => maker.leaf(&Type::Range),
            "TRACED" => {
                let bit = int(maker.dice.pick(&[1, 0, 1]));
                maker.traced(bit)
            }
            "KEY" => maker.leaf(&Type::Pool(Pool::Key)),
            "DICT" => maker.leaf(&Type::dict(Type::Pool(Pool::Key), Type::Int(2))),
            "SET" => maker.leaf(&Holder::Set.of(member)),
            _ => match self.holes.iter().find(|(hole, _)| hole == name) {
                Some((_, filling)) => (*filling).clone(),
                None => return,
            },
        };
    }
}

impl Maker {
    fn alternative<'a>(&mut self, snippets: &'a Snippets) -> Option<&'a Block> {
        let features = &self.features;
        let admitted = |(_, needs): &&(Block, FeatureSet)| needs.is_subset(features);
        let all = snippets.parsed();
        let first = Some(&all[self.dice.below(all.len())]).filter(admitted);
        Some(&first.or_else(|| self.dice.among(all.iter().filter(admitted)))?.0)
    }

    fn filled(&mut self, block: &Block, holes: Holes) -> Block {
        let mut block = block.clone();
        Filler { maker: self, holes }.visit_block(&mut block);
        block
    }

    /// One of the alternatives that the subset admits.
    pub fn snippet(&mut self, snippets: &Snippets, holes: Holes) -> Option<Block> {
        self.alternative(snippets).map(|block| self.filled(block, holes))
    }

    /// An alternative that the piece has not had.
    pub fn new_snippet(&mut self, snippets: &Snippets, holes: Holes) -> Option<Block> {
        let block =
            self.unseen(|maker| maker.alternative(snippets).map(|it| (it.as_ptr().addr(), it)))?;
        Some(self.filled(block, holes))
    }

    /// An alternative that is an expression in `SOURCE`.
    pub fn expression_from(&mut self, snippets: &Snippets, source: &Expr) -> Option<Expr> {
        match self.snippet(snippets, &[("SOURCE", source)])?.pop()?.kind {
            StmtKind::Expr(value) => Some(value),
            _ => None,
        }
    }

    /// Adds a new alternative, catching what it raises. A lone expression is printed.
    pub fn try_snippet(&mut self, snippets: &Snippets, holes: Holes, out: &mut Block) {
        match self.new_snippet(snippets, holes).map(<[Stmt; 1]>::try_from) {
            Some(Ok([Stmt { kind: StmtKind::Expr(value), .. }])) => self.attempt(value, out),
            Some(Ok(single)) => out.extend(self.caught(single.into())),
            Some(Err(block)) => out.extend(self.caught(block)),
            None => {}
        }
    }
}
