//! The names that passes add to a program.

use pyparity_syntax::scope::Scopes;
use pyparity_syntax::{Expr, Name, Stmt};
use rustc_hash::FxHashSet;

/// Makes names that no variable of the program has.
pub struct Names {
    prefix: Name,
    /// The built-ins that have an alias, each with whether the module sets it yet.
    aliases: Vec<(&'static str, bool)>,
}

impl Names {
    pub(super) fn new(scopes: &Scopes) -> Self {
        const STEM: &str = "_pyparity";
        let names = scopes.iter().flat_map(|(_, scope)| scope.symbols.keys());
        let taken: FxHashSet<_> =
            names.filter_map(|it| Some(it.strip_prefix(STEM)?.split_once('_')?.0)).collect();
        let mut mark = Name::default();
        for number in 2.. {
            if !taken.contains(&*mark) {
                break;
            }
            mark = itoa::Buffer::new().format(number).into();
        }
        let prefix = Name::const_new(STEM) + &mark + "_";
        Self { prefix, aliases: Vec::new() }
    }

    pub(super) fn temporary(&self, number: usize) -> Name {
        self.prefix.clone() + itoa::Buffer::new().format(number)
    }

    /// The number of a temporary. Only its own statement uses one, so it can live in the frame.
    pub(crate) fn temporary_number(&self, name: &str) -> Option<usize> {
        name.strip_prefix(&*self.prefix)?.parse().ok()
    }

    /// A global that holds a built-in, whatever the program binds to that built-in's name.
    pub fn builtin(&mut self, name: &'static str) -> Expr {
        if self.aliases.iter().all(|(aliased, _)| *aliased != name) {
            self.aliases.push((name, false));
        }
        Expr::name(self.prefix.clone() + name)
    }

    /// The assignments that the module must start with, each given once.
    pub(super) fn take_aliases(&mut self) -> impl Iterator<Item = Stmt> {
        let unset = self.aliases.iter_mut().filter(|(_, is_set)| !is_set);
        unset.map(|(name, is_set)| {
            *is_set = true;
            Stmt::assign(Expr::name(self.prefix.clone() + name), Expr::name(*name))
        })
    }
}
