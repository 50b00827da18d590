//! The values that a program's expressions had, learnt by running an instrumented copy.

use std::ops::RangeInclusive;

use pyparity_syntax::visit::{self, Use, VisitorMut};
use pyparity_syntax::{
    Block, Expr, ExprKind, Feature, FeatureSet, Module, Pattern, Stmt, StmtKind, parse, print,
};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::literal::{from_repr, is_literal};
use crate::nodes::{self, Children, Id, Nodes, call, evaluate, name_of, stands_alone};

const TRACER: &str = include_str!("tracer.py");
/// What the tracer prints before each value.
const MARK: &str = "\x1e\x1f\x1e";
/// How many of the different values of one expression are kept.
const VALUES_KEPT: usize = 32;

/// The record of one run.
pub struct Trace {
    module: Module,
    subset: FeatureSet,
    events: Vec<Event>,
    /// For each expression, the events at which it had a value that it had not had before.
    distinct: FxHashMap<Id, Vec<usize>>,
}

struct Event {
    site: Id,
    /// Empty for a value that no literal spells.
    repr: String,
    /// How many lines the program itself had printed by then.
    lines: usize,
}

/// One operation that a run performed, as a program of its own with the operands written out.
#[derive(Debug)]
pub struct Operation {
    pub source: String,
    /// The `repr` of its result, or nothing if it raised or has no literal.
    pub result: String,
}

impl Trace {
    /// Traces a program. `output` runs Python and gives what it printed.
    pub fn of(
        source: &str,
        subset: FeatureSet,
        output: impl FnOnce(&str) -> Option<Vec<u8>>,
    ) -> Option<Self> {
        let mut module = parse(source).ok()?;
        nodes::number(&mut module);
        Some(Self::of_numbered(module, subset, output))
    }

    pub(crate) fn of_numbered(
        module: Module,
        subset: FeatureSet,
        output: impl FnOnce(&str) -> Option<Vec<u8>>,
    ) -> Self {
        let mut instrumented = module.clone();
        Instrument.visit_block(&mut instrumented.body);
        let output = output(&format!("{TRACER}{}", print(&instrumented))).unwrap_or_default();
        let events = read_events(&String::from_utf8_lossy(&output));
        let mut distinct = FxHashMap::<Id, Vec<usize>>::default();
        for (index, event) in events.iter().enumerate().filter(|(_, it)| !it.repr.is_empty()) {
            let seen = distinct.entry(event.site).or_default();
            if seen.len() < VALUES_KEPT && seen.iter().all(|&it| events[it].repr != event.repr) {
                seen.push(index);
            }
        }
        Self { module, subset, events, distinct }
    }

    /// The different values that an expression or a loop's target had, the earliest first.
    pub(crate) fn values(&self, expr: &Expr) -> impl Iterator<Item = Expr> {
        let events = self.distinct.get(&expr.span.start).into_iter().flatten();
        events.filter_map(|&index| from_repr(&self.events[index].repr, &self.subset))
    }

    /// The last `limit` different operations on plain values that were performed while the number
    /// of lines printed was in `lines`, in the order in which they were performed.
    pub fn operations(&self, lines: RangeInclusive<usize>, limit: usize) -> Vec<Operation> {
        let start = self.events.partition_point(|event| event.lines < *lines.start());
        let end = self.events.partition_point(|event| event.lines <= *lines.end());
        let sites = self.sites();
        let mut seen = FxHashSet::default();
        let mut operations = Vec::new();
        // Bounded, because a long loop may repeat the same few operations.
        for index in (start..end).rev().take(limit * 16) {
            for (operation, result) in sites.get(&self.events[index].site).into_iter().flatten() {
                let Some(source) = self.alone(operation, index) else { continue };
                if operations.len() < limit && seen.insert(source.clone()) {
                    let result = if *result { &self.events[index].repr } else { "" };
                    operations.push(Operation { source, result: result.to_owned() });
                }
            }
        }
        operations.reverse();
        operations
    }

    /// For each site, the operations whose operands are all known at its events, and whether the
    /// event is the operation's result. One that raises is only seen by its last operand.
    fn sites(&self) -> FxHashMap<Id, Vec<(Site<'_>, bool)>> {
        let nodes = Nodes::of_block(&self.module.body);
        let mut sites = FxHashMap::<_, Vec<_>>::default();
        for &expr in nodes.expressions.iter().filter(|it| stands_alone(it) && !is_literal(it)) {
            let mut last = expr;
            while let Some(&operand) = Children::of_expr(last).expressions.last() {
                last = operand;
                if stands_alone(last) {
                    sites.entry(expr.span.start).or_default().push((Site::Expr(expr), true));
                    sites.entry(last.span.start).or_default().push((Site::Expr(expr), false));
                    break;
                }
            }
        }
        for &stmt in &nodes.statements {
            if let StmtKind::AugAssign { value, .. } = &stmt.kind {
                sites.entry(value.span.start).or_default().push((Site::Update(stmt), false));
            }
        }
        sites
    }

    /// A program that performs one operation with the operands that it had at an event.
    fn alone(&self, site: &Site, event: usize) -> Option<String> {
        let mut expr = match site {
            Site::Expr(expr) => (*expr).clone(),
            Site::Update(Stmt { kind: StmtKind::AugAssign { target, op, value }, .. }) => {
                ExprKind::BinOp { left: target.clone(), op: *op, right: value.clone().into() }
                    .into()
            }
            Site::Update(_) => return None,
        };
        visit::walk_expr_mut(&mut Fill { trace: self, events: &self.events[..=event] }, &mut expr);
        let nodes = Nodes::of_expr(&expr);
        let bound = nodes.count(Use::Bind);
        let is_known = |name: &str| Feature::global(name).is_some() || bound.contains_key(name);
        let is_closed = nodes.names.iter().all(|(name, _)| is_known(name));
        is_closed.then(|| print(&Module { body: shown(expr) }))
    }
}

enum Site<'a> {
    Expr(&'a Expr),
    /// An augmented assignment.
    Update(&'a Stmt),
}

/// Statements that print an operation's result, and the receiver of a method that may change it.
fn shown(mut expr: Expr) -> Block {
    if let ExprKind::Call { function, .. } = &mut expr.kind {
        if name_of(function) == Some("print") {
            return vec![evaluate(expr)];
        }
        if let ExprKind::Attribute { value, .. } = &mut function.kind
            && matches!(value.kind, ExprKind::List(_) | ExprKind::Dict(_))
        {
            let receiver = std::mem::replace(&mut **value, Expr::name("a"));
            let show = evaluate(call("print", [expr, Expr::name("a")]));
            return vec![Stmt::assign(Expr::name("a"), receiver), show];
        }
    }
    vec![evaluate(call("print", [expr]))]
}

/// Replaces expressions by the values that they last had.
struct Fill<'a> {
    trace: &'a Trace,
    events: &'a [Event],
}

impl VisitorMut for Fill<'_> {
    fn visit_expr(&mut self, expr: &mut Expr) {
        const EVENTS_SEARCHED: usize = 512;
        if is_literal(expr) {
            return;
        }
        let mut recent = self.events.iter().rev().take(EVENTS_SEARCHED);
        let event = recent.find(|event| event.site == expr.span.start);
        match event.and_then(|event| from_repr(&event.repr, &self.trace.subset)) {
            Some(value) => *expr = value,
            None => visit::walk_expr_mut(self, expr),
        }
    }

    // What varies inside a lambda or a comprehension must go on varying.
    fn visit_target(&mut self, _: &mut Expr, _: Use) {
        self.events = &[];
    }

    fn visit_parameter(&mut self, _: &mut pyparity_syntax::Parameter) {
        self.events = &[];
    }
}

fn read_events(output: &str) -> Vec<Event> {
    let count_lines = |text: &str| text.matches('\n').count();
    let mut pieces = output.split(MARK);
    let mut printed = pieces.next().map_or(0, count_lines);
    let event = |piece: &str| {
        let (record, after) = piece.split_once('\n')?;
        let (site, repr) = record.split_once(' ')?;
        let lines = printed;
        printed += count_lines(after);
        Some(Event { site: site.parse().ok()?, repr: repr.to_owned(), lines })
    };
    pieces.filter_map(event).collect()
}

/// Passes each value through the tracer.
struct Instrument;

fn traced(expr: Expr) -> Expr {
    call("trace_", [Expr::int(expr.span.start.into()), expr])
}

/// A statement that traces what a target holds, if reading it runs none of the program's code.
fn traced_target(target: &Expr) -> Option<Stmt> {
    let is_plain = |it: &&Expr| {
        use ExprKind::{List, Name, Starred, Tuple};
        matches!(it.kind, Name(_) | Tuple(_) | List(_) | Starred(_))
    };
    let only_names = Nodes::of_expr(target).expressions.iter().all(is_plain);
    only_names.then(|| evaluate(traced(target.clone())))
}

impl VisitorMut for Instrument {
    fn visit_block(&mut self, block: &mut Block) {
        for mut stmt in std::mem::take(block) {
            self.visit_stmt(&mut stmt);
            if let StmtKind::AugAssign { target, .. } = &stmt.kind {
                block.extend(traced_target(target));
            }
            if let StmtKind::For { target, body, .. } = &mut stmt.kind {
                body.splice(0..0, traced_target(target));
            }
            block.push(stmt);
        }
    }

    fn visit_expr(&mut self, expr: &mut Expr) {
        if !is_literal(expr) {
            visit::walk_expr_mut(self, expr);
        }
        if stands_alone(expr) && name_of(expr) != Some("print") {
            *expr = traced(std::mem::replace(expr, Expr::int(0)));
        }
    }

    fn visit_pattern(&mut self, _: &mut Pattern) {}
}
