//! The kinds of piece that a program is made of. No piece depends on another.

mod arithmetic;
mod attributes;
mod binding;
mod failures;
mod idioms;
mod iterators;
mod operations;
mod protocols;
mod recursion;
mod scale;
mod scopes;
mod sequences;
mod unpacking;

use pyparity_syntax::Feature::{self, *};
use pyparity_syntax::{Block, FeatureSet, Module, admit_tree};

use crate::Maker;
use crate::maker::{Context, Form, Tally};
use crate::names::Frame;
use crate::node::{Build, def, int, name, print};

const DEF: &[Feature] = &[FunctionDef, Arguments, Arg, Return];

const KINDS: &[Form<(), Block>] = &[
    (4, &[], Maker::literal_operations),
    (7, &[], Maker::literal_pairs),
    (13, &[], Maker::arithmetic_table),
    (1, &[Compare], Maker::mixed_equality),
    (19, &[List], Maker::library_sweep),
    (3, &[List], Maker::library_table),
    (9, &[List], Maker::operation_table),
    (5, &[List, Compare], Maker::comparison_table),
    (5, &[StrConstant], Maker::format_table),
    (9, &[List], Maker::idiom_table),
    (5, &[List, Assign], Maker::mutation_table),
    (6, &[List, Assign], Maker::aliased_container),
    (6, &[], Maker::computation),
    (13, &[], Maker::control_flow),
    (2, DEF, Maker::evaluation_order),
    (7, DEF, Maker::operand_order),
    (9, &[FunctionDef, Arguments, Assign], Maker::scopes),
    (4, &[FunctionDef, Arguments, Arg, Return, Tuple], Maker::argument_binding),
    (4, &[Assign, Tuple, List, Unpacking, For], Maker::unpacking),
    (5, &[Assign, BuiltinNext], Maker::stepped_iterator),
    (3, &[Assign, For, List, If, Compare, Eq], Maker::mutation_in_loop),
    (2, &[FunctionDef, Arguments, Arg, Return, If, BinOp, Sub], Maker::recursion),
    (3, &[Assign], Maker::large_values),
    (2, &[], Maker::survived_failures),
    (3, &[Raise, For, Tuple, Exception], Maker::exception_table),
    (20, &[ClassDef, Assign, For, Tuple, DunderRepr], Maker::special_methods),
    (9, &[ClassDef, Assign, For, Tuple, Attribute, UserAttribute], Maker::class_hierarchy),
    (12, &[FunctionDef, Arguments, Yield, Assign], Maker::stepped_generator),
    (12, &[Match, MatchCase], |maker, ()| {
        maker.boldly(|maker| maker.match_over_subjects(5, false))
    }),
];

impl Maker {
    /// Adds a piece to a program. With `checked`, only one that is within that subset.
    pub fn add_piece(
        &mut self,
        number: usize,
        fails: bool,
        checked: Option<FeatureSet>,
        out: &mut Block,
    ) {
        for _ in 0..4 {
            self.names.start_piece(number);
            (self.at, self.tally) = (Context::TOP, Tally::default());
            // The kinds keep their weights: a swarm of kinds would only delay the rare ones.
            self.theme = Default::default();
            let piece = if fails { self.failure() } else { self.piece() };
            let mut piece = Module { body: piece.unwrap_or_default() };
            let kept = !piece.body.is_empty()
                && checked.is_none_or(|features| admit_tree(&piece, &features).is_ok());
            self.helpers.finish_piece(kept, out);
            if kept {
                out.push(print([int(1000 + number)]));
                return out.append(&mut piece.body);
            }
        }
    }

    fn piece(&mut self) -> Option<Block> {
        let offered = KINDS.iter().filter(|(_, needs, _)| self.has_all(needs));
        let total = offered.clone().map(|(weight, ..)| usize::from(*weight)).sum();
        let offered: smallvec::SmallVec<[_; 32]> = offered.collect();
        let mut rest = self.dice.below(total);
        let (_, _, make) = offered.into_iter().find(|(weight, ..)| {
            rest.checked_sub((*weight).into()).map(|left| rest = left).is_none()
        })?;
        self.choose_theme();
        let piece = make(self, &())?;
        Some(if self.tally.risky { self.caught(piece) } else { piece })
    }

    /// Makes something that may raise wherever the subset can catch it.
    fn boldly<T>(&mut self, make: impl FnOnce(&mut Self) -> T) -> T {
        self.within(Context { bold: self.can_catch(), ..self.at }, make)
    }

    /// Makes a block at the top level or in a function, since implementations treat globals and
    /// locals differently.
    fn anywhere(&mut self, make: impl FnOnce(&mut Self) -> Option<Block>) -> Option<Block> {
        if !self.maybe(35, &[FunctionDef, Arguments, NestedFunction, Closure, For]) {
            return make(self);
        }
        let function = self.names.fresh("f_");
        let body =
            self.within(self.at.inside(Frame::Function, 1), make).filter(|it| !it.is_empty())?;
        Some(vec![def(&function, Vec::new(), body), name(&function).call([]).stmt()])
    }
}
