//! Who binds what: the scopes of a program, and the variable that each name means in each.

mod analysis;

use std::borrow::Cow;
use std::ops::Index;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::refusal::Offences;
use crate::tree::*;

/// The scopes of one tree, the module first and each before those inside it.
#[derive(Debug)]
pub struct Scopes {
    scopes: Vec<Scope>,
    by_key: FxHashMap<ScopeKey, ScopeId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ScopeId(u32);

/// Tells the node that opens a scope by its address. That lasts while the tree is moved or changed
/// around the node, but a clone has other keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ScopeKey(usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScopeKind {
    Module,
    Function,
    Lambda,
    Class,
    /// Of a list, set or dict. It runs in the frame of the scope around it.
    Comprehension,
    GeneratorExpression,
}

#[derive(Debug)]
pub struct Scope {
    pub kind: ScopeKind,
    pub parent: Option<ScopeId>,
    /// The scope in whose frame this one runs: itself, unless it is a comprehension.
    pub frame: ScopeId,
    pub is_generator: bool,
    /// The name of the innermost class, this one included.
    pub class: Option<Name>,
    /// Every name that occurs here, after [`Scope::mangle`]: the parameters, then the others as they
    /// occur. A class starts with the cell `__class__`, and the module has every global.
    pub symbols: IndexMap<Name, Symbol, FxBuildHasher>,
}

/// One name in one scope.
#[derive(Clone, Copy, Debug)]
pub struct Symbol {
    /// The variable that the name means here.
    pub variable: Variable,
    /// How many positions bind or delete it. The variable's own scope counts those of all scopes.
    pub bindings: u32,
    pub is_read: bool,
    pub is_parameter: bool,
    /// In the variable's own scope: whether another frame uses it. Globals never are.
    pub is_captured: bool,
    /// Where it first occurs.
    pub span: Span,
    declared: Option<Declared>,
    /// Declared in a handler of the `try` whose `else` is being analysed.
    is_barred: bool,
}

/// A variable: its own scope, and its place among that scope's symbols.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Variable {
    pub scope: ScopeId,
    pub index: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Declared {
    Global,
    Nonlocal,
    /// Bound by `:=` in a comprehension, for the scope around it.
    Outward,
}

/// The name of the cell through which methods reach their class.
pub const CLASS_CELL: &str = "__class__";

impl ScopeId {
    pub const MODULE: Self = Self(0);

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl ScopeKey {
    pub fn of_function(function: &FunctionDef) -> Self {
        Self(std::ptr::from_ref(function).addr())
    }

    pub fn of_class(class: &ClassDef) -> Self {
        Self(std::ptr::from_ref(class).addr())
    }

    pub fn of_lambda(body: &Expr) -> Self {
        Self(std::ptr::from_ref(body).addr())
    }

    pub fn of_comprehension(comprehension: &Comprehension) -> Self {
        Self(std::ptr::from_ref(comprehension).addr())
    }
}

impl Variable {
    pub fn is_global(self) -> bool {
        self.scope == ScopeId::MODULE
    }
}

impl Scopes {
    /// Analyses any tree. A name that CPython would refuse to resolve counts as a global.
    pub fn of(module: &Module) -> Self {
        Self::checked(module, &mut Offences::new(""))
    }

    pub(crate) fn checked(module: &Module, offences: &mut Offences<'_>) -> Self {
        analysis::analyse(module, offences)
    }

    /// The scope that a node of the analysed tree opens.
    pub fn opened_by(&self, key: ScopeKey) -> ScopeId {
        self.by_key[&key]
    }

    /// The variable that a name means, if it occurs in that scope.
    pub fn resolve(&self, scope: ScopeId, name: &str) -> Option<Variable> {
        let scope = &self[scope];
        Some(scope.symbols.get(&*scope.mangle(name))?.variable)
    }

    pub fn name(&self, variable: Variable) -> &Name {
        let symbols = &self[variable.scope].symbols;
        symbols.get_index(variable.index as usize).expect("a variable of these scopes").0
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = (ScopeId, &Scope)> {
        self.scopes.iter().enumerate().map(|(index, scope)| (ScopeId(index as u32), scope))
    }
}

impl Scope {
    /// What an identifier stands for here: `__x` is `_C__x` inside a class `C`.
    #[inline]
    pub fn mangle<'a>(&self, name: &'a str) -> Cow<'a, str> {
        match &self.class {
            Some(class) if name.starts_with("__") && !name.ends_with("__") => {
                match class.trim_start_matches('_') {
                    "" => name.into(),
                    class => format!("_{class}{name}").into(),
                }
            }
            _ => name.into(),
        }
    }
}

impl Index<ScopeId> for Scopes {
    type Output = Scope;

    fn index(&self, id: ScopeId) -> &Scope {
        &self.scopes[id.index()]
    }
}

/// A variable's symbol in its own scope.
impl Index<Variable> for Scopes {
    type Output = Symbol;

    fn index(&self, variable: Variable) -> &Symbol {
        &self[variable.scope].symbols[variable.index as usize]
    }
}
