//! Gives canonical names, in order of appearance: `a`, `b` to variables, `f`, `g` to functions and
//! `A`, `B` to classes.

use pyparity_syntax::visit::{self, Use, VisitorMut};
use pyparity_syntax::{
    Argument, Expr, ExprKind, Feature, Name, Pattern, PatternKind, Span, StmtKind,
};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::edit::Edit;
use crate::nodes::Nodes;
use crate::program::Program;

const VARIABLES: &str = "abcdexyzuvwijklmn";
const FUNCTIONS: &str = "fghpqrst";
const CLASSES: &str = "ABCDEFGH";

type Renaming<'a> = FxHashMap<&'a str, String>;

pub fn rename<'a>(program: &'a Program) -> Vec<Edit<'a>> {
    let nodes = Nodes::of_block(&program.module.body);
    let mut alphabets = FxHashMap::default();
    for stmt in &nodes.statements {
        if let StmtKind::FunctionDef(function) = &stmt.kind {
            alphabets.insert(function.name.as_str(), FUNCTIONS);
        } else if let StmtKind::ClassDef(class) = &stmt.kind {
            alphabets.insert(class.name.as_str(), CLASSES);
        }
    }
    let alphabet = |name: &str| alphabets.get(name).copied().unwrap_or(VARIABLES);
    let attributes = nodes.targets.iter().filter_map(|target| match &target.kind {
        ExprKind::Attribute { name, .. } => Some(name.as_str()),
        _ => None,
    });
    let bound = nodes.count(Use::Bind);
    let mut taken = FxHashSet::default();
    let mut names: Vec<_> = nodes.names.iter().map(|&(name, _)| name).chain(attributes).collect();
    names.retain(|name| taken.insert(*name));
    names.retain(|name| {
        let is_special = name.starts_with("__") && name.ends_with("__");
        *name != "self"
            && !is_special
            && (bound.contains_key(name) || Feature::global(name).is_none())
    });

    let mut counts = FxHashMap::<_, usize>::default();
    let canonical = names.iter().map(|&name| {
        let count = counts.entry(alphabet(name)).or_default();
        *count += 1;
        (name, nth_name(alphabet(name), *count - 1))
    });
    let mut edits = vec![renamed(canonical.collect())];
    // One at a time, for when some name matters: it may be private, or shadow a built-in.
    for &name in &names {
        let mut free = (0..).map(|index| nth_name(alphabet(name), index));
        let new =
            free.find(|new| !taken.contains(new.as_str())).filter(|new| new.len() < name.len());
        edits.extend(new.map(|new| renamed(Renaming::from_iter([(name, new)]))));
    }
    edits
}

fn nth_name(alphabet: &str, index: usize) -> String {
    let letter = &alphabet[index % alphabet.len()..][..1];
    match index / alphabet.len() {
        0 => letter.to_owned(),
        round => format!("{letter}{round}"),
    }
}

fn renamed(renaming: Renaming<'_>) -> Edit<'_> {
    Edit::module(move |module| Rename(&renaming).visit_block(&mut module.body))
}

/// Renames variables, and the keywords and attributes that are spelt like them.
struct Rename<'a>(&'a Renaming<'a>);

impl Rename<'_> {
    fn apply(&self, name: &mut Name) {
        if let Some(new) = self.0.get(name.as_str()) {
            *name = new.as_str().into();
        }
    }

    fn attribute(&self, expr: &mut Expr) {
        if let ExprKind::Attribute { name, .. } = &mut expr.kind {
            self.apply(name);
        }
    }
}

impl VisitorMut for Rename<'_> {
    fn visit_name(&mut self, name: &mut Name, _: Use, _: Span) {
        self.apply(name);
    }

    fn visit_expr(&mut self, expr: &mut Expr) {
        self.attribute(expr);
        if let ExprKind::Call { arguments, .. } = &mut expr.kind {
            for argument in arguments {
                if let Argument::Keyword(name, _) = argument {
                    self.apply(name);
                }
            }
        }
        visit::walk_expr_mut(self, expr);
    }

    fn visit_target(&mut self, target: &mut Expr, usage: Use) {
        self.attribute(target);
        visit::walk_target_mut(self, target, usage);
    }

    fn visit_pattern(&mut self, pattern: &mut Pattern) {
        if let PatternKind::Class { keywords, .. } = &mut pattern.kind {
            keywords.iter_mut().for_each(|(name, _)| self.apply(name));
        }
        visit::walk_pattern_mut(self, pattern);
    }
}
