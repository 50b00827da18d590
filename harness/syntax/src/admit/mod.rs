//! Admission: finds the features that a program uses, and refuses what lies outside a subset, what
//! CPython's compiler rejects, and each road to the world outside the program.

mod annotation;
mod attribute;
mod expression;
mod name;
mod pattern;
mod statement;

use rustc_hash::FxHashSet;

use crate::refusal::Offences;
use crate::scope::{Scope, ScopeId, ScopeKind, Scopes};
use crate::tree::*;
use crate::visit::{self, Opening, Use, Visitor};
use crate::{Feature, FeatureSet, Refusal, parse, subset};

/// A program that may be run.
#[derive(Debug)]
#[non_exhaustive]
pub struct Admitted {
    pub module: Module,
    /// What the text shows that it uses. An attribute stands for each member of the subset that
    /// has its name.
    pub features: FeatureSet,
    pub scopes: Scopes,
}

/// Parses a program and checks it against a subset.
pub fn admit(source: &str, subset: &FeatureSet) -> Result<Admitted, Refusal> {
    admit_to(source, subset, subset::name_of(subset))
}

/// Checks a tree as [`admit`] checks its text, and gives the features that it uses.
pub fn admit_tree(module: &Module, subset: &FeatureSet) -> Result<FeatureSet, Refusal> {
    let mut offences = Offences::new(subset::name_of(subset));
    let (features, _) = check(module, subset, &mut offences);
    offences.finish(features)
}

pub(crate) fn admit_to(source: &str, subset: &FeatureSet, name: &str) -> Result<Admitted, Refusal> {
    let mut offences = Offences::new(name);
    let module = parse::parse_leniently(source, &mut offences).unwrap_or_default();
    let (features, scopes) = check(&module, subset, &mut offences);
    offences.finish(Admitted { module, features, scopes })
}

fn check(module: &Module, subset: &FeatureSet, offences: &mut Offences) -> (FeatureSet, Scopes) {
    let scopes = Scopes::checked(module, offences);
    let mut admission = Admission {
        subset: *subset,
        features: FeatureSet::EMPTY,
        offences,
        scopes: &scopes,
        place: Place::at_top_of(ScopeId::MODULE),
        outer_places: Vec::new(),
        has_refused_global: false,
        used_attributes: Vec::new(),
        defined_attributes: FxHashSet::default(),
        classes: FxHashSet::default(),
        f_strings: 0,
        has_awkward_field: false,
    };
    admission.need(Feature::Module, Span::default());
    admission.check_scopes();
    for stmt in &module.body {
        admission.visit_stmt(stmt);
        admission.note_class(stmt);
    }
    admission.check_attributes();
    (admission.features, scopes)
}

struct Admission<'a, 'subset> {
    subset: FeatureSet,
    features: FeatureSet,
    offences: &'a mut Offences<'subset>,
    scopes: &'a Scopes,
    place: Place,
    outer_places: Vec<Place>,
    /// Only then is each name resolved, to find where it is read.
    has_refused_global: bool,
    used_attributes: Vec<(&'a str, Span)>,
    defined_attributes: FxHashSet<&'a str>,
    /// Globals that surely hold a class by now.
    classes: FxHashSet<&'a str>,
    /// How many f-strings are around this point.
    f_strings: usize,
    /// Whether the outermost of them may be impossible to spell.
    has_awkward_field: bool,
}

/// Where the walk is.
#[derive(Clone, Copy)]
struct Place {
    scope: ScopeId,
    /// Loops, `try` and `with` around this point, counted as CPython counts them.
    blocks: usize,
    in_loop: bool,
}

impl Place {
    fn at_top_of(scope: ScopeId) -> Self {
        Self { scope, blocks: 0, in_loop: false }
    }
}

impl<'a> Admission<'a, '_> {
    #[inline]
    fn need(&mut self, feature: Feature, span: Span) {
        self.features.insert(feature);
        if !self.subset.contains(feature) {
            self.offences.outside(span, feature, Some(feature));
        }
    }

    #[inline]
    fn need_if(&mut self, used: bool, feature: Feature, span: Span) {
        if used {
            self.need(feature, span);
        }
    }

    #[inline]
    fn refuse_if(&mut self, wrong: bool, span: Span, message: &str) {
        if wrong {
            self.offences.add(span, message);
        }
    }

    fn scope(&self) -> &'a Scope {
        &self.scopes[self.place.scope]
    }

    fn is_in(&self, kind: ScopeKind) -> bool {
        self.scope().kind == kind
    }

    /// Refuses a name that stands twice among keywords or captures.
    fn check_distinct(&mut self, names: impl Iterator<Item = &'a Name>, what: &str, span: Span) {
        let mut names: smallvec::SmallVec<[&Name; 8]> = names.collect();
        names.sort_unstable();
        for [name, _] in names.array_windows().filter(|[a, b]| a == b) {
            self.offences.add(span, format_args!("the {what} `{name}` is repeated"));
        }
        self.refuse_if(names.iter().any(|name| *name == "__debug__"), span, name::BINDS_DEBUG);
    }
}

impl<'a> Visitor<'a> for Admission<'a, '_> {
    fn visit_stmt(&mut self, stmt: &'a Stmt) {
        self.stmt(stmt);
    }

    fn visit_expr(&mut self, expr: &'a Expr) {
        self.expr(expr);
    }

    fn visit_target(&mut self, target: &'a Expr, usage: Use) {
        self.target(target, usage);
    }

    fn visit_pattern(&mut self, pattern: &'a Pattern) {
        self.pattern(pattern);
    }

    fn visit_parameter(&mut self, parameter: &'a Parameter) {
        let span = parameter.span;
        self.need(Feature::Arg, span);
        self.need_if(parameter.default.is_some(), Feature::DefaultParameter, span);
        self.need_if(parameter.annotation.is_some(), Feature::Annotation, span);
        match parameter.kind {
            ParameterKind::Plain => {}
            ParameterKind::PositionalOnly => self.need(Feature::PositionalOnly, span),
            ParameterKind::VarPositional => self.need(Feature::VarPositional, span),
            ParameterKind::KeywordOnly => self.need(Feature::KeywordOnly, span),
            ParameterKind::VarKeyword => self.need(Feature::VarKeyword, span),
        }
        visit::walk_parameter(self, parameter);
    }

    fn visit_annotation(&mut self, annotation: &'a Expr) {
        self.annotation(annotation, true);
    }

    #[inline]
    fn visit_name(&mut self, name: &'a Name, usage: Use, span: Span) {
        self.name(name, usage, span);
    }

    fn enter_scope(&mut self, opening: Opening<'_>) {
        let mut inner = Place::at_top_of(self.scopes.opened_by(opening.key));
        if opening.kind == ScopeKind::Comprehension {
            inner.blocks = self.place.blocks + 1;
        }
        self.outer_places.push(std::mem::replace(&mut self.place, inner));
    }

    fn leave_scope(&mut self) {
        self.place = self.outer_places.pop().unwrap_or(self.place);
    }
}
