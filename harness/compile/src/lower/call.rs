//! Calls.

use pyparity_syntax::scope::{CLASS_CELL, ScopeKind};
use pyparity_syntax::{Argument, Constant, Expr, ExprKind, Name, ParameterKind, Span};

use super::Lowering;
use crate::code::Op;

impl<'a> Lowering<'a> {
    pub(super) fn call(&mut self, function: &'a Expr, arguments: &'a [Argument], span: Span) {
        let unpacks = arguments.iter().any(|argument| match argument {
            Argument::Positional(value) => value.is_starred(),
            Argument::Keyword(..) => false,
            Argument::Mapping(_) => true,
        });
        if unpacks {
            self.expr(function);
            return self.unpacking_call(arguments, span);
        }
        let method = if let ExprKind::Attribute { value, name } = &function.kind {
            self.expr(value);
            let site = self.site(name);
            self.emit(Op::GetMethod { site }, function.span);
            true
        } else {
            self.expr(function);
            false
        };
        let count = arguments.len() as u32;
        let op = match arguments.last() {
            Some(Argument::Keyword(..)) => {
                let keywords = self.keywords(arguments.iter().filter_map(keyword));
                Op::CallKeywords { method, count, keywords }
            }
            _ if method => Op::CallMethod(count),
            None if function.as_name().is_some_and(|name| name == "super") => self.bare_super(span),
            _ => Op::Call(count),
        };
        self.exprs_then(arguments.iter().map(value), op, span);
    }

    fn bare_super(&mut self, span: Span) -> Op {
        if self.scopes[self.scope].kind == ScopeKind::Comprehension {
            // It finds the method's receiver only since Python 3.12.
            self.emit(Op::VersionDependent, span);
        }
        let first = self.code().parameters.first();
        let has_receiver = first.is_some_and(|first| first.kind <= ParameterKind::Plain)
            && self.scopes[self.frame()].kind != ScopeKind::Class;
        match self.scopes.resolve(self.scope, CLASS_CELL) {
            Some(cell) if has_receiver && !cell.is_global() => {
                Op::CallSuper { class: self.slot(cell), receiver: 0 }
            }
            _ => Op::Call(0),
        }
    }

    /// Positional arguments are evaluated before keywords, wherever they are written.
    fn unpacking_call(&mut self, arguments: &'a [Argument], span: Span) {
        let is_positional = |argument: &&Argument| matches!(argument, Argument::Positional(_));
        let positional = arguments.iter().filter(is_positional).map(value);
        match (positional.clone().next().map(|first| &first.kind), positional.clone().count()) {
            (Some(ExprKind::Starred(only)), 1) => self.expr(only),
            _ => self.display(positional, Op::BuildList, span),
        }

        let named: Vec<_> = arguments.iter().filter(|it| !is_positional(it)).collect();
        let mut runs = named.chunk_by(|a, b| keyword(a).and(keyword(b)).is_some()).peekable();
        if !named.is_empty() {
            self.keyword_dict(
                runs.next_if(|run| keyword(run[0]).is_some()).unwrap_or_default(),
                span,
            );
        }
        for run in runs {
            match run {
                [Argument::Mapping(mapping)] => self.expr(mapping),
                _ => self.keyword_dict(run, span),
            }
            self.emit(Op::MergeKeywords, span);
        }
        self.emit(Op::CallUnpacked { has_keywords: !named.is_empty() }, span);
    }

    fn keyword_dict(&mut self, run: &[&'a Argument], span: Span) {
        for argument in run {
            self.load_constant(
                &Constant::Str(keyword(argument).cloned().unwrap_or_default()),
                span,
            );
            self.expr(value(argument));
        }
        self.emit(Op::BuildDict(run.len() as u32), span);
    }
}

fn keyword(argument: &Argument) -> Option<&Name> {
    if let Argument::Keyword(name, _) = argument { Some(name) } else { None }
}

fn value(argument: &Argument) -> &Expr {
    let (Argument::Positional(value) | Argument::Keyword(_, value) | Argument::Mapping(value)) =
        argument;
    value
}
