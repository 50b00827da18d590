//! Expressions that branch: `not`, `and`, `or`, `if … else` and chains of comparisons.

use pyparity_syntax::{BoolOp, CompareOp, Constant, Expr, ExprKind, Span, UnaryOp};

use super::Lowering;
use crate::code::Op;
use crate::graph::{BlockId, Exit};

impl<'a> Lowering<'a> {
    /// Ends the current block by going to `yes` or `no`, with no value made, and begins `next`.
    pub(super) fn branch(&mut self, test: &'a Expr, yes: BlockId, no: BlockId, next: BlockId) {
        let span = test.span;
        match &test.kind {
            ExprKind::Constant(constant) => {
                return self.end(Exit::Jump(if is_true(constant) { yes } else { no }), span, next);
            }
            ExprKind::UnaryOp { op: UnaryOp::Not, operand } => {
                return self.branch(operand, no, yes, next);
            }
            ExprKind::BoolOp { op, values } if let [earlier @ .., last] = &values[..] => {
                for value in earlier {
                    let [more] = self.add_blocks();
                    match op {
                        BoolOp::And => self.branch(value, more, no, more),
                        BoolOp::Or => self.branch(value, yes, more, more),
                    }
                }
                return self.branch(last, yes, no, next);
            }
            ExprKind::IfExp { test, body, orelse } => {
                let [first, second] = self.add_blocks();
                self.branch(test, first, second, first);
                self.branch(body, yes, no, second);
                return self.branch(orelse, yes, no, next);
            }
            ExprKind::Compare { left, rest } => {
                self.chain(left, rest, span, |this| this.require(true, no, span));
            }
            _ => self.expr(test),
        }
        self.end(Exit::Branch { yes, no }, span, next);
    }

    /// Goes on only if the test is true.
    pub(super) fn guard(&mut self, test: &'a Expr, otherwise: BlockId) {
        let [next] = self.add_blocks();
        self.branch(test, next, otherwise, next);
    }

    /// Pushes the last comparison's result. `decide` pops each result before it.
    fn chain(
        &mut self,
        left: &'a Expr,
        rest: &'a [(CompareOp, Expr)],
        span: Span,
        decide: impl Fn(&mut Self),
    ) {
        self.expr(left);
        for (index, (op, right)) in rest.iter().enumerate() {
            self.expr(right);
            if index + 1 == rest.len() {
                return self.emit(Op::Compare(*op), span);
            }
            let middle = self.hold_top(span);
            self.emit_all([Op::Load(middle), Op::Compare(*op)], span);
            decide(self);
            self.emit(Op::Load(middle), span);
            self.held -= 1;
        }
    }

    /// Pops the top value if its truth is `goes_on`, and otherwise takes it to `end` as the result.
    fn short_circuit(&mut self, goes_on: bool, end: BlockId, span: Span) {
        self.emit(Op::Copy(0), span);
        self.require(goes_on, end, span);
        self.emit(Op::Pop, span);
    }

    pub(super) fn compare(&mut self, left: &'a Expr, rest: &'a [(CompareOp, Expr)], span: Span) {
        if let [(op, right)] = rest {
            return self.exprs_then([left, right], Op::Compare(*op), span);
        }
        let [end] = self.add_blocks();
        self.chain(left, rest, span, |this| this.short_circuit(true, end, span));
        self.enter(end);
    }

    /// `is_tested` says that an `and` or `or` around this one asks for the result's truth next.
    pub(super) fn bool_op(&mut self, op: BoolOp, values: &'a [Expr], is_tested: bool) {
        let [decided, end] = self.add_blocks();
        for (index, value) in values.iter().enumerate() {
            let is_last = index + 1 == values.len();
            self.operand(value, is_tested || !is_last);
            if !is_last {
                self.short_circuit(op == BoolOp::And, decided, value.span);
            }
        }
        self.end(Exit::Jump(end), Span::default(), decided);
        if is_tested && self.defines_truth {
            // Python 3.12 and 3.13 ask a second time, and other versions do not.
            self.emit(Op::VersionDependentForInstance, values[0].span);
        }
        self.enter(end);
    }

    pub(super) fn if_exp(&mut self, [test, body, orelse]: [&'a Expr; 3], is_tested: bool) {
        let [no, end] = self.add_blocks();
        self.guard(test, no);
        self.expr(body);
        self.end(Exit::Jump(end), body.span, no);
        self.operand(orelse, is_tested);
        self.enter(end);
    }

    fn operand(&mut self, operand: &'a Expr, is_tested: bool) {
        match &operand.kind {
            ExprKind::BoolOp { op, values } => self.bool_op(*op, values, is_tested),
            ExprKind::IfExp { test, body, orelse } => self.if_exp([test, body, orelse], is_tested),
            _ => self.expr(operand),
        }
    }
}

fn is_true(constant: &Constant) -> bool {
    match constant {
        Constant::None => false,
        Constant::Ellipsis => true,
        Constant::Bool(value) => *value,
        Constant::Int(value) => !value.is_zero(),
        Constant::Float(value) => *value != 0.0,
        Constant::Str(text) => !text.is_empty(),
    }
}
