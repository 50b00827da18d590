//! What a reduced program needs in order to fail. Reduction has taken away all that it could, so
//! what is left is needed, apart from the scaffolding that any program stands on.

use std::collections::BTreeSet;

use pyparity_reduce::{Nodes, is_literal, negated};
use pyparity_syntax::{
    Argument, Constant, Expr, ExprKind, Feature, FeatureSet, Kind, Module, StmtKind, StringPart,
    Tier, UBig, admit, print,
};

/// How finely operands are told apart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Grain {
    /// By type, for a program whose literals are still arbitrary.
    Types,
    /// Also by what is special in a value that could not be shrunk.
    Values,
}

/// In every program, or told by the operations themselves.
pub const SCAFFOLDING: FeatureSet = {
    use Feature::*;
    FeatureSet::of(&[
        Module,
        Expr,
        Name,
        Constant,
        Call,
        Pass,
        Arguments,
        BuiltinPrint,
        BinOp,
        UnaryOp,
        Compare,
        BoolOp,
        Attribute,
        Keyword,
        Comprehension,
        ExceptHandler,
        Withitem,
        MatchCase,
        FormattedValue,
    ])
};

/// What any value may be written with.
const SPELLING: FeatureSet = {
    use Feature::*;
    FeatureSet::of(&[
        Sub,
        USub,
        BigInt,
        BoolConstant,
        NoneConstant,
        FloatConstant,
        StrConstant,
        NonAsciiStr,
        List,
        Tuple,
        Dict,
        Set,
        JoinedStr,
        FormatSpec,
    ])
};

/// Ways to get to a fault or to see it, which tell causes apart only when nothing else does.
const CARRIERS: FeatureSet = {
    use Feature::*;
    FeatureSet::of(&[
        FunctionDef,
        Arg,
        Lambda,
        Return,
        Assign,
        If,
        Try,
        BareExcept,
        ExceptAs,
        Raise,
        UserAttribute,
        DunderInit,
    ])
};

/// Names of features, and operations such as `round(-0.0, int)`.
pub fn needs(source: &str, grain: Grain) -> BTreeSet<String> {
    let Ok(admitted) = admit(source, &FeatureSet::up_to(Tier::Full)) else {
        return BTreeSet::new();
    };
    let nodes = Nodes::of_block(&admitted.module.body);
    // Around a block, operands are whatever leads into it, and their types say nothing.
    let is_flat = nodes.blocks.len() == 1;
    let operands = Operands { module: &admitted.module, grain };
    let mut features = admitted.features - SCAFFOLDING - SPELLING;
    let mut needs = BTreeSet::new();
    let mut printed = Vec::new();
    for expr in nodes.expressions.iter().filter(|expr| !is_literal(expr)) {
        for (name, classes) in operands.operations(expr) {
            features = features - Feature::named(&name).into_iter().collect();
            if name == "print" && !classes.iter().any(|class| class.ends_with('=')) {
                printed.extend(classes);
            } else if is_flat && !classes.is_empty() {
                needs.insert(format!("{name}({})", classes.join(", ")));
            } else {
                needs.insert(name);
            }
        }
    }
    for stmt in &nodes.statements {
        if let StmtKind::AugAssign { op, .. } = stmt.kind {
            features.insert(op.feature());
        }
    }
    let is_told = |it: &Feature| {
        use Kind::{Exception, Field, Method, StaticMethod};
        matches!(it.kind(), Exception | Field | Method | StaticMethod)
    };
    features = features - features.iter().filter(is_told).collect();
    if features.contains(Feature::ChainedCompare) {
        let comparisons = pyparity_syntax::CompareOp::ALL.iter().map(|op| op.feature());
        features = features - comparisons.collect();
    }
    if !needs.is_empty() || !features.is_subset(&CARRIERS) {
        features = features - carriers(features, is_flat && !needs.is_empty());
    }
    needs.extend(features.iter().map(|feature| feature.name().to_owned()));
    if needs.is_empty() {
        needs.extend(printed.into_iter().map(|class| format!("print({class})")));
    }
    needs.extend(spelling(source, &print(&admitted.module)));
    needs
}

fn carriers(features: FeatureSet, operates_on_variable: bool) -> FeatureSet {
    let mut carriers = CARRIERS;
    if features.intersects(&FeatureSet::of(&[Feature::TryFinally, Feature::With, Feature::Yield])) {
        carriers.remove(Feature::Return);
        carriers.remove(Feature::Raise);
    }
    // A fault that needs a variable is at run time, and one that does not may be in a folder.
    if operates_on_variable {
        carriers.remove(Feature::Assign);
    }
    carriers
}

/// The characters that a program has beyond those of its canonical form.
fn spelling(source: &str, canonical: &str) -> Option<String> {
    if source == canonical {
        return None;
    }
    let count = |text: &str, character| text.matches(character).count();
    let is_extra = |&it: &char| !it.is_ascii_hexdigit() && count(source, it) > count(canonical, it);
    let extra: BTreeSet<_> =
        source.chars().filter(is_extra).map(|it| it.to_ascii_lowercase()).collect();
    Some(format!("spelling {:?}", String::from_iter(extra)))
}

struct Operands<'a> {
    module: &'a Module,
    grain: Grain,
}

impl Operands<'_> {
    /// The operations of one node, each with the classes of its operands.
    fn operations(&self, expr: &Expr) -> Vec<(String, Vec<String>)> {
        let operation = |name: &str, operands: &[&Expr]| {
            vec![(name.to_owned(), operands.iter().map(|it| self.class(it)).collect())]
        };
        match &expr.kind {
            ExprKind::BinOp { left, op, right } => operation(op.feature().name(), &[left, right]),
            ExprKind::UnaryOp { op, operand } => operation(op.feature().name(), &[operand]),
            ExprKind::Compare { left, rest } if rest.len() == 1 => {
                let mut comparison = operation(rest[0].0.feature().name(), &[left, &rest[0].1]);
                comparison[0].1.sort();
                comparison
            }
            ExprKind::Subscript { value, index } => operation("Subscript", &[value, index]),
            ExprKind::Attribute { name, .. } if !Feature::members_named(name).is_empty() => {
                operation(&format!(".{name}"), &[])
            }
            ExprKind::Call { function, arguments } => {
                let mut call = match &function.kind {
                    ExprKind::Name(name) if !self.is_bound(name) => operation(name, &[]),
                    ExprKind::Attribute { value, name }
                        if !Feature::members_named(name).is_empty() =>
                    {
                        operation(name, &[value])
                    }
                    _ => return Vec::new(),
                };
                call[0].1.extend(arguments.iter().map(|argument| match argument {
                    Argument::Positional(value) | Argument::Mapping(value) => self.class(value),
                    Argument::Keyword(name, _) => format!("{name}="),
                }));
                call.retain(|(name, _)| !super::symptom::names_exception(name));
                call
            }
            ExprKind::JoinedStr(parts) => parts.iter().filter_map(|it| self.field(it)).collect(),
            _ => Vec::new(),
        }
    }

    fn field(&self, part: &StringPart) -> Option<(String, Vec<String>)> {
        let StringPart::Field { value, spec, .. } = part else { return None };
        let spec = spec.iter().filter_map(|part| match part {
            StringPart::Literal(text) => Some(self.text(text)),
            StringPart::Field { .. } => None,
        });
        Some(("format".to_owned(), [self.class(value)].into_iter().chain(spec).collect()))
    }

    fn is_bound(&self, name: &str) -> bool {
        let bound = Nodes::of_block(&self.module.body).count(pyparity_syntax::visit::Use::Bind);
        Feature::global(name).is_none() || bound.contains_key(name)
    }

    fn class(&self, expr: &Expr) -> String {
        let holding = |name: &str, items: &mut dyn Iterator<Item = &Expr>| {
            let mut special: BTreeSet<_> = items.map(|item| self.class(item)).collect();
            special.retain(|class| self.grain == Grain::Values && class != "int" && class != "str");
            let special = Vec::from_iter(special).join(", ");
            if special.is_empty() { name.to_owned() } else { format!("{name}[{special}]") }
        };
        match &expr.kind {
            _ if let Some(number) = negated(expr) => match self.class(number).as_str() {
                "float" if number.kind == ExprKind::Constant(Constant::Float(0.0)) => "-0.0".into(),
                class => class.to_owned(),
            },
            ExprKind::Constant(constant) => self.constant(constant),
            ExprKind::List(items) => holding("list", &mut items.iter()),
            ExprKind::Tuple(items) => holding("tuple", &mut items.iter()),
            ExprKind::Set(items) => holding("set", &mut items.iter()),
            ExprKind::Dict(items) => holding("dict", &mut items.iter().flat_map(|it| &it.key)),
            ExprKind::Slice { .. } => "slice".to_owned(),
            ExprKind::Name(_) => self.literal_of(expr).map_or("_".to_owned(), |it| self.class(it)),
            ExprKind::Call { .. } if is_literal(expr) => "nan".to_owned(),
            _ => "_".to_owned(),
        }
    }

    fn literal_of(&self, variable: &Expr) -> Option<&Expr> {
        self.module.body.iter().find_map(|stmt| match &stmt.kind {
            StmtKind::Assign { targets, value } if targets.contains(variable) => {
                is_literal(value).then_some(value)
            }
            _ => None,
        })
    }

    fn constant(&self, constant: &Constant) -> String {
        let class = match constant {
            Constant::None => "None",
            Constant::Ellipsis => "...",
            Constant::Bool(_) => "bool",
            Constant::Int(number) if *number >= UBig::from((1u32 << 30) - 1) => "big int",
            Constant::Int(_) => "int",
            Constant::Float(number) if number.is_infinite() => "inf",
            Constant::Float(number) if *number >= 1e15 && self.grain == Grain::Values => {
                "big float"
            }
            Constant::Float(_) => "float",
            Constant::Str(text) => return self.text(text),
        };
        class.to_owned()
    }

    /// Reduction turns each character that does not matter into `a`. The others are told by kind,
    /// but for the signs and letters of a format spec.
    fn text(&self, text: &str) -> String {
        let kind = |character: char| match character {
            'a' | '0'..='9' | '{' | '}' | ':' => None,
            _ if !character.is_ascii() => Some('é'),
            _ if self.grain == Grain::Types => None,
            'e' | 'f' | 'g' | 'E' | 'F' | 'G' => Some('f'),
            'b' | 'o' | 'x' | 'X' => Some('x'),
            '<' | '>' | '^' => Some('<'),
            'A'..='Z' => Some('A'),
            _ if character.is_control() => Some('\t'),
            _ => Some(character),
        };
        let kinds = String::from_iter(text.chars().filter_map(kind).collect::<BTreeSet<_>>());
        if kinds.is_empty() { "str".to_owned() } else { format!("str {kinds:?}") }
    }
}

/// Whether a program with these features may have a cause with those needs. Reduction may have
/// spelt a value in a way that the program does not.
pub fn fits(needs: &FeatureSet, features: &FeatureSet) -> bool {
    (*needs - SPELLING - CARRIERS).is_subset(features)
}
