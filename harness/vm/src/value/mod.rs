//! Python's values, as two words: a tag, and a number or a counted reference.

mod heap;
mod string;

use std::cell::RefCell;
use std::mem;

use compact_str::CompactString;
use dashu_int::IBig;
use pyparity_syntax::Constant;

pub use heap::{Mutable, Ref, break_cycles};
pub use string::Str;

use crate::container::{Dict, Iter, List, Range, Set, Slice, Tuple, View};
use crate::native::Native;
use crate::object::{BoundMethod, Class, Descriptor, Function, Generator, Instance, Super};

/// Every payload is one integer or pointer, which lets a value travel in two registers. That is
/// why the bools are variants, and why a float is kept as its bits.
#[derive(Default)]
#[repr(u64)]
pub enum Value {
    /// An integer that does not fit [`Value::Int`].
    Big(Ref<IBig>),
    Str(Ref<Str>),
    Tuple(Ref<Tuple>),
    List(Ref<List>),
    Dict(Ref<Dict>),
    Set(Ref<Set>),
    FrozenSet(Ref<Set>),
    View(Ref<View>),
    Range(Ref<Range>),
    Slice(Ref<Slice>),
    Iter(Ref<Iter>),
    Generator(Ref<Generator>),
    Function(Ref<Function>),
    Method(Ref<BoundMethod>),
    Class(Ref<Class>),
    Instance(Ref<Instance>),
    Descriptor(Ref<Descriptor>),
    Super(Ref<Super>),
    /// A variable that closures share. Programs never see it.
    Cell(Ref<RefCell<Value>>),
    /// What a variable holds before it is assigned. Programs never see it.
    #[default]
    Unbound = FIRST_INLINE_TAG,
    None,
    False,
    True,
    Ellipsis,
    NotImplemented,
    /// The third argument of `__exit__`, which has nothing to look at.
    Traceback,
    Int(i64),
    Float(Float),
    Native(&'static Native),
}

/// With the references first, one comparison tells that dropping a value needs nothing more.
const FIRST_INLINE_TAG: u64 = 19;

#[derive(Clone, Copy)]
pub struct Float(u64);

impl Float {
    #[inline(always)]
    pub fn get(self) -> f64 {
        f64::from_bits(self.0)
    }
}

impl Value {
    /// Which variant this is.
    #[inline(always)]
    pub fn tag(&self) -> u64 {
        // SAFETY: an enum with `repr(u64)` starts with its tag.
        unsafe { *std::ptr::from_ref(self).cast::<u64>() }
    }

    #[inline(always)]
    fn header(&self) -> Option<&heap::Header> {
        // SAFETY: with `repr(u64)` the payload is the second word, and below this tag it is a
        // `Ref`, which points at a header.
        (self.tag() < FIRST_INLINE_TAG)
            .then(|| unsafe { *std::ptr::from_ref(self).cast::<&heap::Header>().add(1) })
    }

    /// As [`std::ptr::read`], but word by word. Values are mostly written so, and one wide load of
    /// two recent stores stalls the processor.
    ///
    /// # Safety
    /// As for [`std::ptr::read`].
    #[inline(always)]
    pub unsafe fn read(place: *const Self) -> Self {
        let words = place.cast::<mem::MaybeUninit<usize>>();
        // SAFETY: a value is two words, of which the second may be unused.
        unsafe { mem::transmute([words.read(), words.add(1).read_volatile()]) }
    }

    /// As [`mem::replace`], reading as [`Value::read`] does.
    #[inline(always)]
    pub fn replace(&mut self, new: Self) -> Self {
        // SAFETY: the place is written before anything can look at it.
        unsafe {
            let old = Self::read(self);
            std::ptr::write(self, new);
            old
        }
    }

    /// Where the object lies, if it is on the heap.
    #[inline]
    pub fn address(&self) -> Option<usize> {
        self.header().map(|header| std::ptr::from_ref(header).addr())
    }

    /// Whether both are the very same object, or the same inline value.
    #[inline]
    pub fn is(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Int(a), Self::Int(b)) => a == b,
            (Self::Float(a), Self::Float(b)) => a.0 == b.0,
            (Self::Native(a), Self::Native(b)) => std::ptr::eq(*a, *b),
            _ => self.tag() == other.tag() && self.address() == other.address(),
        }
    }

    /// Drops the value, without a call unless it is the last reference.
    #[inline(always)]
    pub fn release(self) {
        #[inline(never)]
        fn drop_last(_: Value) {}

        if let Some(last) = self.release_unless_last() {
            drop_last(last);
        }
    }

    /// Drops the value, unless that would free it.
    #[inline(always)]
    pub fn release_unless_last(self) -> Option<Self> {
        match self.header() {
            Some(header) if header.count.get() == 1 => return Some(self),
            Some(header) => header.count.update(|count| count - 1),
            None => {}
        }
        mem::forget(self);
        None
    }

    /// The truth of `None`, a bool or a small int.
    #[inline(always)]
    pub fn inline_truth(&self) -> Option<bool> {
        // Tests in a row, since a table of jumps is harder to predict.
        let is_true = matches!(self, Self::True);
        if is_true || matches!(self, Self::False | Self::None) {
            return Some(is_true);
        }
        if let Self::Int(int) = self { Some(*int != 0) } else { None }
    }

    #[inline(always)]
    pub fn is_bound(&self) -> bool {
        !matches!(self, Self::Unbound)
    }

    #[inline(always)]
    pub fn is_none(&self) -> bool {
        matches!(self, Self::None)
    }

    /// The value of a bool or of an int that fits.
    #[inline]
    pub fn as_i64(&self) -> Option<i64> {
        match self {
            Self::Int(int) => Some(*int),
            Self::False => Some(0),
            Self::True => Some(1),
            _ => None,
        }
    }

    /// The value of any bool or int.
    pub fn as_big(&self) -> Option<IBig> {
        match self {
            Self::Big(big) => Some(IBig::clone(big)),
            _ => self.as_i64().map(IBig::from),
        }
    }

    /// The name of the value's class.
    pub fn type_name(&self) -> &str {
        match self {
            Self::Instance(instance) => &instance.class.name,
            _ => self.builtin_type(),
        }
    }

    /// The name of the value's class if that is built in, and `object` for an instance.
    pub fn builtin_type(&self) -> &'static str {
        match self {
            Self::None => "NoneType",
            Self::False | Self::True => "bool",
            Self::Ellipsis => "ellipsis",
            Self::NotImplemented => "NotImplementedType",
            Self::Traceback => "traceback",
            Self::Int(_) | Self::Big(_) => "int",
            Self::Float(_) => "float",
            Self::Native(native) => native.type_name(),
            Self::Str(_) => "str",
            Self::Tuple(_) => "tuple",
            Self::List(_) => "list",
            Self::Dict(_) => "dict",
            Self::Set(_) => "set",
            Self::FrozenSet(_) => "frozenset",
            Self::View(view) => view.part.view_name(),
            Self::Range(_) => "range",
            Self::Slice(_) => "slice",
            Self::Iter(iter) => iter.type_name(),
            Self::Generator(_) => "generator",
            Self::Function(_) => "function",
            Self::Method(method) => method.type_name(),
            Self::Class(_) => "type",
            Self::Descriptor(descriptor) => descriptor.type_name(),
            Self::Super(_) => "super",
            Self::Instance(_) | Self::Unbound | Self::Cell(_) => "object",
        }
    }
}

impl Clone for Value {
    #[inline(always)]
    fn clone(&self) -> Self {
        // SAFETY: the copy's reference, if it has one, is counted at once.
        let copy = unsafe { Self::read(self) };
        if let Some(header) = copy.header() {
            header.count.update(|count| count + 1);
        }
        copy
    }
}

impl<T: Default> Mutable for RefCell<T> {
    fn empty(&self) {
        self.take();
    }
}

impl From<bool> for Value {
    #[inline(always)]
    fn from(truth: bool) -> Self {
        if truth { Self::True } else { Self::False }
    }
}

impl From<i64> for Value {
    #[inline(always)]
    fn from(int: i64) -> Self {
        Self::Int(int)
    }
}

/// For lengths and positions, which always fit.
impl From<usize> for Value {
    #[inline(always)]
    fn from(size: usize) -> Self {
        Self::Int(size as i64)
    }
}

impl From<IBig> for Value {
    #[inline]
    fn from(big: IBig) -> Self {
        i64::try_from(&big).map_or_else(|_| Self::Big(Ref::new(big)), Self::Int)
    }
}

impl From<f64> for Value {
    #[inline(always)]
    fn from(float: f64) -> Self {
        Self::Float(Float(float.to_bits()))
    }
}

impl From<Str> for Value {
    #[inline(always)]
    fn from(text: Str) -> Self {
        Self::Str(Ref::new(text))
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Str::copy_of(text, string::count_chars(text))
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        let is_short = text.len() <= size_of::<CompactString>();
        if is_short { text.as_str().into() } else { Str::new(text.into()).into() }
    }
}

impl From<CompactString> for Value {
    fn from(text: CompactString) -> Self {
        Str::new(text).into()
    }
}

impl From<&Constant> for Value {
    fn from(constant: &Constant) -> Self {
        match constant {
            Constant::None => Self::None,
            Constant::Ellipsis => Self::Ellipsis,
            Constant::Bool(truth) => (*truth).into(),
            Constant::Int(int) => IBig::from(int.clone()).into(),
            Constant::Float(float) => (*float).into(),
            Constant::Str(text) => text.clone().into(),
        }
    }
}

/// A copy of a value in a cell, without the two writes that mark the cell as borrowed.
///
/// `select` only finds the value: it must not borrow the cell.
#[inline(always)]
pub fn peek<T>(cell: &RefCell<T>, select: impl FnOnce(&T) -> Option<&Value>) -> Option<Value> {
    // SAFETY: nothing borrows the cell before the reference is gone.
    select(unsafe { cell.try_borrow_unguarded() }.ok()?).filter(|value| value.is_bound()).cloned()
}
