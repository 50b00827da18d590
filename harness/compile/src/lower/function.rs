//! Definitions, and the start and end of each code.

use pyparity_syntax::scope::{ScopeId, ScopeKey, ScopeKind, Variable};
use pyparity_syntax::{
    ClassDef, Comprehension, Constant, Expr, FunctionDef, Name, Parameter, ParameterKind, Span,
    Stmt,
};

use super::Lowering;
use crate::code::{Code, CodeParameter, Op, Operand};
use crate::graph::Exit;

/// A code that is yet to be made.
#[derive(Clone, Copy)]
pub struct Unit<'a> {
    pub scope: ScopeId,
    pub body: Body<'a>,
}

#[derive(Clone, Copy)]
pub enum Body<'a> {
    Block(&'a [Stmt]),
    Lambda(&'a Expr),
    Class(&'a [Stmt], Span),
    Generator(&'a Comprehension),
}

impl<'a> Lowering<'a> {
    pub(super) fn function(&mut self, function: &'a FunctionDef, span: Span) {
        let FunctionDef { name, decorators, parameters, returns: _, body } = function;
        self.definition(name, decorators, span, |this| {
            let key = ScopeKey::of_function(function);
            this.make_function(key, name, parameters, Body::Block(body), span);
        });
    }

    pub(super) fn lambda(&mut self, parameters: &'a [Parameter], body: &'a Expr, span: Span) {
        self.make_function(
            ScopeKey::of_lambda(body),
            "<lambda>",
            parameters,
            Body::Lambda(body),
            span,
        );
    }

    pub(super) fn class(&mut self, class: &'a ClassDef, span: Span) {
        let ClassDef { name, decorators, bases, body } = class;
        self.definition(name, decorators, span, |this| {
            this.make_function(ScopeKey::of_class(class), name, &[], Body::Class(body, span), span);
            this.tuple(bases, span);
            this.emit(Op::Call(1), span);
        });
    }

    fn definition(
        &mut self,
        name: &str,
        decorators: &'a [Expr],
        span: Span,
        make: impl FnOnce(&mut Self),
    ) {
        decorators.iter().for_each(|decorator| self.expr(decorator));
        make(self);
        decorators.iter().rev().for_each(|decorator| self.emit(Op::Call(1), decorator.span));
        self.store(name, span);
    }

    /// Pushes a function, and queues its body.
    pub(super) fn make_function(
        &mut self,
        key: ScopeKey,
        name: &str,
        parameters: &'a [Parameter],
        body: Body<'a>,
        span: Span,
    ) {
        parameters.iter().filter_map(|it| it.default.as_deref()).for_each(|it| self.expr(it));
        let describe =
            |it: &Parameter| CodeParameter { kind: it.kind, has_default: it.default.is_some() };
        let parameters = match body {
            Body::Block(_) | Body::Lambda(_) => parameters.iter().map(describe).collect(),
            Body::Class(..) | Body::Generator(_) => {
                vec![CodeParameter { kind: ParameterKind::PositionalOnly, has_default: false }]
            }
        };
        let scope = self.scopes.opened_by(key);
        let captures = self.layout.frames[scope.index()].captures.iter();
        let captures = captures.map(|&variable| self.slot(variable)).collect();
        let (name, qualifier) = (name.into(), self.qualifier(name));
        self.emit(Op::MakeFunction { code: self.units.len() as u32 }, span);
        self.program.codes.push(Code { name, qualifier, parameters, captures, ..Code::default() });
        self.units.push(Unit { scope, body });
    }

    fn qualifier(&mut self, name: &str) -> Name {
        let separator = match self.scopes[self.frame()].kind {
            ScopeKind::Module => return Name::default(),
            ScopeKind::Function | ScopeKind::Lambda => ".<locals>.",
            ScopeKind::Class | ScopeKind::Comprehension | ScopeKind::GeneratorExpression => ".",
        };
        if self.scopes.resolve(self.scope, name).is_some_and(Variable::is_global) {
            return Name::default();
        }
        let code = self.code();
        code.qualifier.clone() + &code.name + separator
    }

    /// The slot of each variable of the current scope, and whether it is a cell.
    pub(super) fn own_slots(&self) -> smallvec::SmallVec<[(u32, bool); 16]> {
        let symbols = self.scopes[self.scope].symbols.values();
        let own = symbols.filter(|it| it.variable.scope == self.scope);
        own.map(|symbol| (self.slot(symbol.variable), symbol.is_captured)).collect()
    }

    /// Makes the graph of one code.
    pub(super) fn unit(&mut self, Unit { scope, body }: Unit<'a>) {
        self.scope = scope;
        self.graph.reset();
        self.hidden.clear();
        self.temporaries.clear();
        let span = match body {
            Body::Block(block) => block.first().map(|first| first.span).unwrap_or_default(),
            Body::Lambda(expr) => expr.span,
            Body::Class(_, span) => span,
            Body::Generator(comprehension) => comprehension.clauses[0].iter.span,
        };
        self.prologue(span);
        match body {
            Body::Block(block) => self.block(block),
            Body::Lambda(expr) => self.expr(expr),
            Body::Class(block, _) => self.class_body(block, span),
            Body::Generator(comprehension) => {
                self.emit(Op::Load(Operand::local(0)), span);
                self.clauses(comprehension, 0);
            }
        }
        if let Body::Block(_) | Body::Generator(_) = body {
            self.load_constant(&Constant::None, span);
        }
        self.emit(Op::Return, span);
        self.graph.end(Exit::Leave, span);
    }

    fn prologue(&mut self, span: Span) {
        let frame = &mut self.layout.frames[self.scope.index()];
        let (locals, captures) = (std::mem::take(&mut frame.locals), frame.captures.len());
        if captures > 0 {
            self.emit(Op::LoadCaptures((locals.len() - captures) as u32), span);
        }
        self.code().locals = locals;
        let scope = &self.scopes[self.scope];
        for symbol in scope.symbols.values().filter(|symbol| symbol.is_captured) {
            self.emit(Op::MakeCell(self.slot(symbol.variable)), span);
        }
        if scope.is_generator {
            self.emit(Op::MakeGenerator, span);
        }
        if self.confused_frames.binary_search(&self.scope).is_ok() {
            self.emit(Op::VersionDependent, span);
        }
    }

    fn class_body(&mut self, block: &'a [Stmt], span: Span) {
        self.block(block);
        self.emit_all([Op::Load(Operand::local(0)), Op::MakeClass], span);
        let slots = self.own_slots();
        if let (class_cell, true) = slots[0] {
            self.emit_all([Op::Copy(0), Op::StoreCell(class_cell)], span);
        }
        self.code().attributes = slots[1..].iter().map(|&(slot, _)| slot).collect();
    }
}
