//! Ends a run that takes far more memory than its heap limit.
//!
//! The collector checks the limit only at safepoints, and only for what a program can reach. One call of a built-in,
//! such as `Array(4e9).fill(0)`, has no safepoint, and the parser's and the compilers' memory is no part of the heap.
#![allow(unsafe_code)]

use crate::recycler::Recycler;
use std::alloc::{GlobalAlloc, Layout};
use std::cell::Cell;

/// Garbage, a list that is being copied to grow, and the gaps between blocks come on top of live data.
const TIMES_THE_HEAP: usize = 4;
/// For the engine itself, and for compiling.
const SPARE_MEGABYTES: usize = 256;
const PAGES_PER_MEGABYTE: usize = 16;

thread_local! {
    static MOST_PAGES: Cell<usize> = const { Cell::new(usize::MAX) };
    static IS_EXHAUSTED: Cell<bool> = const { Cell::new(false) };
}

pub fn set_for_heap(megabytes: u32) {
    let all = (megabytes as usize).saturating_mul(TIMES_THE_HEAP).saturating_add(SPARE_MEGABYTES);
    MOST_PAGES.set(all.saturating_mul(PAGES_PER_MEGABYTE));
}

/// Also lifts the ceiling, so that the failure can be reported.
pub fn note_exhaustion() {
    IS_EXHAUSTED.set(true);
    MOST_PAGES.set(usize::MAX);
}

pub fn is_exhausted() -> bool {
    IS_EXHAUSTED.get()
}

/// The size of the memory counts the collected heap too.
#[inline]
fn check(allocation: *mut u8) -> *mut u8 {
    if allocation.is_null() || std::arch::wasm32::memory_size(0) > MOST_PAGES.get() {
        note_exhaustion();
        std::process::abort();
    }
    allocation
}

struct Bounded;

#[global_allocator]
static ALLOCATOR: Bounded = Bounded;

// SAFETY: every call goes to the recycler as it is, and `check` returns its result or does not return.
unsafe impl GlobalAlloc for Bounded {
    #[inline(never)]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are the same.
        check(unsafe { Recycler.alloc(layout) })
    }

    #[inline(never)]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as above.
        check(unsafe { Recycler.alloc_zeroed(layout) })
    }

    #[inline(never)]
    unsafe fn realloc(&self, old: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: as above.
        check(unsafe { Recycler.realloc(old, layout, size) })
    }

    #[inline(never)]
    unsafe fn dealloc(&self, old: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { Recycler.dealloc(old, layout) }
    }
}
