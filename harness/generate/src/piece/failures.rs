//! Errors on purpose: those that end a program, those that are caught, and those that must not
//! happen because their code is never reached.

use pyparity_syntax::Feature::*;
use pyparity_syntax::{BinaryOp, Block, CompareOp, Expr, Kind};

use crate::Maker;
use crate::expression::ORDERINGS;
use crate::literal::Pool;
use crate::maker::{Context, Form};
use crate::node::{
    Build, assign, builtin, def, for_each, int, name, none, parameters, print, tuple, update,
};
use crate::snippet::Snippets;
use crate::types::Type;

/// Each gives the statements to run first, and an expression that fails.
const FAILING: &[Form<(), (Block, Expr)>] = &[
    (4, &[], |maker, ()| Some((Block::new(), name(&maker.names.fresh(""))))),
    (13, &[BinOp], |maker, ()| {
        let op = maker
            .admitted(&[BinaryOp::FloorDiv, BinaryOp::Mod, BinaryOp::Div], BinaryOp::feature)?;
        let zero =
            if maker.maybe(20, &[BoolConstant]) { crate::node::boolean(false) } else { int(0) };
        let (before, [left, right]) = maker.operands(zero, false);
        Some((before, left.binary(op, right)))
    }),
    (6, &[BinOp, NoneConstant], |maker, ()| {
        let op = maker.admitted(BinaryOp::ALL, BinaryOp::feature)?;
        let (before, [left, right]) = maker.operands(none(), true);
        Some((before, left.binary(op, right)))
    }),
    (5, &[Compare, NoneConstant], |maker, ()| {
        let op = maker.admitted(&ORDERINGS[1..5], CompareOp::feature)?;
        let (before, [left, right]) = maker.operands(none(), true);
        Some((before, left.compare(op, right)))
    }),
    (6, &[FunctionDef, Arguments, Arg], |maker, ()| {
        let (function, count) = (maker.names.fresh("f_"), maker.dice.below(3));
        let given = if count == 0 || maker.dice.percent(50) { count + 1 } else { count - 1 };
        let before =
            vec![def(&function, parameters(&["a", "b"][..count]), vec![maker.print_marker()])];
        Some((before, name(&function).call((0..given).map(|it| maker.traced(int(it))))))
    }),
    (3, &[Assign], |maker, ()| {
        let variable = name(&maker.names.fresh(""));
        let before = vec![assign(variable.clone(), maker.literal(&Type::Any))];
        Some((before, variable.call([maker.traced(int(1))])))
    }),
    (8, &[], |maker, ()| Some((maker.snippet(&UNBOUND, &[])?, name("unbound").call([int(0)])))),
];

/// Functions that read a variable too early. A global of the same name must not stand in.
static UNBOUND: Snippets = Snippets::new(&[
    "early = MARK\ndef unbound(a):\n print(early)\n early = 1",
    "early = MARK\ndef unbound(a): early += 1",
    "early = MARK\ndef unbound(a):\n if a: early = 1\n return early",
    "def unbound(a):\n while a:\n  late = a = 0\n return late",
    "def unbound(a):\n if a: late = MARK\n print(late)\nunbound(1)",
    "early = MARK\ndef unbound(a):\n return early\n early = 1",
    "def unbound(a):\n print(MARK)\n return never(a)",
    "def other(hidden): return hidden\ndef unbound(a):\n other(a)\n return hidden",
    "def other(): return hidden\ndef unbound(hidden): return other()",
]);

static REACHED: Snippets = Snippets::new(&[
    "print(FAILS)",
    "FAILS",
    "result = FAILS",
    "print(print(MARK), FAILS, print(MARK))",
    "if FAILS: pass",
    "while FAILS: pass",
    "print(0 * FAILS)",
    "print(1 < 2 < FAILS)",
    "def failing():\n print(MARK)\n FAILS\n print(MARK)\nfailing()",
    "def failing(a): pass\nfailing(FAILS)",
    "n = 0\nwhile n < 3:\n n += 1\n print(n)\n if n == 2: FAILS\nelse: print(MARK)",
]);

static UNREACHED: Snippets = Snippets::new(&[
    "if 0: FAILS\nelse: print(MARK)",
    "while 1 < 0: print(FAILS)",
    "print(2 < 1 < FAILS)",
    "def failing(): return FAILS\nprint(MARK)",
    "if 1: print(MARK)\nelif FAILS: pass",
    "def failing():\n return MARK\n FAILS\nprint(failing())",
    "print(0 and FAILS, 1 or FAILS)",
    "print(FAILS if 0 else MARK)",
    "assert 1, FAILS",
    "print([FAILS for n in ()])",
]);

/// What is done with a raised class or instance `a`, and a class `b`.
static RAISES: Snippets = Snippets::new(&[
    "try: raise a\nexcept b: print(MARK)",
    "try: raise a\nexcept (EOFError, b) as error: print(MARK, error.args)",
    "try: raise a\nexcept b as error: print(repr(error), str(error), error is a)",
    "try: raise a from b\nexcept Exception as error: print(repr(error.__cause__), error.__suppress_context__)",
    "try:\n try: raise b\n finally: raise a\nexcept Exception as error: print(repr(error.__context__), error.__cause__)",
    "try:\n try: raise a\n except b as error: raise error\n finally: print(MARK)\nexcept b: print(MARK)",
    "try: raise a\nexcept Exception:\n try: raise b\n except b: print(MARK)\n raise",
]);

static OWN_EXCEPTIONS: Snippets = Snippets::members(&[
    "pass",
    "def __init__(self, *values): self.values = values",
    "def __init__(self, *values): super().__init__(MARK, *values)",
    "def __str__(self): return 'own'",
]);

impl Maker {
    /// A piece that ends the program with an exception, most of the time.
    pub fn failure(&mut self) -> Option<Block> {
        self.choose_theme();
        let mut out = Block::new();
        self.at = Context { sheltered: true, bold: true, ..self.at };
        match self.dice.below(10) {
            6 | 7 if self.has(Raise) => {
                self.define_exceptions(&mut out);
                out.extend(self.raise_statement(&()));
            }
            // Where nothing can be caught, this is the only place for calls that may raise.
            3..=8 if !self.can_catch() && self.has(List) => out = self.library_table(&())?,
            _ => out = self.failing(&REACHED)?,
        }
        out.push(self.print_marker());
        Some(out)
    }

    /// Errors that the program outlives.
    pub fn survived_failures(&mut self, (): &()) -> Option<Block> {
        let mut out = Block::new();
        for _ in 0..2 {
            let is_reached = self.can_catch() && self.dice.percent(70);
            let block = self.failing(if is_reached { &REACHED } else { &UNREACHED })?;
            out.extend(if is_reached { self.caught(block) } else { block });
        }
        Some(out)
    }

    fn failing(&mut self, places: &Snippets) -> Option<Block> {
        let (mut out, fails) = self.one_of(FAILING, &())?;
        let is_reached = std::ptr::eq(places, &REACHED);
        match fails.kind {
            pyparity_syntax::ExprKind::BinOp { left, op, right }
                if is_reached && self.maybe(20, &[Assign, AugAssign]) =>
            {
                out.extend([assign(name("result"), *left), update(name("result"), op, *right)]);
            }
            _ => out.extend(self.snippet(places, &[("FAILS", &fails)])?),
        }
        Some(out)
    }

    /// A number and an operand that spoils the operation, as literals or through variables.
    fn operands(&mut self, spoiler: Expr, may_swap: bool) -> (Block, [Expr; 2]) {
        let number = match self.dice.below(8) {
            3 | 6 => spoiler.clone(),
            7 if self.has_floats() => self.literal(&Type::Float),
            5 => self.edge_literal(self.widest()),
            4 => int(self.dice.below(2)),
            _ => self.literal(&Type::Int(self.widest())),
        };
        let mut before = Block::new();
        let chance = self.dice.pick(&[0, 100, 50]);
        let mut operands = [number, spoiler].map(|value| match self.maybe(chance, &[Assign]) {
            true => {
                let variable = name(&self.names.fresh(""));
                before.push(assign(variable.clone(), value));
                variable
            }
            false => value,
        });
        operands.rotate_left(usize::from(may_swap && self.dice.percent(50)));
        (before, operands)
    }

    /// Which handler catches which exception, and what the exception then holds.
    pub fn exception_table(&mut self, (): &()) -> Option<Block> {
        self.can_catch().then_some(())?;
        let all = self.features.iter().filter(|it| it.kind() == Kind::Exception);
        let all: Vec<_> = all.collect();
        let mut out = Block::new();
        if self.maybe(30, &[BuiltinIssubclass, ListComp, Comprehension]) {
            let row = tuple(self.several(6, 8, |maker| builtin(maker.dice.pick(&all))));
            out.push(assign(name("classes"), row));
            let related = builtin(BuiltinIssubclass).call([name("a"), name("b")]);
            let row = crate::node::comprehension(
                pyparity_syntax::Element::List(related),
                name("b"),
                name("classes"),
            );
            out.push(for_each(name("a"), name("classes"), vec![print([row])]));
            return Some(out);
        }
        let mut raised = self.several(2, 3, |maker| maker.pooled(Pool::Exception));
        raised.push(builtin(self.exception_class()));
        let mut classes = self.several(2, 2, |maker| builtin(maker.exception_class()));
        let base = self
            .exception_class()
            .base_exception()
            .filter(|&it| it != BaseException && self.has(it));
        classes.extend(base.map(builtin));
        if self.maybe(50, &[ClassDef, Inheritance, ExceptionSubclass]) {
            let (own, base) = (self.names.fresh("E"), builtin(self.exception_class()));
            out.push(crate::node::class(&own, vec![base], self.snippet(&OWN_EXCEPTIONS, &[])?));
            raised.push(name(&own).call([self.marker()]));
            classes.push(name(&own));
        }
        let mut uses = Block::new();
        for _ in 0..2 {
            self.try_snippet(&RAISES, &[], &mut uses);
        }
        if self.maybe(25, &[BaseException, BuiltinIsinstance]) {
            uses.push(print([
                builtin(BuiltinIsinstance).call([name("a"), builtin(self.dice.pick(&all))])
            ]));
        }
        out.push(for_each(
            name("a"),
            tuple(raised),
            vec![for_each(name("b"), tuple(classes), uses)],
        ));
        Some(out)
    }
}
