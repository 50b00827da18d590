//! Two names, bound, read and deleted in scopes of every kind inside one another. Each value is a
//! different number, so the output shows which binding a read found.

use pyparity_syntax::Feature::{self, *};
use pyparity_syntax::{BinaryOp, Block, Element, Expr, Name, Parameter, ParameterKind, StmtKind};

use crate::Maker;
use crate::maker::Form;
use crate::names::Frame;
use crate::node::{
    Build, assign, builtin, class, comprehension, def, delete, for_each, handler, int, lambda,
    name, parameter, print, raise, returning, try_except, tuple, update, walrus, when,
};
use crate::snippet::Snippets;

/// How one of the names stands in a scope.
#[derive(Clone)]
struct Standing {
    name: Name,
    /// This scope may bind it.
    is_own: bool,
    /// Reading it cannot fail, so nothing deletes it.
    is_sure: bool,
    /// It belongs to a function.
    is_local: bool,
    is_sure_as_global: bool,
}

#[derive(Clone)]
struct Scope {
    frame: Frame,
    depth: u8,
    names: [Standing; 2],
    /// How they stand for the scopes inside, which skip a class.
    inherited: [Standing; 2],
}

const ACTIONS: &[Form<Scope, Block>] = &[
    (2, &[], |maker, scope| Some(maker.read_names(scope))),
    (8, &[], Maker::rebinding),
    (3, &[Delete], |maker, scope| {
        let unsure = maker.standing(&scope.names, |it| it.is_own && !it.is_sure)?;
        Some(maker.caught(vec![delete(unsure)]))
    }),
    (10, &[], Maker::inner_function),
    (3, &[ClassDef], Maker::inner_class),
    (5, &[Comprehension, ListComp, Tuple], Maker::inner_comprehension),
    (3, &[Lambda, Closure], Maker::inner_lambda),
    (1, &[For, Closure], |maker, scope| {
        (scope.frame != Frame::Class).then(|| maker.snippet(&LOOP_CLOSURES, &[]))?
    }),
];

/// Functions made in a loop share its variable, unless a default holds its value.
static LOOP_CLOSURES: Snippets = Snippets::new(&[
    "made = []\nfor turn in 1, 2: made += [lambda: turn]\nprint(made[0](), made[1]())",
    "made = []\nfor turn in 1, 2: made += [lambda kept=turn: (kept, turn)]\nprint(made[0](), made[1]())",
    "made = []\nfor turn in 1, 2:\n twice = turn * 2\n def late(): return twice\n made += [late]\nprint(made[0]())",
]);

/// Functions are found by name at each call, like any other global.
static REDEFINITIONS: Snippets = Snippets::new(&[
    "def inner(): return MARK\ndef outer(): return inner()\nprint(outer())\ndef inner(): return MARK\nprint(outer())",
    "def outer(): return inner()\ndef inner(): return MARK\nsaved = inner\ninner = MARK\nprint(saved(), inner)",
    "def inner(): return MARK\ndef outer(inner): return inner\nprint(outer(MARK), inner(), outer(inner)())",
    "if MARK < 0:\n def inner(): return MARK\nelse:\n def inner(): return MARK\nprint(inner(), inner == inner)",
    "def outer(print): return print + 1\nprint(outer(MARK), print(), print(print(MARK)))",
    "def outer(): return abs(-1)\nprint(outer())\nabs = lambda n: MARK\nprint(outer())\ndel abs\nprint(outer())",
    "def outer(len=MARK):\n max = MARK\n return lambda: (len, max, min(1, 2))\nprint(outer()())",
]);

impl Maker {
    pub fn scopes(&mut self, (): &()) -> Option<Block> {
        if self.dice.percent(10) {
            return self.snippet(&REDEFINITIONS, &[]);
        }
        let mut out = Block::new();
        let names = ["x", "y"].map(|stem| {
            let (own, is_sure) =
                (self.names.local(stem), !(self.can_catch() && self.dice.percent(15)));
            if is_sure {
                out.push(assign(name(&own), self.marker()));
            }
            Standing {
                name: own,
                is_own: true,
                is_sure,
                is_local: false,
                is_sure_as_global: is_sure,
            }
        });
        let scope = Scope { frame: Frame::Module, depth: 0, inherited: names.clone(), names };
        self.tally.statements_left = self.dice.between(3, 6);
        match self.dice.below(8) {
            5 if self.has(ListComp) => out.extend(self.inner_comprehension(&scope)?),
            6 | 7 if self.has(ClassDef) => out.extend(self.inner_class(&scope)?),
            _ => out.extend(self.inner_function(&scope)?),
        }
        self.actions(&scope, &mut out);
        Some(out)
    }

    fn actions(&mut self, scope: &Scope, out: &mut Block) {
        for _ in 0..self.dice.between(1, 2) {
            if self.tally.statements_left > 0 {
                self.tally.statements_left -= 1;
                out.extend(self.one_of(ACTIONS, scope).unwrap_or_default());
            }
        }
        out.extend(self.read_names(scope));
    }

    fn standing(&mut self, names: &[Standing], suits: impl Fn(&Standing) -> bool) -> Option<Expr> {
        self.dice.among(names.iter().filter(|it| suits(it))).map(|it| name(&it.name))
    }

    fn read_names(&mut self, scope: &Scope) -> Block {
        let sure = scope.names.iter().filter(|it| it.is_sure).map(|it| name(&it.name));
        let unsure =
            self.standing(&scope.names, |it| !it.is_sure).filter(|_| self.dice.percent(65));
        match unsure {
            Some(unsure) if self.dice.percent(70) => self.caught(vec![print([unsure])]),
            Some(unsure) => self.caught(vec![print(sure.chain([unsure]))]),
            None => vec![print(sure)],
        }
    }

    /// One of the statements that bind a name.
    fn rebinding(&mut self, scope: &Scope) -> Option<Block> {
        let own = self.dice.among(scope.names.iter().filter(|it| it.is_own))?;
        let (target, value) = (name(&own.name), self.marker());
        Some(vec![match self.dice.below(12) {
            4 | 5 if self.has_all(&[AugAssign, Add]) => {
                let updated = vec![update(target, BinaryOp::Add, int(100))];
                return Some(if own.is_sure { updated } else { self.caught(updated) });
            }
            6 if self.has_all(&[For, Tuple]) => {
                let values = if self.dice.percent(25) { tuple([]) } else { tuple([value]) };
                for_each(target, values, vec![self.print_marker()])
            }
            7 if self.has(NamedExpr) => print([walrus(&own.name, value)]),
            8 if self.has(If) => when(int(self.dice.below(2)), vec![assign(target, value)]),
            9 | 10 if !own.is_sure && self.has_all(&[Raise, Exception, ExceptAs]) => {
                let caught =
                    handler(Some(builtin(Exception)), Some(own.name.clone()), vec![print([value])]);
                try_except(vec![raise(builtin(Exception))], vec![caught])
            }
            _ => assign(target, value),
        }])
    }

    /// Chooses how each name stands in a new scope, and gives the statements that open it.
    fn open(
        &mut self,
        outer: &Scope,
        frame: Frame,
        parameters: &mut Vec<Parameter>,
    ) -> (Scope, Block) {
        let (mut declarations, mut bindings) = (Block::new(), Block::new());
        let is_function = frame == Frame::Function;
        let names = outer.inherited.clone().map(|seen| {
            let own =
                Standing { is_own: true, is_sure: true, is_local: is_function, ..seen.clone() };
            let reaches = !seen.is_local || self.has(Closure);
            match self.dice.below(12) {
                0..=3 if reaches => Standing { is_own: false, ..seen },
                4..=6 if seen.is_local && self.has_all(&[Nonlocal, Closure]) => {
                    declarations.push(StmtKind::Nonlocal(vec![seen.name.clone()]).into());
                    Standing { is_own: true, ..seen }
                }
                6 | 7 if self.has(Global) => {
                    declarations.push(StmtKind::Global(vec![seen.name.clone()]).into());
                    Standing { is_sure: seen.is_sure_as_global, is_local: false, ..own }
                }
                8 if self.can_catch() && self.has(If) => {
                    bindings.push(when(
                        int(self.dice.below(2)),
                        vec![assign(name(&seen.name), self.marker())],
                    ));
                    Standing { is_sure: false, ..own }
                }
                10 | 5 if is_function && self.has(Arg) => {
                    parameters.push(parameter(&seen.name, ParameterKind::Plain, None));
                    own
                }
                _ => {
                    bindings.push(assign(name(&seen.name), self.marker()));
                    own
                }
            }
        });
        declarations.append(&mut bindings);
        let inherited = if is_function { names.clone() } else { outer.inherited.clone() };
        (Scope { frame, depth: outer.depth + 1, names, inherited }, declarations)
    }

    fn may_open(&self, scope: &Scope, nested: Feature) -> Option<()> {
        (scope.depth == 0 || (scope.depth < 3 && self.has(nested))).then_some(())
    }

    fn inner_function(&mut self, outer: &Scope) -> Option<Block> {
        self.may_open(outer, NestedFunction)?;
        self.tally.has_closures = outer.depth > 0;
        let (function, mut parameters) = (self.names.fresh("f_"), Vec::new());
        let (scope, mut body) = self.open(outer, Frame::Function, &mut parameters);
        self.actions(&scope, &mut body);
        let mut arguments: Vec<_> = parameters.iter().map(|_| self.marker()).collect();
        if let Some(last) = parameters.last_mut().filter(|_| self.maybe(40, &[DefaultParameter]))
            && let Some(default) = self.standing(&outer.names, |it| it.is_sure)
        {
            last.default = Some(default.into());
            arguments.pop();
        }
        // A function that is returned outlives the frame whose variables it uses.
        let inner = body.iter().rev().find_map(|stmt| match &stmt.kind {
            StmtKind::FunctionDef(inner) if inner.parameters.is_empty() => Some(name(&inner.name)),
            _ => None,
        });
        let inner = inner.filter(|_| self.maybe(60, &[Return]));
        let escapes = inner.is_some();
        body.extend(inner.map(returning));
        let call = name(&function).call(arguments);
        let mut out = vec![def(&function, parameters, body)];
        if escapes {
            let kept = [(); 2].map(|()| name(&self.names.fresh("")));
            out.extend(kept.iter().map(|it| assign(it.clone(), call.clone())));
            out.extend([0, 0, 1].map(|which| kept[which].clone().call([]).stmt()));
            return Some(out);
        }
        if self.dice.percent(50) {
            out.push(call.clone().stmt());
        }
        if self.dice.percent(60) {
            out.extend(self.rebinding(outer).unwrap_or_default());
        }
        out.push(call.stmt());
        Some(out)
    }

    fn inner_class(&mut self, outer: &Scope) -> Option<Block> {
        self.may_open(outer, NestedClass)?;
        self.tally.has_closures = outer.depth > 0;
        let (scope, mut body) = self.open(outer, Frame::Class, &mut Vec::new());
        if self.maybe(50, &[Comprehension, ListComp, Tuple]) {
            body.extend(self.inner_comprehension(&scope)?);
        }
        self.actions(&scope, &mut body);
        Some(vec![class(&self.names.fresh("C"), Vec::new(), body)])
    }

    /// Versions differ on the error for an unbound name in a comprehension, so it reads none.
    fn inner_comprehension(&mut self, scope: &Scope) -> Option<Block> {
        let first = self.standing(&scope.names, |it| it.is_sure).unwrap_or_else(|| int(0));
        let row = tuple([first, self.marker()]);
        // CPython 3.12 and later mix up a comprehension's variable with a function's variable of
        // the same name that a further scope uses. Only a global is shadowed, then, or a name
        // that nothing else is left to use.
        let is_last =
            self.tally.statements_left == 0 && scope.depth == 1 && !self.tally.has_closures;
        let shadowed = self.dice.percent(65).then(|| self.dice.below(2));
        let is_global =
            |index: usize| !scope.names[index].is_local && !scope.inherited[index].is_local;
        let shadowed = shadowed.filter(|&index| is_global(index) || is_last);
        self.tally.has_closures |= scope.depth > 0;
        let target = name(shadowed.map_or("n", |index| &scope.names[index].name));
        let others = (0..2).filter(|&index| Some(index) != shadowed);
        let seen = others.clone().map(|index| &scope.inherited[index]).filter(|it| it.is_sure);
        let element =
            tuple(seen.map(|it| name(&it.name)).chain([target.clone()]).collect::<Vec<_>>());
        let own = others
            .map(|index| &scope.names[index])
            .find(|it| it.is_own && scope.frame != Frame::Class);
        let each = |element| comprehension(Element::List(element), target.clone(), row.clone());
        let may_capture = shadowed.is_none() || scope.depth == 0;
        let made = match (self.dice.below(8), own) {
            (3, Some(own)) if self.has(NamedExpr) => each(walrus(&own.name, target.clone())),

            (4 | 7, _) if self.has_all(&[Lambda, Closure]) && may_capture => {
                let functions = each(lambda(Vec::new(), element));
                comprehension(Element::List(name("late").call([])), name("late"), functions)
            }
            (5, _) if self.has_all(&[GeneratorExp, Closure, BuiltinList]) && may_capture => {
                let lazy = name(&self.names.fresh(""));
                let mut out = vec![assign(
                    lazy.clone(),
                    comprehension(Element::Generator(element), target, row),
                )];
                out.extend(self.rebinding(scope).unwrap_or_default());
                out.push(print([lazy.through(BuiltinList)]));
                return Some(out);
            }
            (6, _) if self.has(DictComp) => {
                comprehension(Element::Dict(target.clone(), element), target, row)
            }
            _ => each(element),
        };
        if self.dice.percent(50) {
            return Some(vec![print([made])]);
        }
        let kept = name(&self.names.fresh(""));
        Some(vec![assign(kept.clone(), made), print([kept])])
    }

    fn inner_lambda(&mut self, scope: &Scope) -> Option<Block> {
        let mut body = self.standing(&scope.inherited, |it| it.is_sure)?;
        self.tally.has_closures = true;
        let function = name(&self.names.fresh(""));
        let mut call = function.clone();
        for _ in 0..self.dice.between(1, 2) {
            (body, call) = (lambda(Vec::new(), body), call.call([]));
        }
        let mut out = vec![assign(function, body)];
        out.extend(self.rebinding(scope).unwrap_or_default());
        out.push(print([call]));
        Some(out)
    }
}
