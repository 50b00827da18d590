//! Functions that call themselves or each other, on a depth that only goes down.

use pyparity_syntax::Feature::*;
use pyparity_syntax::{BinaryOp, Block, CompareOp, Name, Stmt};

use crate::Maker;
use crate::maker::Context;
use crate::names::{Frame, Role};
use crate::node::{Build, assign, def, int, name, parameters, print, returning, when};
use crate::types::Type;

impl Maker {
    pub fn recursion(&mut self, (): &()) -> Option<Block> {
        self.has_all(&[Assign, Compare, Eq]).then_some(())?;
        let ty = if self.dice.percent(30) { self.plain_type() } else { self.int_type() };
        let names = self.several(1, 2, |maker| maker.names.fresh("f_"));
        let (branches, depth) = self.dice.pick(&[(1, 3), (2, 3), (1, 6), (2, 2), (1, 40), (1, 90)]);
        let mut out = Block::new();
        for (place, own) in names.iter().enumerate() {
            let callee = &names[(place + 1) % names.len()];
            let inside = Context { nesting: 1, ..self.at.inside(Frame::Function, 100) };
            let make = |maker: &mut Self| maker.recursive(own, callee, &ty, branches, depth < 10);
            out.push(self.within(inside, |maker| maker.scoped(make)));
        }
        for depth in [depth, self.dice.below(3)] {
            out.push(print([name(&names[0]).call([int(depth), self.literal(&ty)])]));
        }
        Some(out)
    }

    /// Each frame keeps its own variables across the inner calls, and uses them afterwards.
    fn recursive(
        &mut self,
        own: &str,
        callee: &str,
        ty: &Type,
        branches: usize,
        talks: bool,
    ) -> Stmt {
        let [depth, value]: [Name; 2] = [(); 2].map(|()| self.names.fresh(""));
        self.bind(depth.clone(), Type::Int(7), Role::Fixed);
        self.bind(value.clone(), ty.clone(), Role::Plain);
        let is_bottom = name(&depth).compare(CompareOp::Eq, int(0));
        let mut body = vec![when(is_bottom, vec![returning(self.expr(ty))])];
        for _ in 0..branches {
            let arguments = [name(&depth).binary(BinaryOp::Sub, int(1)), self.stored(ty)];
            body.push(assign(self.declare(ty.clone(), Role::Plain), name(callee).call(arguments)));
        }
        if talks {
            self.tally.statements_left = 2;
            self.statement(&mut body);
            body.extend(self.print_state(0));
        }
        let result = match ty {
            Type::Int(bits) => self.wrapped_int(*bits),
            _ => None,
        };
        body.push(returning(result.unwrap_or_else(|| self.stored(ty))));
        def(own, parameters(&[depth, value]), body)
    }
}
