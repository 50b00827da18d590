//! Class hierarchies, and the ways an attribute is found, set and deleted.
//!
//! Names have roles, so that no function is ever printed: `m` is called, `d` is plain data, and `p`
//! is data, a property or a descriptor, read only through an instance.

use pyparity_syntax::Feature::*;
use pyparity_syntax::{Block, Expr, StmtKind};

use crate::Maker;
use crate::node::{Build, assign, class, for_each, name, tuple};
use crate::snippet::Snippets;

static METHODS: Snippets = Snippets::members(&[
    "def m(self): return MARK",
    "def m(self): return MARK, super().m()",
    "def m(self): return MARK, super().m()",
    "def m(self): return MARK, super(OWN, self).m()",
    "def m(self): return MARK, FIRST.d, self.d",
    "def m(self): return MARK, super().p",
    "def m(self): return MARK, self.p",
    "def m(self, *values): return MARK, values",
    "m = lambda self: MARK",
    "@staticmethod\ndef m(*values): return MARK, len(values)",
    "@classmethod\ndef m(cls): return MARK, cls.__name__",
    "@classmethod\ndef m(cls): return cls.__name__, super().m()",
    "__v = MARK\ndef m(self): return self.__v",
    "def m(self):\n self.__v = MARK\n return super().m(), self.__v",
]);

static DATA: Snippets =
    Snippets::members(&["d = MARK", "d = [MARK]", "d = MARK", "d: int", "d = p = MARK"]);

static PROPERTIES: Snippets = Snippets::members(&[
    "p = MARK",
    "@property\ndef p(self): print(MARK); return self.d",
    "@property\ndef p(self): return MARK, super().p",
    "@property\ndef p(self): print(MARK); return self.d\n@p.setter\ndef p(self, value): print(MARK); self.d = value",
    "@property\ndef p(self): return MARK\n@p.deleter\ndef p(self): print(MARK)",
    "p = property(lambda self: MARK, lambda self, value: print(MARK, value)).getter(lambda self: MARK)",
    "p = property(None, lambda self, value: print(MARK, value), lambda self: print(MARK))",
]);

static DESCRIPTORS: Snippets = Snippets::members(&[
    "def __get__(self, instance, owner): return MARK, instance is None, owner.__name__",
    "def __get__(self, instance, owner): return MARK\ndef __set__(self, instance, value): print(MARK, value)",
    "def __get__(self, instance, owner): return MARK\ndef __delete__(self, instance): print(MARK)",
]);

static CONSTRUCTORS: Snippets = Snippets::members(&[
    "def __init__(self): print(MARK); super().__init__()",
    "def __init__(self): super().__init__(); self.d = MARK",
    "def __init__(self): self.p = MARK",
    "def __init__(self): print(MARK); super().__init__(); print(MARK)",
    "def __new__(cls): print(MARK, cls.__name__); return super().__new__(cls)",
    "def __new__(cls): print(MARK); return object.__new__(FIRST)",
]);

static HOOKS: Snippets = Snippets::members(&[
    "def __getattr__(self, name): print(MARK, name); return 0",
    "def __getattr__(self, name): print(MARK, name); raise AttributeError",
    "def __setattr__(self, name, value): print(MARK, name); super().__setattr__(name, value)",
    "def __setattr__(self, name, value): print(MARK, name)",
    "def __delattr__(self, name): print(MARK, name)",
]);

/// What is done with a class `c` and its instance `a`.
static READS: Snippets = Snippets::new(&[
    "a.m()",
    "a.m()",
    "a.p",
    "a.d",
    "a.d, c.d",
    "c.m(a)",
    "c.m()",
    "FIRST.m(a)",
    "a.m(1)",
    "getattr(a, 'p', None)",
    "hasattr(a, 'p'), hasattr(c, 'd')",
    "super(c, a).m()",
    "[b.__name__ for b in c.__mro__]",
    "[b.__name__ for b in c.__bases__]",
    "a.__v",
    "isinstance(a, FIRST), issubclass(FIRST, c), issubclass(c, (int, LAST))",
    "a.__class__.__name__, type(a) is c",
    "a.m == a.m, a.m == c().m",
    "c.m.__name__",
    "c(1).d",
]);

static CHANGES: Snippets = Snippets::new(&[
    "a.p = MARK\nprint(a.p)",
    "a.d = MARK\nprint(a.d, c.d)",
    "a.d *= 2\nprint(a.d, c.d)",
    "a.p += 1\nprint(a.p)",
    "FIRST.d = MARK\nprint(a.d)",
    "c.d = MARK\nprint(a.d, FIRST.d)",
    "a.d = MARK\ndel a.d\nprint(a.d)",
    "del a.p\nprint(a.p)",
    "del c.d\nprint(a.d)",
    "a.m = lambda: MARK\nprint(a.m())",
    "b = a.m\nFIRST.m = lambda self: MARK\nprint(b(), a.m())",
    "a.d = MARK\nc.d = property(lambda self: MARK)\nprint(a.d)\ndel c.d",
    "setattr(a, 'p', MARK)\nprint(getattr(a, 'p'))",
    "a.d = MARK\ndelattr(a, 'd')\nprint(hasattr(a, 'd'))",
    "a.d, a.p = a.p, a.d\nprint(a.d, a.p)",
    "a.d = MARK\nprint(c().d)",
]);

impl Maker {
    pub fn class_hierarchy(&mut self, (): &()) -> Option<Block> {
        self.can_catch().then_some(())?;
        let mut out = Block::new();
        let descriptor = match self.dice.percent(20) {
            true => self.snippet(&DESCRIPTORS, &[]).map(|body| (self.names.fresh("C"), body)),
            false => None,
        };
        let descriptor = descriptor.map(|(own, body)| {
            out.push(class(&own, Vec::new(), body));
            name(&own).call([])
        });
        // A piece is about a few kinds of member, so that classes override one another's.
        let mut kinds = vec![&METHODS, &DATA];
        kinds.extend(self.several(0, 2, |maker| {
            maker.dice.pick(&[&PROPERTIES, &PROPERTIES, &CONSTRUCTORS, &HOOKS])
        }));
        let mut classes: Vec<Expr> = Vec::new();
        for _ in 0..self.dice.pick(&[2, 3, 4, 2, 4, 1]) {
            let own = self.names.fresh("C");
            let bases = self.bases(&classes);
            classes.push(name(&own));
            let holes = [("OWN", &name(&own)), ("FIRST", &classes[0])];
            let mut body = Block::new();
            for kind in &kinds {
                if self.dice.percent(if classes.len() == 1 { 75 } else { 48 }) {
                    body.extend(self.snippet(kind, &holes).unwrap_or_default());
                }
            }
            body.extend(
                descriptor
                    .iter()
                    .filter(|_| self.dice.percent(50))
                    .map(|it| assign(name("p"), it.clone())),
            );
            let mut definition = class(&own, bases, body);
            if let StmtKind::ClassDef(made) = &mut definition.kind {
                made.decorators = self.decorators(ClassDecorator);
            }
            out.push(definition);
        }
        let holes = [("FIRST", &classes[0]), ("LAST", &classes[classes.len() - 1])];
        let mut uses = vec![assign(name("a"), name("c").call([]))];
        for _ in 0..self.dice.between(4, 6) {
            let kind = if self.dice.percent(33) { &CHANGES } else { &READS };
            self.try_snippet(kind, &holes, &mut uses);
        }
        let uses = self.caught(uses);
        out.push(for_each(name("c"), tuple(classes), uses));
        // The bases may have no consistent order.
        self.tally.risky = true;
        Some(out)
    }

    /// Some of the earlier classes: mostly the later of them first, which is an order that works.
    fn bases(&mut self, earlier: &[Expr]) -> Vec<Expr> {
        let mut bases: Vec<_> = match earlier {
            _ if !self.has(Inheritance) => Vec::new(),
            [_, second, third] if self.maybe(70, &[MultipleInheritance]) => {
                let mut both = vec![third.clone(), second.clone()];
                both.rotate_left(self.dice.below(2));
                both
            }
            [first, _] if self.dice.percent(60) => vec![first.clone()],
            _ => earlier.iter().rev().filter(|_| self.dice.percent(75)).cloned().collect(),
        };
        if !self.has(MultipleInheritance) {
            bases.truncate(1);
        }
        bases
    }
}
