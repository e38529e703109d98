//! The internal methods, which apply the language's rules. Each returns false where the specification does.
//!
//! <https://tc39.es/ecma262/#sec-ordinary-object-internal-methods-and-internal-slots>

use super::named::AddedBy;
use crate::{Attributes, Class, Descriptor, Exotic, Key, Object, Property, Result, ValueExt, Vm};
use layout::{CellKind, Value};

/// Runs an exotic object's own method, which may recurse through a chain of proxies.
macro_rules! defer_to_exotic {
    ($vm:ident, $exotic:expr, $method:ident($($argument:expr),*)) => {
        if let Some(exotic) = $exotic {
            return $vm.nested(crate::stack_cost::RUST, move || exotic.$method($vm, $($argument),*));
        }
    };
}

#[inline]
fn exotic_for<'a>(object: Object, key: Key) -> Option<&'a dyn Exotic> {
    object.as_exotic().filter(|_| !key.is_private())
}

impl Vm {
    pub fn get_prototype_of(&self, object: Object) -> Result<Option<Object>> {
        defer_to_exotic!(self, object.as_exotic(), get_prototype_of(object));
        Ok(object.shape().prototype().map(|prototype| self.root(prototype)))
    }

    pub fn set_prototype_of(&self, object: Object, prototype: Option<Object>) -> Result<bool> {
        defer_to_exotic!(self, object.as_exotic(), set_prototype_of(object, prototype));
        Ok(self.ordinary_set_prototype_of(object, prototype))
    }

    pub fn ordinary_set_prototype_of(&self, object: Object, prototype: Option<Object>) -> bool {
        if prototype == object.shape().prototype() {
            return true;
        }
        let is_cycle = std::iter::successors(prototype, |above| above.shape().prototype()).any(|above| above == object);
        if is_cycle || !object.shape().root().extensible || object == self.prototype(Class::Object) {
            return false;
        }
        self.check_protectors(object, None);
        self.change_root(object, |root| root.prototype = prototype);
        true
    }

    pub fn is_extensible(&self, object: Object) -> Result<bool> {
        defer_to_exotic!(self, object.as_exotic(), is_extensible(object));
        Ok(object.shape().root().extensible)
    }

    pub fn prevent_extensions(&self, object: Object) -> Result<bool> {
        defer_to_exotic!(self, object.as_exotic(), prevent_extensions(object));
        Ok(self.ordinary_prevent_extensions(object))
    }

    pub fn ordinary_prevent_extensions(&self, object: Object) -> bool {
        if object.has_variable_length() {
            return false;
        }
        self.materialize(object);
        self.lock_elements(object);
        self.change_root(object, |root| root.extensible = false);
        true
    }

    #[inline]
    pub fn get_own_property(&self, object: Object, key: impl Into<Key>) -> Result<Option<Property>> {
        let key = key.into();
        defer_to_exotic!(self, exotic_for(object, key), get_own_property(object, key));
        Ok(self.ordinary_get_own_property(object, key).inspect(|property| _ = self.root(property.value)))
    }

    /// Covers arrays, typed arrays and string wrappers too, and runs no JavaScript. The value is not rooted.
    pub fn ordinary_get_own_property(&self, object: Object, key: Key) -> Option<Property> {
        let text = || object.wrapped_primitive().and_then(Value::as_string);
        match (object.kind(), key) {
            (CellKind::Array, Key::Name(name)) if name == self.names.length => Some(object.length_property()),
            (CellKind::StringWrapper, Key::Name(name)) if name == self.names.length => {
                Some(Property::new(text()?.len(), Attributes::empty()))
            }
            (CellKind::StringWrapper, Key::Index(index)) if index < text()?.len() => {
                Some(Property::new(self.character_string(text()?.chars().at(index as usize)), Attributes::ENUMERABLE))
            }
            (CellKind::TypedArray, Key::Index(index)) => {
                Some(Property::new(object.typed_element(self, index)?, Attributes::DEFAULT))
            }
            (_, Key::Index(index)) => object.stored_element(index),
            (_, Key::Name(name)) => self.stored_property(object, name),
        }
    }

    /// Whether the key is a number and the object a typed array, where the search for it ends.
    #[inline]
    fn is_typed_key(&self, object: Object, key: Key) -> bool {
        object.is_typed_array() && !matches!(key, Key::Name(name) if !self.is_numeric_name(name))
    }

    fn assign_typed_element(&self, array: Object, key: Key, value: Value) -> Result<bool> {
        let value = self.to_typed_value(array.elements_kind(), value)?;
        Ok(matches!(key, Key::Index(index) if array.set_typed_element(index, value)))
    }

    pub fn define_own_property(&self, object: Object, key: impl Into<Key>, descriptor: &Descriptor) -> Result<bool> {
        let key = key.into();
        defer_to_exotic!(self, exotic_for(object, key), define_own_property(object, key, descriptor));
        self.ordinary_define_own_property(object, key, descriptor)
    }

    pub fn ordinary_define_own_property(&self, object: Object, key: Key, descriptor: &Descriptor) -> Result<bool> {
        if object.is_array() && key == self.names.length.into() {
            return self.define_array_length(object, descriptor);
        }
        let current = self.ordinary_get_own_property(object, key);
        if self.is_typed_key(object, key) {
            let keeps_attributes = |current| descriptor.apply(self, Some(current)).attributes == Attributes::DEFAULT;
            let is_allowed = current.is_some_and(keeps_attributes);
            if let Some(value) = descriptor.value.filter(|_| is_allowed) {
                self.assign_typed_element(object, key, value)?;
            }
            return Ok(is_allowed);
        }
        if !descriptor.is_compatible(self.can_add(object, key), current) {
            return Ok(false);
        }
        let property = descriptor.apply(self, current);
        if current != Some(property) && current.is_none_or(|old| old.is_configurable() || old.is_writable()) {
            self.put(object, key, property.value, property.attributes);
        }
        Ok(true)
    }

    fn can_add(&self, object: Object, key: Key) -> bool {
        let is_past_fixed_end = matches!(key, Key::Index(index) if object.is_array() && index >= object.length() && !object.length_property().is_writable());
        (object.shape().root().extensible && !is_past_fixed_end) || key.is_private()
    }

    pub fn has_property(&self, mut object: Object, key: impl Into<Key>) -> Result<bool> {
        let key = key.into();
        loop {
            defer_to_exotic!(self, exotic_for(object, key), has_property(object, key));
            if self.ordinary_get_own_property(object, key).is_some() {
                return Ok(true);
            }
            match object.shape().prototype().filter(|_| !self.is_typed_key(object, key) && !key.is_private()) {
                Some(prototype) => object = prototype,
                None => return Ok(false),
            }
        }
    }

    pub fn get_with_receiver(&self, mut object: Object, key: Key, receiver: Value) -> Result {
        loop {
            defer_to_exotic!(self, exotic_for(object, key), get(self.root(object), key, receiver));
            if let Some(property) = self.ordinary_get_own_property(object, key) {
                return self.read_property(property, receiver);
            }
            match object.shape().prototype().filter(|_| !self.is_typed_key(object, key)) {
                Some(prototype) => object = prototype,
                None => return Ok(Value::UNDEFINED),
            }
        }
    }

    /// The property's value, calling its getter if it has one.
    #[inline]
    pub fn read_property(&self, property: Property, receiver: Value) -> Result {
        match property.accessor().map(|accessor| accessor.getter()) {
            None => Ok(self.root(property.value)),
            Some(Value::UNDEFINED) => Ok(Value::UNDEFINED),
            Some(getter) => self.call(getter, receiver, &[]),
        }
    }

    pub fn set_with_receiver(&self, object: Object, key: Key, value: Value, receiver: Value) -> Result<bool> {
        self.set_as(object, key, value, receiver, AddedBy::Name)
    }

    pub(crate) fn set_as(&self, start: Object, key: Key, value: Value, receiver: Value, by: AddedBy) -> Result<bool> {
        let mut object = start;
        let found = loop {
            defer_to_exotic!(self, exotic_for(object, key), set(self.root(object), key, value, receiver));
            let found = self.ordinary_get_own_property(object, key);
            if self.is_typed_key(object, key) {
                if receiver == object.into() {
                    return self.assign_typed_element(object, key, value).map(|_| true);
                } else if found.is_none() {
                    return Ok(true);
                }
            }
            match object.shape().prototype() {
                Some(prototype) if found.is_none() => object = prototype,
                _ => break found,
            }
        };
        // The usual case: the search began at the receiver, so its own property has been looked up already.
        let is_length = start.is_array() && key == self.names.length.into();
        if receiver != start.into() || is_length || found.is_some_and(|found| !found.is_writable()) {
            return self.assign_over(found, key, value, receiver);
        }
        let own = found.filter(|_| object == start);
        let property = Property::new(value, own.map_or(Attributes::DEFAULT, |own| own.attributes));
        let is_allowed = own.is_some() || self.can_add(start, key);
        match key {
            Key::Name(name) if is_allowed => self.put_named(start, name, property, by),
            Key::Index(index) if is_allowed => self.put_element(start, index, property),
            _ => {}
        }
        Ok(is_allowed)
    }

    /// Finishes an assignment whose search along the prototypes has ended with `found`.
    ///
    /// <https://tc39.es/ecma262/#sec-ordinarysetwithowndescriptor>
    pub fn assign_over(&self, found: Option<Property>, key: Key, value: Value, receiver: Value) -> Result<bool> {
        if let Some(setter) = found.and_then(Property::accessor).map(|accessor| accessor.setter()) {
            return Ok(!setter.is_undefined() && self.call(setter, receiver, &[value]).map(|_| true)?);
        }
        let Some(receiver) = receiver.as_object().filter(|_| found.is_none_or(Property::is_writable)) else {
            return Ok(false);
        };
        let descriptor = match self.get_own_property(receiver, key)? {
            None => Descriptor::data(value, Attributes::DEFAULT),
            Some(own) if own.is_writable() => Descriptor { value: Some(value), ..Default::default() },
            Some(_) => return Ok(false),
        };
        self.define_own_property(receiver, key, &descriptor)
    }

    pub fn delete(&self, object: Object, key: impl Into<Key>) -> Result<bool> {
        let key = key.into();
        defer_to_exotic!(self, object.as_exotic(), delete(object, key));
        Ok(self.ordinary_delete(object, key))
    }

    pub fn ordinary_delete(&self, object: Object, key: Key) -> bool {
        match (self.ordinary_get_own_property(object, key), key) {
            (None, _) => {}
            (Some(property), _) if !property.is_configurable() || self.is_typed_key(object, key) => return false,
            (_, Key::Index(index)) => self.remove_element(object, index),
            (_, Key::Name(name)) => self.remove_named(object, name),
        }
        true
    }

    pub fn own_keys(&self, object: Object) -> Result<Vec<Key>> {
        defer_to_exotic!(self, object.as_exotic(), own_keys(object));
        Ok(self.ordinary_own_keys(object))
    }

    /// Seals or freezes. <https://tc39.es/ecma262/#sec-setintegritylevel>
    pub fn set_integrity_level(&self, object: Object, frozen: bool) -> Result<bool> {
        if !self.prevent_extensions(object)? {
            return Ok(false);
        }
        let removed = if frozen { Attributes::HIDDEN } else { Attributes::CONFIGURABLE };
        if !object.kind().is_exotic() && !object.is_typed_array() {
            self.restrict_named(object, removed);
            if let Some(sparse) = object.sparse() {
                sparse.write().restrict(removed);
            }
            let read_only = Descriptor { writable: Some(false), ..Default::default() };
            return if frozen && object.is_array() { self.define_array_length(object, &read_only) } else { Ok(true) };
        }
        for key in self.own_keys(object)? {
            let mut descriptor = Descriptor { configurable: Some(false), ..Default::default() };
            if frozen {
                let Some(property) = self.get_own_property(object, key)? else { continue };
                descriptor.writable = property.accessor().is_none().then_some(false);
            }
            self.define_property(object, key, &descriptor)?;
        }
        Ok(true)
    }
}
