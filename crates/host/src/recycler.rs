//! Keeps small freed blocks for reuse, in front of the system's allocator.
//!
//! Parsers, compilers and built-ins make many short-lived lists and strings. The system's allocator searches, splits and
//! merges for each, which was up to a sixth of their time. A list of free blocks for each size takes a load and a store.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::ptr::null_mut;

/// Sizes are rounded up to a multiple of this.
const STEP: usize = 16;
const ALIGNMENT: usize = 8;
const CLASSES: usize = 16;
/// A list that holds this much gives further blocks back, so at most 8 MB lie idle.
const MOST_BYTES_IN_LIST: usize = 512 << 10;

/// Each free block starts with the address of the next.
struct List {
    first: Cell<*mut u8>,
    bytes: Cell<usize>,
}

thread_local! {
    static LISTS: [List; CLASSES] = const { [const { List { first: Cell::new(null_mut()), bytes: Cell::new(0) } }; CLASSES] };
}

/// The list for a small block, and the layout that all of its blocks have.
#[inline(always)]
fn class_of(layout: Layout) -> Option<(usize, Layout)> {
    let class = layout.size().wrapping_sub(1) / STEP;
    (class < CLASSES && layout.align() <= ALIGNMENT).then_some(())?;
    Some((class, Layout::from_size_align((class + 1) * STEP, ALIGNMENT).ok()?))
}

pub struct Recycler;

// SAFETY: a small block always comes from the system, and goes back to it, with its class's layout, which covers the one
// that was asked for. It is on a list only while it is free. The engine has one thread.
unsafe impl GlobalAlloc for Recycler {
    #[inline(always)]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises, and that a listed block holds a link.
        unsafe {
            let Some((class, layout)) = class_of(layout) else { return System.alloc(layout) };
            let block = LISTS.with(|lists| lists[class].first.get());
            if block.is_null() {
                return System.alloc(layout);
            }
            LISTS.with(|lists| {
                lists[class].first.set(block.cast::<*mut u8>().read());
                lists[class].bytes.update(|bytes| bytes - layout.size());
            });
            block
        }
    }

    #[inline(always)]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe {
            let Some((class, layout)) = class_of(layout) else { return System.dealloc(block, layout) };
            if LISTS.with(|lists| lists[class].bytes.get()) >= MOST_BYTES_IN_LIST {
                return System.dealloc(block, layout);
            }
            LISTS.with(|lists| {
                block.cast::<*mut u8>().write(lists[class].first.replace(block));
                lists[class].bytes.update(|bytes| bytes + layout.size());
            });
        }
    }

    #[inline(always)]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as above.
        unsafe {
            let block =
                if class_of(layout).is_some() { self.alloc(layout) } else { return System.alloc_zeroed(layout) };
            if !block.is_null() {
                block.write_bytes(0, layout.size());
            }
            block
        }
    }

    #[inline(always)]
    unsafe fn realloc(&self, old: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: as above. The caller promises that the new size makes a valid layout.
        unsafe {
            let wanted = Layout::from_size_align_unchecked(size, layout.align());
            match (class_of(layout), class_of(wanted)) {
                (None, None) => System.realloc(old, layout, size),
                (from, to) if from == to => old,
                _ => {
                    let new = self.alloc(wanted);
                    if !new.is_null() {
                        new.copy_from_nonoverlapping(old, size.min(layout.size()));
                        self.dealloc(old, layout);
                    }
                    new
                }
            }
        }
    }
}
