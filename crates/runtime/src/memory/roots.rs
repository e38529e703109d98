//! The values that only Rust locals hold. The collector cannot see those, so they are listed here.

use crate::{Trace, Vm};
use heap::Tracer;
use layout::Value;
use std::cell::UnsafeCell;

#[derive(Default)]
pub(crate) struct Roots(UnsafeCell<Vec<Value>>);

impl Roots {
    #[inline(always)]
    fn with<T>(&self, action: impl FnOnce(&mut Vec<Value>) -> T) -> T {
        // SAFETY: the actions in this file call nothing that could come back here.
        action(unsafe { &mut *self.0.get() })
    }
}

impl Trace for Roots {
    fn trace(&self, tracer: &mut Tracer) {
        self.with(|roots| tracer.mark_values(roots));
    }
}

/// Releases, when it is dropped, whatever was rooted since it was opened.
#[must_use]
pub struct RootScope<'a> {
    roots: &'a Roots,
    length: usize,
}

impl RootScope<'_> {
    /// Releases the scope's roots and keeps it open, as at the top of a loop.
    #[inline(always)]
    pub fn clear(&self) {
        self.roots.with(|roots| roots.truncate(self.length));
    }
}

impl Drop for RootScope<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        self.clear();
    }
}

impl Vm {
    /// Keeps a cell alive until the innermost scope ends.
    #[inline(always)]
    pub fn root<T: Into<Value> + Copy>(&self, cell: T) -> T {
        let value = cell.into();
        if value.is_cell() {
            self.roots.with(|roots| roots.push(value));
        }
        cell
    }

    #[inline]
    pub fn root_all(&self, values: &[Value]) {
        values.iter().for_each(|&value| _ = self.root(value));
    }

    #[inline(always)]
    pub fn scope(&self) -> RootScope<'_> {
        RootScope { roots: &self.roots, length: self.roots.with(|roots| roots.len()) }
    }
}
