//! `arguments`. Usually it is a plain copy; only where a sloppy function could tell does it alias the parameters.

use super::Storage;
use crate::{Attributes, Class, Context, Descriptor, Exotic, Key, Object, Property, Result, Shape, Trace, Vm};
use heap::Tracer;
use layout::Value;
use layout::cell::object::ELEMENTS;
use std::cell::Cell;

impl Vm {
    /// Its fields, all in the object, are `length`, `callee` and `Symbol.iterator`.
    pub fn arguments_shape(&self, strict: bool) -> Shape {
        self.realm().arguments_shapes[usize::from(strict)]
    }

    /// The values of those fields.
    pub fn arguments_fields(&self, strict: bool, callee: Value, length: u32) -> [Value; 3] {
        let realm = self.realm();
        [length.into(), if strict { realm.thrower_accessor.into() } else { callee }, realm.array_values.get()]
    }

    /// Not rooted.
    pub fn new_arguments(&self, strict: bool, callee: Value, values: &[Value]) -> Object {
        let (shape, length) = (self.arguments_shape(strict), values.len() as u32);
        let (object, storage) = (Object::new(self, shape), Storage::new(self, length));
        object.store(shape.root().kind.fixed_size(), self.arguments_fields(strict, callee, length));
        // SAFETY: the storage is fresh and of this length.
        unsafe { crate::copy(values, storage.values(length).as_mut_ptr()) };
        object.store(ELEMENTS, storage);
        object
    }

    /// A stand-in for a fresh `arguments`, whose element `i` aliases the slot `slots[i]` of the context, where there is one.
    pub fn map_arguments(&self, unmapped: Object, context: Context, slots: &[Option<u32>]) -> Object {
        let count = unmapped.elements_bound() as usize;
        let slots = slots.iter().take(count).map(|&slot| Cell::new(slot)).collect();
        self.new_exotic(Some(self.prototype(Class::Object)), false, MappedArguments { unmapped, context, slots })
    }
}

/// <https://tc39.es/ecma262/#sec-arguments-exotic-objects>
struct MappedArguments {
    /// It holds the properties. An element that is aliased may be out of date there.
    unmapped: Object,
    context: Context,
    slots: smallvec::SmallVec<Cell<Option<u32>>, 4>,
}

impl MappedArguments {
    fn link(&self, key: Key) -> Option<(&Cell<Option<u32>>, u32)> {
        let Key::Index(index) = key else { return None };
        self.slots.get(index as usize).and_then(|link| Some((link, link.get()?)))
    }
}

impl Trace for MappedArguments {
    fn trace(&self, tracer: &mut Tracer) {
        (self.unmapped, self.context).trace(tracer);
    }

    fn as_exotic(&self) -> Option<&dyn Exotic> {
        Some(self)
    }
}

impl Exotic for MappedArguments {
    fn get_own_property(&self, vm: &Vm, _: Object, key: Key) -> Result<Option<Property>> {
        let aliased = self.link(key).map(|(_, slot)| self.context.get(slot));
        Ok(vm
            .ordinary_get_own_property(self.unmapped, key)
            .map(|own| Property { value: aliased.unwrap_or(own.value), ..own }))
    }

    fn define_own_property(&self, vm: &Vm, _: Object, key: Key, descriptor: &Descriptor) -> Result<bool> {
        let Some((link, slot)) = self.link(key) else {
            return vm.ordinary_define_own_property(self.unmapped, key, descriptor);
        };
        let attributes =
            vm.ordinary_get_own_property(self.unmapped, key).map_or(Attributes::DEFAULT, |own| own.attributes);
        vm.put(self.unmapped, key, self.context.get(slot), attributes);
        let succeeded = vm.ordinary_define_own_property(self.unmapped, key, descriptor)?;
        if succeeded {
            descriptor.value.inspect(|&value| self.context.set(slot, value));
            link.set(link.get().filter(|_| !descriptor.is_accessor() && descriptor.writable != Some(false)));
        }
        Ok(succeeded)
    }

    fn delete(&self, vm: &Vm, _: Object, key: Key) -> Result<bool> {
        let succeeded = vm.ordinary_delete(self.unmapped, key);
        self.link(key).filter(|_| succeeded).inspect(|(link, _)| link.set(None));
        Ok(succeeded)
    }

    fn own_keys(&self, vm: &Vm, _: Object) -> Result<Vec<Key>> {
        Ok(vm.ordinary_own_keys(self.unmapped))
    }

    fn prevent_extensions(&self, vm: &Vm, this: Object) -> Result<bool> {
        Ok(vm.ordinary_prevent_extensions(this) && vm.ordinary_prevent_extensions(self.unmapped))
    }

    fn builtin_tag(&self) -> &'static str {
        "Arguments"
    }
}
