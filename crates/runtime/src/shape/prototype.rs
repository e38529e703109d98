//! Knowing that a prototype chain has not changed, without walking it.
//!
//! ```js
//! point.toString();   // found two prototypes up
//! ```
//!
//! The receiver's shape says that `point` has no `toString` of its own, and which its prototype is. It says nothing
//! about what the prototypes hold. So each prototype has a [`Validity`], which stops holding when that object or one
//! above it gains, loses or redefines a property. Assigning to an existing property changes only its cell.

use super::{Mode, Shape};
use crate::{Object, Validity, Vm};
use contract::Assumption;
use layout::cell::validity::HOLDS;

impl Vm {
    /// A validity that holds now, and covers everything that a lookup on this shape reads beyond the shape itself.
    #[inline]
    pub fn validity(&self, shape: Shape) -> Validity {
        shape.validity.get().filter(|validity| validity.holds()).unwrap_or_else(|| self.renew_validity(shape))
    }

    #[cold]
    fn renew_validity(&self, shape: Shape) -> Validity {
        let (mut stale, mut above) = (Vec::new(), None);
        for prototype in std::iter::successors(shape.prototype(), |object| object.shape().prototype()) {
            above = prototype.shape().validity.get().filter(|validity| validity.holds());
            if above.is_some() {
                break;
            }
            stale.push(prototype);
        }
        let mut extend = |shape: Shape, no_elements: bool| {
            let validity = Validity::new(self, no_elements && above.is_none_or(Validity::no_elements));
            above.inspect(|above| self.shapes.heirs.borrow_mut().entry(above.address()).or_default().push(validity));
            shape.validity.set(Some(validity));
            above = Some(validity);
        };
        stale.into_iter().rev().for_each(|prototype| extend(prototype.shape(), !prototype.may_have_elements()));
        if let Some(cells) = shape.cells {
            let object = cells.read().owner;
            extend(shape, object.is_some_and(|object| !object.may_have_elements()));
        }
        let validity = above.unwrap_or_else(|| Validity::new(self, true));
        shape.validity.set(Some(validity));
        validity
    }

    /// Whether an index that the object itself lacks is sure to be missing from its prototypes.
    #[inline]
    pub fn inherits_no_elements(&self, object: Object) -> bool {
        self.validity(object.shape()).no_elements()
    }

    /// Notes that the properties of an object are changing, in case it is a prototype.
    pub(crate) fn break_chain(&self, shape: Shape) {
        if shape.mode() != Mode::Cells {
            return;
        }
        let mut pending: Vec<Validity> = shape.validity.take().into_iter().collect();
        while let Some(validity) = pending.pop() {
            validity.store(HOLDS, false);
            self.invalidate(Assumption::PrototypeChain(validity.address()), "prototype chain changed");
            pending.extend(self.shapes.heirs.borrow_mut().remove(&validity.address()).into_iter().flatten());
        }
    }
}
