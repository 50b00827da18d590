//! Every way to apply an operator to two numbers, over the cross product of boundary values.

use pyparity_syntax::Feature::*;
use pyparity_syntax::{BinaryOp as Op, Block, CompareOp, Constant, Expr, ExprKind, UnaryOp};

use crate::Maker;
use crate::expression::ORDERINGS;
use crate::literal::Pool;
use crate::node::{Build, assign, builtin, int, name, print, print_also, update, when};
use crate::table::{Operations, Rows};
use crate::types::Type;

/// How many pairs a table has. Floats take longer to print.
const CELLS: u32 = 100;
const CELLS_BY_CALLS: u32 = 81;
const FLOAT_CELLS: u32 = 49;

/// Ints of this width do not fit in a float.
const BEYOND_FLOATS: u16 = 1100;

#[derive(Clone, Copy)]
enum Use {
    Binary(Op),
    Compare(CompareOp),
    /// Compares an operand with itself after a detour, which may leave it in another form.
    Detour(CompareOp),
    /// Divides a product by its factor: long division is hardest when it comes out even.
    Multiple,
    Divmod,
}

/// An operand and its type.
type Operand<'a> = (&'a Expr, &'a Type);

/// Operations that cannot fail, and those that fail when the right operand is zero.
#[derive(Default)]
struct Code {
    plain: Operations,
    dividing: Operations,
}

impl Maker {
    pub fn arithmetic_table(&mut self, (): &()) -> Option<Block> {
        let (left, right) = self.operand_types();
        let fill = |maker: &mut Self, rows: &mut Rows| {
            let (Some(a), Some(b)) = (maker.new_column(&left), maker.new_column(&right)) else {
                return;
            };
            let uses = maker.uses(&left, &right);
            let mut code = Code::default();
            for &it in &uses {
                let chance = match it {
                    _ if uses.len() <= 4 => 100,
                    Use::Compare(_) if left != right => 70,
                    Use::Compare(_) | Use::Multiple => 35,
                    _ => 60,
                };
                if maker.dice.percent(chance) {
                    maker.apply(it, (&a, &left), (&b, &right), &mut code);
                }
            }
            maker.flush(code, &b, rows.of(0b11));
            maker.on_one_variable((&a, &left), &right, &uses, rows.of(0b01));
        };
        let cells = match left.is_int() && right.is_int() {
            true if self.has(For) => CELLS,
            true => CELLS_BY_CALLS,
            false => FLOAT_CELLS,
        };
        self.anywhere(|maker| Some(maker.tabulate(cells, fill)))
    }

    fn operand_types(&mut self) -> (Type, Type) {
        let floats = self.maybe(40, &[FloatConstant]);
        self.theme.width = match self.has(BigInt) {
            true if floats && self.can_catch() && self.dice.percent(8) => BEYOND_FLOATS,
            true => self.dice.pick(&[66, 66, 66, 66, 66, 130, 130, 130, 33, 200]),
            false => self.dice.pick(&[62, 31, 31, 8, 63]),
        };
        let whole = Type::Int(self.theme.width);
        match self.dice.below(8) {
            0..=3 if floats => (Type::AnyFloat, Type::AnyFloat),
            4 | 5 if floats => (whole, Type::AnyFloat),
            _ if floats => (Type::AnyFloat, whole),
            6 | 7 if self.has(LShift) || self.has(Pow) => match self.dice.below(4) {
                0 => (whole, Type::Pool(Pool::Exponent)),
                1 => (Type::Int(2), Type::Pool(Pool::Shift)),
                _ => (whole, Type::Pool(Pool::Shift)),
            },
            _ => (whole.clone(), whole),
        }
    }

    /// What the subset can do to such operands.
    fn uses(&mut self, left: &Type, right: &Type) -> Vec<Use> {
        let on_ints = left.is_int() && right.is_int();
        let suits = |op: &&Op| match op {
            Op::Pow | Op::LShift | Op::RShift => matches!(right, Type::Pool(_)),
            Op::BitAnd | Op::BitOr | Op::BitXor => on_ints,
            Op::MatMult => false,
            _ => !matches!(right, Type::Pool(_)),
        };
        let binary = Op::ALL.iter().filter(suits).filter(|op| self.has_all(&[BinOp, op.feature()]));
        let mut uses: Vec<_> = binary.map(|&op| Use::Binary(op)).collect();
        if !matches!(right, Type::Pool(_)) {
            let compare = ORDERINGS.iter().filter(|op| self.has_all(&[Compare, op.feature()]));
            uses.extend(compare.map(|&op| Use::Compare(op)));
            uses.extend(self.has(BuiltinDivmod).then_some(Use::Divmod));
            if on_ints && self.has_all(&[BigInt, BinOp, Mult, FloorDiv, Mod]) {
                uses.push(Use::Multiple);
            }
            if on_ints && self.has_all(&[BigInt, BinOp, Add, Sub, Compare]) {
                let ops =
                    [CompareOp::Eq, CompareOp::Eq, CompareOp::NotEq, CompareOp::Lt, CompareOp::GtE];
                uses.extend(self.admitted(&ops, CompareOp::feature).map(Use::Detour));
            }
        }
        uses
    }

    /// Compilers have special cases for a literal operand, and for one variable twice.
    fn on_one_variable(
        &mut self,
        variable: Operand,
        other: &Type,
        uses: &[Use],
        out: &mut Operations,
    ) {
        let (a, ty) = variable;
        let mut code = Code::default();
        for _ in 0..self.dice.between(6, 9) {
            let Some(it) = self.any_use(uses) else { break };
            let literal = self.favourite(other);
            let is_shift = matches!(other, Type::Pool(_));
            match self.dice.below(8) {
                5 | 6 if !is_shift => self.apply(it, (&literal, other), variable, &mut code),
                7 if !is_shift => self.apply(it, variable, variable, &mut code),
                _ => self.apply_with_literal(it, variable, (&literal, other), out),
            }
        }
        for &op in UnaryOp::ALL {
            let fits = op != UnaryOp::Invert || ty.fits(&Type::Int(self.widest() - 1));
            if fits && self.maybe(55, &[UnaryOp, op.feature()]) {
                out.plain.push(a.clone().unary(op));
            }
        }
        self.flush(code, a, out);
    }

    /// Comparisons are many and alike, so they get less than their share.
    fn any_use(&mut self, uses: &[Use]) -> Option<Use> {
        match *self.dice.among(uses.iter())? {
            Use::Compare(_) | Use::Detour(_) | Use::Multiple => {
                self.dice.among(uses.iter().copied())
            }
            it => Some(it),
        }
    }

    fn apply_with_literal(&mut self, it: Use, left: Operand, right: Operand, out: &mut Operations) {
        let mut code = Code::default();
        self.apply(it, left, right, &mut code);
        out.append(code.plain);
        if self.theme.width < BEYOND_FLOATS && !may_be_zero(right.0) {
            out.append(code.dividing);
        } else if self.can_catch() {
            out.risky.extend(code.dividing.plain);
        }
    }

    /// Operators between two literals, which compilers fold. A line pays for each, so one operand
    /// is mostly at an edge and the other small.
    pub fn literal_pairs(&mut self, (): &()) -> Option<Block> {
        let (left, right) = self.operand_types();
        let uses = self.uses(&left, &right);
        let fill = |maker: &mut Self, rows: &mut Rows| {
            for _ in 0..18 {
                let Some(it) = maker.any_use(&uses) else { break };
                let (a, b) =
                    (maker.edge_or_favourite(&left, 60), maker.edge_or_favourite(&right, 20));
                maker.apply_with_literal(it, (&a, &left), (&b, &right), rows.of(0));
            }
        };
        Some(self.tabulate(2, fill))
    }

    fn edge_or_favourite(&mut self, ty: &Type, chance: u8) -> Expr {
        match ty {
            Type::Int(bits) if self.dice.percent(chance) => self.edge_literal(*bits),
            Type::Int(_) if self.dice.percent(20) => self.bool_literal(),
            _ => self.favourite(ty),
        }
    }

    /// Equality and truth among small values of every type, which even the least subset has.
    pub fn mixed_equality(&mut self, (): &()) -> Option<Block> {
        let fill = |maker: &mut Self, rows: &mut Rows| {
            let (Some(a), Some(b)) = (maker.new_column(&Type::Any), maker.new_column(&Type::Any))
            else {
                return;
            };
            for op in [CompareOp::Eq, CompareOp::NotEq] {
                if maker.has(op.feature()) {
                    rows.of(0b11).plain.push(a.clone().compare(op, b.clone()));
                    rows.of(0b01).plain.push(a.clone().compare(op, maker.literal(&Type::Any)));
                }
            }
            let tested = maker.has(If).then(|| when(a, vec![maker.print_marker()]));
            rows.of(0b01).statements.extend(tested);
        };
        Some(self.tabulate(if self.has(For) { CELLS } else { 36 }, fill))
    }

    /// A literal of the kind that strength reduction and algebraic identities look for.
    fn favourite(&mut self, ty: &Type) -> Expr {
        match ty {
            Type::Int(5..) if self.dice.percent(70) => {
                let value = self.dice.pick(&[0, 1, 2, -1, 2, 4, 8, -2, 3, 10, 1, -1, 0, 1, 256]);
                self.small(value)
            }
            Type::AnyFloat if self.maybe(25, &[BigInt]) => int(self.dice.below(3)),
            Type::AnyFloat if self.dice.percent(50) => self.pooled(Pool::Dyadic),
            _ => self.literal(ty),
        }
    }

    /// Adds the code, with what divides skipped or caught when the divisor is zero.
    fn flush(&mut self, code: Code, divisor: &Expr, out: &mut Operations) {
        out.append(code.plain);
        let Operations { mut statements, plain, .. } = code.dividing;
        let catches =
            self.can_catch() && (self.theme.width == BEYOND_FLOATS || self.dice.percent(80));
        if catches {
            out.risky.extend(plain);
        } else {
            plain.into_iter().for_each(|value| print_also(&mut statements, value));
        }
        let test = match self.maybe(50, &[Compare, NotEq]) {
            true => divisor.clone().compare(CompareOp::NotEq, int(0)),
            false => divisor.clone(),
        };
        match statements.is_empty() {
            true => {}
            false if catches => out.statements.extend(self.caught(statements)),
            false => out.statements.extend(self.has(If).then(|| when(test, statements))),
        }
    }

    fn apply(&mut self, it: Use, (a, left): Operand, (b, right): Operand, code: &mut Code) {
        let (a, b) = (a.clone(), b.clone());
        let op = match it {
            Use::Binary(op) if self.stays_in_bounds(op, left, right) => op,
            Use::Binary(_) => return,
            Use::Compare(op) => return self.apply_comparison(op, a, b, &mut code.plain),
            Use::Detour(op) => {
                let back = a.clone().binary(Op::Add, b.clone()).binary(Op::Sub, b);
                return self.apply_comparison(op, back, a, &mut code.plain);
            }
            Use::Multiple => {
                let op = self.dice.pick(&[Op::FloorDiv, Op::FloorDiv, Op::Mod]);
                return code.dividing.plain.push(a.binary(Op::Mult, b.clone()).binary(op, b));
            }
            Use::Divmod => return code.dividing.plain.push(builtin(BuiltinDivmod).call([a, b])),
        };
        let fails =
            matches!(op, Op::Div | Op::FloorDiv | Op::Mod) || self.theme.width == BEYOND_FLOATS;
        let out = if fails { &mut code.dividing } else { &mut code.plain };
        if self.maybe(10, &[Assign, AugAssign]) {
            let copy = name(&self.names.local("copy"));
            out.statements.extend([
                assign(copy.clone(), a),
                update(copy.clone(), op, b),
                print([copy]),
            ]);
        } else {
            out.plain.push(a.binary(op, b));
        }
    }

    fn stays_in_bounds(&mut self, op: Op, left: &Type, right: &Type) -> bool {
        if !left.is_int() || !right.is_int() || op == Op::Div {
            return true;
        }
        let most = match op {
            Op::Pow if *right == Type::Pool(Pool::Shift) => {
                return self.has(BigInt) && left.fits(&Type::Int(4));
            }
            Op::Pow => {
                Some((Type::Int(self.widest() / Pool::MOST_EXPONENT), Type::Pool(Pool::Exponent)))
            }
            Op::FloorDiv | Op::Mod | Op::RShift => return true,
            _ => self.int_operands(op, self.widest()),
        };
        let fits = |ty: &Type, most: &Type| ty.fits(most) || *most == Type::Pool(Pool::Shift);
        most.is_some_and(|(most_left, most_right)| {
            left.fits(&most_left) && fits(right, &most_right)
        })
    }

    /// A comparison as a value, or as the test of a branch, which compilers fuse with the jump.
    fn apply_comparison(&mut self, op: CompareOp, a: Expr, b: Expr, out: &mut Operations) {
        let mut rest = vec![(op, b)];
        if self.maybe(12, &[ChainedCompare]) {
            let last = if self.dice.percent(50) { a.clone() } else { self.literal(&Type::Int(2)) };
            rest.extend(self.admitted(ORDERINGS, CompareOp::feature).map(|next| (next, last)));
        }
        let test: Expr = ExprKind::Compare { left: a.into(), rest }.into();
        if !self.maybe(20, &[If]) {
            return out.plain.push(test);
        }
        let test = if self.maybe(25, &[UnaryOp, Not]) { test.unary(UnaryOp::Not) } else { test };
        out.statements.push(when(test, vec![self.print_marker()]));
    }
}

fn may_be_zero(literal: &Expr) -> bool {
    match &literal.kind {
        ExprKind::Constant(Constant::Int(value)) => value.is_zero(),
        ExprKind::Constant(Constant::Float(value)) => *value == 0.0,
        ExprKind::Constant(constant) => *constant != Constant::Bool(true),
        ExprKind::UnaryOp { operand: inner, .. } | ExprKind::BinOp { right: inner, .. } => {
            may_be_zero(inner)
        }
        _ => false,
    }
}
