//! Gathers the names of each scope, then resolves them, refusing what CPython's symbol table does.

use super::*;
use crate::visit::{self, Opening, Use, Visitor};

pub fn analyse(module: &Module, offences: &mut Offences<'_>) -> Scopes {
    let scopes = Scopes { scopes: Vec::new(), by_key: FxHashMap::default() };
    let mut analysis = Analysis {
        scopes,
        offences,
        current: ScopeId::MODULE,
        parameters: 0,
        iterables: 0,
        declarations: Vec::new(),
    };
    analysis.open(ScopeKind::Module, None, "");
    analysis.visit_block(&module.body);
    analysis.resolve();
    analysis.scopes
}

struct Analysis<'a, 'subset> {
    scopes: Scopes,
    offences: &'a mut Offences<'subset>,
    current: ScopeId,
    /// How many of the next bindings are parameters.
    parameters: usize,
    /// How many iterables of comprehensions are around this point.
    iterables: usize,
    /// Each variable declared so far.
    declarations: Vec<Variable>,
}

impl Analysis<'_, '_> {
    fn open(&mut self, kind: ScopeKind, parent: Option<ScopeId>, name: &str) {
        let id = ScopeId(self.scopes.scopes.len() as u32);
        let outer = parent.map(|parent| &self.scopes[parent]);
        let scope = Scope {
            kind,
            parent,
            frame: outer.filter(|_| kind == ScopeKind::Comprehension).map_or(id, |it| it.frame),
            is_generator: kind == ScopeKind::GeneratorExpression,
            class: match kind {
                ScopeKind::Class => Some(name.into()),
                _ => outer.and_then(|outer| outer.class.clone()),
            },
            symbols: IndexMap::with_capacity_and_hasher(
                if kind == ScopeKind::Module { 56 } else { 7 },
                FxBuildHasher,
            ),
        };
        self.scopes.scopes.push(scope);
        self.current = id;
        if kind == ScopeKind::Class {
            self.symbol(id, CLASS_CELL, Span::default());
        }
    }

    /// The symbol for a name, added if it is new. Until it is resolved it means itself.
    #[inline]
    fn symbol(&mut self, id: ScopeId, name: &str, span: Span) -> &mut Symbol {
        let scope = &mut self.scopes.scopes[id.index()];
        let name = scope.mangle(name);
        let index = scope.symbols.get_index_of(&*name).unwrap_or_else(|| {
            let symbol = Symbol {
                variable: Variable { scope: id, index: scope.symbols.len() as u32 },
                bindings: 0,
                is_read: false,
                is_parameter: false,
                is_captured: false,
                span,
                declared: None,
                is_barred: false,
            };
            scope.symbols.insert_full(Name::new(&name), symbol).0
        });
        &mut scope.symbols[index]
    }

    fn declare(&mut self, names: &[Name], declared: Declared, span: Span) {
        let keyword = if declared == Declared::Global { "global" } else { "nonlocal" };
        for name in names {
            let symbol = self.symbol(self.current, name, span);
            let conflict = if symbol.is_parameter {
                Some("is a parameter, so it cannot be declared")
            } else if symbol.bindings > 0 || symbol.is_read {
                Some("is used before it is declared")
            } else {
                let other = symbol.declared.is_some_and(|earlier| earlier != declared);
                other.then_some("is declared otherwise, so it cannot be")
            };
            symbol.declared = Some(declared);
            let variable = symbol.variable;
            self.declarations.push(variable);
            if let Some(conflict) = conflict {
                self.offences.add(span, format_args!("`{name}` {conflict} {keyword}"));
            } else if self.current == ScopeId::MODULE && declared == Declared::Nonlocal {
                self.offences.add(span, "`nonlocal` is outside a function");
            }
        }
    }

    /// `:=` binds in the first scope that is no comprehension.
    fn bind_named(&mut self, name: &Name, span: Span) {
        if self.iterables > 0 {
            self.offences.add(span, "`:=` is in the iterable of a comprehension");
        }
        let mut id = self.current;
        while let Scope {
            kind: ScopeKind::Comprehension | ScopeKind::GeneratorExpression,
            parent: Some(parent),
            ..
        } = self.scopes[id]
        {
            let symbol = self.symbol(id, name, span);
            if symbol.bindings > 0 {
                let message = format_args!("`:=` rebinds the comprehension's variable `{name}`");
                return self.offences.add(span, message);
            }
            symbol.declared = Some(Declared::Outward);
            id = parent;
        }
        if id != self.current && self.scopes[id].kind == ScopeKind::Class {
            self.offences.add(span, "`:=` is in a comprehension in a class body");
        }
        self.symbol(id, name, span).bindings += 1;
    }

    /// CPython before 3.13 reads `else` before the handlers, so neither order may break a rule.
    fn try_statement(&mut self, parts: &Try) {
        self.visit_block(&parts.body);
        let first = self.declarations.len();
        for handler in &parts.handlers {
            handler.class.iter().for_each(|class| self.visit_expr(class));
            handler.name.iter().for_each(|name| self.visit_name(name, Use::Bind, handler.span));
            self.visit_block(&handler.body);
        }
        let in_handlers = self.declarations[first..].to_vec();
        in_handlers.iter().for_each(|&declared| self.symbol_mut(declared).is_barred = true);
        self.visit_block(&parts.orelse);
        in_handlers.iter().for_each(|&declared| self.symbol_mut(declared).is_barred = false);
        self.visit_block(&parts.finalbody);
    }

    fn resolve(&mut self) {
        for id in (1..self.scopes.scopes.len() as u32).map(ScopeId) {
            for index in 0..self.scopes[id].symbols.len() as u32 {
                self.resolve_symbol(Variable { scope: id, index });
            }
        }
    }

    fn resolve_symbol(&mut self, at: Variable) {
        let symbol = self.scopes[at];
        let is_class_cell = self.scopes[at.scope].kind == ScopeKind::Class && at.index == 0;
        if is_class_cell || symbol.declared.is_none() && symbol.bindings > 0 {
            return;
        }
        let name = self.scopes.name(at).clone();
        let enclosing = match symbol.declared {
            Some(Declared::Global) => None,
            _ => self.enclosing(at.scope, &name),
        };
        if enclosing.is_none() && symbol.declared == Some(Declared::Nonlocal) {
            let message = format_args!("no enclosing function binds the nonlocal `{name}`");
            self.offences.add(symbol.span, message);
        }
        let variable =
            enclosing.unwrap_or_else(|| self.symbol(ScopeId::MODULE, &name, symbol.span).variable);
        let crosses = self.scopes[variable.scope].frame != self.scopes[at.scope].frame;
        self.symbol_mut(at).variable = variable;
        let own = self.symbol_mut(variable);
        own.bindings += symbol.bindings;
        own.is_read |= symbol.is_read;
        own.is_captured |= crosses && !variable.is_global();
    }

    /// The variable of a function around the scope. Those scopes are resolved already.
    fn enclosing(&self, id: ScopeId, name: &str) -> Option<Variable> {
        std::iter::successors(self.scopes[id].parent, |&id| self.scopes[id].parent)
            .map(|id| &self.scopes[id])
            .filter(|scope| match scope.kind {
                ScopeKind::Module => false,
                ScopeKind::Class => name == CLASS_CELL,
                _ => true,
            })
            .find_map(|scope| Some(scope.symbols.get(name)?.variable))
            .filter(|variable| !variable.is_global())
    }

    fn symbol_mut(&mut self, at: Variable) -> &mut Symbol {
        &mut self.scopes.scopes[at.scope.index()].symbols[at.index as usize]
    }
}

impl<'a> Visitor<'a> for Analysis<'_, '_> {
    fn visit_stmt(&mut self, stmt: &'a Stmt) {
        match &stmt.kind {
            StmtKind::Global(names) => self.declare(names, Declared::Global, stmt.span),
            StmtKind::Nonlocal(names) => self.declare(names, Declared::Nonlocal, stmt.span),
            StmtKind::Try(parts) => self.try_statement(parts),
            StmtKind::AnnAssign { target, .. } => {
                if let Some(name) = target.as_name()
                    && self.symbol(self.current, name, target.span).declared.is_some()
                    && self.current != ScopeId::MODULE
                {
                    let message = format_args!("`{name}` is annotated, so it must be local");
                    self.offences.add(stmt.span, message);
                }
                visit::walk_stmt(self, stmt);
            }
            _ => visit::walk_stmt(self, stmt),
        }
    }

    fn visit_expr(&mut self, expr: &'a Expr) {
        match &expr.kind {
            ExprKind::Constant(_) => {}
            ExprKind::Name(name) => self.visit_name(name, Use::Read, expr.span),
            ExprKind::NamedExpr { target, value } => {
                self.visit_expr(value);
                self.bind_named(target, expr.span);
            }
            ExprKind::Yield(_) | ExprKind::YieldFrom(_) => {
                self.scopes.scopes[self.current.index()].is_generator = true;
                visit::walk_expr(self, expr);
            }
            _ => visit::walk_expr(self, expr),
        }
    }

    fn visit_iterable(&mut self, iterable: &'a Expr) {
        self.iterables += 1;
        self.visit_expr(iterable);
        self.iterables -= 1;
    }

    fn visit_name(&mut self, name: &Name, usage: Use, span: Span) {
        let is_parameter = self.parameters > 0;
        self.parameters -= usize::from(is_parameter);
        let symbol = self.symbol(self.current, name, span);
        let is_barred = symbol.is_barred;
        if usage == Use::Read {
            symbol.is_read = true;
            let kind = self.scopes[self.current].kind;
            if name == "super" && !matches!(kind, ScopeKind::Module | ScopeKind::Class) {
                self.symbol(self.current, CLASS_CELL, span);
            }
        } else {
            symbol.bindings += 1;
            symbol.is_parameter |= is_parameter;
            if is_parameter && symbol.bindings > 1 {
                self.offences.add(span, format_args!("the parameter `{name}` is repeated"));
            } else if symbol.declared == Some(Declared::Outward) {
                self.offences.add(span, format_args!("a `for` rebinds `{name}`, which `:=` binds"));
            }
        }
        if is_barred {
            let message = format_args!("`{name}` is declared in a handler and used in `else`");
            self.offences.add(span, message);
        }
    }

    fn enter_scope(&mut self, opening: Opening<'_>) {
        self.open(opening.kind, Some(self.current), opening.name);
        self.scopes.by_key.insert(opening.key, self.current);
        self.parameters = opening.parameters;
    }

    fn leave_scope(&mut self) {
        self.current = self.scopes[self.current].parent.unwrap_or(ScopeId::MODULE);
    }
}
