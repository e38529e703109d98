//! Object and array literals. No result is rooted.

use crate::{ArraySite, Attributes, Class, Context, Gc, MOST_INLINE_PROPERTIES, Name, Object, Root, Shape, Vm};
use layout::{Address, CellKind, Value};
use std::cell::Cell;

impl Vm {
    /// The slot remembers the finished shape, so that the object is made in one step.
    #[inline]
    pub fn create_object_literal(&self, slot: &Cell<u32>, keys: Context, values: &[Value]) -> Object {
        let shape = (slot.get() != 0).then(|| Shape::at(Address(slot.get())));
        let object = shape.and_then(|shape| self.fill_literal(shape, values));
        object.unwrap_or_else(|| self.build_literal(slot, keys, values))
    }

    /// An object of a shape whose fields are all in the object. Nothing if some field would have to widen.
    #[inline]
    pub fn fill_literal(&self, shape: Shape, values: &[Value]) -> Option<Object> {
        let (object, mut owner) = (Object::new(self, shape), shape);
        for (index, &value) in values.iter().enumerate().rev() {
            object.store(CellKind::Object.fixed_size() + index as u32 * 8, owner.encode(value)?);
            owner = owner.parent?;
        }
        Some(object)
    }

    #[cold]
    fn build_literal(&self, slot: &Cell<u32>, keys: Context, values: &[Value]) -> Object {
        let _scope = self.scope();
        let root = match keys.get(0).as_smi().unwrap_or(0).max(values.len() as i32) {
            0 => self.instance_shape(Class::Object),
            // As in V8, iterator results share one shape, which the last `undefined` does not have to widen.
            2 if keys.values()[1..] == [self.names.value.into(), self.names.done.into()] => {
                self.realm().iterator_result_shape.tree_root()
            }
            capacity => {
                let capacity = capacity.min(MOST_INLINE_PROPERTIES.into()) as u8;
                self.root_shape(Root::new(CellKind::Object, Some(self.prototype(Class::Object)), capacity))
            }
        };
        // The root may have too many transitions for `put`, which would make a dictionary.
        let add = |shape, (key, &value): (&Value, _)| {
            self.child_shape(shape, Name::at(key.address()), Attributes::DEFAULT, value)
        };
        let shape = keys.values()[1..].iter().zip(values).fold(root, add);
        slot.set(shape.address().0);
        self.fill_literal(shape, values).expect("the fields were just widened")
    }

    #[inline]
    pub fn create_array_literal(&self, slot: &Cell<u32>, values: &[Value]) -> Object {
        if slot.get() == 0 {
            slot.set(ArraySite::new(self).address().0);
        }
        Object::new_array_at(self, Some(Gc::at(Address(slot.get()))), values)
    }
}
