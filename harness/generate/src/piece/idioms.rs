//! Statements and expressions that no type asks for, each over tables of values.

use pyparity_syntax::Feature::*;
use pyparity_syntax::{Block, Stmt, StmtKind};

use crate::Maker;
use crate::maker::Form;
use crate::node::print;
use crate::snippet::Snippets;
use crate::table::Rows;

/// Compilers turn loops over ranges into counters, which is right only if nothing can tell.
static COUNTED_LOOPS: Snippets = Snippets::new(&[
    "n = None\nfor n in range(NEAR, NEAR, STEP): pass\nprint(n)",
    "n = None\nfor n in range(NEAR, NEAR): print(n)\nelse: print(n)",
    "n = MARK\nfor n in range(NEAR): pass\nprint(n)",
    "stop = NEAR\nfor n in range(stop): stop -= 1\nprint(stop)",
    "for n in range(NEAR):\n n += 2\n print(n)",
    "n = NEAR\nfor n in range(n, n + 3): print(n)\nprint(n)",
    "for n in range(NEAR, 0, -1):\n if n == 2: break\nelse: n = MARK\nprint(n)",
    "n = 0\nfor n in range(NEAR):\n for n in range(n): pass\nprint(n)",
    "edge = INT\nprint([n for n in range(edge - 2, edge + 2)], list(range(edge, edge - 3, -2)))",
    "n = None\nfor n in RANGE: pass\nprint(n)",
    "NEAR in RANGE",
    "NEAR in RANGE",
    "ANY in RANGE",
    "RANGE == RANGE",
    "RANGE[NEAR]",
    "len(RANGE)",
    "list(RANGE[NEAR::STEP])",
    "list(reversed(RANGE)), bool(RANGE)",
    "range(0, NEAR, 2) == range(0, NEAR, 2)",
]);

/// Places that take only some types, given every type.
static ANY_VALUES: Snippets = Snippets::new(&[
    "[n for n in ANY]",
    "[*ANY]",
    "{**ANY}",
    "{ANY: 1}",
    "len({ANY, ANY})",
    "(lambda *a: a)(*ANY)",
    "(lambda **a: a)(**ANY)",
    "len(ANY)",
    "ANY in {1: 2}",
    "[4, 5][ANY]",
    "'abc'[ANY:]",
    "[4, 5] * ANY",
    "int(ANY)",
    "float(ANY)",
    "abs(ANY)",
    "list(ANY)",
    "dict([ANY])",
    "sum([ANY, ANY])",
    "range(ANY)",
    "max(ANY, ANY)",
    "sorted([ANY, ANY])",
    "'-'.join(ANY)",
    "'%s' % ANY",
    "'%d' % ANY",
    "next(ANY)",
    "list(reversed(ANY))",
    "[ANY] < [ANY]",
    "(1, ANY) >= (1, ANY)",
    "[ANY] == [ANY]",
    "ANY in [1, None, 'a']",
    "ANY in [ANY] != ANY",
    "f'{ANY:>3}'",
    "divmod(ANY, 2)",
    "round(ANY)",
    "type(ANY)",
    "isinstance(ANY, int)",
    "target = FRESH\ntarget[0] = 1\nprint(target)",
    "target = FRESH\ndel target[ANY]\nprint(target)",
    "target = alias = FRESH\ntarget += ANY\nprint(target, alias)",
    "target = alias = FRESH\ntarget *= ANY\nprint(target, alias)",
    "target = alias = [1]\ntarget += ANY\nprint(target, alias)",
    "target = [1, 2]\ntarget[:1] = ANY\nprint(target)",
    "target = (FRESH,)\ntry: target[0] += ANY\nfinally: print(target)",
    "raise ANY",
]);

/// Ints that go into another form and back, and shifts by counts that are out of the usual range.
static CONVERSIONS: Snippets = Snippets::new(&[
    "INT == float(INT)",
    "INT < float(INT)",
    "float(INT) <= INT",
    "{INT: 1}.get(float(INT))",
    "int(float(INT))",
    "int(str(INT))",
    "int(hex(INT), 16)",
    "int(bin(INT), 0)",
    "round(INT, NEAR)",
    "INT >> INDEX",
    "INT << NEAR",
    "NEAR << NEAR, NEAR >> NEAR",
    "INT * 2 ** 1000 / (INT * 2 ** 990)",
    "INT * 2 ** 990 > 1e308",
    "float(INT * 2 ** 961)",
]);

static VIEWS: Snippets = Snippets::new(&[
    "KEY in DICT.keys()",
    "KEY in DICT.values()",
    "(KEY, 1) in DICT.items()",
    "len(DICT.items())",
    "DICT.keys() == DICT.keys()",
    "DICT.items() == DICT.items()",
    "DICT == DICT",
    "DICT != DICT",
    "list(reversed(DICT.values()))",
    "bool(DICT.keys())",
    "{**DICT, **DICT}",
    "{KEY: 1, KEY: 2}",
    "dict(DICT.items())",
    "{value: key for key, value in DICT.items()}",
    "DICT[KEY]",
    "dict.fromkeys([KEY, KEY])",
    "dict(zip((KEY, KEY), 'ab'))",
    "table = dict(DICT)\ntable[KEY] = MARK\nprint(table)",
    "table = dict(DICT)\nkey = KEY\ndel table[key]\ntable[key] = MARK\nprint(table)",
]);

static NESTED_SETS: Snippets = Snippets::new(&[
    "frozenset(SET) == SET",
    "{frozenset(SET): 1}.get(frozenset(SET))",
    "SET in {frozenset(SET)}",
    "len({frozenset(SET), frozenset(SET)})",
    "type(frozenset(SET) | SET), type(SET - frozenset())",
    "SET <= SET",
    "SET > SET",
    "SET == {1: 0, 2: 0}.keys()",
    "KEY in SET",
    "len({KEY, KEY, 1})",
    "SET & {1}, frozenset(SET & {2})",
    "{SET}",
    "SET | [1]",
    "members = alias = frozenset(SET)\nmembers |= SET\nprint(sorted(members), sorted(alias))",
]);

/// Every construct that has several operands, each of which announces itself.
static ORDERS: Snippets = Snippets::new(&[
    "TRACED + TRACED * TRACED",
    "TRACED - TRACED",
    "TRACED > TRACED",
    "TRACED < TRACED <= TRACED",
    "TRACED == TRACED != TRACED >= TRACED",
    "print(TRACED, TRACED)",
    "TRACED ** TRACED",
    "TRACED in [TRACED, TRACED]",
    "TRACED and TRACED or TRACED",
    "TRACED or TRACED and TRACED",
    "TRACED if TRACED else TRACED",
    "{TRACED: TRACED, TRACED: TRACED}",
    "{TRACED: TRACED for n in (TRACED, 2)}",
    "{**{TRACED: 1}, TRACED: TRACED}",
    "len({TRACED, TRACED})",
    "[TRACED, *[TRACED], TRACED]",
    "[TRACED for n in (TRACED, 2) if TRACED for m in (TRACED,)]",
    "[TRACED, 2][TRACED]",
    "[TRACED, 2][TRACED:TRACED:TRACED + 1]",
    "(lambda a, b: (a, b))(b=TRACED, a=TRACED)",
    "(lambda *a, **b: (a, b))(TRACED, *[TRACED], k=TRACED, **{'m': TRACED})",
    "(TRACED and max or min)(TRACED, TRACED)",
    "[TRACED].count(TRACED)",
    "f'{TRACED}{TRACED:{TRACED}}'",
    "(lambda a=TRACED, *, b=TRACED: a)()",
    "{}.get(TRACED, TRACED)",
    "any(TRACED for n in (TRACED, 2))",
    "(n := TRACED) + (n := TRACED) + n",
    "left = right = TRACED\nprint(left, right)",
    "left = 1\ndef change():\n global left\n left += 10\n return left\nleft += change()\nprint(left, left + change(), left)",
    "cells = [1]\ncells[0] += cells.append(5) or cells.pop(0)\nprint(cells, cells.pop(), cells + [1])",
    "left, right = TRACED, 2\nleft, right = right, left + right\nprint(left, right)",
    "left, right = TRACED, 2\nleft, right = right, left\nprint(left, right)",
    "left, right = right, left = TRACED, 2\nprint(left, right)",
    "cells = [4, 5]\ncells[TRACED] = cells[TRACED] = TRACED\nprint(cells)",
    "cells = [[4, 5], [6, 7]]\ncells[TRACED][TRACED] += TRACED\nprint(cells)",
    "cells = [4, 5]\ncells[TRACED], cells[TRACED] = TRACED, 9\nprint(cells)",
    "cells = [1, 0]\nn = cells[n] = TRACED\nn, cells[n] = cells[n], 9\nprint(n, cells)",
    "cells = [4, 5, 6]\ncells[TRACED:TRACED] += [TRACED]\ndel cells[TRACED], cells[TRACED]\nprint(cells)",
    "for n in TRACED, TRACED: print(n)",
    "assert TRACED, TRACED",
    "raise ValueError(TRACED) from KeyError(TRACED)",
]);

const GROUPS: &[Form<(), &Snippets>] = &[
    (4, &[], |_, ()| Some(&ANY_VALUES)),
    (3, &[BuiltinRange], |_, ()| Some(&COUNTED_LOOPS)),
    (2, &[Dict], |_, ()| Some(&VIEWS)),
    (2, &[BigInt], |maker, ()| {
        maker.theme.width = maker.theme.width.max(66);
        Some(&CONVERSIONS)
    }),
    (2, &[Set], |maker, ()| maker.has_sets().then_some(&NESTED_SETS)),
];

impl Maker {
    pub fn operand_order(&mut self, (): &()) -> Option<Block> {
        let mut out = Block::new();
        for _ in 0..self.dice.between(3, 5) {
            match self.new_snippet(&ORDERS, &[]).map(<[Stmt; 1]>::try_from) {
                Some(Ok([Stmt { kind: StmtKind::Expr(value), .. }])) => out.push(print([value])),
                Some(Ok(single)) if self.can_catch() => out.extend(self.caught(single.into())),
                Some(Err(block)) => out.extend(block),
                Some(Ok(_)) | None => {}
            }
        }
        Some(out)
    }

    pub fn idiom_table(&mut self, (): &()) -> Option<Block> {
        let group = self.one_of(GROUPS, &()).filter(|_| self.can_catch())?;
        self.dense(64, |maker, rows: &mut Rows| {
            maker.theme.literals = maker.theme.literals.max(10);
            for _ in 0..maker.dice.between(3, 4) {
                let Some(block) = maker.new_snippet(group, &[]) else { continue };
                let operations = rows.of(maker.end_operation());
                match <[Stmt; 1]>::try_from(block) {
                    Ok([Stmt { kind: StmtKind::Expr(value), .. }]) => operations.risky.push(value),
                    Ok(single) => operations.statements.extend(maker.caught(single.into())),
                    Err(block) => operations.statements.extend(maker.caught(block)),
                }
            }
        })
    }
}
