//! From the shapes in a signature to the generator's types.

use pyparity_syntax::Feature::*;
use pyparity_syntax::{Kind, Shape};
use smallvec::SmallVec;

use super::Entry;
use crate::Maker;
use crate::literal::{Formatted, Pool};
use crate::observe::TYPE_NAME;
use crate::types::{Holder, Type};

/// The types chosen for the letters of one signature.
#[derive(Clone, Default)]
pub struct Variables(SmallVec<[(char, Type); 3]>);

impl Variables {
    fn get(&self, letter: char) -> Option<&Type> {
        self.0.iter().find(|(other, _)| *other == letter).map(|(_, ty)| ty)
    }

    /// Chooses the type for a letter, if it is one that the letter can stand for.
    fn suggest(&mut self, letter: char, ty: &Type) {
        let member = matches!(ty, Type::Pool(Pool::Member | Pool::Word));
        let suits = match letter {
            'N' | 'S' => false,
            'M' => member,
            'K' => member || *ty == Type::Pool(Pool::Key),
            'O' | 'P' => ty.is_ordered(),
            _ => ty.is_item(),
        };
        if suits && self.get(letter).is_none() {
            self.0.push((letter, ty.clone()));
        }
    }

    /// Chooses types that make the shape as like the wanted type as they can.
    pub fn unify(&mut self, shape: &Shape, wanted: &Type) {
        let parts: &[Type] = match wanted {
            Type::Of(_, item) => std::slice::from_ref(item),
            Type::Pair(parts) | Type::Dict(parts) => &**parts,
            _ => &[],
        };
        match shape {
            Shape::Variable(letter) => self.suggest(*letter, wanted),
            Shape::Named(_, shapes) => shapes.iter().zip(parts).for_each(|(a, b)| self.unify(a, b)),
            Shape::Either(_) => {}
        }
    }

    /// The variables under which a signature takes the subject of a sweep, which is kept as `*`.
    pub fn of_subject(subject: &Type) -> Self {
        let mut variables = Self::of_receiver(subject);
        match subject.item() {
            Some(item) => {
                "TOM".chars().for_each(|letter| variables.suggest(letter, &item));
                variables.0.extend(item.fits(&Type::Int(48)).then_some(('S', item)));
                variables.0.push(('*', subject.clone()));
            }
            None => variables.0.extend((!subject.fits(&Type::Str)).then(|| ('N', subject.clone()))),
        }
        variables
    }

    /// The variables of a method, as its receiver settles them.
    pub fn of_receiver(receiver: &Type) -> Self {
        let mut variables = Self::default();
        match receiver {
            Type::Of(_, item) => "TOM".chars().for_each(|letter| variables.suggest(letter, item)),
            Type::Dict(parts) => variables.0.extend("KV".chars().zip(parts.iter().cloned())),
            _ => {}
        }
        variables
    }
}

/// Where in a signature a shape stands.
#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Argument,
    /// Inside a container that is an argument.
    Item,
    Result,
}

impl Entry {
    pub fn sorts(&self) -> bool {
        self.takes("O")
    }
}

impl Maker {
    /// The most bits in an int that a call gives, when its arguments are as [`Self::resolve`] says.
    fn result_int(&self) -> Type {
        Type::Int(if self.has(BigInt) { 1700 } else { 62 })
    }

    fn argument_int(&self, entry: &Entry) -> Type {
        let most = match self.has(BigInt) {
            true => 200,
            false if entry.takes("exponent") => 7,
            false => 48,
        };
        Type::Int(self.theme.width.min(most))
    }

    /// A float that stays in range when it is turned into an int.
    fn argument_float(&self, ty: Type) -> Option<Type> {
        self.has_floats().then(|| if self.has(BigInt) { ty } else { Type::Pool(Pool::Dyadic) })
    }

    fn letter_type(&mut self, entry: &Entry, letter: char, variables: &mut Variables) -> Type {
        if let Some(ty) = variables.get(letter) {
            return ty.clone();
        }
        let ty = match letter {
            'N' if self.dice.percent(50) => self.argument_float(Type::AnyFloat),
            'S' if self.maybe(35, &[FloatConstant]) => {
                Some(Type::Pool(Pool::Dyadic).or(Type::Int(3)))
            }
            'N' | 'S' => None,
            'K' => Some(self.key_type()),
            'M' => Some(self.member_type()),
            'O' | 'P' => Some(self.ordered_type()),
            _ => Some(self.item_type()),
        };
        let ty = ty.unwrap_or_else(|| self.argument_int(entry));
        variables.0.push((letter, ty.clone()));
        ty
    }

    /// The type of a shape, or nothing if the subset cannot make or show it.
    pub fn resolve(
        &mut self,
        entry: &Entry,
        shape: &Shape,
        side: Side,
        variables: &mut Variables,
    ) -> Option<Type> {
        let (name, shapes) = match shape {
            Shape::Variable(letter) => {
                let ty = self.letter_type(entry, *letter, variables);
                return Some(match letter {
                    'N' | 'S' if side == Side::Result && ty.is_int() => self.result_int(),
                    'N' | 'S' if side == Side::Result => Type::Shown,
                    _ => ty,
                });
            }
            Shape::Either(shapes) => {
                let options =
                    shapes.iter().filter_map(|it| self.resolve(entry, it, side, variables));
                let options: std::rc::Rc<[Type]> = options.collect();
                return (!options.is_empty()).then_some(Type::Either(options));
            }
            Shape::Named("sized", _) if variables.get('*').is_some() => {
                return variables.get('*').cloned();
            }
            Shape::Named(name, shapes) => (*name, shapes),
        };
        let inner = if side == Side::Result { side } else { Side::Item };
        let mut parts = SmallVec::<[Type; 2]>::new();
        for shape in shapes {
            parts.push(self.resolve(entry, shape, inner, variables)?);
        }
        let ty = self.named_type(entry, name, side, &parts)?;
        self.can_use(&ty, side).then_some(ty)
    }

    fn named_type(
        &mut self,
        entry: &Entry,
        name: &str,
        side: Side,
        parts: &[Type],
    ) -> Option<Type> {
        let holding = |holder: Holder| holder.of(parts[0].clone());
        Some(match (name, side) {
            ("None", _) => Type::None,
            ("bool", _) => Type::Bool,
            ("int", Side::Result) => self.result_int(),
            ("int", _) => self.argument_int(entry),
            ("float", Side::Result) => Type::AnyFloat,
            ("float", _) => self.argument_float(Type::AnyFloat)?,
            ("real", _) => Type::Float,
            ("str", Side::Argument) => Type::Pool(Pool::Part),
            ("str", _) => Type::Str,
            ("range", _) => Type::Range,
            ("any", Side::Item) | ("field", _) => Type::Any,
            ("any", _) => Type::Shown,
            ("opaque", _) => Type::Opaque,
            ("size", _) => Type::Int(21),
            ("index", _) => Type::Pool(Pool::Index),
            ("count", _) => Type::Pool(Pool::Count),
            ("exponent", _) => Type::Pool(Pool::Exponent),
            ("digits", _) => Type::Pool(Pool::Digits),
            ("base", _) => Type::Pool(Pool::Base),
            ("codepoint", _) => Type::Pool(Pool::Codepoint),
            ("char", _) => Type::Pool(Pool::Char),
            ("word", _) => Type::Pool(Pool::Word),
            ("numeral", _) => Type::Pool(Pool::Numeral),
            ("hexnumeral", _) => Type::Pool(Pool::HexNumeral),
            ("spec", _) => Type::Pool(Pool::Spec(match self.formatted_kind() {
                // The value is made apart from its spec, and as a character could be a surrogate.
                Formatted::Codepoint => Formatted::Int,
                kind => kind,
            })),
            ("class", _) => Type::Pool(Pool::Class),
            ("classes", _) => Type::Pool(Pool::Classes),
            ("exception", _) => Type::Pool(Pool::Exception),
            ("slice", _) => Type::Pool(Pool::Slice),
            ("sized", _) if self.maybe(20, &[Dict]) => self.dict_type(),
            ("sized", _) if self.has_sets() && self.dice.percent(15) => self.set_type(),
            ("sized", _) => self.sequence_type()?,
            ("list", _) => holding(Holder::List),
            ("tuple", _) => holding(Holder::Tuple),
            ("set", _) => holding(Holder::Set),
            ("frozenset", _) => holding(Holder::FrozenSet),
            ("view", _) => holding(Holder::View),
            ("iterator", _) => holding(Holder::Iterator),
            ("sequence", _) => holding(Holder::Sequence),
            ("iterable", _) => holding(Holder::Iterable),
            ("bag", _) => holding(Holder::Bag),
            ("spread" | "arbitrary", _) => parts[0].clone(),
            ("pair", _) => Type::pair(parts[0].clone(), parts[1].clone()),
            ("dict", _) => Type::dict(parts[0].clone(), parts[1].clone()),
            ("function", _) => Type::Function(parts.into()),
            _ => return None,
        })
    }

    /// Whether the subset can make an argument, or show a result, of this type.
    fn can_use(&self, ty: &Type, side: Side) -> bool {
        match ty {
            Type::Of(Holder::Set, _) => self.has_sets(),
            Type::Of(Holder::FrozenSet, _) => self.has_sets() && self.has(BuiltinFrozenset),
            Type::Of(Holder::Iterator, _) => self.has_iterators(),
            Type::Opaque => self.has_all(TYPE_NAME),
            _ if side == Side::Result => true,
            Type::None => self.has(NoneConstant),
            Type::Float => self.has_floats(),
            Type::Range => self.has(BuiltinRange),
            Type::Of(Holder::Tuple, _) | Type::Pair(_) => self.has(Tuple),
            Type::Of(..) => self.has(List),
            Type::Dict(_) => self.has(Dict),
            Type::Function(_) => self.has(Lambda),
            Type::Pool(Pool::Slice) => self.has(BuiltinSlice),
            _ => !ty.fits(&Type::Str) || self.has_strings(),
        }
    }

    /// What a sweep is about: its name in the library, and a type that its signatures take.
    pub fn library_subject(&mut self) -> Option<(&'static str, Type)> {
        let (name, ty) = match self.dice.below(36) {
            0..=2 => {
                ("int", Type::Int(if self.has(BigInt) { self.theme.width.max(66) } else { 48 }))
            }
            3..=7 => ("float", self.argument_float(Type::AnyFloat)?),
            8 | 9 => ("numeral", Type::Pool(Pool::Numeral)),
            10..=21 => ("str", Type::Str),
            22..=27 => (
                "list",
                Holder::List.of(match self.dice.below(10) {
                    0..=2 => Type::Pool(Pool::Tied),
                    3 => Type::Any,
                    _ => self.ordered_type(),
                }),
            ),
            28 => ("tuple", Holder::Tuple.of(self.item_type())),
            29 => ("range", Type::Range),
            30..=32 => ("dict", self.dict_type()),
            _ => match self.set_type() {
                ty @ Type::Of(Holder::Set, _) => ("set", ty),
                ty => ("frozenset", ty),
            },
        };
        if let Type::Int(bits) = ty {
            self.theme.width = bits;
        }
        self.can_use(&ty, Side::Argument).then_some((name, ty))
    }

    /// The type of the value that a method is called on. A built-in has none.
    pub fn receiver_type(&mut self, entry: &Entry, variables: &mut Variables) -> Option<Type> {
        let mut letter = |letter| self.letter_type(entry, letter, variables);
        let ty = match entry.owner {
            _ if entry.feature.kind() == Kind::StaticMethod => return None,
            "list" => Holder::List.of(letter(if entry.sorts() { 'O' } else { 'T' })),
            "tuple" => Holder::Tuple.of(letter('T')),
            "set" => Holder::Set.of(letter('M')),
            "frozenset" => Holder::FrozenSet.of(letter('M')),
            "dict" => Type::dict(letter('K'), letter('V')),
            "str" if entry.takes("field") => Type::Pool(Pool::Template),
            "str" => Type::Str,
            "object" => Type::Shown,
            "type" => Type::Pool(Pool::Class),
            "BaseException" => Type::Pool(Pool::Exception),
            owner => self.named_type(entry, owner, Side::Argument, &[])?,
        };
        self.can_use(&ty, Side::Argument).then_some(ty)
    }
}
