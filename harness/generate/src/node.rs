//! Short ways to write trees.

use pyparity_syntax::{
    Argument, BinaryOp, Block, BoolOp, ClassDef, CompareOp, Comprehension, Constant, DictItem,
    Element, ExceptHandler, Expr, ExprKind, Feature, ForClause, FunctionDef, Name, Parameter,
    ParameterKind, Span, Stmt, StmtKind, Try, UnaryOp,
};

pub fn name(name: &str) -> Expr {
    ExprKind::Name(name.into()).into()
}

pub fn builtin(feature: Feature) -> Expr {
    name(feature.name())
}

pub fn int(value: usize) -> Expr {
    Constant::Int(value.into()).into()
}

pub fn string(text: &str) -> Expr {
    Constant::Str(text.into()).into()
}

pub fn none() -> Expr {
    Constant::None.into()
}

pub fn boolean(value: bool) -> Expr {
    Constant::Bool(value).into()
}

pub fn list(items: impl Into<Vec<Expr>>) -> Expr {
    ExprKind::List(items.into()).into()
}

pub fn tuple(items: impl Into<Vec<Expr>>) -> Expr {
    ExprKind::Tuple(items.into()).into()
}

pub fn dict(entries: impl IntoIterator<Item = (Expr, Expr)>) -> Expr {
    let items = entries.into_iter().map(|(key, value)| DictItem { key: Some(key), value });
    ExprKind::Dict(items.collect()).into()
}

pub fn slice(lower: Option<Expr>, upper: Option<Expr>, step: Option<Expr>) -> Expr {
    let [lower, upper, step] = [lower, upper, step].map(|part| part.map(Box::new));
    ExprKind::Slice { lower, upper, step }.into()
}

pub fn conditional(test: Expr, body: Expr, orelse: Expr) -> Expr {
    ExprKind::IfExp { test: test.into(), body: body.into(), orelse: orelse.into() }.into()
}

pub fn walrus(target: &str, value: Expr) -> Expr {
    ExprKind::NamedExpr { target: target.into(), value: value.into() }.into()
}

pub fn lambda(parameters: Vec<Parameter>, body: Expr) -> Expr {
    ExprKind::Lambda { parameters, body: body.into() }.into()
}

pub fn comprehension(element: Element, target: Expr, iter: Expr) -> Expr {
    let clauses = vec![ForClause { target, iter, conditions: Vec::new() }];
    ExprKind::Comprehension(Comprehension { element, clauses }.into()).into()
}

pub fn parameter(name: &str, kind: ParameterKind, default: Option<Expr>) -> Parameter {
    let default = default.map(Box::new);
    Parameter { name: name.into(), kind, annotation: None, default, span: Span::default() }
}

/// Plain parameters with no defaults.
pub fn parameters(names: &[impl AsRef<str>]) -> Vec<Parameter> {
    names.iter().map(|name| parameter(name.as_ref(), ParameterKind::Plain, None)).collect()
}

pub fn print(values: impl IntoIterator<Item = Expr>) -> Stmt {
    builtin(Feature::BuiltinPrint).call(values).stmt()
}

/// Prints a value: on the block's last line, if that is a short `print`.
pub fn print_also(block: &mut Block, value: Expr) {
    if let Some(StmtKind::Expr(last)) = block.last_mut().map(|it| &mut it.kind)
        && let ExprKind::Call { function, arguments } = &mut last.kind
        && **function == builtin(Feature::BuiltinPrint)
        && arguments.len() < 6
    {
        return arguments.push(Argument::Positional(value));
    }
    block.push(print([value]));
}

pub fn assign(target: Expr, value: Expr) -> Stmt {
    StmtKind::Assign { targets: vec![target], value }.into()
}

pub fn update(target: Expr, op: BinaryOp, value: Expr) -> Stmt {
    StmtKind::AugAssign { target: target.into(), op, value }.into()
}

pub fn delete(target: Expr) -> Stmt {
    StmtKind::Delete(vec![target]).into()
}

pub fn returning(value: Expr) -> Stmt {
    StmtKind::Return(Some(value)).into()
}

pub fn raise(exception: Expr) -> Stmt {
    StmtKind::Raise { exception: Some(exception), cause: None }.into()
}

pub fn when(test: Expr, body: Block) -> Stmt {
    StmtKind::If { test: test.into(), body, orelse: Vec::new() }.into()
}

pub fn for_each(target: Expr, iter: Expr, body: Block) -> Stmt {
    StmtKind::For { target: target.into(), iter: iter.into(), body, orelse: Vec::new() }.into()
}

pub fn handler(class: Option<Expr>, name: Option<Name>, body: Block) -> ExceptHandler {
    ExceptHandler { class, name, body, span: Span::default() }
}

pub fn try_except(body: Block, handlers: Vec<ExceptHandler>) -> Stmt {
    StmtKind::Try(Try { body, handlers, ..Try::default() }.into()).into()
}

pub fn def(name: &str, parameters: Vec<Parameter>, body: Block) -> Stmt {
    decorated_def(Vec::new(), name, parameters, body)
}

pub fn decorated_def(
    decorators: Vec<Expr>,
    name: &str,
    parameters: Vec<Parameter>,
    body: Block,
) -> Stmt {
    let function = FunctionDef { name: name.into(), decorators, parameters, returns: None, body };
    StmtKind::FunctionDef(function.into()).into()
}

pub fn class(name: &str, bases: Vec<Expr>, mut body: Block) -> Stmt {
    if body.is_empty() {
        body.push(StmtKind::Pass.into());
    }
    StmtKind::ClassDef(ClassDef { name: name.into(), decorators: Vec::new(), bases, body }.into())
        .into()
}

/// Trees that start with an expression.
pub trait Build: Into<Expr> {
    fn attribute(self, name: &str) -> Expr {
        ExprKind::Attribute { value: Box::new(self.into()), name: name.into() }.into()
    }

    fn call_with(self, arguments: Vec<Argument>) -> Expr {
        ExprKind::Call { function: Box::new(self.into()), arguments }.into()
    }

    fn call(self, arguments: impl IntoIterator<Item = Expr>) -> Expr {
        self.call_with(arguments.into_iter().map(Argument::Positional).collect())
    }

    fn method(self, name: &str, arguments: impl IntoIterator<Item = Expr>) -> Expr {
        self.attribute(name).call(arguments)
    }

    /// A call of a built-in on this value.
    fn through(self, function: Feature) -> Expr {
        builtin(function).call([self.into()])
    }

    fn type_name(self) -> Expr {
        self.through(Feature::BuiltinType).attribute("__name__")
    }

    fn index(self, index: Expr) -> Expr {
        ExprKind::Subscript { value: Box::new(self.into()), index: index.into() }.into()
    }

    fn binary(self, op: BinaryOp, right: Expr) -> Expr {
        ExprKind::BinOp { left: Box::new(self.into()), op, right: right.into() }.into()
    }

    fn unary(self, op: UnaryOp) -> Expr {
        ExprKind::UnaryOp { op, operand: Box::new(self.into()) }.into()
    }

    fn logical(self, op: BoolOp, right: Expr) -> Expr {
        ExprKind::BoolOp { op, values: vec![self.into(), right] }.into()
    }

    fn compare(self, op: CompareOp, right: Expr) -> Expr {
        ExprKind::Compare { left: Box::new(self.into()), rest: vec![(op, right)] }.into()
    }

    fn starred(self) -> Expr {
        ExprKind::Starred(Box::new(self.into())).into()
    }

    fn stmt(self) -> Stmt {
        StmtKind::Expr(self.into()).into()
    }
}

impl Build for Expr {}
