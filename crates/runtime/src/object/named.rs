//! Reading and writing an object's own named properties in whichever mode it is in. Nothing here checks whether the
//! language allows the change.

use crate::{Attributes, Key, Mode, Name, Object, Property, PropertyCell, Vm};
use events::Change;
use layout::{CellKind, Value};

/// How many out-of-line properties an object may be given before it becomes a dictionary. As in V8, computed keys
/// count as a sign that the object is a map.
#[derive(Clone, Copy)]
pub(crate) enum AddedBy {
    Name = 128,
    ComputedKey = 12,
}

impl Vm {
    /// An own named property, unless it is one that the kind of object implies, such as an array's `length`.
    #[inline]
    pub fn stored_property(&self, object: Object, name: Name) -> Option<Property> {
        let shape = object.shape();
        match shape.mode() {
            Mode::Fast => shape.find(name).map(|owner| Property::new(object.field(owner.location()), owner.attributes)),
            Mode::Lazy if !self.is_lazy_name(name) => None,
            Mode::Lazy => {
                self.materialize(object);
                self.stored_property(object, name)
            }
            Mode::Dictionary => object.dictionary().read().find(name),
            Mode::Cells => {
                let (cell, attributes) = object.dictionary().read().find_cell(name)?;
                Some(Property::new(cell.value(), attributes))
            }
        }
    }

    /// Creates or replaces an own property with no checks, as when building a new object.
    pub fn put(&self, object: Object, key: impl Into<Key>, value: impl Into<Value>, attributes: Attributes) {
        let property = Property::new(value, attributes);
        match key.into() {
            Key::Index(index) => self.put_element(object, index, property),
            Key::Name(name) => self.put_named(object, name, property, AddedBy::Name),
        }
    }

    pub(crate) fn put_named(&self, object: Object, name: Name, property: Property, added_by: AddedBy) {
        self.materialize(object);
        if object.kind() == CellKind::Closure && name == self.names.prototype {
            self.forget_initial_shape(object);
        }
        match object.shape().mode() {
            Mode::Fast | Mode::Lazy => self.put_field(object, name, property, added_by),
            Mode::Dictionary => {
                let mut dictionary = object.dictionary().write();
                match dictionary.find_mut(name) {
                    Some(existing) => *existing = property,
                    None => dictionary.add(self, name, property),
                }
            }
            Mode::Cells => self.put_cell(object, name, property),
        }
    }

    fn put_field(&self, object: Object, name: Name, property: Property, added_by: AddedBy) {
        let Property { value, attributes } = property;
        self.migrate(object);
        let shape = object.shape();
        let known = shape.transition(name, attributes);
        let Some(mut owner) = known.is_none().then(|| shape.find(name)).flatten() else {
            let out_of_line = shape.count.saturating_sub(shape.root().inline_capacity.into());
            let is_full = known.is_none() && (out_of_line > added_by as u16 || !shape.can_add_transition());
            // V8 keeps an accessor in the shape, so objects that each have their own cannot share one.
            let pair = |accessor: crate::Accessor| (accessor.getter(), accessor.setter());
            let first = known.and_then(|child| child.first_accessor.get());
            if is_full || first.is_some_and(|first| Some(pair(first)) != property.accessor().map(pair)) {
                self.use_dictionary(object, if is_full { Change::Grew } else { Change::GainedAccessor });
                return object.dictionary().write().add(self, name, property);
            }
            let child = self.child_shape(shape, name, attributes, value);
            if first.is_none() && property.accessor().is_some() {
                child.first_accessor.set(property.accessor());
                child.barrier();
            }
            return object.add_field(self, child, child.location(), child.encode(value).unwrap_or(value));
        };
        if owner.attributes != attributes {
            let attributes_of = |other: crate::Shape| if other == owner { attributes } else { other.attributes };
            self.replay(object, shape.tree_root(), attributes_of);
            owner = object.shape().find(name).unwrap_or(owner);
        }
        if object.field(owner.location()) != value || attributes.contains(Attributes::WRITABLE) {
            owner.make_mutable(self);
        }
        let owner = self.widen_field(owner, value);
        self.migrate(object);
        object.set_field(owner.location(), owner.encode(value).unwrap_or(value));
    }

    fn put_cell(&self, object: Object, name: Name, property: Property) {
        let dictionary = object.dictionary();
        let existing = dictionary.read().find_cell(name);
        if existing.map(|(cell, attributes)| Property::new(cell.value(), attributes)) != Some(property) {
            self.check_protectors(object, Some(name));
        }
        if let Some((cell, attributes)) = existing {
            if attributes == property.attributes && property.is_writable() {
                return cell.set(self, property.value);
            }
            cell.kill(self);
        }
        self.break_chain(object.shape());
        let entry = Property::new(PropertyCell::new(self, property.value), property.attributes);
        let mut dictionary = dictionary.write();
        match dictionary.find_mut(name) {
            Some(existing) => *existing = entry,
            None => dictionary.add(self, name, entry),
        }
    }

    /// As in V8, this makes a fast object a dictionary.
    pub(crate) fn remove_named(&self, object: Object, name: Name) {
        self.use_dictionary(object, Change::Deleted);
        let removed = object.dictionary().write().table.remove(name.hash_code(), |entry| entry.0 == name);
        if let (Mode::Cells, Some((_, entry))) = (object.shape().mode(), removed) {
            self.check_protectors(object, Some(name));
            PropertyCell::at(entry.value.address()).kill(self);
            self.break_chain(object.shape());
        }
    }

    /// The stored names in the order of their creation, private ones included.
    pub fn stored_names(&self, object: Object) -> Vec<(Name, Attributes)> {
        let mut names = Vec::new();
        self.visit_stored_names(object, |name, attributes| names.push((name, attributes)));
        names
    }

    /// Like `stored_names`. The visitor may not change the object.
    #[inline]
    pub(super) fn visit_stored_names(&self, object: Object, mut visit: impl FnMut(Name, Attributes)) {
        self.materialize(object);
        if let Mode::Fast | Mode::Lazy = object.shape().mode() {
            for owner in &object.shape().owners() {
                owner.name.inspect(|&name| visit(name, owner.attributes));
            }
        } else {
            object.dictionary().read().table.iter().for_each(|(name, entry)| visit(*name, entry.attributes));
        }
    }

    /// Takes attributes away from every public named property at once, as sealing and freezing do.
    pub(crate) fn restrict_named(&self, object: Object, removed: Attributes) {
        self.materialize(object);
        if object.shape().mode() == Mode::Fast {
            let is_private = |owner: crate::Shape| owner.name.is_some_and(Name::is_private);
            let attributes_of = |owner| if is_private(owner) { owner.attributes } else { owner.attributes - removed };
            return self.replay(object, object.shape().tree_root(), attributes_of);
        }
        for (name, attributes) in self.stored_names(object) {
            if let Some(property) = self.stored_property(object, name).filter(|_| !name.is_private()) {
                self.put(object, name, property.value, attributes - removed);
            }
        }
    }
}
