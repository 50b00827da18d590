//! Sizes at which implementations change their ways: tables that grow, sorts that merge, ints that
//! outgrow a word, loops that get hot, and more names or arguments than a short encoding holds.

use pyparity_syntax::Feature::*;
use pyparity_syntax::{Block, Expr};

use crate::Maker;
use crate::maker::Form;
use crate::node::{Build, assign, def, int, name, parameters, print, returning};
use crate::snippet::Snippets;
use crate::types::Type;

/// Each makes `big` from `SIZE` scattered numbers.
static BUILDERS: Snippets = Snippets::new(&[
    "big = [n * STRIDE % MODULUS for n in range(SIZE)]",
    "big = []\nfor n in range(SIZE): big.insert(n * STRIDE % MODULUS, n)",
    "big = [n // STRIDE % MODULUS - n % 2 for n in range(SIZE, 0, -1)]",
]);

static USES: Snippets = Snippets::new(&[
    "sorted(big)",
    "sorted(big, key=lambda n: n % 3)",
    "sorted(big, key=lambda n: n % 4, reverse=True)",
    "sorted([(n % 5, -n) for n in big])[::3]",
    "sum(big), min(big), max(big), big.count(big[-1]), big.index(big[-1])",
    "big[STRIDE::MODULUS], big[::-STRIDE]",
    "{n: at for at, n in enumerate(big)}",
    "sorted(set(big) ^ set(range(0, SIZE, 2)))",
    "big == big[:-1] + [0], big < big[:-1] + [MODULUS], tuple(big) == tuple(big + [])",
    "(lambda *values: values[-3:])(*big)",
    "''.join([chr(97 + n % 3) for n in big]).replace('ab', 'c').split('cc')",
    "text = ''.join([chr(97 + n % 2) for n in big])\nprint(text.find(text[-7:]), text.rfind(text[:7]), text.count('aba'))",
    "table = dict.fromkeys(range(SIZE))\nfor n in big: table.pop(n, 0); table[n + STRIDE] = n\nprint(table)",
    "table = {}\nfor n in big:\n if n in table: del table[n]\n else: table[n] = len(table)\nprint(table)",
    "members = set(range(SIZE))\nfor n in big: members.discard(n); members.add(n * 8)\nprint(sorted(members))",
    "while len(big) > 5: big.pop(STRIDE % len(big))\nprint(big)",
    "del big[1::2]\nbig[2:3] = big\nprint(big)",
    "first, *middle, last = big\nprint(first, len(middle), last)",
]);

/// An int that grows through the sizes of a word, and shrinks again.
static GROWTH: Snippets = Snippets::new(&[
    "big = START\nn = 0\nwhile n < 70:\n big = big * FACTOR + ADDED\n n += 1\n print(big)",
    "big = START\nn = 70\nwhile n:\n big *= FACTOR\n n -= 1\nwhile n < 72:\n print(big % 1000)\n big //= FACTOR\n n += 1",
    "big = START\nother = ADDED\nn = 0\nwhile n < 100:\n n += 1\n big -= other\n other = big - other\nprint(big, other, big // FACTOR)",
    "def power(n):\n if n == 0: return START\n return power(n - 1) * FACTOR - ADDED\nprint(power(31), power(64), power(64) // (power(31) * 2 + 1))",
]);

/// The same code many times, and then on another type.
static HOT: Snippets = Snippets::new(&[
    "def step(a, b): return a + b\nn = total = 0\nwhile n < ROUNDS:\n n += 1\n total = step(total, n % 7)\nprint(total, step(START, True))",
    "n = total = 0\nwhile n < ROUNDS:\n n += 1\n if n % 64 == 63: print(n, total)\n total += n * FACTOR // 3",
    "total = 0\nfor n in range(ROUNDS): total += n if n < ROUNDS - 3 else 0.5\nprint(total)",
    "def read(): return level\nlevel = 1\nn = total = 0\nwhile n < ROUNDS:\n n += 1\n total += read()\n if n == ROUNDS - 5: level = FACTOR\nprint(total)",
]);

const KINDS: &[Form<(), Block>] = &[
    (6, &[List], |maker, ()| maker.long_container()),
    (3, &[BigInt], |maker, ()| maker.iterated(&GROWTH)),
    (2, &[], |maker, ()| maker.iterated(&HOT)),
    (1, &[FunctionDef, Arguments, Arg, Return, Assign], |maker, ()| Some(maker.many_names())),
];

impl Maker {
    pub fn large_values(&mut self, (): &()) -> Option<Block> {
        self.one_of(KINDS, &())
    }

    fn long_container(&mut self) -> Option<Block> {
        let size = int(self.dice.pick_early(&[9, 17, 33, 12, 22, 65, 44, 70, 130, 257]));
        let [stride, modulus] =
            [(2, 13), (5, 101)].map(|(low, high)| int(self.dice.between(low, high)));
        let holes = [("SIZE", &size), ("STRIDE", &stride), ("MODULUS", &modulus)];
        let mut out = self.snippet(&BUILDERS, &holes)?;
        for _ in 0..self.dice.between(2, 3) {
            self.try_snippet(&USES, &holes, &mut out);
        }
        Some(out)
    }

    fn iterated(&mut self, snippets: &Snippets) -> Option<Block> {
        let factor = self.dice.pick(&[2, -2, 3, 2, 10, -7]);
        let [start, added] = [12, 2].map(|bits| self.literal(&Type::Int(bits)));
        let rounds = int(self.dice.pick_early(&[70, 130, 260, 300, 1100]));
        let factor = self.small(factor);
        self.snippet(
            snippets,
            &[("START", &start), ("ADDED", &added), ("FACTOR", &factor), ("ROUNDS", &rounds)],
        )
    }

    fn many_names(&mut self) -> Block {
        let count = self.dice.pick_early(&[4, 5, 6, 7, 9, 17, 12, 33]);
        let names: Vec<_> = (0..count).map(|_| self.names.fresh("")).collect();
        let function = self.names.fresh("f_");
        let any = |maker: &mut Self| name(&names[maker.dice.below(count)]);
        let mut body = self.several(1, 3, |maker| assign(any(maker), any(maker)));
        body.extend([print(names.iter().map(|it| name(it))), returning(any(self))]);
        let arguments: Vec<Expr> = (0..count).map(|_| self.marker()).collect();
        vec![def(&function, parameters(&names), body), print([name(&function).call(arguments)])]
    }
}
