//! How the collector looks inside Rust values.

use crate::{Exotic, Vm};
use heap::Tracer;
use layout::Value;
use std::cell::{Cell, OnceCell, RefCell};
use std::collections::{BTreeMap, HashMap, VecDeque};

/// Implement it with [`impl_trace!`](crate::impl_trace) unless the type holds something weakly or owns much memory.
pub trait Trace: 'static {
    /// Marks every cell that this value keeps alive.
    fn trace(&self, tracer: &mut Tracer);

    /// Whether [`Trace::sweep`] must be called.
    fn holds_weakly(&self) -> bool {
        false
    }

    /// Called once marking is over, to forget each weakly held cell for which [`is_marked`](heap::is_marked) is false.
    /// It may not allocate in the heap.
    fn sweep(&mut self, _vm: &Vm) {}

    /// The bytes that the value owns outside the heap. Report growth with [`Vm::add_pressure`](crate::Vm::add_pressure).
    fn external_size(&self) -> usize {
        0
    }

    /// For the hidden value of an exotic object.
    fn as_exotic(&self) -> Option<&dyn Exotic> {
        None
    }
}

/// Implements [`Trace`] by listing the fields that hold references: `impl_trace!(Pair { left, right });`.
#[macro_export]
macro_rules! impl_trace {
    ($type:ty { $($field:tt),* $(,)? }) => {
        impl $crate::Trace for $type {
            fn trace(&self, _tracer: &mut $crate::Tracer) {
                $($crate::Trace::trace(&self.$field, _tracer);)*
            }
        }
    };
}

impl Trace for Value {
    #[inline]
    fn trace(&self, tracer: &mut Tracer) {
        tracer.mark_value(*self);
    }
}

macro_rules! trace_each {
    ($($container:ty),*) => {
        $(impl<T: Trace> Trace for $container {
            fn trace(&self, tracer: &mut Tracer) {
                self.iter().for_each(|item| item.trace(tracer));
                tracer.count_work(self.iter().len() * size_of::<T>());
            }
        })*
    };
}

trace_each!(Option<T>, Vec<T>, VecDeque<T>, Box<[T]>);

impl<T: Trace, const N: usize> Trace for [T; N] {
    fn trace(&self, tracer: &mut Tracer) {
        self.iter().for_each(|item| item.trace(tracer));
    }
}

impl<A: Trace, B: Trace> Trace for (A, B) {
    fn trace(&self, tracer: &mut Tracer) {
        self.0.trace(tracer);
        self.1.trace(tracer);
    }
}

impl<K: Trace, V: Trace, S: 'static> Trace for HashMap<K, V, S> {
    fn trace(&self, tracer: &mut Tracer) {
        for (key, value) in self {
            key.trace(tracer);
            value.trace(tracer);
        }
        tracer.count_work(self.len() * size_of::<(K, V)>());
    }
}

impl<K: 'static, V: Trace> Trace for BTreeMap<K, V> {
    fn trace(&self, tracer: &mut Tracer) {
        self.values().for_each(|value| value.trace(tracer));
        tracer.count_work(self.len() * size_of::<(K, V)>());
    }
}

impl<T: Trace + Copy> Trace for Cell<T> {
    fn trace(&self, tracer: &mut Tracer) {
        self.get().trace(tracer);
    }
}

impl<T: Trace> Trace for OnceCell<T> {
    fn trace(&self, tracer: &mut Tracer) {
        self.get().inspect(|value| value.trace(tracer));
    }
}

impl<T: Trace> Trace for RefCell<T> {
    fn trace(&self, tracer: &mut Tracer) {
        self.borrow().trace(tracer);
    }

    fn holds_weakly(&self) -> bool {
        self.borrow().holds_weakly()
    }

    fn sweep(&mut self, vm: &Vm) {
        self.get_mut().sweep(vm);
    }

    fn external_size(&self) -> usize {
        self.borrow().external_size()
    }
}

impl_trace!(bool {});
impl_trace!(u32 {});
impl_trace!(f64 {});
impl_trace!(String {});
impl_trace!(&'static str {});
