//! Pieces that are sequences of random statements, each kind with its own leaning.

use pyparity_syntax::Feature::*;
use pyparity_syntax::{Block, Expr};

use crate::Maker;
use crate::maker::Context;
use crate::names::Role;
use crate::node::{Build, assign, builtin, list, print, slice};
use crate::types::{Holder, Type};

impl Maker {
    fn declarations(&mut self, least: usize, most: usize) -> Block {
        let mut out = Block::new();
        for _ in 0..if self.has(Assign) { self.dice.between(least, most) } else { 0 } {
            self.statement_by(&mut out, |maker| maker.deeper(|maker| maker.declaration(&())));
        }
        out
    }

    /// Variables, functions, loops and branches, and then the final state.
    pub fn computation(&mut self, (): &()) -> Option<Block> {
        self.anywhere(|maker| {
            let mut out = maker.declarations(1, 3);
            maker.tally.statements_left = maker.dice.between(4, 10);
            if maker.maybe(40, &[FunctionDef, Arguments]) {
                maker.statement_by(&mut out, |maker| maker.function(&()));
            }
            maker.statements(3, 6, &mut out);
            out.extend(maker.print_state(0));
            Some(out)
        })
    }

    /// Blocks inside blocks, with jumps that selectors turn on and off.
    pub fn control_flow(&mut self, (): &()) -> Option<Block> {
        let mut out = self.start_control();
        match self.dice.below(5) {
            0 if self.has(For) => {
                let sheltered = Context { sheltered: self.can_catch(), ..self.at };
                out.extend(self.within(sheltered, |maker| maker.for_loop(&()))?);
            }
            _ if self.has_all(&[FunctionDef, Arguments]) => out.extend(self.function(&())?),
            _ => self.statements(2, 3, &mut out),
        }
        Some(out)
    }

    pub fn stepped_generator(&mut self, (): &()) -> Option<Block> {
        let mut out = self.start_control();
        self.tally.statements_left = self.dice.between(3, 6);
        out.extend(self.generator(&())?);
        Some(out)
    }

    fn start_control(&mut self) -> Block {
        self.theme.control = true;
        self.theme.depth = 1;
        self.at.nesting = 4;
        self.tally.statements_left = self.dice.between(4, 9);
        let mut out = Block::new();
        self.define_exceptions(&mut out);
        out
    }

    /// Straight-line code in which most leaves announce their evaluation.
    pub fn evaluation_order(&mut self, (): &()) -> Option<Block> {
        self.theme.width = 4;
        let mut out = self.declarations(1, 2);
        self.tally.statements_left = 2;
        if self.dice.percent(40) {
            self.statement_by(&mut out, |maker| maker.function(&()));
        }
        self.theme.tracing = 80;
        self.theme.depth = self.dice.pick(&[1, 2, 1]);
        self.at.nesting = 0;
        self.tally.statements_left = 5;
        self.statements(3, 5, &mut out);
        out.extend(self.print_state(0));
        Some(out)
    }

    pub fn mutable_type(&mut self) -> Type {
        match self.dice.below(10) {
            5..=7 if self.has(Dict) => self.dict_type(),
            8 | 9 if self.has_sets() => Holder::Set.of(self.member_type()),
            _ => Holder::List.of(self.item_type()),
        }
    }

    /// One container under several names, among them copies and views, changed step by step.
    pub fn aliased_container(&mut self, (): &()) -> Option<Block> {
        self.anywhere(|maker| {
            let (ty, fresh) = (maker.mutable_type(), Role::Fresh(maker.at.repeat));
            let value = maker.literal(&ty);
            let first = maker.declare(ty.clone(), fresh.clone());
            let mut out = vec![assign(first.clone(), value)];
            for _ in 0..maker.dice.between(1, 2) {
                let (value, derived) = maker.derived(first.clone(), &ty);
                let role = if derived == ty { fresh.clone() } else { Role::Fixed };
                out.push(assign(maker.declare(derived, role), value));
            }
            (maker.theme.depth, maker.theme.errors) = (1, 60);
            for _ in 0..maker.dice.between(2, 5) {
                let target = maker.variable(|it| it.ty == ty)?;
                maker.statement_by(&mut out, |maker| maker.mutation_of(&target));
                out.extend(maker.print_state(0));
            }
            maker.statement_by(&mut out, |maker| maker.print_values(&()));
            if maker.dice.percent(12) {
                maker.contain_itself(first, &ty, &mut out);
            }
            Some(out)
        })
    }

    /// The container itself, a copy, a view, or a list that holds it.
    fn derived(&mut self, original: Expr, ty: &Type) -> (Expr, Type) {
        let (class, copy) = match ty {
            Type::Of(Holder::List, _) => (BuiltinList, ListCopy),
            Type::Dict(_) => (BuiltinDict, DictCopy),
            _ => (BuiltinSet, SetCopy),
        };
        let is_list = class == BuiltinList;
        let same = match (self.dice.below(12), ty) {
            (4, _) if self.has(class) => builtin(class).call([original]),
            (5, _) if self.has_all(&[Attribute, copy]) => original.method("copy", []),
            (6, _) if is_list && self.has_all(&[Subscript, Slice]) => {
                original.index(slice(None, None, None))
            }
            (7, _) if is_list && self.has_all(&[BinOp, Mult]) => {
                original.binary(pyparity_syntax::BinaryOp::Mult, crate::node::int(1))
            }
            (8, _) if is_list && self.has_all(&[BinOp, Add]) => {
                original.binary(pyparity_syntax::BinaryOp::Add, list([]))
            }
            (9, _) if ty.is_printable() => {
                return (list([original.clone(), original]), Type::Shown);
            }
            (6..=8 | 10, Type::Dict(_)) => {
                let view = self.admitted(&[DictKeys, DictItems, DictValues], |it| it);
                match view.and_then(|it| it.member()) {
                    Some((_, method)) => return (original.method(method, []), Type::Shown),
                    None => original,
                }
            }
            _ => original,
        };
        (same, ty.clone())
    }

    /// The last thing done to a container, since only printing it is safe afterwards.
    fn contain_itself(&mut self, container: Expr, ty: &Type, out: &mut Block) {
        let item = if self.maybe(40, &[Tuple]) {
            crate::node::tuple([container.clone()])
        } else {
            container.clone()
        };
        out.push(match ty {
            Type::Of(Holder::List, _) if self.has(ListAppend) => {
                container.clone().method("append", [item]).stmt()
            }
            Type::Dict(_) if self.has(SubscriptAssign) => {
                assign(container.clone().index(crate::node::int(7)), item)
            }
            _ => return,
        });
        out.push(print([container]));
    }
}
