//! The growable run of values behind an object's elements and its out-of-line properties.

use crate::Vm;
use heap::{Heap, Tracer};
use layout::cell::storage::*;
use layout::{Address, Value};

/// Points at the first value. It does not know how many of its values are initialized: its object does.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Storage(Address);

impl Storage {
    /// As in V8, where a longer array is a dictionary.
    pub const MAX_CAPACITY: u32 = 1 << 27;

    /// Uninitialized, with exactly this capacity.
    #[inline]
    pub(crate) fn new(vm: &Vm, capacity: u32) -> Storage {
        if capacity == 0 {
            return Storage(EMPTY);
        }
        let start = vm.heap.allocate(HEADER_SIZE + capacity * 8);
        // SAFETY: the allocation is fresh.
        unsafe { start.write(0, [0, capacity]) };
        Storage(start.offset(HEADER_SIZE))
    }

    /// Starts with these values, and has at least this capacity.
    #[inline]
    pub(crate) fn from_values(vm: &Vm, values: &[Value], capacity: u32) -> Storage {
        let rounded = if capacity == 0 { 0 } else { Heap::rounded_size(HEADER_SIZE + capacity * 8) / 8 - 1 };
        let storage = Storage::new(vm, rounded);
        debug_assert!(values.len() <= capacity as usize);
        // SAFETY: the storage is fresh and large enough.
        unsafe { crate::copy(values, storage.0.pointer()) };
        storage
    }

    #[inline(always)]
    pub fn capacity(self) -> u32 {
        // SAFETY: all storage has a header.
        unsafe { self.0.back(CAPACITY_BEFORE).read(0) }
    }

    #[inline(always)]
    fn shifted(self) -> u32 {
        // SAFETY: as above.
        unsafe { self.0.back(SHIFTED_BEFORE).read(0) }
    }

    /// Drops values from the front in constant time, by moving the header over them.
    pub(crate) fn shift(self, count: u32) -> Storage {
        assert!(count <= self.capacity());
        let (header, rest) = ([self.shifted() + count, self.capacity() - count], self.0.offset(count * 8));
        if count != 0 {
            // SAFETY: the header lands on the last dropped value.
            unsafe { rest.back(HEADER_SIZE).write(0, header) };
        }
        Storage(rest)
    }

    /// Takes back room that [`Storage::shift`] gave up, if there is enough. The values there are uninitialized.
    pub(crate) fn unshift(self, count: u32) -> Option<Storage> {
        let (header, whole) = ([self.shifted().checked_sub(count)?, self.capacity() + count], self.0.back(count * 8));
        // SAFETY: the header lands within the allocation, before every value in use.
        unsafe { whole.back(HEADER_SIZE).write(0, header) };
        Some(Storage(whole))
    }

    #[inline(always)]
    pub(crate) fn values<'a>(self, count: u32) -> &'a mut [Value] {
        debug_assert!(count <= self.capacity());
        // SAFETY: the count is within the capacity, any bits are a `Value`, and callers keep the slice only briefly.
        unsafe { std::slice::from_raw_parts_mut(self.0.pointer(), count as usize) }
    }

    #[inline]
    pub(crate) fn trace_first(self, count: u32, tracer: &mut Tracer) {
        if self.0 != EMPTY {
            tracer.mark_storage(self.0.back(HEADER_SIZE + self.shifted() * 8));
            tracer.mark_values(self.values(count));
        }
    }
}
