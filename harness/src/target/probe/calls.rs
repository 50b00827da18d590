//! Expressions that use a built-in, a method or a field, made from its declaration.

use pyparity_syntax::{Feature, Kind, ParameterKind, Shape};

/// Two ways to spell each value, so that a target with no lists can still show that it has `sum`.
#[derive(Clone, Copy, PartialEq)]
enum Spelling {
    /// Lists, and only the arguments that are required.
    Short,
    /// Tuples, and the first optional argument too.
    Long,
}

pub fn uses_of(feature: Feature) -> impl Iterator<Item = String> {
    [Spelling::Short, Spelling::Long].into_iter().filter_map(move |it| use_of(feature, it))
}

fn use_of(feature: Feature, spelling: Spelling) -> Option<String> {
    let callee = match feature.member() {
        Some((owner, name)) if feature.kind() != Kind::StaticMethod => {
            format!("({}).{name}", named(owner, &[], spelling)?)
        }
        _ => feature.name().into(),
    };
    let Some(signature) = feature.signature() else { return Some(callee) };
    let parameters = signature.parameters.iter().filter(|parameter| {
        !matches!(parameter.kind, ParameterKind::KeywordOnly | ParameterKind::VarKeyword)
    });
    let (optional, required): (Vec<_>, Vec<_>) = parameters.partition(|it| it.optional);
    let mut arguments: Vec<_> =
        required.iter().map(|it| value(&it.shape, spelling)).collect::<Option<_>>()?;
    if spelling == Spelling::Long {
        arguments.extend(optional.first().and_then(|it| value(&it.shape, spelling)));
    }
    Some(format!("{callee}({})", arguments.join(", ")))
}

fn value(shape: &Shape, spelling: Spelling) -> Option<String> {
    match shape {
        Shape::Variable(_) => Some("1".into()),
        Shape::Named(name, arguments) => named(name, arguments, spelling),
        Shape::Either(choices) => choices.iter().find_map(|choice| value(choice, spelling)),
    }
}

/// Values are chosen so that searches succeed: `[1].index(1)`, `'a'.index('a')`.
fn named(name: &str, arguments: &[Shape], spelling: Spelling) -> Option<String> {
    let item =
        |index: usize| arguments.get(index).map_or(Some("1".into()), |it| value(it, spelling));
    let is_short = spelling == Spelling::Short;
    Some(match name {
        "any" | "field" | "object" | "int" | "count" | "exponent" | "digits" | "codepoint" => {
            "1".into()
        }
        "index" => "0".into(),
        "bool" => "True".into(),
        "float" => "1.5".into(),
        "str" | "char" | "word" => "'a'".into(),
        "numeral" | "hexnumeral" => "'1'".into(),
        "spec" => "'d'".into(),
        "class" | "classes" | "type" => "int".into(),
        "function" if is_short => "lambda a: a".into(),
        "function" => "abs".into(),
        "BaseException" | "StopIteration" => format!("{name}()"),
        "range" => "range(2)".into(),
        "slice" => "slice(1)".into(),
        "list" => format!("[{}]", item(0)?),
        "iterable" | "bag" | "sequence" | "sized" if is_short => format!("[{}]", item(0)?),
        "iterable" | "bag" | "sequence" | "sized" | "tuple" => format!("({},)", item(0)?),
        "iterator" => format!("iter({})", named("iterable", arguments, spelling)?),
        "pair" => format!("({}, {})", item(0)?, item(1)?),
        "dict" => format!("{{{}: {}}}", item(0)?, item(1)?),
        "set" if is_short => "{1}".into(),
        "set" | "frozenset" => format!("{name}({})", named("iterable", arguments, spelling)?),
        _ => return None,
    })
}
