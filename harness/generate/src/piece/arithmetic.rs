//! Every way to apply an operator to two numbers, over the cross product of boundary values.

use pyparity_syntax::Feature::*;
use pyparity_syntax::{BinaryOp as Op, Block, CompareOp, Expr, ExprKind, StmtKind, UnaryOp};

use crate::Maker;
use crate::expression::ORDERINGS;
use crate::literal::Pool;
use crate::node::{Build, assign, builtin, int, name, print, print_also, update, when};
use crate::table::Rows;
use crate::types::Type;

const CELLS: u32 = 64;

/// An operand and its type.
type Operand<'a> = (Expr, &'a Type);

impl Maker {
    pub fn arithmetic_table(&mut self, (): &()) -> Option<Block> {
        self.theme.width = match self.has(BigInt) {
            true => self.dice.pick(&[66, 66, 66, 66, 66, 130, 130, 33, 8, 200]),
            false => self.dice.pick(&[62, 31, 31, 8, 63]),
        };
        let floats = self.maybe(40, &[FloatConstant]);
        if floats && self.maybe(6, &[BigInt, Try, ExceptHandler, Exception]) {
            self.theme.width = 1100;
        }
        let whole = Type::Int(self.theme.width);
        let (left, right) = match self.dice.below(8) {
            0..=3 if floats => (Type::AnyFloat, Type::AnyFloat),
            4 | 5 if floats => (whole, Type::AnyFloat),
            _ if floats => (Type::AnyFloat, whole),
            6 | 7 if self.has(LShift) || self.has(Pow) => {
                (whole, Type::Pool(self.dice.pick(&[Pool::Shift, Pool::Exponent, Pool::Shift])))
            }
            _ => (whole.clone(), whole),
        };
        let fill = |maker: &mut Self, rows: &mut Rows| {
            let (Some(a), Some(b)) = (maker.column(&left), maker.new_column(&right)) else {
                return;
            };
            let mut guarded = Block::new();
            for _ in 0..maker.dice.between(5, 8) {
                maker.apply((a.clone(), &left), (b.clone(), &right), &mut rows[2], &mut guarded);
            }
            if !guarded.is_empty() {
                rows[2].extend(maker.unless_zero(b, guarded));
            }
            // Compilers special-case operations on a literal, and on one variable twice.
            let mut guarded = Block::new();
            for _ in 0..maker.dice.between(3, 5) {
                let literal = maker.favourite(&right);
                let (first, second) = match maker.dice.below(8) {
                    0..=4 => ((a.clone(), &left), (literal, &right)),
                    5 | 6 => ((literal, &right), (a.clone(), &left)),
                    _ => ((a.clone(), &left), (a.clone(), &left)),
                };
                let mut dividing = Block::new();
                let divisor = second.0.clone();
                maker.apply(first, second, &mut rows[1], &mut dividing);
                if divisor == a {
                    guarded.append(&mut dividing);
                } else if !dividing.is_empty() {
                    rows[1].extend(maker.unless_zero(divisor, dividing));
                }
            }
            if !guarded.is_empty() {
                rows[1].extend(maker.unless_zero(a, guarded));
            }
        };
        self.anywhere(|maker| Some(maker.tabulate(CELLS, fill)))
    }

    /// A literal of the kind that strength reduction and algebraic identities look for.
    fn favourite(&mut self, ty: &Type) -> Expr {
        match ty {
            Type::Int(5..) if self.dice.percent(55) => {
                let value = self.dice.pick(&[0, 1, 2, -1, 2, 4, 8, -2, 3, 10, 16, 1]);
                self.small(value)
            }
            Type::AnyFloat if self.dice.percent(50) => self.pooled(Pool::Dyadic),
            _ => self.literal(ty),
        }
    }

    /// Runs a block that divides, or shows its error.
    fn unless_zero(&mut self, divisor: Expr, block: Block) -> Block {
        if matches!(&divisor.kind, ExprKind::Constant(pyparity_syntax::Constant::Int(it)) if !it.is_zero())
        {
            return block;
        }
        if self.can_catch() && (self.theme.width > 1000 || self.dice.percent(50)) {
            return self.caught(block);
        }
        let test = match self.maybe(50, &[Compare, NotEq]) {
            true => divisor.compare(CompareOp::NotEq, int(0)),
            false => divisor,
        };
        self.has(If).then(|| when(test, block)).into_iter().collect()
    }

    /// Adds one use of one operator: to `dividing` if it fails when the right operand is zero.
    fn apply(&mut self, left: Operand, right: Operand, plain: &mut Block, dividing: &mut Block) {
        let ((a, left), (b, right)) = (left, right);
        match self.dice.below(20) {
            13..=16 => return self.apply_comparison(a, b, plain),
            17 if self.has_all(&[UnaryOp, USub, UAdd, Invert, Not]) => {
                let op = self.dice.pick(UnaryOp::ALL);
                if op != UnaryOp::Invert || self.fits_operator(Op::Add, left, left) == Some(true) {
                    print_also(plain, a.unary(op));
                }
                return;
            }
            18 if self.has(BuiltinDivmod) => {
                return print_also(dividing, builtin(BuiltinDivmod).call([a, b]));
            }
            _ => {}
        }
        let ops: &[Op] = match right {
            Type::Pool(Pool::Shift) => &[Op::LShift, Op::RShift],
            Type::Pool(_) => &[Op::Pow, Op::LShift, Op::RShift, Op::Pow],
            _ if !left.is_int() || !right.is_int() => &Op::ALL[..6],
            _ => &[
                Op::Add,
                Op::Sub,
                Op::Mult,
                Op::FloorDiv,
                Op::Mod,
                Op::FloorDiv,
                Op::Mod,
                Op::Div,
                Op::BitAnd,
                Op::BitOr,
                Op::BitXor,
            ],
        };
        let Some(op) = self.admitted(ops, Op::feature) else { return };
        if self.fits_operator(op, left, right) == Some(false) {
            return;
        }
        let fails = matches!(op, Op::Div | Op::FloorDiv | Op::Mod) || self.theme.width > 1000;
        let out = if fails { dividing } else { plain };
        if self.maybe(15, &[Assign, AugAssign]) {
            let copy = name(&self.names.local("copy"));
            out.extend([assign(copy.clone(), a), update(copy.clone(), op, b), print([copy])]);
        } else if self.has(BinOp) {
            print_also(out, a.binary(op, b));
        }
    }

    /// Whether the result of an operator on ints stays in bounds. Nothing if it gives a float.
    fn fits_operator(&mut self, op: Op, left: &Type, right: &Type) -> Option<bool> {
        let (most_left, most_right) =
            self.int_operands(op, self.widest()).filter(|_| left.is_int() && right.is_int())?;
        Some(
            left.fits(&most_left)
                && (right.fits(&most_right) || matches!(most_right, Type::Divisor(_))),
        )
    }

    /// A comparison as a value, or as the test of a branch, which compilers fuse with the jump.
    fn apply_comparison(&mut self, a: Expr, b: Expr, out: &mut Block) {
        let ops = [(); 2].map(|()| self.admitted(ORDERINGS, CompareOp::feature));
        let ([Some(op), Some(next)], true) = (ops, self.has(Compare)) else { return };
        let mut rest = vec![(op, b)];
        if self.maybe(15, &[ChainedCompare]) {
            rest.push((
                next,
                if self.dice.percent(50) { a.clone() } else { self.literal(&Type::Int(2)) },
            ));
        }
        let test: Expr = ExprKind::Compare { left: a.into(), rest }.into();
        if !self.maybe(30, &[If]) {
            return print_also(out, test);
        }
        let test = if self.maybe(25, &[UnaryOp, Not]) { test.unary(UnaryOp::Not) } else { test };
        let (body, orelse) = (vec![self.print_marker()], Block::new());
        out.push(StmtKind::If { test: test.into(), body, orelse }.into());
    }
}
