//! Typed handles to cells, and what the collector needs to know about each kind.

/// Declares a handle: the address of a live cell of a known kind. Equality is identity.
macro_rules! handle {
    ($(#[$doc:meta])* $name:ident $(, $tag:ident)?) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[repr(transparent)]
        pub struct $name(std::num::NonZeroU32);

        #[allow(dead_code)]
        impl $name {
            /// The handle for an address that is known to hold this kind of cell.
            #[inline(always)]
            pub fn at(address: layout::Address) -> $name {
                debug_assert!(address.0 >= layout::Address::RESERVED);
                // SAFETY: no cell is at address zero.
                $name(unsafe { std::num::NonZeroU32::new_unchecked(address.0) })
            }

            #[inline(always)]
            pub fn address(self) -> layout::Address {
                layout::Address(self.0.get())
            }

            #[inline(always)]
            pub(crate) fn load<T: Copy>(self, offset: u32) -> T {
                // SAFETY: the cell is live, and this crate passes only the offsets that `layout` gives for its kind.
                unsafe { self.address().read(offset) }
            }

            #[inline(always)]
            pub(crate) fn store<T: Copy>(self, offset: u32, value: T) {
                // SAFETY: as for `load`.
                unsafe { self.address().write(offset, value) }
            }

            /// Stores a value, with the write barrier.
            #[inline(always)]
            pub(crate) fn store_value(self, offset: u32, value: layout::Value) {
                self.store(offset, value);
                heap::write_barrier(self.address(), value);
            }

            #[inline(always)]
            fn allocate(heap: &heap::Heap, kind: layout::CellKind, first_word: layout::Address, size: u32) -> $name {
                let cell = $name::at(heap.allocate(size));
                cell.store(0, kind.header(first_word));
                cell
            }
        }

        impl $crate::Trace for $name {
            fn trace(&self, tracer: &mut heap::Tracer) {
                tracer.mark(self.address());
            }
        }

        $(impl From<$name> for layout::Value {
            #[inline(always)]
            fn from(cell: $name) -> layout::Value {
                layout::Value::tagged(layout::Tag::$tag, cell.address().0)
            }
        })?
    };
}

mod cells;
mod collect;
mod record;
mod roots;
mod trace;

pub use cells::*;
pub use record::*;
pub use roots::*;
pub use trace::*;
