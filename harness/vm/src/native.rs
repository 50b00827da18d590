//! Built-in functions and methods, called with arguments that their declared signatures bind.

use std::ops::Index;
use std::sync::OnceLock;

use pyparity_syntax::{Feature, Kind, Name, ParameterKind, SignatureParameter};
use smallvec::SmallVec;

use crate::error::{Error, Result};
use crate::value::Value;
use crate::vm::Vm;
use crate::{builtin, container, number, object, open, text};

/// A method's receiver is its first argument, and may be of any type, as in `str.upper(1)`.
pub type NativeFn = fn(&mut Vm, Args) -> Result<Value>;

pub struct Native {
    pub feature: Feature,
    function: NativeFn,
    fewest_arguments: usize,
    most_arguments: usize,
}

/// The arguments of a call. For a built-in, those that could have been given by position stand at
/// their positions, however they were given.
#[derive(Clone, Copy)]
pub struct Args<'a> {
    pub positional: &'a [Value],
    pub keyword_names: &'a [Name],
    pub keyword_values: &'a [Value],
}

impl<'a> Args<'a> {
    #[inline(always)]
    pub fn new(positional: &'a [Value]) -> Self {
        Self { positional, keyword_names: &[], keyword_values: &[] }
    }

    /// An optional argument.
    #[inline]
    pub fn get(&self, position: usize) -> Option<&'a Value> {
        self.positional.get(position).filter(|value| value.is_bound())
    }

    /// An optional argument for which `None` means the same as leaving it out.
    #[inline]
    pub fn get_unless_none(&self, position: usize) -> Option<&'a Value> {
        self.get(position).filter(|value| !value.is_none())
    }

    /// A keyword-only argument.
    #[inline]
    pub fn keyword(&self, name: &str) -> Option<&'a Value> {
        self.keywords().find_map(|(given, value)| (given == name).then_some(value))
    }

    pub fn keywords(&self) -> impl Iterator<Item = (&'a Name, &'a Value)> + use<'a> {
        self.keyword_names.iter().zip(self.keyword_values)
    }

    pub fn is_empty(&self) -> bool {
        self.positional.is_empty() && self.keyword_names.is_empty()
    }

    /// The arguments after the receiver.
    pub fn without_receiver(self) -> Self {
        Self { positional: &self.positional[1..], ..self }
    }

    /// The error for a receiver that is not of the method's type.
    pub fn wrong_receiver(&self) -> Error {
        Error::type_error(format!("descriptor doesn't apply to a '{}' object", self[0].type_name()))
    }
}

/// A required argument.
impl Index<usize> for Args<'_> {
    type Output = Value;

    #[inline(always)]
    fn index(&self, position: usize) -> &Value {
        &self.positional[position]
    }
}

impl Native {
    /// The implementation of a built-in, a method or a field.
    pub fn of(feature: Feature) -> Option<&'static Self> {
        static NATIVES: [OnceLock<Option<Native>>; Feature::COUNT] =
            [const { OnceLock::new() }; Feature::COUNT];
        NATIVES[feature as usize].get_or_init(|| Self::declared(feature)).as_ref()
    }

    fn declared(feature: Feature) -> Option<Self> {
        let tables =
            [number::native, text::native, container::native, object::native, builtin::native];
        let function = tables.into_iter().find_map(|table| table(feature))?;
        let receiver = usize::from(matches!(feature.kind(), Kind::Method | Kind::Field));
        let mut native =
            Self { feature, function, fewest_arguments: receiver, most_arguments: receiver };
        for parameter in native.parameters() {
            native.fewest_arguments += usize::from(!parameter.optional);
            match parameter.kind {
                ParameterKind::PositionalOnly | ParameterKind::Plain => native.most_arguments += 1,
                ParameterKind::VarPositional => native.most_arguments = usize::MAX,
                ParameterKind::KeywordOnly | ParameterKind::VarKeyword => {}
            }
        }
        Some(native)
    }

    /// A special method of a built-in class, which takes this many arguments, its receiver among
    /// them, or any number from one up, and keywords too.
    pub const fn special(feature: Feature, arguments: Option<usize>, function: NativeFn) -> Self {
        let (fewest_arguments, most_arguments) = match arguments {
            Some(count) => (count, count),
            None => (1, usize::MAX),
        };
        Self { feature, function, fewest_arguments, most_arguments }
    }

    pub fn type_name(&self) -> &'static str {
        match self.feature.kind() {
            Kind::Method => "method_descriptor",
            Kind::Special if self.binds_receiver() => "wrapper_descriptor",
            _ => "builtin_function_or_method",
        }
    }

    /// Whether reading it from an instance gives a bound method.
    pub fn binds_receiver(&self) -> bool {
        matches!(self.feature.kind(), Kind::Method | Kind::Special)
            && self.feature != Feature::DunderNew
    }

    fn parameters(&self) -> &'static [SignatureParameter] {
        self.feature.signature().map_or(&[], |signature| &signature.parameters)
    }

    #[inline(always)]
    pub fn call(&self, vm: &mut Vm, args: Args) -> Result<Value> {
        vm.exercise(self.feature);
        let count_fits =
            (self.fewest_arguments..=self.most_arguments).contains(&args.positional.len());
        let result = if count_fits && args.keyword_names.is_empty() {
            (self.function)(vm, args)
        } else {
            self.bind_and_call(vm, args)
        };
        if let Ok(Value::Big(_)) = result {
            vm.exercise(Feature::BigInt);
        }
        result
    }

    fn bind_and_call(&self, vm: &mut Vm, args: Args) -> Result<Value> {
        let fail = |problem: &str| Err(Error::type_error(format!("{}() {problem}", self.feature)));
        if args.positional.len() > self.most_arguments {
            return fail("was given too many arguments");
        }
        let parameters = self.parameters();
        let first_parameter = usize::from(self.feature.kind() == Kind::Method);
        let takes_any_keyword = match self.feature.kind() {
            Kind::Special => self.most_arguments == usize::MAX,
            _ => parameters.last().is_some_and(|last| last.kind == ParameterKind::VarKeyword),
        };
        let mut positional: SmallVec<[Value; 4]> = args.positional.iter().cloned().collect();
        let (mut names, mut values) = (SmallVec::<[Name; 2]>::new(), SmallVec::<[Value; 2]>::new());
        for (name, value) in args.keywords() {
            let named = parameters.iter().enumerate().find(|(_, it)| it.name == name);
            match named.map(|(index, it)| (first_parameter + index, it.kind)) {
                Some((position, ParameterKind::Plain)) => {
                    if position < args.positional.len() {
                        return fail(&format!("got multiple values for argument '{name}'"));
                    }
                    positional.resize(positional.len().max(position + 1), Value::Unbound);
                    positional[position] = value.clone();
                }
                other
                    if takes_any_keyword
                        || matches!(other, Some((_, ParameterKind::KeywordOnly))) =>
                {
                    names.push(name.clone());
                    values.push(value.clone());
                }
                _ => {
                    if self.feature == Feature::BuiltinPrint
                        && matches!(name.as_str(), "file" | "flush")
                    {
                        return Err(Error::unsupported(format!("the keyword {name} of print")));
                    }
                    if LATER_KEYWORDS.contains(&(self.feature, name)) {
                        vm.open(open::VERSION);
                    }
                    return fail(&format!("got an unexpected keyword argument '{name}'"));
                }
            }
        }
        if !positional.get(..self.fewest_arguments).is_some_and(|it| it.iter().all(Value::is_bound))
        {
            return fail("is missing a required argument");
        }
        (self.function)(
            vm,
            Args { positional: &positional, keyword_names: &names, keyword_values: &values },
        )
    }
}

/// Keywords that only the newer versions of Python accept.
const LATER_KEYWORDS: [(Feature, &str); 2] =
    [(Feature::StrReplace, "count"), (Feature::BuiltinMap, "strict")];

#[test]
fn every_declared_builtin_and_member_is_implemented() {
    let needs_code =
        |feature: &&Feature| feature.kind() == Kind::Builtin || feature.member().is_some();
    let missing: Vec<_> =
        Feature::ALL.iter().filter(needs_code).filter(|&&it| Native::of(it).is_none()).collect();
    assert!(missing.is_empty(), "not implemented: {missing:?}");
}
