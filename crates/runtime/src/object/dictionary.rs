//! Named properties in a hash table: for objects that are used as maps, and for prototypes.

use crate::{
    AddedBy, Attributes, Gc, MOST_INLINE_PROPERTIES, Mode, Name, Object, OrderedTable, Position, Property,
    PropertyCell, Record, Root, Trace, Vm,
};
use events::Change;
use heap::Tracer;
use layout::cell::object::SLOTS;
use layout::{CellKind, Value};
use std::cell::RefCell;

#[derive(Default)]
pub struct Dictionary {
    /// In the cells mode, each value is the property cell that holds the real one.
    pub(crate) table: OrderedTable<(Name, Property)>,
    /// In the cells mode, the object.
    pub(crate) owner: Option<Object>,
    /// Whether a protector watches some property of the object.
    pub(crate) is_protected: bool,
    /// The statement that made the object a dictionary, and how. Its shape cannot say, since all such objects share it.
    origin: Option<(Position, Change)>,
}

impl Trace for Dictionary {
    fn trace(&self, tracer: &mut Tracer) {
        self.table.trace(tracer);
        self.owner.trace(tracer);
        self.origin.map(|origin| origin.0).trace(tracer);
    }

    fn external_size(&self) -> usize {
        self.table.external_size()
    }
}

impl Dictionary {
    #[inline]
    pub(crate) fn find(&self, name: Name) -> Option<Property> {
        self.table.find(name.hash_code(), |entry| entry.0 == name).map(|entry| entry.1)
    }

    #[inline]
    pub(crate) fn find_mut(&mut self, name: Name) -> Option<&mut Property> {
        self.table.find_mut(name.hash_code(), |entry| entry.0 == name).map(|entry| &mut entry.1)
    }

    pub(crate) fn find_cell(&self, name: Name) -> Option<(PropertyCell, Attributes)> {
        self.find(name).map(|property| (PropertyCell::at(property.value.address()), property.attributes))
    }

    pub(crate) fn add(&mut self, vm: &Vm, name: Name, property: Property) {
        self.table.push(name.hash_code(), (name, property));
        vm.add_pressure(OrderedTable::<(Name, Property)>::ENTRY_SIZE);
    }
}

impl Object {
    /// The object must be in the dictionary or cells mode.
    #[inline]
    pub(crate) fn dictionary(self) -> Record<Dictionary> {
        self.load(SLOTS)
    }

    pub(crate) fn dictionary_origin(self) -> Option<(Position, Change)> {
        (self.shape().mode() == Mode::Dictionary).then(|| self.dictionary().read().origin)?
    }
}

impl Vm {
    /// Moves a fast object's properties into a table.
    pub fn use_dictionary(&self, object: Object, change: Change) {
        if let Mode::Fast | Mode::Lazy = object.shape().mode() {
            self.move_to_table(object);
            let position = self.current_position();
            object.dictionary().write().origin = position.map(|position| (position, change));
            let root = Root { mode: Mode::Dictionary, inline_capacity: 0, ..object.shape().root() };
            let old = object.shape();
            object.change_shape(self, self.root_shape(root));
            self.report_move(old, object.shape(), position);
        }
    }

    /// Gives each property of the object a cell, as it needs before it can be a prototype. Optimized code can then
    /// treat its properties as constants.
    pub fn use_cells(&self, object: Object) {
        match object.shape().mode() {
            Mode::Cells => return,
            Mode::Dictionary => {}
            Mode::Fast | Mode::Lazy => self.move_to_table(object),
        }
        let mut dictionary = object.dictionary().write();
        dictionary.owner = Some(object);
        for (_, property) in dictionary.table.iter_mut() {
            property.value = Value::from(PropertyCell::new(self, property.value));
        }
        drop(dictionary);
        let root = Root { mode: Mode::Cells, inline_capacity: 0, ..object.shape().root() };
        object.change_shape(self, self.new_root_shape(root, Some(object.dictionary())));
    }

    /// Gives an empty `{}` the properties of a dictionary, if they are all plain and so many that it would become a
    /// dictionary anyway. Returns whether it did.
    pub fn copy_dictionary(&self, target: Object, source: Object) -> bool {
        let is_ordinary = |object: Object, mode| {
            object.kind() == CellKind::Object && object.shape().mode() == mode && !object.may_have_elements()
        };
        let is_empty = is_ordinary(target, Mode::Fast) && target.shape().count == 0 && target.shape().root().extensible;
        if !is_empty || !is_ordinary(source, Mode::Dictionary) {
            return false;
        }
        let table = &source.dictionary().read().table;
        let is_plain = |(name, own): &(Name, Property)| own.attributes == Attributes::DEFAULT && !name.is_private();
        if table.len() <= AddedBy::Name as usize + usize::from(MOST_INLINE_PROPERTIES) || !table.iter().all(is_plain) {
            return false;
        }
        self.use_dictionary(target, Change::Grew);
        target.dictionary().write().table = table.clone();
        self.add_pressure(table.external_size());
        true
    }

    fn move_to_table(&self, object: Object) {
        self.materialize(object);
        let mut dictionary = Dictionary::default();
        for owner in object.shape().owners() {
            let property = Property::new(object.field(owner.location()), owner.attributes);
            owner.name.inspect(|&name| dictionary.add(self, name, property));
        }
        object.store(SLOTS, Gc::new(self, RefCell::new(dictionary)));
        object.barrier();
    }
}
