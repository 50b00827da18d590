//! Special methods that announce themselves, so that the order of dispatch shows.

use pyparity_syntax::Feature::{self, *};
use pyparity_syntax::{BinaryOp, Block, CompareOp, Expr, Name};

use crate::Maker;
use crate::expression::ORDERINGS;
use crate::helpers::Helper;
use crate::maker::Form;
use crate::node::{
    Build, assign, builtin, class, def, for_each, int, list, name, none, parameters, print,
    returning, string, tuple, update,
};
use crate::snippet::Snippets;
use crate::types::Type;

/// The operators that classes define; `*` is drawn twice as often.
const OPERATORS: &[BinaryOp] = &[
    BinaryOp::Add,
    BinaryOp::Sub,
    BinaryOp::Mult,
    BinaryOp::FloorDiv,
    BinaryOp::Mod,
    BinaryOp::Div,
    BinaryOp::Pow,
    BinaryOp::LShift,
    BinaryOp::RShift,
    BinaryOp::BitAnd,
    BinaryOp::BitOr,
    BinaryOp::BitXor,
    BinaryOp::MatMult,
    BinaryOp::Mult,
];

/// Methods that belong together, as lists of alternatives, and what can be done to an instance `a`.
struct Protocol {
    methods: &'static [Snippets],
    uses: Snippets,
}

static TRUTH: Protocol = Protocol {
    methods: {
        static METHODS: [Snippets; 2] = [
            Snippets::members(&[
                "def __bool__(self): print(MARK); return False",
                "def __bool__(self): print(MARK); return True",
                "def __bool__(self): print(MARK); return False",
                "def __bool__(self): print(MARK); return 1",
            ]),
            Snippets::members(&[
                "def __len__(self): print(MARK); return 0",
                "def __len__(self): print(MARK); return 2",
                "def __len__(self): print(MARK); return -1",
                "def __len__(self): print(MARK); return True",
                "def __len__(self): print(MARK); return None",
            ]),
        ];
        &METHODS
    },
    uses: Snippets::new(&[
        "not a",
        "a and 1",
        "a or 2",
        "1 if a else 2",
        "bool(a)",
        "len(a)",
        "any([a, 0])",
        "all([a, a])",
        "list(filter(None, [a]))",
        "[1 for n in (0, 1) if a]",
        "1 if not a else 2",
        "1 if a and a else 2",
        "assert a",
        "while a:\n print(MARK)\n break",
        "if a: print(MARK)\nelif a: print(MARK)",
    ]),
};

static ITEMS: Protocol = Protocol {
    methods: {
        static METHODS: [Snippets; 6] = [
            Snippets::members(&[
                "def __getitem__(self, key): print(MARK, key); return [5, 6, 7][key]",
            ]),
            Snippets::members(&["def __setitem__(self, key, value): print(MARK, key, value)"]),
            Snippets::members(&["def __delitem__(self, key): print(MARK, key)"]),
            Snippets::members(&[
                "def __contains__(self, item): print(MARK, item); return item",
                "def __contains__(self, item): print(MARK, item); return []",
                "def __iter__(self): print(MARK); return iter([6, 8])",
            ]),
            // How often `list` asks for a length differs between versions, so this one is silent.
            Snippets::members(&["def __len__(self): return 2"]),
            Snippets::members(&["def __reversed__(self): print(MARK); return iter([9])", "pass"]),
        ];
        &METHODS
    },
    uses: Snippets::new(&[
        "a[1]",
        "a[-1]",
        "a[1:]",
        "a[::-1]",
        "a[1, 2]",
        "a[:2, ...]",
        "a[True]",
        "a[0] = MARK",
        "a[1:2] = ()",
        "a[-1] += MARK",
        "a[:] *= 2",
        "a[0], a[1] = a[1], a[0]",
        "a[0] = a[1] = MARK",
        "del a[0]",
        "del a[1:], a[2]",
        "6 in a",
        "6 in a, 0 in a",
        "0 not in a",
        "list(a)",
        "list(reversed(a))",
        "[*a]",
        "max(a)",
        "b, *c = a\nprint(b, c)",
        "for b in a: print(b)",
        "for a[0] in 1, 2: print(MARK)",
    ]),
};

static ITERATION: Protocol = Protocol {
    methods: {
        static METHODS: [Snippets; 2] = [
            Snippets::members(&[
                "def __iter__(self): return self",
                "def __iter__(self): return self",
                "def __iter__(self): print(MARK); return iter((1, 2))",
                "def __iter__(self): print(MARK); yield 1; print(MARK); yield 2",
                "def __iter__(self): return [1]",
            ]),
            Snippets::members(&[
                "n = 0\ndef __next__(self):\n self.n += 1\n print(MARK, self.n)\n if self.n % 3 == 0: raise StopIteration\n return self.n",
                "n = 0\ndef __next__(self):\n self.n += 1\n print(MARK, self.n)\n if self.n > 2: raise StopIteration(MARK)\n return self.n",
                "n = 0\ndef __next__(self):\n self.n += 1\n print(MARK, self.n)\n return (0, 4, 2)[self.n]",
            ]),
        ];
        &METHODS
    },
    uses: Snippets::new(&[
        "list(a)",
        "next(a)",
        "next(a, 0)",
        "1 in a",
        "sum(a)",
        "list(zip(a, a))",
        "any(a)",
        "list(zip([0], a))",
        "list(enumerate(a))",
        "[b for b in a]",
        "sorted(a)",
        "(*a, *a)",
        "b, c = a\nprint(b, c)",
        "b, = a\nprint(b)",
        "for b in a: print(b)\nelse: print(MARK)",
        "b = [0]\nb += a\nprint(b)",
        "def b(): print((yield from a))\nprint(list(b()))",
    ]),
};

static NUMBERS: Protocol = Protocol {
    methods: {
        static METHODS: [Snippets; 4] = [
            Snippets::members(&[
                "def __index__(self): print(MARK); return 2",
                "def __index__(self): print(MARK); return -1",
                "def __index__(self): print(MARK); return 1.0",
            ]),
            Snippets::members(&[
                "def __int__(self): print(MARK); return 7",
                "def __int__(self): print(MARK); return 7.0",
                "def __float__(self): print(MARK); return 2.5",
                "def __float__(self): print(MARK); return 2",
            ]),
            Snippets::members(&[
                "def __neg__(self): return MARK\ndef __pos__(self): return MARK",
                "def __invert__(self): return MARK\ndef __neg__(self): return self",
                "def __abs__(self): return MARK\ndef __round__(self, *digits): return MARK, digits",
            ]),
            Snippets::members(&[
                "def __call__(self, *values, **named): return MARK, values, named",
                "def __call__(self, value=0): return MARK, value",
                "def __divmod__(self, other): return MARK, other",
                "def __rdivmod__(self, other): return MARK, other",
            ]),
        ];
        &METHODS
    },
    uses: Snippets::new(&[
        "[4, 5, 6][a]",
        "'abc'[a]",
        "(4, 5, 6)[a:]",
        "[4, 5, 6][:a]",
        "range(a)",
        "[0] * a",
        "a * 'b'",
        "hex(a)",
        "int(a)",
        "float(a)",
        "int(a), float(a)",
        "-a",
        "-a, +a",
        "--a",
        "~a",
        "abs(a)",
        "round(a), round(a, 1), round(a, None)",
        "range(9)[a]",
        "[4, 5, 6].pop(a)",
        "a()",
        "a(1, value=2)",
        "callable(a)",
        "list(map(a, [1]))",
        "divmod(a, 1)",
        "divmod(1, a)",
        "divmod(a, a)",
    ]),
};

static TEXT: Protocol = Protocol {
    methods: {
        static METHODS: [Snippets; 3] = [
            Snippets::members(&[
                "def __repr__(self): print(MARK); return 'repr'",
                "def __repr__(self): return 'r\u{e9}pr'",
                "def __repr__(self): return 1",
            ]),
            Snippets::members(&[
                "def __str__(self): print(MARK); return 'str'",
                "def __str__(self): return 'str'",
                "def __str__(self): return None",
            ]),
            Snippets::members(&[
                "def __format__(self, spec): print(MARK); return '<' + spec + '>'",
                "def __format__(self, spec): return spec",
                "def __format__(self, spec): return 1",
            ]),
        ];
        &METHODS
    },
    uses: Snippets::new(&[
        "a",
        "str(a)",
        "repr(a)",
        "ascii(a)",
        "[a, (a,)]",
        "{1: a}",
        "format(a)",
        "format(a, '>6')",
        "f'{a}'",
        "f'{a!r:>6}'",
        "f'{a!s}{a!a}'",
        "f'{a:x{1}}'",
        "'%s' % a",
        "'%r' % a",
        "'{} {!r}'.format(a, a)",
        "'{0:5}'.format(a)",
        "str(ValueError(a))",
    ]),
};

/// Which comparisons a lookup or a sort makes is open, so these methods are silent.
static KEYS: Protocol = Protocol {
    methods: {
        static METHODS: [Snippets; 2] = [
            Snippets::members(&[
                "def __eq__(self, other): return type(other) is type(self)",
                "def __eq__(self, other): return other is self or type(other) is int and other == 1\ndef __hash__(self): return 1",
                "def __eq__(self, other): return type(other) is type(self)\ndef __hash__(self): return 1",
                "def __eq__(self, other): return False\ndef __hash__(self): return 1",
                "def __hash__(self): return 1",
                "__hash__ = None",
            ]),
            Snippets::members(&[
                "def __lt__(self, other): return False",
                "def __gt__(self, other): return False",
            ]),
        ];
        &METHODS
    },
    uses: Snippets::new(&[
        "{a: 1, type(a)(): 2}",
        "{1: 2, a: 3}",
        "len({a, a, type(a)()})",
        "a in {1: 2}",
        "a in [a]",
        "a in [1, type(a)()]",
        "[1, a, type(a)()].count(a)",
        "[0, type(a)(), a].index(a)",
        "[a] == [a], [a] != [type(a)()]",
        "(a, 1) < (a, 2)",
        "(a, 1) < (type(a)(), 2)",
        "{(a,): 1}.get((type(a)(),))",
        "len({a: 0})",
        "a != a, a != 1",
        "sorted([type(a)(), a], reverse=True)[1] is a",
        "min(a, type(a)()) is a",
        "max([a, type(a)()]) is a",
    ]),
};

const FAMILIES: &[Form<(), Block>] = &[
    (9, &[BinOp], |maker, ()| maker.operator_methods()),
    (6, &[Compare], |maker, ()| maker.comparison_methods()),
    (3, &[], |maker, ()| maker.protocol(&TRUTH)),
    (4, &[], |maker, ()| maker.protocol(&ITEMS)),
    (3, &[], |maker, ()| maker.protocol(&ITERATION)),
    (4, &[], |maker, ()| maker.protocol(&NUMBERS)),
    (3, &[], |maker, ()| maker.protocol(&TEXT)),
    (3, &[], |maker, ()| maker.protocol(&KEYS)),
];

impl Maker {
    pub fn special_methods(&mut self, (): &()) -> Option<Block> {
        self.can_catch().then(|| self.one_of(FAMILIES, &()))?
    }

    /// Defines a few classes, some derived from others, and gives an instance of each.
    fn classes(
        &mut self,
        out: &mut Block,
        mut members: impl FnMut(&mut Self, &str) -> Block,
    ) -> Option<Vec<Expr>> {
        let mut names: Vec<Name> = Vec::new();
        for _ in 0..self.dice.pick(&[2, 2, 2, 3]) {
            let base = self.dice.among(names.iter()).filter(|_| self.maybe(65, &[Inheritance]));
            let (bases, mut body) = match base {
                Some(base) => (vec![name(base)], Block::new()),
                None => (Vec::new(), vec![assign(name("__repr__"), self.helper(Helper::Named)?)]),
            };
            let own = self.names.fresh("C");
            body.extend(members(self, &own));
            out.push(class(&own, bases, body));
            names.push(own);
        }
        Some(names.iter().map(|it| name(it).call([])).collect())
    }

    fn protocol(&mut self, protocol: &Protocol) -> Option<Block> {
        let mut out = Block::new();
        let chance = (170 / protocol.methods.len()).min(65) as u8;
        let instances = self.classes(&mut out, |maker, _| {
            let methods = protocol
                .methods
                .iter()
                .map(|it| maker.dice.percent(chance).then(|| maker.snippet(it, &[]))?);
            methods.flatten().flatten().collect()
        })?;
        let mut uses = Block::new();
        for _ in 0..self.dice.between(6, 9) {
            self.try_snippet(&protocol.uses, &[], &mut uses);
        }
        out.push(for_each(name("a"), tuple(instances), uses));
        Some(out)
    }

    /// A method on two operands that prints them, and may decline.
    fn announced(
        &mut self,
        class: &str,
        special: Feature,
        answer: Expr,
    ) -> Option<pyparity_syntax::Stmt> {
        self.has(special).then_some(())?;
        let label = string(&[class, special.name()].concat());
        let answer =
            if self.maybe(40, &[NotImplemented]) { builtin(NotImplemented) } else { answer };
        Some(match self.dice.below(20) {
            0..=3 => {
                let body = vec![print([label, name("self"), name("other")]), returning(answer)];
                def(special.name(), parameters(&["self", "other"]), body)
            }
            19 => assign(name(special.name()), none()),
            _ => assign(name(special.name()), self.helper(Helper::Announce)?.call([label, answer])),
        })
    }

    /// Runs the uses with `a` and `b` as each pair of the operands.
    fn over_pairs(&mut self, operands: Vec<Expr>, uses: Block, out: &mut Block) {
        let row = name(&self.names.fresh(""));
        out.push(assign(row.clone(), tuple(operands)));
        out.push(for_each(name("a"), row.clone(), vec![for_each(name("b"), row, uses)]));
    }

    fn operator_methods(&mut self) -> Option<Block> {
        let operators = self.several(2, 2, |maker| maker.admitted(OPERATORS, |op| op.feature()));
        let mut operators: Vec<_> = operators.into_iter().collect::<Option<_>>()?;
        // Implementations give `+` the most paths of its own.
        if self.maybe(50, &[Add]) {
            operators[0] = OPERATORS[0];
        }
        operators.dedup();
        let mut out = Block::new();
        let mut operands = self.classes(&mut out, |maker, class| {
            let mut methods = Block::new();
            for stem in operators.iter().map(|op| op.method_stem()) {
                for (prefix, chance) in [("__", 60), ("__r", 65), ("__i", 45)] {
                    let special = Feature::named(&[prefix, stem, "__"].concat());
                    if let Some(special) = special.filter(|_| maker.dice.percent(chance)) {
                        let answer = maker.marker();
                        methods.extend(maker.announced(class, special, answer));
                    }
                }
            }
            methods
        })?;
        let on_sequences = operators.iter().all(|op| matches!(op, BinaryOp::Add | BinaryOp::Mult));
        operands.push(if on_sequences && self.has(List) { list([]) } else { int(1) });
        let mut uses = Block::new();
        for op in operators {
            self.attempt(name("a").binary(op, name("b")), &mut uses);
            if self.maybe(70, &[AugAssign]) {
                let in_place = vec![
                    assign(name("c"), name("a")),
                    update(name("c"), op, name("b")),
                    print([name("c")]),
                ];
                uses.extend(self.caught(in_place));
            }
        }
        self.over_pairs(operands, uses, &mut out);
        Some(out)
    }

    fn comparison_methods(&mut self) -> Option<Block> {
        let mut out = Block::new();
        let mut operands = self.classes(&mut out, |maker, class| {
            let specials = [DunderEq, DunderLt, DunderGt, DunderNe, DunderLe, DunderGe];
            let mut methods = Block::new();
            for (special, chance) in specials.into_iter().zip([65, 50, 50, 25, 40, 40]) {
                if maker.dice.percent(chance) {
                    let answer = maker.literal(&Type::Bool.or(Type::Any));
                    methods.extend(maker.announced(class, special, answer));
                }
            }
            methods
        })?;
        operands.push(int(1));
        let mut uses = Block::new();
        for &op in ORDERINGS {
            if self.has(op.feature()) && (uses.is_empty() || self.dice.percent(85)) {
                let mut rest = vec![(op, name("b"))];
                if self.maybe(15, &[ChainedCompare, Eq]) {
                    rest.push((CompareOp::Eq, name("a")));
                }
                let compared = pyparity_syntax::ExprKind::Compare { left: name("a").into(), rest };
                self.attempt(compared.into(), &mut uses);
            }
        }
        self.over_pairs(operands, uses, &mut out);
        Some(out)
    }
}
