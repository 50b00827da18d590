//! The tree of a program. Nodes are named as in CPython's `ast` module.

use compact_str::CompactString;
use dashu_int::UBig;

/// An identifier.
pub type Name = CompactString;

/// Statements that run one after another.
pub type Block = Vec<Stmt>;

/// Where a node stands in its source, in bytes. Nodes that were not parsed have the default.
///
/// All spans are equal, so that trees compare by structure alone.
#[derive(Clone, Copy, Debug, Default)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl PartialEq for Span {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// A whole program.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Module {
    pub body: Block,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Stmt {
    pub kind: StmtKind,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum StmtKind {
    FunctionDef(Box<FunctionDef>),
    ClassDef(Box<ClassDef>),
    Return(Option<Expr>),
    Delete(Vec<Expr>),
    Assign {
        targets: Vec<Expr>,
        value: Expr,
    },
    AugAssign {
        target: Box<Expr>,
        op: BinaryOp,
        value: Expr,
    },
    AnnAssign {
        target: Box<Expr>,
        annotation: Box<Expr>,
        value: Option<Expr>,
    },
    For {
        target: Box<Expr>,
        iter: Box<Expr>,
        body: Block,
        orelse: Block,
    },
    While {
        test: Box<Expr>,
        body: Block,
        orelse: Block,
    },
    /// An `elif` is an `orelse` that holds one `If`.
    If {
        test: Box<Expr>,
        body: Block,
        orelse: Block,
    },
    With {
        items: Vec<WithItem>,
        body: Block,
    },
    Match {
        subject: Box<Expr>,
        cases: Vec<MatchCase>,
    },
    Raise {
        exception: Option<Expr>,
        cause: Option<Box<Expr>>,
    },
    Try(Box<Try>),
    Assert {
        test: Expr,
        message: Option<Box<Expr>>,
    },
    Global(Vec<Name>),
    Nonlocal(Vec<Name>),
    Expr(Expr),
    Pass,
    Break,
    Continue,
}

#[derive(Clone, Debug, PartialEq)]
pub struct FunctionDef {
    pub name: Name,
    pub decorators: Vec<Expr>,
    pub parameters: Vec<Parameter>,
    pub returns: Option<Expr>,
    pub body: Block,
}

/// One parameter. A function's parameters stand in the order of their kinds.
#[derive(Clone, Debug, PartialEq)]
pub struct Parameter {
    pub name: Name,
    pub kind: ParameterKind,
    pub annotation: Option<Box<Expr>>,
    pub default: Option<Box<Expr>>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ParameterKind {
    PositionalOnly,
    /// Given by position or by keyword.
    Plain,
    /// `*args`
    VarPositional,
    KeywordOnly,
    /// `**kwargs`
    VarKeyword,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ClassDef {
    pub name: Name,
    pub decorators: Vec<Expr>,
    pub bases: Vec<Expr>,
    pub body: Block,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Try {
    pub body: Block,
    pub handlers: Vec<ExceptHandler>,
    pub orelse: Block,
    pub finalbody: Block,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ExceptHandler {
    pub class: Option<Expr>,
    pub name: Option<Name>,
    pub body: Block,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub struct WithItem {
    pub context: Expr,
    pub target: Option<Expr>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct MatchCase {
    pub pattern: Pattern,
    pub guard: Option<Expr>,
    pub body: Block,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Pattern {
    pub kind: PatternKind,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum PatternKind {
    /// A literal, a negated number or a dotted name, compared with `==`.
    Value(Expr),
    /// `None`, `True` or `False`, compared with `is`.
    Singleton(Constant),
    Sequence(Vec<Pattern>),
    Mapping {
        entries: Vec<(Expr, Pattern)>,
        rest: Option<Name>,
    },
    Class {
        class: Expr,
        positional: Vec<Pattern>,
        keywords: Vec<(Name, Pattern)>,
    },
    /// `*name` or `*_`, inside a sequence.
    Star(Option<Name>),
    /// `pattern as name`, a bare `name`, or `_` when both are absent.
    As {
        pattern: Option<Box<Pattern>>,
        name: Option<Name>,
    },
    Or(Vec<Pattern>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

/// An expression, or a target where it stands in a position that binds or deletes.
#[derive(Clone, Debug, PartialEq)]
pub enum ExprKind {
    Constant(Constant),
    Name(Name),
    BoolOp {
        op: BoolOp,
        values: Vec<Expr>,
    },
    NamedExpr {
        target: Name,
        value: Box<Expr>,
    },
    BinOp {
        left: Box<Expr>,
        op: BinaryOp,
        right: Box<Expr>,
    },
    UnaryOp {
        op: UnaryOp,
        operand: Box<Expr>,
    },
    Lambda {
        parameters: Vec<Parameter>,
        body: Box<Expr>,
    },
    IfExp {
        test: Box<Expr>,
        body: Box<Expr>,
        orelse: Box<Expr>,
    },
    Dict(Vec<DictItem>),
    /// Never empty: `{}` is a dict.
    Set(Vec<Expr>),
    List(Vec<Expr>),
    Tuple(Vec<Expr>),
    Comprehension(Box<Comprehension>),
    Yield(Option<Box<Expr>>),
    YieldFrom(Box<Expr>),
    Compare {
        left: Box<Expr>,
        rest: Vec<(CompareOp, Expr)>,
    },
    Call {
        function: Box<Expr>,
        arguments: Vec<Argument>,
    },
    /// An f-string. Literal parts are never empty and never adjacent.
    JoinedStr(Vec<StringPart>),
    Attribute {
        value: Box<Expr>,
        name: Name,
    },
    Subscript {
        value: Box<Expr>,
        index: Box<Expr>,
    },
    Starred(Box<Expr>),
    /// Stands only as the index of a subscript, or in a tuple that is one.
    Slice {
        lower: Option<Box<Expr>>,
        upper: Option<Box<Expr>>,
        step: Option<Box<Expr>>,
    },
}

/// A literal. Numbers are never negative and never NaN, as in Python's grammar.
#[derive(Clone, Debug, PartialEq)]
pub enum Constant {
    None,
    Ellipsis,
    Bool(bool),
    Int(UBig),
    Float(f64),
    Str(CompactString),
}

/// An argument of a call, in source order. `*items` is a positional [`ExprKind::Starred`].
#[derive(Clone, Debug, PartialEq)]
pub enum Argument {
    Positional(Expr),
    Keyword(Name, Expr),
    /// `**mapping`
    Mapping(Expr),
}

/// `key: value`, or `**value` when there is no key.
#[derive(Clone, Debug, PartialEq)]
pub struct DictItem {
    pub key: Option<Expr>,
    pub value: Expr,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Comprehension {
    pub element: Element,
    /// Never empty.
    pub clauses: Vec<ForClause>,
}

/// What a comprehension makes on each round.
#[derive(Clone, Debug, PartialEq)]
pub enum Element {
    List(Expr),
    Set(Expr),
    Dict(Expr, Expr),
    Generator(Expr),
}

/// `for target in iter if condition …` in a comprehension.
#[derive(Clone, Debug, PartialEq)]
pub struct ForClause {
    pub target: Expr,
    pub iter: Expr,
    pub conditions: Vec<Expr>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum StringPart {
    Literal(CompactString),
    /// `{value!conversion:spec}`; the spec is empty when there is none.
    Field {
        value: Expr,
        conversion: Option<Conversion>,
        spec: Vec<StringPart>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conversion {
    Str,
    Repr,
    Ascii,
}

pub use crate::operator::{BinaryOp, BoolOp, CompareOp, UnaryOp};

impl From<StmtKind> for Stmt {
    fn from(kind: StmtKind) -> Self {
        Self { kind, span: Span::default() }
    }
}

impl From<ExprKind> for Expr {
    fn from(kind: ExprKind) -> Self {
        Self { kind, span: Span::default() }
    }
}

impl From<PatternKind> for Pattern {
    fn from(kind: PatternKind) -> Self {
        Self { kind, span: Span::default() }
    }
}

impl From<Constant> for Expr {
    fn from(constant: Constant) -> Self {
        ExprKind::Constant(constant).into()
    }
}
