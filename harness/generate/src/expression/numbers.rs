//! Arithmetic. The operands' types follow from the bound on the result.

use pyparity_syntax::Feature::*;
use pyparity_syntax::{BinaryOp as Op, BoolOp, Expr, UnaryOp};

use crate::Maker;
use crate::literal::Pool;
use crate::maker::Form;
use crate::node::{Build, int};
use crate::types::Type;

const INTS: &[Form<u16, Expr>] = &[
    (8, &[BinOp, Add], |maker, &bits| maker.int_binary(Op::Add, bits)),
    (8, &[BinOp, Sub], |maker, &bits| maker.int_binary(Op::Sub, bits)),
    (7, &[BinOp, Mult], |maker, &bits| maker.int_binary(Op::Mult, bits)),
    (6, &[BinOp, FloorDiv], |maker, &bits| maker.int_binary(Op::FloorDiv, bits)),
    (7, &[BinOp, Mod], |maker, &bits| maker.int_binary(Op::Mod, bits)),
    (2, &[BinOp, Pow], |maker, &bits| maker.int_binary(Op::Pow, bits)),
    (2, &[BinOp, LShift], |maker, &bits| maker.int_binary(Op::LShift, bits)),
    (2, &[BinOp, RShift], |maker, &bits| maker.int_binary(Op::RShift, bits)),
    (2, &[BinOp, BitAnd], |maker, &bits| maker.int_binary(Op::BitAnd, bits)),
    (2, &[BinOp, BitOr], |maker, &bits| maker.int_binary(Op::BitOr, bits)),
    (2, &[BinOp, BitXor], |maker, &bits| maker.int_binary(Op::BitXor, bits)),
    (5, &[UnaryOp], |maker, &bits| {
        let signs = [UnaryOp::USub, UnaryOp::USub, UnaryOp::UAdd, UnaryOp::Invert];
        let op = maker.admitted(&signs, UnaryOp::feature).filter(|_| bits > 1)?;
        Some(maker.operand(&Type::Int(bits - 1)).unary(op))
    }),
    (3, &[], |maker, _| maker.bool_operation()),
];

/// An int of this many bits can be turned into a float.
const FLOATABLE: u16 = 1000;

impl Maker {
    pub fn int_operation(&mut self, bits: u16) -> Option<Expr> {
        self.one_of(INTS, &bits)
    }

    /// An int that may be zero only where an error is welcome.
    fn divisor_type(&mut self, bits: u16) -> Type {
        if self.dice.percent(75) && self.dare() { Type::Int(bits) } else { Type::Divisor(bits) }
    }

    /// The types of the operands of an operator on ints whose result has at most these bits.
    pub fn int_operands(&mut self, op: Op, bits: u16) -> Option<(Type, Type)> {
        let (shift, exponent) = (Type::Pool(Pool::Shift), Type::Pool(Pool::Exponent));
        let narrower = |less: u16| bits.checked_sub(less).filter(|&it| it > 0).map(Type::Int);
        let part = |parts: u16| (bits >= parts).then_some(Type::Int(bits / parts));
        Some(match op {
            Op::Add | Op::Sub | Op::BitAnd | Op::BitOr | Op::BitXor => (narrower(1)?, narrower(1)?),
            Op::Mult => (part(2)?, part(2)?),
            Op::FloorDiv => (Type::Int(bits), self.divisor_type(self.widest())),
            Op::Mod => (Type::Int(self.widest()), self.divisor_type(bits)),
            Op::RShift | Op::LShift if bits > 24 && self.dice.percent(12) && self.dare() => {
                (narrower(20)?, Type::Pool(Pool::Count))
            }
            Op::RShift if self.dice.percent(15) && self.dare() => {
                (Type::Int(bits), Type::Pool(Pool::Index))
            }
            Op::RShift => (Type::Int(bits), shift),
            Op::LShift if bits > Pool::MOST_SHIFT => (narrower(Pool::MOST_SHIFT)?, shift),
            Op::LShift => (narrower(Pool::MOST_EXPONENT)?, exponent),
            Op::Pow if bits > 4 * Pool::MOST_SHIFT && self.dice.percent(40) => {
                (Type::Int(4), shift)
            }
            Op::Pow => (part(Pool::MOST_EXPONENT)?, exponent),
            Op::Div | Op::MatMult => return None,
        })
    }

    fn int_binary(&mut self, op: Op, bits: u16) -> Option<Expr> {
        let (left, right) = self.int_operands(op, bits)?;
        Some(self.operand(&left).binary(op, self.operand(&right)))
    }

    pub fn divisor_operation(&mut self, bits: u16) -> Option<Expr> {
        if self.maybe(50, &[BoolOp, Or]) {
            Some(self.operand(&Type::Int(bits)).logical(BoolOp::Or, self.divisor_literal(bits)))
        } else if bits > 2 && self.has_all(&[BinOp, Mult, Add]) {
            let even = self.operand(&Type::Int(bits - 2)).binary(Op::Mult, int(2));
            Some(even.binary(Op::Add, int(1)))
        } else {
            None
        }
    }

    /// Any computation, brought back into the bits by `%`.
    pub fn wrapped_int(&mut self, bits: u16) -> Option<Expr> {
        self.has_all(&[BinOp, Mod]).then(|| {
            let wide = self.operation(&Type::Int(self.widest()));
            wide.binary(Op::Mod, self.modulus(bits))
        })
    }

    /// A divisor that leaves many different remainders.
    pub fn modulus(&mut self, bits: u16) -> Expr {
        let primes: [i64; 7] = [3, 7, 13, 251, 1009, 1_000_000_007, (1 << 61) - 1];
        match primes.into_iter().rfind(|prime| prime.ilog2() < bits.into()) {
            Some(prime) if !self.dice.percent(30) => self.small(prime),
            _ => self.divisor_literal(bits),
        }
    }

    pub fn floatable_int(&self) -> u16 {
        self.widest().min(FLOATABLE)
    }

    /// With one finite operand that is not zero, these operators never give NaN.
    pub fn float_operation(&mut self) -> Option<Expr> {
        if self.maybe(20, &[UnaryOp, USub]) {
            return Some(self.operand(&Type::Float).unary(UnaryOp::USub));
        }
        let op = self.admitted(&[Op::Add, Op::Sub, Op::Mult, Op::Div], Op::feature)?;
        let bits = self.floatable_int();
        let left =
            if op == Op::Div && self.dice.percent(50) { Type::Int(bits) } else { Type::Float };
        self.has(BinOp).then(|| self.operand(&left).binary(op, self.operand(&Type::Divisor(bits))))
    }

    /// The operators that give a float when an operand is one, and the type of the right operand.
    pub fn float_operator(&mut self) -> Option<(Op, Type)> {
        let ops = [Op::Add, Op::Sub, Op::Mult, Op::Div, Op::FloorDiv, Op::Mod];
        let op = self.admitted(&ops, Op::feature)?;
        let bits = self.floatable_int();
        let right = match op {
            Op::Div | Op::FloorDiv | Op::Mod if !self.dare() => Type::Divisor(bits),
            _ if self.dice.percent(30) => Type::Int(bits),
            _ => Type::AnyFloat,
        };
        Some((op, right))
    }

    pub fn any_float_operation(&mut self) -> Option<Expr> {
        if !self.has(BinOp) || self.dice.percent(15) {
            return self.float_operation();
        }
        let (op, right) = self.float_operator()?;
        let mixed = (op == Op::Div || right == Type::AnyFloat) && self.dice.percent(30);
        let left = if mixed { Type::Int(self.floatable_int()) } else { Type::AnyFloat };
        Some(self.operand(&left).binary(op, self.operand(&right)))
    }

    /// With a modulus, a power is cheap whatever its exponent.
    pub fn modular_power(&mut self) -> Option<Expr> {
        let number = self.dare().then(|| self.int_type())?;
        let exponent = if self.dice.percent(60) { Type::Pool(Pool::Near) } else { Type::Int(33) };
        let arguments = [&number, &exponent, &number].map(|ty| self.operand(ty));
        Some(crate::node::builtin(BuiltinPow).call(arguments))
    }

    /// A power that involves floats or a negative exponent, and whose result is exact.
    pub fn exact_power(&mut self) -> Option<Expr> {
        let (base, power) = match self.dice.percent(75) && self.dare() {
            true => (Pool::ExactBase, Pool::WholePower),
            false => (Pool::Dyadic, Pool::Exponent),
        };
        Some(self.operand(&Type::Pool(base)).binary(Op::Pow, self.operand(&Type::Pool(power))))
    }
}
