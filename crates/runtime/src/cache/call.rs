//! What a call site has called. It holds its targets weakly, so that a site keeps no closure's variables alive.

use crate::{ArraySite, Gc, Info, Object, Vm};
use contract::{CallFeedback, TargetState};
use heap::{Tracer, is_marked};
use layout::Address;
use std::cell::Cell;

/// A `Call` slot of a feedback vector.
#[repr(transparent)]
pub struct CallCache(Cell<CallFeedback>);

/// The next step: one function, then any closure of one function, then anything.
fn widen(state: TargetState, target: Address, callee: Object) -> (TargetState, Address) {
    let info = |function: Object| function.as_closure().map(|closure| closure.info().address());
    match (state, info(callee)) {
        (TargetState::Uninitialized, _) => (TargetState::Exact, callee.address()),
        (TargetState::Exact, _) if target == callee.address() => (state, target),
        (TargetState::Exact, Some(shared)) if info(Object::at(target)) == Some(shared) => {
            (TargetState::AnyClosure, shared)
        }
        (TargetState::AnyClosure, Some(shared)) if target == shared => (state, target),
        _ => (TargetState::Generic, Address::NULL),
    }
}

impl CallCache {
    #[inline(always)]
    pub fn feedback(&self) -> CallFeedback {
        self.0.get()
    }

    #[inline(always)]
    pub fn update(&self, change: impl FnOnce(&mut CallFeedback)) {
        // SAFETY: no caller's change reaches the slot by another way.
        change(unsafe { &mut *self.0.as_ptr() });
    }

    /// `owner` is the function whose site this is.
    #[inline(always)]
    pub fn record(&self, owner: Info, callee: Object) {
        self.update(|feedback| feedback.count = feedback.count.wrapping_add(1));
        if self.feedback().target != callee.address() && self.feedback().state != TargetState::Generic {
            self.record_other(owner, callee);
        }
    }

    #[inline(never)]
    fn record_other(&self, owner: Info, callee: Object) {
        self.update(|feedback| (feedback.state, feedback.target) = widen(feedback.state, feedback.target, callee));
        if self.feedback().state == TargetState::Exact {
            owner.barrier();
        }
    }

    /// Notes the function that `call` or `apply` passed the call on to, or a construct's `new.target`.
    #[inline]
    pub fn record_inner(&self, owner: Info, inner: Object) {
        if self.feedback().inner != inner.address() && self.feedback().inner_state != TargetState::Generic {
            self.update(|feedback| {
                (feedback.inner_state, feedback.inner) = widen(feedback.inner_state, feedback.inner, inner);
            });
            owner.barrier();
        }
    }

    /// For a site that calls `Array`.
    pub fn array_site(&self, vm: &Vm) -> Option<Gc<ArraySite>> {
        (self.feedback().inner_state == TargetState::Uninitialized).then(|| {
            if self.feedback().inner.is_null() {
                let site = ArraySite::new(vm);
                self.update(|feedback| feedback.inner = site.address());
            }
            Gc::at(self.feedback().inner)
        })
    }

    pub(crate) fn trace(&self, tracer: &mut Tracer) {
        let feedback = self.feedback();
        for (state, target) in [(feedback.state, feedback.target), (feedback.inner_state, feedback.inner)] {
            // A closure that dies leaves its function in its place, so that must live on.
            match state {
                TargetState::Exact => _ = Object::at(target).as_closure().inspect(|f| tracer.mark(f.info().address())),
                _ => tracer.mark(target),
            }
        }
    }

    pub(crate) fn forget_dead_targets(&self) {
        let forget = |state: &mut TargetState, target: &mut Address| {
            if *state == TargetState::Exact && !is_marked(*target) {
                (*state, *target) = match Object::at(*target).as_closure() {
                    Some(closure) => (TargetState::AnyClosure, closure.info().address()),
                    None => (TargetState::Generic, Address::NULL),
                };
            }
        };
        self.update(|feedback| {
            forget(&mut feedback.state, &mut feedback.target);
            forget(&mut feedback.inner_state, &mut feedback.inner);
        });
    }
}
