//! References that are 32 bits wide on every target.

use serde::{Deserialize, Serialize};

/// A place in the heap. In wasm it is a pointer; natively it is an offset into one 4 GB reservation.
///
/// The first [`Address::RESERVED`] bytes belong to no cell and always read as zero.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[repr(transparent)]
pub struct Address(pub u32);

#[cfg(not(target_arch = "wasm32"))]
static mut BASE: *mut u8 = std::ptr::null_mut();

/// Says where the reservation starts.
///
/// # Safety
/// Call it once, before any address is used.
#[cfg(not(target_arch = "wasm32"))]
pub unsafe fn set_base(base: *mut u8) {
    // SAFETY: nothing reads the base yet.
    unsafe { BASE = base }
}

impl Address {
    pub const NULL: Address = Address(0);
    pub const RESERVED: u32 = 64;

    #[inline(always)]
    pub const fn is_null(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub const fn offset(self, bytes: u32) -> Address {
        Address(self.0.wrapping_add(bytes))
    }

    #[inline(always)]
    pub const fn back(self, bytes: u32) -> Address {
        Address(self.0.wrapping_sub(bytes))
    }

    #[cfg(target_arch = "wasm32")]
    #[inline(always)]
    pub fn pointer<T>(self) -> *mut T {
        std::ptr::with_exposed_provenance_mut(self.0 as usize)
    }

    #[cfg(not(target_arch = "wasm32"))]
    #[inline(always)]
    pub fn pointer<T>(self) -> *mut T {
        // SAFETY: the base is written once, before any read.
        unsafe { BASE }.wrapping_add(self.0 as usize).cast()
    }

    /// # Safety
    /// A live cell must hold an initialized, aligned `T` at this offset.
    #[inline(always)]
    pub unsafe fn read<T: Copy>(self, offset: u32) -> T {
        // SAFETY: the caller's promise. Staying in bounds lets wasm fold the offset into the load.
        unsafe { self.pointer::<u8>().add(offset as usize).cast::<T>().read() }
    }

    /// # Safety
    /// A live cell must have room for an aligned `T` at this offset, and no Rust reference may cover it.
    #[inline(always)]
    pub unsafe fn write<T: Copy>(self, offset: u32, value: T) {
        // SAFETY: the caller's promise.
        unsafe { self.pointer::<u8>().add(offset as usize).cast::<T>().write(value) }
    }
}

impl std::fmt::Debug for Address {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{:#x}", self.0)
    }
}
