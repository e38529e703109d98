//! Properties as they are stored, and descriptors as programs write them.

use crate::{Accessor, Object, Result, ValueExt, Vm, same_value};
use bitflags::bitflags;
use layout::Value;

bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub struct Attributes: u8 {
        const WRITABLE = 1;
        const ENUMERABLE = 2;
        const CONFIGURABLE = 4;
        /// The value is an [`Accessor`]. Never together with `WRITABLE`.
        const ACCESSOR = 8;
    }
}

impl Attributes {
    /// What assignment gives.
    pub const DEFAULT: Attributes = Attributes::HIDDEN.union(Attributes::ENUMERABLE);
    /// What built-in methods have.
    pub const HIDDEN: Attributes = Attributes::WRITABLE.union(Attributes::CONFIGURABLE);
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Property {
    pub value: Value,
    pub attributes: Attributes,
}

crate::impl_trace!(Property { value });

impl Property {
    pub fn new(value: impl Into<Value>, attributes: Attributes) -> Property {
        Property { value: value.into(), attributes }
    }

    #[inline]
    pub fn accessor(self) -> Option<Accessor> {
        self.attributes.contains(Attributes::ACCESSOR).then(|| Accessor::at(self.value.address()))
    }

    pub fn is_writable(self) -> bool {
        self.attributes.contains(Attributes::WRITABLE)
    }

    pub fn is_enumerable(self) -> bool {
        self.attributes.contains(Attributes::ENUMERABLE)
    }

    pub fn is_configurable(self) -> bool {
        self.attributes.contains(Attributes::CONFIGURABLE)
    }
}

/// <https://tc39.es/ecma262/#sec-property-descriptor-specification-type>
#[derive(Clone, Copy, Debug, Default)]
pub struct Descriptor {
    pub value: Option<Value>,
    pub writable: Option<bool>,
    pub get: Option<Value>,
    pub set: Option<Value>,
    pub enumerable: Option<bool>,
    pub configurable: Option<bool>,
}

impl From<Property> for Descriptor {
    fn from(property: Property) -> Descriptor {
        let accessor = property.accessor();
        Descriptor {
            value: accessor.is_none().then_some(property.value),
            writable: accessor.is_none().then_some(property.is_writable()),
            get: accessor.map(Accessor::getter),
            set: accessor.map(Accessor::setter),
            enumerable: Some(property.is_enumerable()),
            configurable: Some(property.is_configurable()),
        }
    }
}

impl Descriptor {
    pub fn data(value: impl Into<Value>, attributes: Attributes) -> Descriptor {
        Property::new(value, attributes).into()
    }

    pub fn is_accessor(&self) -> bool {
        self.get.is_some() || self.set.is_some()
    }

    pub fn is_data(&self) -> bool {
        self.value.is_some() || self.writable.is_some()
    }

    /// <https://tc39.es/ecma262/#sec-iscompatiblepropertydescriptor>
    pub fn is_compatible(&self, extensible: bool, current: Option<Property>) -> bool {
        let Some(current) = current else { return extensible };
        let keeps = |new: Option<Value>, old: Value| new.is_none_or(|new| same_value(new, old));
        let keeps_contents = match current.accessor() {
            Some(old) => !self.is_data() && keeps(self.get, old.getter()) && keeps(self.set, old.setter()),
            None if self.is_accessor() => false,
            None => current.is_writable() || (self.writable != Some(true) && keeps(self.value, current.value)),
        };
        let keeps_flags = self.configurable != Some(true) && self.enumerable != Some(!current.is_enumerable());
        current.is_configurable() || (keeps_flags && keeps_contents)
    }

    /// The property that results from applying this to `current`. With none, it completes the descriptor.
    pub fn apply(&self, vm: &Vm, current: Option<Property>) -> Property {
        let current = current.unwrap_or(Property::new(Value::UNDEFINED, Attributes::empty()));
        let (old, mut attributes) = (Descriptor::from(current), current.attributes);
        attributes.set(Attributes::ENUMERABLE, self.enumerable.unwrap_or(current.is_enumerable()));
        attributes.set(Attributes::CONFIGURABLE, self.configurable.unwrap_or(current.is_configurable()));
        if self.is_accessor() {
            let (getter, setter) = (self.get.or(old.get).unwrap_or_default(), self.set.or(old.set).unwrap_or_default());
            Property::new(Accessor::new(vm, getter, setter), (attributes - Attributes::WRITABLE) | Attributes::ACCESSOR)
        } else if self.is_data() {
            attributes.set(Attributes::WRITABLE, self.writable.unwrap_or(current.is_writable()));
            Property::new(self.value.or(old.value).unwrap_or_default(), attributes - Attributes::ACCESSOR)
        } else {
            Property::new(current.value, attributes)
        }
    }
}

impl Vm {
    /// <https://tc39.es/ecma262/#sec-topropertydescriptor>
    pub fn to_descriptor(&self, value: Value) -> Result<Descriptor> {
        let Some(object) = value.as_object() else {
            return Err(self.type_error(format!("Property description must be an object: {}", self.show(value))));
        };
        let field = |name| self.has_property(object, name)?.then(|| self.get(object, name)).transpose();
        let function = |name, role| match field(name)? {
            Some(value) if !value.is_undefined() && !value.is_callable() => {
                Err(self.type_error(format!("{role} must be a function: {}", self.show(value))))
            }
            value => Ok(value),
        };
        let descriptor = Descriptor {
            enumerable: field(self.names.enumerable)?.map(Value::is_truthy),
            configurable: field(self.names.configurable)?.map(Value::is_truthy),
            value: field(self.names.value)?,
            writable: field(self.names.writable)?.map(Value::is_truthy),
            get: function(self.names.get, "Getter")?,
            set: function(self.names.set, "Setter")?,
        };
        if descriptor.is_accessor() && descriptor.is_data() {
            return Err(self.type_error(
                "Invalid property descriptor. Cannot both specify accessors and a value or writable attribute",
            ));
        }
        Ok(descriptor)
    }

    /// <https://tc39.es/ecma262/#sec-frompropertydescriptor>
    pub fn descriptor_to_object(&self, descriptor: &Descriptor) -> Object {
        let (object, names) = (self.new_object(), &self.names);
        let fields = [
            (names.value, descriptor.value),
            (names.writable, descriptor.writable.map(Value::from)),
            (names.get, descriptor.get),
            (names.set, descriptor.set),
            (names.enumerable, descriptor.enumerable.map(Value::from)),
            (names.configurable, descriptor.configurable.map(Value::from)),
        ];
        for (name, value) in fields {
            value.inspect(|&value| self.put(object, name, value, Attributes::DEFAULT));
        }
        object
    }
}
