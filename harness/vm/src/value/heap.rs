//! Counted references to the values that live on the heap.
//!
//! `Rc` would not do for three reasons. The count must lie at the same place for every type, so
//! that copying a value needs no dispatch. Freeing a list nested a million deep must not recurse.
//! And the cycles that a program leaves behind must be freed when it ends.

use std::cell::{Cell, RefCell};
use std::marker::PhantomData;
use std::ops::Deref;
use std::ptr::NonNull;

/// Nested values are freed this deep at a time.
const MAX_FREE_DEPTH: u32 = 64;
const UNTRACKED: usize = usize::MAX;

thread_local! {
    /// The live objects that could be part of a cycle, each with the function that empties it.
    static TRACKED: RefCell<Vec<Erased>> = const { RefCell::new(Vec::new()) };
    /// Objects that were too deep to free at once, each with the function that frees it.
    static POSTPONED: RefCell<Vec<Erased>> = const { RefCell::new(Vec::new()) };
    static FREE_DEPTH: Cell<u32> = const { Cell::new(0) };
    static ANY_POSTPONED: Cell<bool> = const { Cell::new(false) };
}

type Erased = (NonNull<Header>, unsafe fn(NonNull<Header>));

/// An object that can be made to refer to itself. Every cycle passes through one.
pub trait Mutable {
    /// Lets go of every value that the object holds.
    fn empty(&self);
}

pub(super) struct Header {
    pub(super) count: Cell<usize>,
    place_in_tracked: Cell<usize>,
}

#[repr(C)]
struct Counted<T> {
    header: Header,
    object: T,
}

#[repr(transparent)]
pub struct Ref<T>(NonNull<Counted<T>>, PhantomData<T>);

impl<T> Ref<T> {
    #[inline(always)]
    pub fn new(object: T) -> Self {
        let header = Header { count: Cell::new(1), place_in_tracked: Cell::new(UNTRACKED) };
        // Allocating first lets the object be built in its place, not built and then copied.
        let counted = Box::write(Box::new_uninit(), Counted { header, object });
        Self(Box::leak(counted).into(), PhantomData)
    }

    #[inline]
    fn header(&self) -> &Header {
        // SAFETY: this reference keeps the allocation alive.
        unsafe { &self.0.as_ref().header }
    }

    #[inline]
    pub fn is(&self, other: &Self) -> bool {
        self.0 == other.0
    }

    /// The object, if nothing else refers to it.
    #[inline]
    pub fn unique(&mut self) -> Option<&mut T> {
        if self.header().count.get() > 1 {
            return None;
        }
        // SAFETY: a count of one means that `self`, which is borrowed mutably, is the only way in.
        Some(unsafe { &mut self.0.as_mut().object })
    }

    #[inline(never)]
    fn free(&mut self) {
        untrack(self.header());
        // SAFETY: the count has reached zero, so this is the last use of the pointer.
        unsafe {
            if std::mem::needs_drop::<T>() {
                free_without_deep_recursion((self.0.cast(), Self::free_erased));
            } else {
                Self::free_erased(self.0.cast());
            }
        }
    }

    /// # Safety
    /// `header` starts a `Counted<T>` to which nothing refers.
    unsafe fn free_erased(header: NonNull<Header>) {
        // SAFETY: it came from the box in `new`.
        drop(unsafe { Box::from_raw(header.cast::<Counted<T>>().as_ptr()) });
    }
}

impl<T: Mutable> Ref<T> {
    /// As [`Ref::new`], for an object that [`break_cycles`] must empty.
    #[inline(always)]
    pub fn tracked(object: T) -> Self {
        let new = Self::new(object);
        new.track();
        new
    }

    #[inline]
    pub fn track(&self) {
        if self.header().place_in_tracked.get() == UNTRACKED {
            TRACKED.with_borrow_mut(|tracked| {
                self.header().place_in_tracked.set(tracked.len());
                tracked.push((self.0.cast(), Self::empty_erased));
            });
        }
    }

    /// # Safety
    /// `header` starts a live `Counted<T>`.
    unsafe fn empty_erased(header: NonNull<Header>) {
        let held = Self(header.cast(), PhantomData);
        held.header().count.update(|count| count + 1);
        untrack(held.header());
        held.empty();
    }
}

/// Frees the cycles that remain on this thread, by emptying every tracked object.
pub fn break_cycles() {
    while let Some((header, empty)) = TRACKED.with_borrow(|tracked| tracked.last().copied()) {
        // SAFETY: an object leaves the list before it is freed, and `empty` is for its type.
        unsafe { empty(header) }
    }
}

#[inline]
fn untrack(header: &Header) {
    let place = header.place_in_tracked.replace(UNTRACKED);
    if place != UNTRACKED {
        TRACKED.with_borrow_mut(|tracked| {
            tracked.swap_remove(place);
            if let Some((moved, _)) = tracked.get(place) {
                // SAFETY: the objects in the list are alive.
                unsafe { moved.as_ref() }.place_in_tracked.set(place);
            }
        });
    }
}

/// # Safety
/// Nothing refers to the object, and the function frees an object of its type.
#[inline(always)]
unsafe fn free_without_deep_recursion((header, free): Erased) {
    let depth = FREE_DEPTH.get();
    if depth == MAX_FREE_DEPTH {
        ANY_POSTPONED.set(true);
        return POSTPONED.with_borrow_mut(|postponed| postponed.push((header, free)));
    }
    FREE_DEPTH.set(depth + 1);
    // SAFETY: as the caller promises.
    unsafe { free(header) };
    if ANY_POSTPONED.get() && depth == 0 {
        free_postponed();
    }
    FREE_DEPTH.set(depth);
}

#[cold]
fn free_postponed() {
    while let Some((header, free)) = POSTPONED.with_borrow_mut(Vec::pop) {
        // SAFETY: only objects that were about to be freed are postponed.
        unsafe { free(header) }
    }
    ANY_POSTPONED.set(false);
}

impl<T> Deref for Ref<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        // SAFETY: this reference keeps the allocation alive.
        unsafe { &self.0.as_ref().object }
    }
}

impl<T> Clone for Ref<T> {
    #[inline(always)]
    fn clone(&self) -> Self {
        self.header().count.update(|count| count + 1);
        Self(self.0, PhantomData)
    }
}

impl<T> Drop for Ref<T> {
    #[inline(always)]
    fn drop(&mut self) {
        self.header().count.update(|count| count - 1);
        if self.header().count.get() == 0 {
            self.free();
        }
    }
}
