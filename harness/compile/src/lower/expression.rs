//! Expressions, each of which leaves one value on the stack.

use pyparity_syntax::visit::{self, Visitor};
use pyparity_syntax::{BinaryOp, Constant, DictItem, Expr, ExprKind, Feature, Span, StringPart};

use super::Lowering;
use crate::code::{Op, Operation};

/// CPython gathers this many values at most before it builds a display, and past that adds them one
/// by one. It shows in what is evaluated before an unhashable member raises.
const MAX_GATHERED: usize = 30;

impl<'a> Lowering<'a> {
    pub(super) fn expr(&mut self, expr: &'a Expr) {
        let span = expr.span;
        match &expr.kind {
            ExprKind::Constant(constant) => self.load_constant(constant, span),
            ExprKind::Name(name) => self.load(name, span),
            ExprKind::BoolOp { op, values } => self.bool_op(*op, values, false),
            ExprKind::NamedExpr { target, value } => {
                self.exprs_then([&**value], Op::Copy(0), span);
                self.store(target, span);
            }
            ExprKind::BinOp { left, op, right } => {
                let operation = Operation { op: *op, in_place: false };
                self.expr(left);
                match (&left.kind, op, &right.kind) {
                    (
                        ExprKind::Constant(Constant::Str(_)),
                        BinaryOp::Mod,
                        ExprKind::Tuple(items),
                    ) if !items.iter().any(Expr::is_starred) => {
                        self.percent_arguments(items, right.span);
                    }
                    _ => self.expr(right),
                }
                self.emit(Op::Binary(operation), span);
            }
            ExprKind::UnaryOp { op, operand } => {
                self.exprs_then([&**operand], Op::Unary(*op), span)
            }
            ExprKind::Lambda { parameters, body } => self.lambda(parameters, body, span),
            ExprKind::IfExp { test, body, orelse } => self.if_exp([test, body, orelse], false),
            ExprKind::Dict(items) => self.dict(items, span),
            ExprKind::Set(items) => self.display(items.iter(), Op::BuildSet, span),
            ExprKind::List(items) => self.display(items.iter(), Op::BuildList, span),
            ExprKind::Tuple(items) => self.tuple(items, span),
            ExprKind::Comprehension(comprehension) => self.comprehension(comprehension, span),
            ExprKind::Yield(value) => {
                self.expr_or_none(value.as_deref(), span);
                self.emit(Op::Yield, span);
            }
            ExprKind::YieldFrom(value) => {
                self.exprs_then([&**value], Op::GetIter, span);
                self.load_constant(&Constant::None, span);
                self.emit(Op::YieldFrom, span);
            }
            ExprKind::Compare { left, rest } => self.compare(left, rest, span),
            ExprKind::Call { function, arguments } => self.call(function, arguments, span),
            ExprKind::JoinedStr(parts) => self.f_string(parts, span),
            ExprKind::Attribute { value, name } => {
                self.expr(value);
                let site = self.site(name);
                self.emit(Op::GetAttribute { site }, span);
            }
            ExprKind::Subscript { value, index } => {
                self.exprs_then([&**value, index], Op::GetItem, span);
            }
            ExprKind::Starred(_) => unreachable!("admission refuses a star outside a display"),
            ExprKind::Slice { lower, upper, step } => {
                for part in [lower, upper, step] {
                    self.expr_or_none(part.as_deref(), span);
                }
                self.emit(Op::BuildSlice, span);
            }
        }
    }

    #[inline]
    pub(super) fn exprs_then(
        &mut self,
        exprs: impl IntoIterator<Item = &'a Expr>,
        op: Op,
        span: Span,
    ) {
        for expr in exprs {
            self.expr(expr);
        }
        self.emit(op, span);
    }

    pub(super) fn tuple(&mut self, items: &'a [Expr], span: Span) {
        if items.iter().any(Expr::is_starred) {
            self.display(items.iter(), Op::BuildList, span);
            self.emit(Op::ListToTuple, span);
        } else {
            self.exprs_then(items, Op::BuildTuple(items.len() as u32), span);
        }
    }

    /// From Python 3.11 on, `"%s %s" % (a, b)` may convert `a` before it evaluates `b`.
    fn percent_arguments(&mut self, items: &'a [Expr], span: Span) {
        let last_with_effects = items.iter().rposition(may_have_effects).unwrap_or(0);
        for (index, item) in items.iter().enumerate() {
            self.expr(item);
            if index < last_with_effects {
                self.emit(Op::Watch, item.span);
            }
        }
        for index in 0..last_with_effects {
            self.emit(Op::Unwatch((items.len() - 1 - index) as u32), span);
        }
        self.emit(Op::BuildTuple(items.len() as u32), span);
    }

    /// A list or a set.
    pub(super) fn display(
        &mut self,
        mut items: impl Iterator<Item = &'a Expr> + Clone,
        build: fn(u32) -> Op,
        span: Span,
    ) {
        let plain = items.clone().take_while(|item| !item.is_starred()).count();
        let gathered = if items.clone().count() > MAX_GATHERED { 0 } else { plain };
        self.exprs_then(items.by_ref().take(gathered), build(gathered as u32), span);
        for item in items {
            match &item.kind {
                ExprKind::Starred(source) => self.exprs_then([&**source], Op::Extend, item.span),
                _ => self.exprs_then([item], Op::Append(0), item.span),
            }
        }
    }

    fn dict(&mut self, items: &'a [DictItem], span: Span) {
        let runs = items.chunk_by(|a, b| a.key.is_some() && b.key.is_some());
        let mut chunks = runs.flat_map(|run| run.chunks(MAX_GATHERED / 2 + 2)).peekable();
        self.pairs(chunks.next_if(|chunk| chunk[0].key.is_some()).unwrap_or_default(), span);
        for chunk in chunks {
            match chunk {
                [DictItem { key: None, value }] => self.expr(value),
                _ => self.pairs(chunk, span),
            }
            self.emit(Op::Extend, span);
        }
    }

    fn pairs(&mut self, pairs: &'a [DictItem], span: Span) {
        let parts = |pair: &'a DictItem| pair.key.iter().chain([&pair.value]);
        if 2 * pairs.len() > MAX_GATHERED {
            self.emit(Op::BuildDict(0), span);
            pairs.iter().for_each(|pair| self.exprs_then(parts(pair), Op::Insert(0), span));
        } else {
            self.exprs_then(pairs.iter().flat_map(parts), Op::BuildDict(pairs.len() as u32), span);
        }
    }

    fn f_string(&mut self, parts: &'a [StringPart], span: Span) {
        for part in parts {
            match part {
                StringPart::Literal(text) => self.load_constant(&Constant::Str(text.clone()), span),
                StringPart::Field { value, conversion, spec } => {
                    let has_spec = !spec.is_empty();
                    self.expr(value);
                    // From Python 3.13 on, the conversion comes before the spec.
                    let has_effects = |part: &StringPart| matches!(part, StringPart::Field { value, .. } if may_have_effects(value));
                    if conversion.is_some() && spec.iter().any(has_effects) {
                        self.emit(Op::Watch, value.span);
                        self.f_string(spec, span);
                        self.emit(Op::Unwatch(1), value.span);
                    } else if has_spec {
                        self.f_string(spec, span);
                    }
                    self.emit(Op::Format { conversion: *conversion, has_spec }, value.span);
                }
            }
        }
        if parts.len() != 1 {
            self.emit(Op::BuildString(parts.len() as u32), span);
        }
    }
}

/// Whether it calls something that could change a container or an instance.
fn may_have_effects(expr: &Expr) -> bool {
    struct Calls(bool);
    impl<'a> Visitor<'a> for Calls {
        fn visit_expr(&mut self, expr: &'a Expr) {
            if let ExprKind::Call { function, .. } = &expr.kind {
                let is_of_scalar = |member: &Feature| {
                    matches!(member.member(), Some(("str" | "int" | "float", _)))
                };
                self.0 |= match &function.kind {
                    ExprKind::Name(name) => matches!(
                        Feature::global(name),
                        None | Some(
                            Feature::BuiltinNext
                                | Feature::BuiltinSetattr
                                | Feature::BuiltinDelattr
                        )
                    ),
                    ExprKind::Attribute { name, .. } => {
                        !Feature::members_named(name).iter().any(is_of_scalar)
                    }
                    _ => true,
                };
            }
            visit::walk_expr(self, expr);
        }
    }
    let mut calls = Calls(false);
    calls.visit_expr(expr);
    calls.0
}
