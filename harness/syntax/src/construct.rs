//! Short ways to make and to ask about the commonest nodes.

use crate::tree::*;

impl Expr {
    pub fn name(name: impl Into<Name>) -> Self {
        ExprKind::Name(name.into()).into()
    }

    pub fn int(value: u64) -> Self {
        Constant::Int(value.into()).into()
    }

    pub fn str(text: impl Into<Name>) -> Self {
        Constant::Str(text.into()).into()
    }

    pub fn call(function: Expr, arguments: impl IntoIterator<Item = Expr>) -> Self {
        let arguments = arguments.into_iter().map(Argument::Positional).collect();
        ExprKind::Call { function: Box::new(function), arguments }.into()
    }

    pub fn is_starred(&self) -> bool {
        matches!(self.kind, ExprKind::Starred(_))
    }

    pub fn is_slice(&self) -> bool {
        matches!(self.kind, ExprKind::Slice { .. })
    }

    pub fn as_name(&self) -> Option<&Name> {
        if let ExprKind::Name(name) = &self.kind { Some(name) } else { None }
    }

    pub fn as_str(&self) -> Option<&Name> {
        if let ExprKind::Constant(Constant::Str(text)) = &self.kind { Some(text) } else { None }
    }
}

impl Stmt {
    pub fn assign(target: Expr, value: Expr) -> Self {
        StmtKind::Assign { targets: vec![target], value }.into()
    }
}
