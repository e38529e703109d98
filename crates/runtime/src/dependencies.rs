//! Which optimized code relies on which assumption, and the protectors that stand for untouched built-ins.

use crate::{Name, Object, Vm};
use contract::{Assumption, Protector};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::cell::{Cell, RefCell};

#[derive(Default)]
pub(crate) struct Dependencies {
    code: RefCell<FxHashMap<Assumption, SmallVec<u32, 2>>>,
    /// One bit for each protector.
    broken: Cell<u32>,
    /// The objects are built-ins, which [`Vm::protect`] keeps alive.
    pub protected: RefCell<Vec<(Object, Name, Protector)>>,
}

impl Vm {
    /// Asks for [`Jit::invalidate`](crate::Jit::invalidate) when the assumption fails. The code must keep alive the
    /// cell that the assumption names.
    pub fn depend(&self, assumption: Assumption, code: u32) {
        self.dependencies.code.borrow_mut().entry(assumption).or_default().push(code);
    }

    /// Drops the dependencies of code that is gone.
    pub fn retain_dependencies(&self, is_alive: impl Fn(u32) -> bool) {
        self.dependencies.code.borrow_mut().retain(|_, dependents| {
            dependents.retain(|code| is_alive(*code));
            !dependents.is_empty()
        });
    }

    /// The reason is V8's, less its leading "dependent".
    #[inline(never)]
    pub fn invalidate(&self, assumption: Assumption, reason: &'static str) {
        let dependents = self.dependencies.code.borrow_mut().remove(&assumption);
        for code in dependents.into_iter().flatten() {
            self.jit().inspect(|jit| jit.invalidate(self, code, assumption, reason));
        }
    }

    #[inline]
    pub fn is_intact(&self, protector: Protector) -> bool {
        self.dependencies.broken.get() & 1 << protector as u32 == 0
    }

    /// From now on, adding, changing or deleting this property of a built-in object, or changing that object's
    /// prototype, breaks the protector. The property need not exist.
    pub fn protect(&self, protector: Protector, object: Object, name: Name) {
        self.use_cells(object);
        object.dictionary().write().is_protected = true;
        self.dependencies.protected.borrow_mut().push((object, name, protector));
    }

    /// No name means a change of prototype.
    pub(crate) fn check_protectors(&self, object: Object, name: Option<Name>) {
        if object.shape().cells.is_some_and(|cells| cells.read().is_protected) {
            for &(holder, watched, protector) in self.dependencies.protected.borrow().iter() {
                if holder == object && name.is_none_or(|name| name == watched) {
                    self.dependencies.broken.update(|broken| broken | 1 << protector as u32);
                    self.invalidate(Assumption::Intact(protector), "property cell changed");
                }
            }
        }
    }
}
