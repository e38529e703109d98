//! Arrays: making them, their `length`, and remembering why their elements are of the kind they are.

use super::Storage;
use crate::{Attributes, Descriptor, Gc, Object, Position, Property, Result, Shape, Vm};
use contract::Assumption;
use events::Event;
use layout::cell::array::{LENGTH, ORIGIN};
use layout::cell::object::ELEMENTS;
use layout::{ElementsKind, Value};
use std::cell::Cell;

/// One byte of an array's header. Its elements are a table when this is set.
const LENGTH_IS_READ_ONLY: u32 = 6;
/// As in V8: setting a greater length makes the elements a table.
const LONGEST_PREALLOCATED: u32 = 32 << 20;

/// A place in the program that makes arrays, or one that widened an array.
///
/// A literal such as `[]` starts with the narrowest kind. When one of its arrays widens, the literal learns, and its
/// later arrays start wide.
pub struct ArraySite {
    pub kind: Cell<ElementsKind>,
    pub position: Option<Position>,
    /// Set if this is a widening.
    pub widened_from: Option<ElementsKind>,
    /// For a widening, the site that made the array.
    pub allocated_at: Option<Gc<ArraySite>>,
    /// For a site that makes arrays, the statement that last taught it a wider kind by widening one of them.
    pub taught_at: Cell<Option<Position>>,
}

crate::impl_trace!(ArraySite { position, allocated_at, taught_at });

impl ArraySite {
    pub fn new(vm: &Vm) -> Gc<ArraySite> {
        let (kind, position) = (ElementsKind::PackedSmi.into(), vm.current_position());
        Gc::tenured(vm, ArraySite { kind, position, widened_from: None, allocated_at: None, taught_at: None.into() })
    }
}

impl Gc<ArraySite> {
    /// Returns the kind that the site's arrays start with from now on.
    #[inline]
    pub fn learn(self, vm: &Vm, kind: ElementsKind) -> ElementsKind {
        let wider = self.kind.get().join(kind);
        if self.kind.replace(wider) != wider {
            vm.invalidate(Assumption::ArraySite(self.address()), "allocation site transition changed");
        }
        wider
    }
}

impl Object {
    /// The length of an array or typed array.
    #[inline(always)]
    pub fn length(self) -> u32 {
        self.load(LENGTH)
    }

    /// For an array with fast elements. Below the new length, which is within the capacity, all must be valid.
    #[inline(always)]
    pub fn set_length_unchecked(self, length: u32) {
        debug_assert!(self.is_array() && self.elements_kind().is_fast() && length <= self.storage().capacity());
        self.store(LENGTH, length);
    }

    /// Drops elements from the front of an array with fast elements, in constant time.
    pub fn shift_elements(self, count: u32) {
        self.store(ELEMENTS, self.storage().shift(count));
        self.store(LENGTH, self.length() - count);
    }

    /// Adds elements, which the caller must write, to the front of an array with fast elements that is not empty. When
    /// it has to move them it leaves room in front, so that this costs constant time on average.
    pub fn unshift_elements(self, vm: &Vm, count: u32) {
        let (old, length) = (self.storage(), self.length());
        let storage = old.unshift(count).unwrap_or_else(|| {
            let room = length / 2;
            let storage = Storage::new(vm, room + count + old.capacity().min(length * 2)).shift(room);
            storage.values(count + length)[count as usize..].copy_from_slice(old.values(length));
            storage
        });
        self.store(ELEMENTS, storage);
        self.store(LENGTH, length + count);
        self.barrier();
    }

    /// The site that made the array, or that last widened it.
    pub fn array_origin(self) -> Option<Gc<ArraySite>> {
        self.is_array().then(|| self.load(ORIGIN)).flatten()
    }

    pub(crate) fn length_property(self) -> Property {
        let is_read_only: bool = self.load(LENGTH_IS_READ_ONLY);
        Property::new(self.length(), if is_read_only { Attributes::empty() } else { Attributes::WRITABLE })
    }

    /// An array that starts with values which the shape's elements kind can hold as they are. Not rooted.
    #[inline]
    pub fn new_array(vm: &Vm, shape: Shape, values: &[Value], capacity: u32) -> Object {
        let array = Object::new(vm, shape);
        array.store(ELEMENTS, Storage::from_values(vm, values, capacity));
        array.store(LENGTH, [values.len() as u32, 0]);
        array
    }

    /// An array of any values, holes too, with the narrowest kind that they and the site allow. Not rooted.
    #[inline]
    pub fn new_array_at(vm: &Vm, site: Option<Gc<ArraySite>>, values: &[Value]) -> Object {
        let kind = values.iter().fold(ElementsKind::PackedSmi, |kind, &value| kind.join(ElementsKind::of(value)));
        let kind = site.map_or(kind, |site| site.learn(vm, kind));
        let array = Object::new_array(vm, vm.array_shape(kind), values, values.len() as u32);
        array.store(ORIGIN, site);
        if kind.is_double() {
            let elements = array.storage().values(array.length());
            elements.iter_mut().for_each(|value| *value = kind.encode(*value).unwrap_or(Value::HOLE));
        }
        array
    }
}

impl Vm {
    /// The values may include holes.
    pub fn new_array(&self, values: &[Value]) -> Object {
        self.root(Object::new_array_at(self, None, values))
    }

    /// An empty array of a fast kind, with room to grow.
    pub fn new_array_with_capacity(&self, kind: ElementsKind, capacity: u32) -> Object {
        self.root(Object::new_array(self, self.array_shape(kind), &[], capacity))
    }

    /// `new Array(length)`, learning from the site that called `Array` if there is one.
    pub fn new_array_of_length(&self, site: Option<Gc<ArraySite>>, length: u32) -> Object {
        let kind = if length == 0 { ElementsKind::PackedSmi } else { ElementsKind::HoleySmi };
        let capacity = if length <= LONGEST_PREALLOCATED { length } else { 0 };
        let array = self.new_array_with_capacity(site.map_or(kind, |site| site.learn(self, kind)), capacity);
        array.store(ORIGIN, site);
        self.set_array_length(array, length);
        array
    }

    /// `Array(...arguments)`
    pub fn construct_array(&self, site: Option<Gc<ArraySite>>, arguments: &[Value]) -> Result<Object> {
        match *arguments {
            [only] if let Some(length) = only.as_number() => match f64::from(length as u32) == length {
                true => Ok(self.new_array_of_length(site, length as u32)),
                false => Err(self.range_error("Invalid array length")),
            },
            _ => Ok(self.root(Object::new_array_at(self, site, arguments))),
        }
    }

    /// As in V8, a rest parameter is always of the widest packed kind. Not rooted.
    pub fn new_rest_array(&self, values: &[Value]) -> Object {
        Object::new_array(self, self.array_shape(ElementsKind::Packed), values, values.len() as u32)
    }

    /// Adds a value, or the hole, to the end of an array, ignoring setters and attributes.
    #[inline]
    pub fn append(&self, array: Object, value: Value) {
        let length = array.length();
        match array.elements_kind().encode(value).filter(|_| !value.is_hole()) {
            Some(encoded) if length < array.storage().capacity() => {
                array.storage().values(length + 1)[length as usize] = encoded;
                array.store(LENGTH, length + 1);
                heap::write_barrier(array.address(), value);
            }
            _ if value.is_hole() => drop(self.set_array_length(array, length + 1)),
            _ => self.put_element(array, length, Property::new(value, Attributes::DEFAULT)),
        }
    }

    /// Whether `length` is writable is for the caller to check. Returns false if an element refused to be deleted.
    pub fn set_array_length(&self, array: Object, mut length: u32) -> bool {
        let (old, wanted) = (array.length(), length);
        if array.elements_kind().is_fast() && length > old.max(LONGEST_PREALLOCATED) {
            self.make_elements_sparse(array);
        }
        if array.elements_kind().is_fast() && length > old {
            self.widen_elements(array, ElementsKind::HoleySmi);
            self.reserve_elements(array, length);
            array.storage().values(length)[old as usize..].fill(Value::HOLE);
        } else if array.elements_kind().is_fast() && length < array.storage().capacity() / 8 && old - length > 128 {
            array.store(ELEMENTS, Storage::from_values(self, array.storage().values(length), length));
            array.barrier();
        } else if let Some(sparse) = array.sparse().filter(|_| length < old) {
            let mut sparse = sparse.write();
            let table = sparse.table();
            let doomed: Vec<u32> = match (old - length) as usize <= table.len() {
                true => (length..old).filter(|index| table.contains_key(index)).collect(),
                false => table.keys().copied().filter(|&index| index >= length).collect(),
            };
            let kept = doomed.iter().filter(|index| !table[index].is_configurable()).max();
            length = kept.map_or(length, |index| index + 1);
            doomed.iter().filter(|&&index| index >= length).for_each(|index| _ = table.remove(index));
        }
        array.store(LENGTH, length);
        length == wanted
    }

    /// <https://tc39.es/ecma262/#sec-arraysetlength>
    pub(crate) fn define_array_length(&self, array: Object, descriptor: &Descriptor) -> Result<bool> {
        let mut descriptor = *descriptor;
        let mut length = None;
        if let Some(value) = descriptor.value {
            let whole = self.to_uint32(value)?;
            if f64::from(whole) != self.to_number(value)? {
                return Err(self.range_error("Invalid array length"));
            }
            (descriptor.value, length) = (Some(whole.into()), Some(whole));
        }
        if !descriptor.is_compatible(false, Some(array.length_property())) {
            return Ok(false);
        }
        let succeeded = length.is_none_or(|length| self.set_array_length(array, length));
        if descriptor.writable == Some(false) {
            self.sparse_elements(array).write().is_special = true;
            array.store(LENGTH_IS_READ_ONLY, true);
        }
        Ok(succeeded)
    }

    /// Teaches the site that made the array, and leaves the current position in the array to be blamed later.
    pub(super) fn record_widening(&self, array: Object, old: crate::Shape, to: ElementsKind) {
        let (origin, from) = (array.array_origin(), old.elements_kind());
        // A built-in's result takes its kind from its first element, which is nobody's fault.
        if origin.is_none() && array.length() == 0 {
            return;
        }
        let allocated_at = origin.and_then(|site| if site.widened_from.is_some() { site.allocated_at } else { origin });
        let position = self.current_position();
        if let Some(site) = allocated_at.filter(|site| to.is_fast() && site.kind.get() != site.learn(self, to)) {
            site.taught_at.set(position);
        }
        let blame =
            ArraySite { kind: to.into(), position, widened_from: Some(from), allocated_at, taught_at: None.into() };
        array.store(ORIGIN, Gc::new(self, blame));
        array.barrier();
        self.report_move(old, array.shape(), position);
        if self.options.trace_elements_transitions && position.is_some() {
            let location = position.map(|position| position.location());
            self.host.emit(Event::ElementsWidened { from: from.name().into(), to: to.name().into(), location });
        }
    }
}
