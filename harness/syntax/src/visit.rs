//! Walks over the tree: [`Visitor`] reads it and [`VisitorMut`] changes it.
//!
//! Nodes come in the order of their evaluation, as far as one order fits. Each method's default
//! walks on to the node's children; an override calls the same `walk_*` function to go on.

use crate::scope::{ScopeKey, ScopeKind};
use crate::tree::*;

/// What one occurrence of a variable does to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Use {
    Read,
    /// The target of an augmented assignment is met once, as a binding.
    Bind,
    Delete,
    /// `global` or `nonlocal`.
    Declare,
}

/// A scope that a walk enters.
#[derive(Clone, Copy, Debug)]
pub struct Opening<'a> {
    pub key: ScopeKey,
    pub kind: ScopeKind,
    /// Empty unless a `def` or a `class` opens it.
    pub name: &'a str,
    /// The walk binds this many parameters first.
    pub parameters: usize,
}

macro_rules! visitor {
    (
        $(#[$doc:meta])* $visitor:ident $(<$a:lifetime>)?, $block:ty, [$($mut:tt)?],
        $walk_block:ident $walk_stmt:ident $walk_expr:ident $walk_target:ident
        $walk_pattern:ident $walk_parameter:ident $walk_parts:ident $walk_comprehension:ident
    ) => {
        $(#[$doc])*
        pub trait $visitor $(<$a>)? {
            fn visit_block(&mut self, block: &$($a)? $($mut)? $block) {
                $walk_block(self, block);
            }

            fn visit_stmt(&mut self, stmt: &$($a)? $($mut)? Stmt) {
                $walk_stmt(self, stmt);
            }

            /// An expression whose value is read.
            fn visit_expr(&mut self, expr: &$($a)? $($mut)? Expr) {
                $walk_expr(self, expr);
            }

            /// An expression that is bound or deleted.
            fn visit_target(&mut self, target: &$($a)? $($mut)? Expr, usage: Use) {
                $walk_target(self, target, usage);
            }

            fn visit_pattern(&mut self, pattern: &$($a)? $($mut)? Pattern) {
                $walk_pattern(self, pattern);
            }

            /// A parameter's default and annotation, which belong to the scope outside.
            fn visit_parameter(&mut self, parameter: &$($a)? $($mut)? Parameter) {
                $walk_parameter(self, parameter);
            }

            fn visit_annotation(&mut self, annotation: &$($a)? $($mut)? Expr) {
                self.visit_expr(annotation);
            }

            /// What a comprehension's `for` iterates over.
            fn visit_iterable(&mut self, iterable: &$($a)? $($mut)? Expr) {
                self.visit_expr(iterable);
            }

            /// Every occurrence of a variable, in whatever position.
            fn visit_name(&mut self, _name: &$($a)? $($mut)? Name, _usage: Use, _span: Span) {}

            fn enter_scope(&mut self, _opening: Opening<'_>) {}

            fn leave_scope(&mut self) {}
        }

        pub fn $walk_block<$($a,)? V: $visitor $(<$a>)? + ?Sized>(
            v: &mut V,
            block: &$($a)? $($mut)? [Stmt],
        ) {
            for stmt in block {
                v.visit_stmt(stmt);
            }
        }

        pub fn $walk_stmt<$($a,)? V: $visitor $(<$a>)? + ?Sized>(
            v: &mut V,
            stmt: &$($a)? $($mut)? Stmt,
        ) {
            let span = stmt.span;
            match &$($mut)? stmt.kind {
                StmtKind::FunctionDef(function) => {
                    let key = ScopeKey::of_function(function);
                    let FunctionDef { name, decorators, parameters, returns, body } =
                        &$($mut)? **function;
                    each!(decorators, |it| v.visit_expr(it));
                    each!(&$($mut)? *parameters, |it| v.visit_parameter(it));
                    each!(returns, |it| v.visit_annotation(it));
                    let kind = ScopeKind::Function;
                    v.enter_scope(Opening { key, kind, name, parameters: parameters.len() });
                    each!(parameters, |it| v.visit_name(&$($mut)? it.name, Use::Bind, it.span));
                    v.visit_block(body);
                    v.leave_scope();
                    v.visit_name(name, Use::Bind, span);
                }
                StmtKind::ClassDef(class) => {
                    let key = ScopeKey::of_class(class);
                    let ClassDef { name, decorators, bases, body } = &$($mut)? **class;
                    each!(decorators, |it| v.visit_expr(it));
                    each!(bases, |it| v.visit_expr(it));
                    v.enter_scope(Opening { key, kind: ScopeKind::Class, name, parameters: 0 });
                    v.visit_block(body);
                    v.leave_scope();
                    v.visit_name(name, Use::Bind, span);
                }
                StmtKind::Return(value) => each!(value, |it| v.visit_expr(it)),
                StmtKind::Delete(targets) => each!(targets, |it| v.visit_target(it, Use::Delete)),
                StmtKind::Assign { targets, value } => {
                    v.visit_expr(value);
                    each!(targets, |it| v.visit_target(it, Use::Bind));
                }
                StmtKind::AugAssign { target, op: _, value } => {
                    v.visit_target(target, Use::Bind);
                    v.visit_expr(value);
                }
                StmtKind::AnnAssign { target, annotation, value } => {
                    each!(value, |it| v.visit_expr(it));
                    v.visit_target(target, Use::Bind);
                    v.visit_annotation(annotation);
                }
                StmtKind::For { target, iter, body, orelse } => {
                    v.visit_expr(iter);
                    v.visit_target(target, Use::Bind);
                    v.visit_block(body);
                    v.visit_block(orelse);
                }
                StmtKind::While { test, body, orelse } | StmtKind::If { test, body, orelse } => {
                    v.visit_expr(test);
                    v.visit_block(body);
                    v.visit_block(orelse);
                }
                StmtKind::With { items, body } => {
                    for WithItem { context, target } in items {
                        v.visit_expr(context);
                        each!(target, |it| v.visit_target(it, Use::Bind));
                    }
                    v.visit_block(body);
                }
                StmtKind::Match { subject, cases } => {
                    v.visit_expr(subject);
                    for MatchCase { pattern, guard, body } in cases {
                        v.visit_pattern(pattern);
                        each!(guard, |it| v.visit_expr(it));
                        v.visit_block(body);
                    }
                }
                StmtKind::Raise { exception: first, cause: second } => {
                    each!(first, |it| v.visit_expr(it));
                    each!(second, |it| v.visit_expr(it));
                }
                StmtKind::Try(parts) => {
                    let Try { body, handlers, orelse, finalbody } = &$($mut)? **parts;
                    v.visit_block(body);
                    for ExceptHandler { class, name, body, span } in handlers {
                        each!(class, |it| v.visit_expr(it));
                        each!(name, |it| v.visit_name(it, Use::Bind, *span));
                        v.visit_block(body);
                    }
                    v.visit_block(orelse);
                    v.visit_block(finalbody);
                }
                StmtKind::Assert { test, message } => {
                    v.visit_expr(test);
                    each!(message, |it| v.visit_expr(it));
                }
                StmtKind::Global(names) | StmtKind::Nonlocal(names) => {
                    each!(names, |it| v.visit_name(it, Use::Declare, span));
                }
                StmtKind::Expr(value) => v.visit_expr(value),
                StmtKind::Pass | StmtKind::Break | StmtKind::Continue => {}
            }
        }

        pub fn $walk_expr<$($a,)? V: $visitor $(<$a>)? + ?Sized>(
            v: &mut V,
            expr: &$($a)? $($mut)? Expr,
        ) {
            let span = expr.span;
            match &$($mut)? expr.kind {
                ExprKind::Constant(_) => {}
                ExprKind::Name(name) => v.visit_name(name, Use::Read, span),
                ExprKind::NamedExpr { target, value } => {
                    v.visit_expr(value);
                    v.visit_name(target, Use::Bind, span);
                }
                ExprKind::BinOp { left, op: _, right }
                | ExprKind::Subscript { value: left, index: right } => {
                    v.visit_expr(left);
                    v.visit_expr(right);
                }
                ExprKind::UnaryOp { op: _, operand: value }
                | ExprKind::YieldFrom(value)
                | ExprKind::Attribute { value, name: _ }
                | ExprKind::Starred(value) => v.visit_expr(value),
                ExprKind::Lambda { parameters, body } => {
                    each!(&$($mut)? *parameters, |it| v.visit_parameter(it));
                    let (key, kind) = (ScopeKey::of_lambda(body), ScopeKind::Lambda);
                    v.enter_scope(Opening { key, kind, name: "", parameters: parameters.len() });
                    each!(parameters, |it| v.visit_name(&$($mut)? it.name, Use::Bind, it.span));
                    v.visit_expr(body);
                    v.leave_scope();
                }
                ExprKind::IfExp { test, body, orelse } => {
                    v.visit_expr(test);
                    v.visit_expr(body);
                    v.visit_expr(orelse);
                }
                ExprKind::Dict(items) => {
                    for DictItem { key, value } in items {
                        each!(key, |it| v.visit_expr(it));
                        v.visit_expr(value);
                    }
                }
                ExprKind::BoolOp { op: _, values: items }
                | ExprKind::Set(items)
                | ExprKind::List(items)
                | ExprKind::Tuple(items) => each!(items, |it| v.visit_expr(it)),
                ExprKind::Comprehension(comprehension) => $walk_comprehension(v, comprehension),
                ExprKind::Yield(value) => each!(value, |it| v.visit_expr(it)),
                ExprKind::Compare { left, rest } => {
                    v.visit_expr(left);
                    each!(rest, |(_, it)| v.visit_expr(it));
                }
                ExprKind::Call { function, arguments } => {
                    v.visit_expr(function);
                    for Argument::Positional(it) | Argument::Keyword(_, it) | Argument::Mapping(it)
                        in arguments
                    {
                        v.visit_expr(it);
                    }
                }
                ExprKind::JoinedStr(parts) => $walk_parts(v, parts),
                ExprKind::Slice { lower, upper, step } => {
                    each!([lower, upper, step].into_iter().flatten(), |it| v.visit_expr(it));
                }
            }
        }

        pub fn $walk_target<$($a,)? V: $visitor $(<$a>)? + ?Sized>(
            v: &mut V,
            target: &$($a)? $($mut)? Expr,
            usage: Use,
        ) {
            match target.kind {
                ExprKind::Name(ref $($mut)? name) => v.visit_name(name, usage, target.span),
                ExprKind::Tuple(ref $($mut)? items) | ExprKind::List(ref $($mut)? items) => {
                    each!(items, |it| v.visit_target(it, usage));
                }
                ExprKind::Starred(ref $($mut)? inner) => v.visit_target(inner, usage),
                // An attribute's or a subscript's operands are read.
                _ => $walk_expr(v, target),
            }
        }

        pub fn $walk_pattern<$($a,)? V: $visitor $(<$a>)? + ?Sized>(
            v: &mut V,
            pattern: &$($a)? $($mut)? Pattern,
        ) {
            let span = pattern.span;
            match &$($mut)? pattern.kind {
                PatternKind::Value(value) => v.visit_expr(value),
                PatternKind::Singleton(_) => {}
                PatternKind::Sequence(patterns) | PatternKind::Or(patterns) => {
                    each!(patterns, |it| v.visit_pattern(it));
                }
                PatternKind::Mapping { entries, rest } => {
                    for (key, pattern) in entries {
                        v.visit_expr(key);
                        v.visit_pattern(pattern);
                    }
                    each!(rest, |it| v.visit_name(it, Use::Bind, span));
                }
                PatternKind::Class { class, positional, keywords } => {
                    v.visit_expr(class);
                    each!(positional, |it| v.visit_pattern(it));
                    each!(keywords, |(_, it)| v.visit_pattern(it));
                }
                PatternKind::Star(name) => each!(name, |it| v.visit_name(it, Use::Bind, span)),
                PatternKind::As { pattern, name } => {
                    each!(pattern, |it| v.visit_pattern(it));
                    each!(name, |it| v.visit_name(it, Use::Bind, span));
                }
            }
        }

        pub fn $walk_parameter<$($a,)? V: $visitor $(<$a>)? + ?Sized>(
            v: &mut V,
            parameter: &$($a)? $($mut)? Parameter,
        ) {
            each!(&$($mut)? parameter.default, |it| v.visit_expr(it));
            each!(&$($mut)? parameter.annotation, |it| v.visit_annotation(it));
        }

        fn $walk_parts<$($a,)? V: $visitor $(<$a>)? + ?Sized>(
            v: &mut V,
            parts: &$($a)? $($mut)? [StringPart],
        ) {
            for part in parts {
                if let StringPart::Field { value, conversion: _, spec } = part {
                    v.visit_expr(value);
                    $walk_parts(v, spec);
                }
            }
        }

        fn $walk_comprehension<$($a,)? V: $visitor $(<$a>)? + ?Sized>(
            v: &mut V,
            comprehension: &$($a)? $($mut)? Comprehension,
        ) {
            let key = ScopeKey::of_comprehension(comprehension);
            let Comprehension { element, clauses } = comprehension;
            let kind = match element {
                Element::Generator(_) => ScopeKind::GeneratorExpression,
                Element::List(_) | Element::Set(_) | Element::Dict(..) => ScopeKind::Comprehension,
            };
            let mut opening = Some(Opening { key, kind, name: "", parameters: 0 });
            for ForClause { target, iter, conditions } in clauses {
                // The first iterable belongs to the scope outside.
                v.visit_iterable(iter);
                each!(opening.take(), |it| v.enter_scope(it));
                v.visit_target(target, Use::Bind);
                each!(conditions, |it| v.visit_expr(it));
            }
            each!(opening, |it| v.enter_scope(it));
            match element {
                Element::List(it) | Element::Set(it) | Element::Generator(it) => v.visit_expr(it),
                Element::Dict(key, value) => {
                    v.visit_expr(key);
                    v.visit_expr(value);
                }
            }
            v.leave_scope();
        }
    };
}

/// A `for` loop on one line, over a list or an option.
macro_rules! each {
    ($items:expr, |$item:pat_param| $action:expr) => {
        IntoIterator::into_iter($items).for_each(|$item| $action)
    };
}

visitor! {
    /// Reads a tree. Start with `visitor.visit_block(&module.body)`.
    Visitor<'a>, [Stmt], [],
    walk_block walk_stmt walk_expr walk_target
    walk_pattern walk_parameter walk_parts walk_comprehension
}

visitor! {
    /// Changes a tree. Start with `visitor.visit_block(&mut module.body)`.
    VisitorMut, Block, [mut],
    walk_block_mut walk_stmt_mut walk_expr_mut walk_target_mut
    walk_pattern_mut walk_parameter_mut walk_parts_mut walk_comprehension_mut
}
