//! The features and rules of expressions and targets.

use super::Admission;
use crate::limits::{self, MAX_BLOCKS};
use crate::scope::ScopeKind;
use crate::tree::*;
use crate::visit::{self, Use};
use crate::{Feature, print};

/// CPython keeps the count of targets before a star in one byte.
const MAX_BEFORE_STAR: usize = 255;

impl<'a> Admission<'a, '_> {
    pub(super) fn expr(&mut self, expr: &'a Expr) {
        let span = expr.span;
        match &expr.kind {
            ExprKind::Constant(constant) => return self.constant(constant, span),
            ExprKind::Name(name) => {
                self.need(Feature::Name, span);
                return self.name(name, Use::Read, span);
            }
            ExprKind::BoolOp { op, values } => {
                self.need(Feature::BoolOp, span);
                self.need(op.feature(), span);
                self.refuse_if(values.len() < 2, span, "`and` and `or` take two operands");
            }
            ExprKind::NamedExpr { .. } => self.need(Feature::NamedExpr, span),
            ExprKind::BinOp { left, op, right } => {
                self.need(Feature::BinOp, span);
                self.need(op.feature(), span);
                let formats = *op == BinaryOp::Mod && left.as_str().is_some();
                self.need_if(formats, Feature::PercentFormat, span);
                self.expr(left);
                return self.expr(right);
            }
            ExprKind::UnaryOp { op, operand: _ } => {
                self.need(Feature::UnaryOp, span);
                self.need(op.feature(), span);
            }
            ExprKind::Lambda { parameters, body: _ } => {
                self.need(Feature::Lambda, span);
                self.parameters(parameters, span);
                let annotated = parameters.iter().any(|it| it.annotation.is_some());
                self.refuse_if(annotated, span, "a lambda takes no annotations");
            }
            ExprKind::IfExp { .. } => self.need(Feature::IfExp, span),
            ExprKind::Dict(items) => {
                self.need(Feature::Dict, span);
                let unpacks = items.iter().any(|item| item.key.is_none());
                self.need_if(unpacks, Feature::MappingDisplay, span);
            }
            ExprKind::Set(items) => {
                self.refuse_if(items.is_empty(), span, "a set display is empty");
                return self.display(Feature::Set, items, span);
            }
            ExprKind::List(items) => return self.display(Feature::List, items, span),
            ExprKind::Tuple(items) => return self.display(Feature::Tuple, items, span),
            ExprKind::Comprehension(comprehension) => self.comprehension(comprehension, span),
            ExprKind::Yield(_) => self.yields(Feature::Yield, span),
            ExprKind::YieldFrom(_) => self.yields(Feature::YieldFrom, span),
            ExprKind::Compare { left: _, rest } => {
                self.need(Feature::Compare, span);
                self.need_if(rest.len() > 1, Feature::ChainedCompare, span);
                self.refuse_if(rest.is_empty(), span, "a comparison has no operator");
                rest.iter().for_each(|(op, _)| self.need(op.feature(), span));
            }
            ExprKind::Call { function, arguments } => return self.call(function, arguments, span),
            ExprKind::JoinedStr(parts) => return self.f_string(expr, parts),
            ExprKind::Attribute { value, name } => {
                return self.attribute_of(value, name, Use::Read, span);
            }
            ExprKind::Subscript { value, index } => {
                return self.subscript(value, index, Use::Read, span);
            }
            ExprKind::Starred(_) => self.offences.add(span, "a starred expression cannot be here"),
            ExprKind::Slice { .. } => self.offences.add(span, "a slice is outside a subscript"),
        }
        visit::walk_expr(self, expr);
    }

    pub(super) fn constant(&mut self, constant: &Constant, span: Span) {
        self.need(Feature::Constant, span);
        match constant {
            Constant::None => self.need(Feature::NoneConstant, span),
            Constant::Ellipsis => self.need(Feature::EllipsisConstant, span),
            Constant::Bool(_) => self.need(Feature::BoolConstant, span),
            Constant::Int(value) => {
                self.need_if(i64::try_from(value).is_err(), Feature::BigInt, span);
            }
            Constant::Float(value) => {
                self.need(Feature::FloatConstant, span);
                let unwritable = value.is_nan() || value.is_sign_negative();
                self.refuse_if(unwritable, span, "no literal is negative or NaN");
            }
            Constant::Str(text) => {
                self.need(Feature::StrConstant, span);
                self.text(text, self.f_strings > 0, span);
            }
        }
    }

    fn text(&mut self, text: &str, in_field: bool, span: Span) {
        self.need_if(!text.is_ascii(), Feature::NonAsciiStr, span);
        self.has_awkward_field |= in_field && text.contains(['\'', '"', '\\', '\n', '\r', '\0']);
    }

    fn display(&mut self, feature: Feature, items: &'a [Expr], span: Span) {
        self.need(feature, span);
        items.iter().for_each(|item| self.item(item, Feature::StarDisplay));
    }

    /// An expression that may be starred, which then needs this feature.
    pub(super) fn item(&mut self, item: &'a Expr, starred: Feature) {
        let ExprKind::Starred(inner) = &item.kind else { return self.expr(item) };
        self.need(Feature::Starred, item.span);
        self.need(starred, item.span);
        self.expr(inner);
    }

    fn comprehension(&mut self, comprehension: &Comprehension, span: Span) {
        self.need(comprehension.element.production(), span);
        self.need(Feature::Comprehension, span);
        // Since Python 3.13 an inlined one is a block, as a generator's body is, with room for one.
        let around = self.place.blocks + usize::from(self.scopes[self.scope().frame].is_generator);
        if around > MAX_BLOCKS && !matches!(comprehension.element, Element::Generator(_)) {
            self.offences.add(span, limits::too_many_blocks());
        }
        self.refuse_if(comprehension.clauses.is_empty(), span, "a comprehension has no `for`");
    }

    fn yields(&mut self, feature: Feature, span: Span) {
        self.need(feature, span);
        match self.scope().kind {
            ScopeKind::Function | ScopeKind::Lambda => {}
            ScopeKind::Module | ScopeKind::Class => {
                self.offences.add(span, "`yield` is outside a function");
            }
            ScopeKind::Comprehension | ScopeKind::GeneratorExpression => {
                self.offences.add(span, "`yield` is inside a comprehension");
            }
        }
    }

    fn call(&mut self, function: &'a Expr, arguments: &'a [Argument], span: Span) {
        self.need(Feature::Call, span);
        if !self.reflective_call(function, arguments) {
            self.expr(function);
        }
        let (mut after_keyword, mut after_mapping) = (false, false);
        for argument in arguments {
            match argument {
                Argument::Positional(value) => {
                    let late = after_mapping || after_keyword && !value.is_starred();
                    self.refuse_if(late, value.span, "a positional argument follows a keyword");
                    self.item(value, Feature::StarArgument);
                }
                Argument::Keyword(_, value) => {
                    after_keyword = true;
                    self.need(Feature::Keyword, value.span);
                    self.expr(value);
                }
                Argument::Mapping(value) => {
                    after_mapping = true;
                    self.need(Feature::Keyword, value.span);
                    self.need(Feature::MappingArgument, value.span);
                    self.expr(value);
                }
            }
        }
        if after_keyword {
            let keywords = arguments.iter().filter_map(|argument| match argument {
                Argument::Keyword(name, _) => Some(name),
                Argument::Positional(_) | Argument::Mapping(_) => None,
            });
            self.check_distinct(keywords, "keyword", span);
        }
    }

    fn f_string(&mut self, expr: &'a Expr, parts: &'a [StringPart]) {
        self.need(Feature::JoinedStr, expr.span);
        self.has_awkward_field |= self.f_strings > 0;
        self.f_strings += 1;
        self.parts(parts, 0, expr.span);
        self.f_strings -= 1;
        if self.f_strings == 0 && std::mem::take(&mut self.has_awkward_field) {
            let message =
                "an f-string's fields hold more quotes or escapes than Python 3.10 allows";
            self.refuse_if(!print::can_spell(expr), expr.span, message);
        }
    }

    /// `specs` counts the format specs around the parts.
    fn parts(&mut self, parts: &'a [StringPart], specs: usize, span: Span) {
        for part in parts {
            match part {
                StringPart::Literal(text) => self.text(text, false, span),
                StringPart::Field { value, conversion, spec } => {
                    self.need(Feature::FormattedValue, value.span);
                    self.need_if(conversion.is_some(), Feature::FormatConversion, value.span);
                    self.need_if(!spec.is_empty(), Feature::FormatSpec, value.span);
                    self.need_if(specs > 0, Feature::NestedFormatSpec, value.span);
                    self.refuse_if(specs > 1, value.span, "format specs are nested too deeply");
                    self.expr(value);
                    self.parts(spec, specs + 1, span);
                }
            }
        }
    }

    fn subscript(&mut self, value: &'a Expr, index: &'a Expr, usage: Use, span: Span) {
        self.need(Feature::Subscript, span);
        let is_stepped = matches!(index.kind, ExprKind::Slice { step: Some(_), .. });
        if usage == Use::Read {
            let is_tuple = matches!(value.kind, ExprKind::Tuple(_));
            self.need_if(is_stepped && value.as_str().is_some(), Feature::SteppedStrSlice, span);
            self.need_if(is_stepped && is_tuple, Feature::SteppedTupleSlice, span);
        } else {
            let feature = match (usage == Use::Delete, index.is_slice()) {
                (false, false) => Feature::SubscriptAssign,
                (false, true) => Feature::SliceAssign,
                (true, false) => Feature::SubscriptDelete,
                (true, true) => Feature::SliceDelete,
            };
            self.need(feature, span);
            self.need_if(is_stepped, Feature::SteppedSliceUpdate, span);
        }
        self.expr(value);
        match &index.kind {
            ExprKind::Tuple(items) if items.iter().any(Expr::is_slice) => {
                self.need(Feature::Tuple, index.span);
                items.iter().for_each(|item| self.index(item));
            }
            _ => self.index(index),
        }
    }

    fn index(&mut self, index: &'a Expr) {
        let ExprKind::Slice { step, .. } = &index.kind else { return self.expr(index) };
        self.need(Feature::Slice, index.span);
        self.need_if(step.is_some(), Feature::SteppedSlice, index.span);
        visit::walk_expr(self, index);
    }

    pub(super) fn target(&mut self, target: &'a Expr, usage: Use) {
        let span = target.span;
        match &target.kind {
            ExprKind::Name(name) => {
                self.need(Feature::Name, span);
                self.name(name, usage, span);
            }
            ExprKind::Attribute { value, name } => self.attribute_of(value, name, usage, span),
            ExprKind::Subscript { value, index } => self.subscript(value, index, usage, span),
            ExprKind::Tuple(items) => self.targets(Feature::Tuple, items, usage, span),
            ExprKind::List(items) => self.targets(Feature::List, items, usage, span),
            ExprKind::Starred(_) => self.offences.add(span, "a starred target cannot be here"),
            _ => self.offences.add(span, "this expression is no target"),
        }
    }

    fn targets(&mut self, feature: Feature, items: &'a [Expr], usage: Use, span: Span) {
        self.need(feature, span);
        self.need_if(usage == Use::Bind, Feature::Unpacking, span);
        let mut may_star = usage == Use::Bind;
        for (index, item) in items.iter().enumerate() {
            match &item.kind {
                ExprKind::Starred(inner) if std::mem::take(&mut may_star) => {
                    self.need(Feature::Starred, item.span);
                    self.need(Feature::StarTarget, item.span);
                    self.check_star_place(index, item.span);
                    self.target(inner, usage);
                }
                _ => self.target(item, usage),
            }
        }
    }

    pub(super) fn check_star_place(&mut self, index: usize, span: Span) {
        if index > MAX_BEFORE_STAR {
            self.offences.add(span, format_args!("more than {MAX_BEFORE_STAR} precede a star"));
        }
    }
}
