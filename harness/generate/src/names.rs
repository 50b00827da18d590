//! The variables and functions that are certainly bound at the place being made.

use pyparity_syntax::{Expr, Feature, Name, ParameterKind};

use crate::Maker;
use crate::node::{Build, name};
use crate::types::Type;

#[derive(Clone, Copy, PartialEq)]
pub enum Frame {
    Module,
    /// A function, a lambda or a comprehension.
    Function,
    Class,
}

#[derive(Default)]
pub struct Names {
    pub bound: Vec<Binding>,
    /// The latest variable whose block has ended. It may or may not be bound.
    pub forgotten: Option<Name>,
    /// A generator that the one being made is yet to delegate to.
    pub delegate: Option<Name>,
    /// Names end in their piece's number, so pieces share none.
    piece: usize,
    made: usize,
}

/// A name keeps one type wherever it is bound, so shadowing cannot mislead the generator.
#[derive(Clone)]
pub struct Binding {
    pub name: Name,
    /// The variable that this is an attribute of.
    pub owner: Option<Name>,
    pub ty: Type,
    pub role: Role,
    /// Where it lives, and the level of the frame that may assign it.
    pub home: Frame,
    pub level: u8,
}

#[derive(Clone)]
pub enum Role {
    Plain,
    /// Never assigned again: termination may rest on it.
    Fixed,
    /// An int whose type leaves room for adding values of this many bits again and again.
    Total(u16),
    /// A container made at a place with this repeat. Nothing iterates over it at such a place.
    Fresh(u32),
    /// A function, whose result has the binding's type.
    Routine(Routine),
}

#[derive(Clone)]
pub struct Routine {
    pub slots: std::rc::Rc<[Slot]>,
    /// Each call spends the repeat of its place, which bounds the program's time.
    pub calls_left: u32,
    pub risky: bool,
}

pub struct Slot {
    pub name: Name,
    pub kind: ParameterKind,
    pub ty: Type,
    pub optional: bool,
}

impl Binding {
    pub fn place(&self) -> Expr {
        match &self.owner {
            Some(owner) => name(owner).attribute(&self.name),
            None => name(&self.name),
        }
    }

    pub fn is_variable(&self) -> bool {
        !matches!(self.role, Role::Routine(_))
    }

    /// The type of what may be assigned to it.
    pub fn stores(&self) -> Type {
        match self.role {
            Role::Total(bits) => Type::Int(bits),
            _ => self.ty.clone(),
        }
    }
}

impl Names {
    pub fn start_piece(&mut self, piece: usize) {
        self.bound.clear();
        self.forgotten = None;
        (self.piece, self.made) = (piece, 0);
    }

    pub fn fresh(&mut self, prefix: &str) -> Name {
        let mut name = Name::new(prefix);
        // No `e` and no `j`, lest a name read as part of a number.
        const LETTERS: &[u8] = b"abcdghkmnpqrsuvwxyz";
        let mut rest = self.made;
        self.made += 1;
        loop {
            name.push(LETTERS[rest % LETTERS.len()].into());
            rest /= LETTERS.len();
            if rest == 0 {
                return self.local(name);
            }
        }
    }

    /// This piece's own version of a name.
    pub fn local(&self, stem: impl Into<Name>) -> Name {
        let mut name = stem.into();
        let digit = |value: usize| char::from(b'0' + (value % 10) as u8);
        if self.piece >= 10 {
            name.push(digit(self.piece / 10));
        }
        name.push(digit(self.piece));
        name
    }
}

impl Maker {
    pub fn bind(&mut self, name: Name, ty: Type, role: Role) {
        let role = if ty.is_lazy() && matches!(role, Role::Plain) { Role::Fixed } else { role };
        let (home, level) = (self.at.frame, self.at.level);
        self.names.bound.push(Binding { name, owner: None, ty, role, home, level });
    }

    /// Binds a new name.
    pub fn declare(&mut self, ty: Type, role: Role) -> Expr {
        let fresh = self.names.fresh("");
        let place = name(&fresh);
        self.bind(fresh, ty, role);
        place
    }

    /// Makes something whose names are forgotten afterwards.
    pub fn scoped<T>(&mut self, make: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.names.bound.len();
        let made = make(self);
        if let Some(first) = self.names.bound.drain(before..).next()
            && first.is_variable()
            && first.ty.is_printable()
            && first.owner.is_none()
        {
            self.names.forgotten = Some(first.name);
        }
        made
    }

    /// Makes something that uses no name from outside it.
    pub fn closed<T>(&mut self, make: impl FnOnce(&mut Self) -> T) -> T {
        let table = self.table.take();
        let context = crate::maker::Context { floor: self.names.bound.len(), ..self.at };
        let made = self.within(context, make);
        self.table = table;
        made
    }

    /// Whether a lambda or a comprehension here would see all that this place sees.
    pub fn is_in_reach_of_lambdas(&self) -> bool {
        self.at.level == 0 || (self.at.frame == Frame::Function && self.has(Feature::Closure))
    }

    pub fn can_see(&self, home: Frame, level: u8) -> bool {
        level == self.at.level
            || home == Frame::Module
            || (home == Frame::Function && self.has(Feature::Closure))
    }

    /// The place in [`Names::bound`] of a binding in sight that suits. Recent ones are preferred.
    pub fn find(&mut self, suits: impl Fn(&Binding) -> bool) -> Option<usize> {
        let found: smallvec::SmallVec<[usize; 16]> = (self.at.floor..self.names.bound.len())
            .rev()
            .filter(|&index| {
                let binding = &self.names.bound[index];
                self.can_see(binding.home, binding.level) && suits(binding)
            })
            .collect();
        (!found.is_empty()).then(|| self.dice.pick_early(&found))
    }

    pub fn variable(&mut self, suits: impl Fn(&Binding) -> bool) -> Option<Binding> {
        let index = self.find(|it| it.is_variable() && suits(it))?;
        Some(self.names.bound[index].clone())
    }

    /// A variable that may be assigned here.
    pub fn assignable(&mut self, suits: impl Fn(&Binding) -> bool) -> Option<Binding> {
        let level = self.at.level;
        self.variable(|it| {
            matches!(it.role, Role::Plain | Role::Total(_))
                && (it.level == level || it.owner.is_some())
                && suits(it)
        })
    }

    /// A name for a parameter or a comprehension's variable: often one that is in use outside.
    pub fn shadowing(&mut self, ty: &Type) -> Name {
        // Without closures, a nested function that meant the global would get this one.
        let safe = self.has(Feature::Closure) || !self.has(Feature::NestedFunction);
        let level = self.at.level;
        if safe
            && self.dice.percent(25)
            && let Some(outer) = self.variable(|it| it.ty == *ty && it.owner.is_none())
            && !self.names.bound.iter().any(|it| it.level == level && it.name == outer.name)
        {
            return outer.name;
        }
        self.names.fresh("")
    }
}
