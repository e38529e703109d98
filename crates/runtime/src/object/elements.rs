//! Reading and writing an object's own indexed properties. Nothing here checks whether the language allows the change.
//!
//! Elements of a fast kind are all writable, enumerable and configurable, and their object is extensible. Anything
//! else moves them to a table, so that the fast paths have nothing to check. A frozen or sealed array is mostly only
//! read, so its elements stay in a run until one of them is changed in a way that a run cannot hold.

use super::Storage;
use crate::{Attributes, Context, Gc, Object, Property, Record, Trace, ValueExt, Vm};
use heap::Tracer;
use layout::cell::{array::LENGTH, object::ELEMENTS, storage::EMPTY};
use layout::{Address, CellKind, ElementsKind, Value};
use rustc_hash::FxHashMap;
use std::cell::RefCell;

/// As in V8: a store this far past the end makes the elements a table.
const WIDEST_GAP: u32 = 1024;
/// A table goes back to being fast once one index in this many is used, which is when that takes no more memory.
const SPARSEST_FAST: u64 = 6;

#[derive(Default)]
pub(super) struct SparseElements {
    table: FxHashMap<u32, Property>,
    /// In the place of the table: elements from index 0 on with no hole, and the attributes that all of them have.
    run: Option<(Context, Attributes)>,
    /// Past the highest index that it has ever held.
    bound: u32,
    /// Whether some element, or the array's length, has ever had unusual attributes.
    pub is_special: bool,
}

impl SparseElements {
    pub fn table(&mut self) -> &mut FxHashMap<u32, Property> {
        if let Some((run, attributes)) = self.run.take() {
            self.table =
                (0..).zip(run.values()).map(|(index, &value)| (index, Property::new(value, attributes))).collect();
        }
        &mut self.table
    }

    pub fn restrict(&mut self, removed: Attributes) {
        self.run = self.run.map(|(run, attributes)| (run, attributes - removed));
        self.table.values_mut().for_each(|element| element.attributes -= removed);
    }

    fn run_length(&self) -> usize {
        self.run.map_or(0, |(run, _)| run.values().len())
    }
}

impl Trace for SparseElements {
    fn trace(&self, tracer: &mut Tracer) {
        self.run.map(|(run, _)| run).trace(tracer);
        self.table.trace(tracer);
    }

    fn external_size(&self) -> usize {
        self.table.len() * 32
    }
}

impl Object {
    #[inline(always)]
    pub fn storage(self) -> Storage {
        self.load(ELEMENTS)
    }

    /// For fast elements, how many are valid, holes included.
    #[inline(always)]
    pub fn elements_bound(self) -> u32 {
        if self.is_array() { self.length() } else { self.storage().capacity() }
    }

    /// The elements, holes included, if they are of a fast kind.
    #[inline(always)]
    pub fn elements<'a>(self) -> Option<&'a [Value]> {
        self.elements_mut().map(|elements| &*elements)
    }

    /// Store only what the elements kind's `encode` gives, and call [`Object::barrier`] if you store new references.
    #[inline(always)]
    pub fn elements_mut<'a>(self) -> Option<&'a mut [Value]> {
        self.elements_kind().is_fast().then(|| self.storage().values(self.elements_bound()))
    }

    /// For the dictionary kind, where the table is made with the first element.
    pub(super) fn sparse(self) -> Option<Record<SparseElements>> {
        let has_table = self.elements_kind() == ElementsKind::Dictionary && self.load::<Address>(ELEMENTS) != EMPTY;
        has_table.then(|| self.load(ELEMENTS))
    }

    /// The elements of a frozen or sealed object, if they are in a run. They hold until JavaScript runs.
    #[inline]
    pub fn locked_elements<'a>(self) -> Option<&'a [Value]> {
        Some(self.sparse()?.read().run?.0.values())
    }

    /// False only if the object is sure to answer to no index until its storage or its shape is replaced.
    pub(crate) fn may_have_elements(self) -> bool {
        let wraps_text = self.wrapped_primitive().and_then(Value::as_string).is_some_and(|text| !text.is_empty());
        self.load::<Address>(ELEMENTS) != EMPTY || wraps_text || self.kind().is_exotic() || self.is_typed_array()
    }

    /// How many elements are in the table, if they are in one and all have the usual attributes.
    pub fn plain_table_size(self) -> Option<usize> {
        let plain_size = |sparse: Record<SparseElements>| {
            let elements = sparse.read();
            (!elements.is_special).then(|| elements.table.len() + elements.run_length())
        };
        (self.elements_kind() == ElementsKind::Dictionary).then(|| self.sparse().map_or(Some(0), plain_size))?
    }

    /// The indices of the stored elements, in order.
    pub fn stored_indices(self) -> Vec<u32> {
        if let Some(elements) = self.elements().or_else(|| self.locked_elements()) {
            return (0..).zip(elements).filter(|(_, value)| !value.is_hole()).map(|(index, _)| index).collect();
        }
        let mut indices = self.sparse().map_or(Vec::new(), |sparse| sparse.read().table.keys().copied().collect());
        indices.sort_unstable();
        indices
    }

    #[inline]
    pub(crate) fn stored_element(self, index: u32) -> Option<Property> {
        match self.elements() {
            Some(elements) => {
                let value = *elements.get(index as usize).filter(|value| !value.is_hole())?;
                Some(Property::new(value, Attributes::DEFAULT))
            }
            None => match &*self.sparse()?.read() {
                SparseElements { run: Some((run, attributes)), .. } => {
                    Some(Property::new(*run.values().get(index as usize)?, *attributes))
                }
                elements => elements.table.get(&index).copied(),
            },
        }
    }
}

impl Vm {
    pub(crate) fn put_element(&self, object: Object, index: u32, property: Property) {
        if object.elements_kind().is_fast() && property.attributes == Attributes::DEFAULT {
            let capacity = object.storage().capacity();
            if index < capacity.saturating_add(WIDEST_GAP).min(Storage::MAX_CAPACITY) {
                return self.put_fast_element(object, index, property.value);
            }
        }
        let sparse = self.sparse_elements(object);
        let mut elements = sparse.write();
        if let Some((run, attributes)) = elements.run
            && attributes == property.attributes
            && (index as usize) < elements.run_length()
        {
            return run.set(index, property.value);
        }
        if elements.table().insert(index, property).is_none() {
            self.add_pressure(32);
        }
        elements.bound = elements.bound.max(index + 1);
        elements.is_special |= property.attributes != Attributes::DEFAULT;
        if object.is_array() {
            elements.bound = object.length().max(index + 1);
            object.store(LENGTH, elements.bound);
        }
        let is_dense = elements.table.len() as u64 * SPARSEST_FAST >= elements.bound.into();
        if is_dense && !elements.is_special && object.shape().root().extensible && !object.kind().is_exotic() {
            let (table, bound) = (std::mem::take(&mut elements.table), elements.bound);
            drop(elements);
            self.make_elements_fast(object, &table, bound);
        }
    }

    fn put_fast_element(&self, object: Object, index: u32, value: Value) {
        let (bound, mut kind) = (object.elements_bound(), ElementsKind::of(value));
        if index > bound {
            kind = kind.join(ElementsKind::HoleySmi);
        }
        self.widen_elements(object, kind);
        if index >= bound {
            self.reserve_elements(object, index + 1);
            if object.is_array() {
                object.storage().values(index)[bound as usize..].fill(Value::HOLE);
                object.store(LENGTH, index + 1);
            }
        }
        object.storage().values(index + 1)[index as usize] = object.elements_kind().encode(value).unwrap_or(value);
        heap::write_barrier(object.address(), value);
    }

    /// Makes room for this many fast elements, and more, so that appending costs constant time.
    #[inline]
    pub fn reserve_elements(&self, object: Object, count: u32) {
        if count > object.storage().capacity() {
            self.grow_elements(object, count);
        }
    }

    #[inline(never)]
    fn grow_elements(&self, object: Object, count: u32) {
        assert!(count <= Storage::MAX_CAPACITY, "out of memory");
        let bound = object.elements_bound();
        let capacity = (count + bound.max(count / 2).min(count / 2 + 256) + 4).min(Storage::MAX_CAPACITY);
        let storage = Storage::from_values(self, object.storage().values(bound), capacity);
        if !object.is_array() {
            storage.values(storage.capacity())[bound as usize..].fill(Value::HOLE);
        }
        object.store(ELEMENTS, storage);
        object.barrier();
        self.break_chain(object.shape());
    }

    /// Widens fast elements until they can hold what `kind` can.
    #[inline]
    pub fn widen_elements(&self, object: Object, kind: ElementsKind) {
        let (old, new) = (object.elements_kind(), object.elements_kind().join(kind));
        if old != new {
            if old.is_smi() && new.is_double() {
                let elements = object.storage().values(object.elements_bound());
                elements.iter_mut().for_each(|value| *value = new.encode(*value).unwrap_or(Value::HOLE));
            }
            self.change_elements_kind(object, new);
        }
    }

    fn change_elements_kind(&self, object: Object, kind: ElementsKind) {
        let (shape, old) = (object.shape(), object.elements_kind());
        if old.is_fast() && kind.is_fast() && shape == self.array_shape(old) {
            object.change_shape(self, self.array_shape(kind));
        } else {
            self.change_root(object, |root| root.elements_kind = kind);
        }
        if object.kind() == CellKind::Array {
            self.record_widening(object, shape, kind);
        }
    }

    /// Moves the elements to the dictionary kind, which needs no table if there are none.
    pub(super) fn make_elements_sparse(&self, object: Object) {
        if let Some(values) = object.elements() {
            let present = (0..).zip(values).filter(|(_, value)| !value.is_hole());
            let table: FxHashMap<_, _> =
                present.map(|(index, &value)| (index, Property::new(value, Attributes::DEFAULT))).collect();
            self.change_elements_kind(object, ElementsKind::Dictionary);
            object.store(ELEMENTS, EMPTY);
            if !table.is_empty() {
                let mut sparse = self.sparse_elements(object).write();
                (sparse.table, sparse.bound) = (table, values.len() as u32);
            }
        }
    }

    /// Like `make_elements_sparse`, for an object that will get no more elements.
    pub(super) fn lock_elements(&self, object: Object) {
        let Some(values) = object.elements().filter(|all| !all.is_empty() && !all.contains(&Value::HOLE)) else {
            return self.make_elements_sparse(object);
        };
        let run = Context::from_values(self, Address::NULL, values);
        self.change_elements_kind(object, ElementsKind::Dictionary);
        object.store(ELEMENTS, EMPTY);
        let mut sparse = self.sparse_elements(object).write();
        (sparse.run, sparse.bound) = (Some((run, Attributes::DEFAULT)), values.len() as u32);
    }

    pub(super) fn sparse_elements(&self, object: Object) -> Record<SparseElements> {
        self.make_elements_sparse(object);
        object.sparse().unwrap_or_else(|| {
            let sparse = Gc::new(self, RefCell::default());
            object.store(ELEMENTS, sparse);
            object.barrier();
            self.break_chain(object.shape());
            sparse
        })
    }

    fn make_elements_fast(&self, object: Object, table: &FxHashMap<u32, Property>, bound: u32) {
        let narrowest = if object.is_array() { ElementsKind::HoleySmi } else { ElementsKind::Holey };
        let kind = table.values().fold(narrowest, |kind, property| kind.join(ElementsKind::of(property.value)));
        let storage = Storage::new(self, bound);
        let values = storage.values(bound);
        values.fill(Value::HOLE);
        for (&index, property) in table {
            values[index as usize] = kind.encode(property.value).unwrap_or(property.value);
        }
        self.change_elements_kind(object, kind);
        object.store(ELEMENTS, storage);
        object.barrier();
    }

    /// The element must exist.
    pub(crate) fn remove_element(&self, object: Object, index: u32) {
        match object.sparse() {
            Some(sparse) => drop(sparse.write().table().remove(&index)),
            None => {
                self.widen_elements(object, ElementsKind::HoleySmi);
                object.storage().values(index + 1)[index as usize] = Value::HOLE;
            }
        }
    }
}
