//! Counted references to the values that live on the heap.
//!
//! `Rc` would not do for three reasons. The count must lie at the same place for every type, so
//! that copying a value needs no dispatch. Freeing a list nested a million deep must not recurse.
//! And the cycles that a program leaves behind must be freed when it ends.

use std::alloc::{self, Layout};
use std::cell::{Cell, RefCell};
use std::marker::PhantomData;
use std::mem::ManuallyDrop;
use std::ops::Deref;
use std::ptr::NonNull;

/// Nested values are freed this deep at a time.
const MAX_FREE_DEPTH: u32 = 64;
const UNTRACKED: usize = usize::MAX;
/// Blocks are sized in steps of this, and each size has its own spares.
const GRAIN: usize = 16;
const SIZES: usize = 24;
/// None in a checked build, where a sanitizer should see every block freed.
const MOST_SPARES: u32 = if cfg!(debug_assertions) { 0 } else { 64 };

/// A thread's objects. It has no destructor, which makes it quick to reach; [`break_cycles`]
/// gives back its memory.
struct Heap {
    /// The live objects that could be part of a cycle, each with the function that empties it.
    tracked: ManuallyDrop<RefCell<Vec<Erased>>>,
    /// Objects that were too deep to free at once, each with the function that frees it.
    postponed: ManuallyDrop<RefCell<Vec<Erased>>>,
    free_depth: Cell<u32>,
    spares: [Spares; SIZES],
}

/// Freed blocks of one size, each of which starts with the address of the next.
struct Spares {
    first: Cell<Option<NonNull<u8>>>,
    count: Cell<u32>,
}

type Erased = (NonNull<Header>, unsafe fn(NonNull<Header>));

#[inline(always)]
fn heap() -> &'static Heap {
    thread_local! {
        static HEAP: Heap = const {
            Heap {
                tracked: ManuallyDrop::new(RefCell::new(Vec::new())),
                postponed: ManuallyDrop::new(RefCell::new(Vec::new())),
                free_depth: Cell::new(0),
                spares: [const { Spares { first: Cell::new(None), count: Cell::new(0) } }; SIZES],
            }
        };
    }
    // SAFETY: it is never dropped, and a reference to cells cannot leave its thread.
    unsafe { &*HEAP.with(std::ptr::from_ref) }
}

impl Heap {
    const fn layout(grains: usize) -> Layout {
        match Layout::from_size_align(grains * GRAIN, GRAIN) {
            Ok(layout) => layout,
            Err(_) => panic!("a small size and a power of two"),
        }
    }

    #[inline(always)]
    fn take_spare(&self, grains: usize) -> Option<NonNull<u8>> {
        let spares = &self.spares[grains];
        let block = spares.first.get()?;
        // SAFETY: `give_back` wrote the address of the next there.
        spares.first.set(unsafe { block.cast().read() });
        spares.count.update(|count| count - 1);
        Some(block)
    }

    #[inline(always)]
    fn allocate(&self, grains: usize) -> NonNull<u8> {
        self.take_spare(grains).unwrap_or_else(|| {
            // SAFETY: every object has a header, so the size is not zero.
            let block = unsafe { alloc::alloc(Self::layout(grains)) };
            NonNull::new(block).unwrap_or_else(|| alloc::handle_alloc_error(Self::layout(grains)))
        })
    }

    /// # Safety
    /// `block` came from `allocate` with the same size, and is no longer used.
    #[inline(always)]
    unsafe fn give_back(&self, block: NonNull<u8>, grains: usize) {
        let spares = &self.spares[grains];
        // SAFETY: as the caller promises.
        unsafe {
            if spares.count.get() == MOST_SPARES {
                return alloc::dealloc(block.as_ptr(), Self::layout(grains));
            }
            block.cast().write(spares.first.replace(Some(block)));
        }
        spares.count.update(|count| count + 1);
    }
}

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
    const GRAINS: usize = {
        assert!(size_of::<Counted<T>>() <= (SIZES - 1) * GRAIN && align_of::<T>() <= GRAIN);
        size_of::<Counted<T>>().div_ceil(GRAIN)
    };

    #[inline(always)]
    pub fn new(object: T) -> Self {
        Self::build(|| object)
    }

    /// Allocates first, so that the object is built in its place instead of being copied there.
    #[inline(always)]
    pub fn build(make: impl FnOnce() -> T) -> Self {
        let header = Header { count: Cell::new(1), place_in_tracked: Cell::new(UNTRACKED) };
        let counted = heap().allocate(Self::GRAINS).cast();
        // SAFETY: the block is large enough, aligned, and unused.
        unsafe { counted.write(Counted { header, object: make() }) };
        Self(counted, PhantomData)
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
        unsafe { free_without_deep_recursion((self.0.cast(), Self::free_erased)) }
    }

    /// # Safety
    /// `header` starts a `Counted<T>` to which nothing refers.
    #[inline(always)]
    unsafe fn free_erased(header: NonNull<Header>) {
        // SAFETY: it was made by `new`.
        unsafe {
            header.cast::<Counted<T>>().drop_in_place();
            heap().give_back(header.cast(), Self::GRAINS);
        }
    }
}

impl<T: Mutable> Ref<T> {
    /// As [`Ref::build`], for an object that [`break_cycles`] must empty.
    #[inline(always)]
    pub fn tracked(make: impl FnOnce() -> T) -> Self {
        let new = Self::build(make);
        new.track();
        new
    }

    #[inline(always)]
    pub fn track(&self) {
        if self.header().place_in_tracked.get() == UNTRACKED {
            let mut tracked = heap().tracked.borrow_mut();
            self.header().place_in_tracked.set(tracked.len());
            tracked.push((self.0.cast(), Self::empty_erased));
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
    let heap = heap();
    let last_tracked = || heap.tracked.borrow().last().copied();
    while let Some((header, empty)) = last_tracked() {
        // SAFETY: an object leaves the list before it is freed, and `empty` is for its type.
        unsafe { empty(header) }
    }
    heap.tracked.take();
    heap.postponed.take();
    for grains in 0..SIZES {
        while let Some(block) = heap.take_spare(grains) {
            // SAFETY: a spare was allocated with this layout, and is not in use.
            unsafe { alloc::dealloc(block.as_ptr(), Heap::layout(grains)) }
        }
    }
}

#[inline(always)]
fn untrack(header: &Header) {
    let place = header.place_in_tracked.replace(UNTRACKED);
    if place != UNTRACKED {
        let mut tracked = heap().tracked.borrow_mut();
        if let (Some(moved), Some(hole)) = (tracked.pop(), tracked.get_mut(place)) {
            *hole = moved;
            // SAFETY: the objects in the list are alive.
            unsafe { moved.0.as_ref() }.place_in_tracked.set(place);
        }
    }
}

/// # Safety
/// Nothing refers to the object, and the function frees an object of its type.
#[inline(always)]
unsafe fn free_without_deep_recursion((header, free): Erased) {
    let depth = heap().free_depth.get();
    if depth == MAX_FREE_DEPTH {
        return postpone((header, free));
    }
    heap().free_depth.set(depth + 1);
    // SAFETY: as the caller promises.
    unsafe { free(header) };
    if !heap().postponed.borrow().is_empty() && depth == 0 {
        free_postponed();
    }
    heap().free_depth.set(depth);
}

#[cold]
fn postpone(object: Erased) {
    heap().postponed.borrow_mut().push(object);
}

#[cold]
fn free_postponed() {
    let next = || heap().postponed.borrow_mut().pop();
    while let Some((header, free)) = next() {
        // SAFETY: only objects that were about to be freed are postponed.
        unsafe { free(header) }
    }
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
