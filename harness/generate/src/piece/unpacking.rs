//! Targets of any shape, given values that fit them or just fail to.

use pyparity_syntax::Feature::*;
use pyparity_syntax::{Block, Element, Expr, StmtKind};

use crate::Maker;
use crate::helpers::Helper;
use crate::node::{
    Build, assign, comprehension, dict, for_each, int, list, name, print, string, tuple,
};
use crate::types::Type;

/// The shape of a target.
enum Shape {
    One,
    /// Parts, and the place among them of a starred one.
    Many(Vec<Shape>, Option<usize>),
}

impl Maker {
    pub fn unpacking(&mut self, (): &()) -> Option<Block> {
        self.anywhere(|maker| {
            let shape = maker.shape(2);
            let values = maker.several(4, 6, |maker| maker.value_for(&shape));
            let (mut names, value) = (Vec::new(), name(&maker.names.fresh("")));
            let cells = name(&maker.names.fresh(""));
            let style = maker.dice.below(10);
            let has_cells = style < 4 && maker.has_all(&[Subscript, SubscriptAssign, Dict]);
            let target = maker.target_for(&shape, &mut names, has_cells.then_some(&cells));
            let mut body = Block::new();
            if style == 9 && maker.has_all(&[ListComp, Comprehension]) {
                let element = Element::List(tuple(names));
                maker.attempt(comprehension(element, target, list([value.clone()])), &mut body);
                return Some(vec![for_each(value, tuple(values), body)]);
            }
            // What a failed unpacking has already bound shows against these zeros.
            body.extend(names.iter().map(|it| assign(it.clone(), int(0))));
            if has_cells {
                body.push(assign(cells.clone(), dict([])));
            }
            let unpacked = match style {
                7 | 8 => for_each(target, list([value.clone()]), vec![maker.print_marker()]),
                3..=5 if maker.has(ChainedAssign) && !names.is_empty() => {
                    let mut targets = vec![target, maker.dice.among(names.iter())?.clone()];
                    targets.rotate_left(maker.dice.below(2));
                    // The whole value may be an iterator, which cannot be printed.
                    let whole = tuple([value.clone().starred()]);
                    maker
                        .has_all(&[Starred, StarDisplay])
                        .then(|| StmtKind::Assign { targets, value: whole })?
                        .into()
                }
                _ => assign(target, value.clone()),
            };
            body.extend(maker.caught(vec![unpacked]));
            body.push(print(names.into_iter().chain(has_cells.then_some(cells))));
            Some(vec![for_each(value, tuple(values), body)])
        })
    }

    fn shape(&mut self, depth: u8) -> Shape {
        let count = self.dice.pick(&[2, 2, 3, 1, 2, 3, 0]);
        let parts = (0..count).map(|_| {
            if depth > 1 && self.dice.percent(20) { self.shape(depth - 1) } else { Shape::One }
        });
        let parts: Vec<_> = parts.collect();
        Shape::Many(
            parts,
            self.maybe(50, &[Starred, StarTarget]).then(|| self.dice.below(count + 1)),
        )
    }

    /// The names are collected. An item of `cells` has an earlier name's new value as its key.
    fn target_for(&mut self, shape: &Shape, names: &mut Vec<Expr>, cells: Option<&Expr>) -> Expr {
        let Shape::Many(parts, star) = shape else {
            return match (cells, names.last()) {
                (Some(cells), Some(key)) if self.dice.percent(50) => {
                    cells.clone().index(self.perhaps_traced(key.clone()))
                }
                (_, Some(again)) if self.dice.percent(8) => again.clone(),
                _ => {
                    names.push(name(&self.names.fresh("")));
                    names[names.len() - 1].clone()
                }
            };
        };
        let mut targets: Vec<_> =
            parts.iter().map(|part| self.target_for(part, names, cells)).collect();
        if let Some(place) = *star {
            targets.insert(place, self.target_for(&Shape::One, names, None).starred());
        }
        if self.dice.percent(25) { list(targets) } else { tuple(targets) }
    }

    fn value_for(&mut self, shape: &Shape) -> Expr {
        let Shape::Many(parts, star) = shape else { return self.marker() };
        let mut items: Vec<_> = parts.iter().map(|part| self.inner_value_for(part)).collect();
        if let Some(place) = *star {
            items.splice(place..place, self.several(0, 2, Self::marker));
        }
        match self.dice.below(if self.can_catch() { 10 } else { 1 }) {
            6 | 7 => items.push(self.marker()),
            8 => drop(items.pop()),
            9 if self.dice.percent(50) => return self.literal(&Type::Any),
            _ => {}
        }
        let is_flat = parts.iter().all(|part| matches!(part, Shape::One));
        match self.dice.below(10) {
            3..=5 => list(items),
            6 if is_flat && self.has_strings() => string(&"uvwxyz"[..items.len().min(6)]),
            7 if is_flat && self.has(Dict) => dict(items.into_iter().map(|key| (key, int(0)))),
            8 | 9 => match self.helper(Helper::Watch) {
                Some(watch) => watch.call([tuple(items)]),
                None => tuple(items),
            },
            _ => tuple(items),
        }
    }

    /// A value that can be printed, since a wrong length may put it in a plain name.
    fn inner_value_for(&mut self, shape: &Shape) -> Expr {
        match shape {
            Shape::One => self.marker(),
            Shape::Many(parts, _) => {
                let count = parts.len() + usize::from(self.can_catch() && self.dice.percent(15));
                list((0..count).map(|_| self.marker()).collect::<Vec<_>>())
            }
        }
    }
}
