//! What the generator knows of a value: enough to keep it small, and clear of open behaviour.

use std::rc::Rc;

use crate::literal::Pool;

#[derive(Clone, Debug, PartialEq)]
pub enum Type {
    None,
    Bool,
    /// An int or a bool whose magnitude is below two to this power.
    Int(u16),
    /// Such an int that is not zero.
    Divisor(u16),
    /// A float that is not NaN, and so may stand in a container.
    Float,
    AnyFloat,
    Str,
    Range,
    Pool(Pool),
    /// A small value of any plain type, to which any operator but `**` can be applied.
    Any,
    /// Anything that can be printed. Nothing else is done with it.
    Shown,
    /// A value whose `repr` holds an address.
    Opaque,
    Of(Holder, Rc<Type>),
    Pair(Rc<[Type; 2]>),
    Dict(Rc<[Type; 2]>),
    Either(Rc<[Type]>),
    /// The parameters, then the result.
    Function(Rc<[Type]>),
}

/// Something that holds items of one type.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Holder {
    List,
    Tuple,
    Set,
    FrozenSet,
    View,
    Iterator,
    /// Anything with positions.
    Sequence,
    /// Anything that gives its items in a defined order.
    Iterable,
    /// An iterable or a set.
    Bag,
}

impl Holder {
    pub fn of(self, item: Type) -> Type {
        Type::Of(self, Rc::new(item))
    }

    fn is_a(self, wanted: Self) -> bool {
        match wanted {
            Self::Bag => true,
            Self::Iterable => !matches!(self, Self::Set | Self::FrozenSet | Self::Bag),
            Self::Sequence => matches!(self, Self::List | Self::Tuple | Self::Sequence),
            _ => self == wanted,
        }
    }
}

/// The bits of the items of a [`Type::Range`].
pub const RANGE_BITS: u16 = 6;

impl Type {
    pub fn pair(first: Self, second: Self) -> Self {
        Self::Pair(Rc::new([first, second]))
    }

    pub fn dict(key: Self, value: Self) -> Self {
        Self::Dict(Rc::new([key, value]))
    }

    pub fn or(self, other: Self) -> Self {
        Self::Either(Rc::new([self, other]))
    }

    /// Whether every value of this type may stand where `wanted` is asked for.
    pub fn fits(&self, wanted: &Self) -> bool {
        match (self, wanted) {
            (Self::Either(options), _) => options.iter().all(|option| option.fits(wanted)),
            (_, Self::Either(options)) => options.iter().any(|option| self.fits(option)),
            (_, Self::Shown) => self.is_printable(),
            (Self::Int(bits) | Self::Divisor(bits), Self::Int(limit))
            | (Self::Divisor(bits), Self::Divisor(limit)) => bits <= limit,
            (Self::Bool, Self::Int(_)) | (Self::Float, Self::AnyFloat) => true,
            (Self::None | Self::Bool, Self::Any) => true,
            (Self::Int(bits), Self::Any) => *bits <= 4,
            (Self::Pool(Pool::Word | Pool::Dyadic), Self::Any) => true,
            (_, Self::Pool(pool)) => self == wanted || pool.takes(self),
            (Self::Pool(pool), _) => pool.widened().fits(wanted),
            // What is put in through one name must suit the others.
            (Self::Of(Holder::List | Holder::Set, _), Self::Of(Holder::List | Holder::Set, _)) => {
                self == wanted
            }
            (Self::Of(holder, item), Self::Of(other, wanted)) => {
                holder.is_a(*other) && item.fits(wanted)
            }
            (Self::Pair(parts), Self::Pair(wanted)) => {
                parts[0].fits(&wanted[0]) && parts[1].fits(&wanted[1])
            }
            _ => self == wanted,
        }
    }

    pub fn is_printable(&self) -> bool {
        match self {
            Self::Opaque | Self::Function(_) => false,
            Self::Of(holder, _) => matches!(holder, Holder::List | Holder::Tuple | Holder::View),
            _ => true,
        }
    }

    /// Whether any two of its values can be compared with `<`, as a total order.
    pub fn is_ordered(&self) -> bool {
        match self {
            Self::Bool | Self::Int(_) | Self::Divisor(_) | Self::Float | Self::Str => true,
            Self::Pool(pool) => pool.widened().is_ordered(),
            Self::Of(Holder::List | Holder::Tuple, item) => item.is_ordered(),
            Self::Pair(parts) => parts.iter().all(Self::is_ordered),
            Self::Either(options) => options.iter().all(|it| it.is_int() || *it == Self::Float),
            _ => false,
        }
    }

    /// Whether it may be an item of a container, where it is printed and compared.
    pub fn is_item(&self) -> bool {
        self.is_printable() && !matches!(self, Self::AnyFloat | Self::Shown)
    }

    pub fn is_int(&self) -> bool {
        self.fits(&Self::Int(u16::MAX))
    }

    pub fn is_container(&self) -> bool {
        matches!(self, Self::Of(..) | Self::Dict(_))
    }

    /// What iterating over it gives.
    pub fn item(&self) -> Option<Self> {
        match self {
            Self::Of(_, item) => Some((**item).clone()),
            Self::Dict(parts) => Some(parts[0].clone()),
            Self::Range => Some(Self::Int(RANGE_BITS)),
            Self::Str => Some(Self::Str),
            _ => None,
        }
    }

    pub fn is_mutable(&self) -> bool {
        matches!(self, Self::Of(Holder::List | Holder::Set, _) | Self::Dict(_))
    }

    /// Whether it holds code that runs later.
    pub fn is_lazy(&self) -> bool {
        matches!(self, Self::Function(_) | Self::Of(Holder::Iterator | Holder::Iterable, _))
    }
}
