//! Objects: how they store properties, and the internal methods that the specification gives them.

mod arguments;
mod array;
mod descriptor;
mod dictionary;
mod elements;
mod exotic;
mod keys;
mod methods;
mod named;
mod storage;
mod typed_array;

pub use array::ArraySite;
pub use descriptor::*;
pub use dictionary::Dictionary;
pub use exotic::*;
pub(crate) use named::AddedBy;
pub use storage::Storage;
pub use typed_array::{decode_typed, encode_typed};

use crate::{Class, FieldLocation, Gc, Mode, Record, Root, Shape, Trace, Vm};
use heap::Tracer;
use layout::cell::{KIND, array::ORIGIN, closure, native, object::*, storage::EMPTY, typed_array::VIEW};
use layout::{Address, CellKind, ElementsKind, Value};
use std::cell::RefCell;

handle!(Object, Object);

impl Object {
    /// An object with no properties, whose other fields the caller must write. Not rooted.
    #[inline(always)]
    pub fn new(vm: &Vm, shape: Shape) -> Object {
        let object = Object::allocate(&vm.heap, shape.root().kind, shape.address(), shape.object_size());
        object.store(SLOTS, [EMPTY, EMPTY]);
        object
    }

    #[inline(always)]
    pub fn shape(self) -> Shape {
        self.load(SHAPE)
    }

    #[inline(always)]
    pub fn kind(self) -> CellKind {
        self.load(KIND)
    }

    #[inline(always)]
    pub fn elements_kind(self) -> ElementsKind {
        self.shape().elements_kind()
    }

    #[inline(always)]
    pub fn is_callable(self) -> bool {
        self.kind().is_callable()
    }

    /// Whether it is a real array. [`Vm::is_array`] also looks through proxies.
    #[inline(always)]
    pub fn is_array(self) -> bool {
        self.kind() == CellKind::Array
    }

    /// Call it after storing references through [`Object::elements_mut`].
    #[inline(always)]
    pub fn barrier(self) {
        heap::write_barrier(self.address(), self.into());
    }

    #[inline]
    pub(crate) fn change_shape(self, vm: &Vm, shape: Shape) {
        if shape != self.shape() {
            self.shape().destabilize(vm);
            self.store(SHAPE, shape);
        }
    }

    #[inline(always)]
    fn field_address(self, location: FieldLocation) -> Address {
        match location {
            FieldLocation::Inline(offset) => self.address().offset(offset),
            FieldLocation::OutOfLine(offset) => self.load::<Address>(SLOTS).offset(offset),
        }
    }

    /// The location must come from the object's shape.
    #[inline(always)]
    pub fn field(self, location: FieldLocation) -> Value {
        // SAFETY: the object has every field of its shape.
        unsafe { self.field_address(location).read(0) }
    }

    /// The value must have passed the owner's `encode`.
    #[inline(always)]
    pub fn set_field(self, location: FieldLocation, value: Value) {
        // SAFETY: as for `field`.
        unsafe { self.field_address(location).write(0, value) };
        heap::write_barrier(self.address(), value);
    }

    /// Moves the object to `child`, a transition from its shape. The value must have passed the child's `encode`.
    #[inline(always)]
    pub fn add_field(self, vm: &Vm, child: Shape, location: FieldLocation, value: Value) {
        if let FieldLocation::OutOfLine(offset) = location
            && offset / 8 >= self.load::<Storage>(SLOTS).capacity()
        {
            self.grow_slots(vm, offset / 8);
        }
        self.set_field(location, value);
        self.store(SHAPE, child);
    }

    /// Makes room for more than the `used` out-of-line properties.
    #[inline(never)]
    pub fn grow_slots(self, vm: &Vm, used: u32) {
        self.store(SLOTS, Storage::from_values(vm, self.load::<Storage>(SLOTS).values(used), (used * 2).max(3)));
        self.barrier();
    }

    /// Whether all that it has are fields such as assignment makes, so that copying them runs no JavaScript.
    #[inline]
    pub fn has_only_plain_fields(self) -> bool {
        let is_plain = |owner: Shape| owner.attributes == crate::Attributes::DEFAULT;
        self.kind() == CellKind::Object
            && self.shape().mode() == Mode::Fast
            && !self.may_have_elements()
            && self.shape().owners_in_reverse().all(is_plain)
    }

    /// The hidden value of an object that has one.
    #[inline]
    pub fn hidden_value(self) -> Option<Value> {
        (CellKind::Data..=CellKind::Bound).contains(&self.kind()).then(|| self.load(DATA))
    }

    pub fn set_hidden_value(self, value: Value) {
        assert!(self.kind() == CellKind::Data);
        self.store_value(DATA, value);
    }

    /// The hidden record, if the object has one of this type. This is how a built-in recognizes its own objects.
    #[inline]
    pub fn data<T: Trace>(self) -> Option<Record<T>> {
        Gc::from_value(self.hidden_value()?)
    }

    /// The primitive inside a wrapper such as `new Number(1)`.
    pub fn wrapped_primitive(self) -> Option<Value> {
        self.hidden_value().filter(|value| !value.is_internal())
    }

    #[inline]
    pub(crate) fn trace_contents(self, tracer: &mut Tracer) {
        let shape = self.shape();
        let root = shape.root();
        if tracer.scope() == heap::Scope::Full {
            tracer.mark(shape.address());
        }
        if let Mode::Dictionary | Mode::Cells = root.mode {
            tracer.mark(self.load(SLOTS));
        } else {
            let inline = u32::from(shape.count).min(root.inline_capacity.into());
            (0..inline).for_each(|index| tracer.mark_value(self.load(root.kind.fixed_size() + index * 8)));
            self.load::<Storage>(SLOTS).trace_first(u32::from(shape.count) - inline, tracer);
        }
        match root.elements_kind {
            ElementsKind::Packed | ElementsKind::Holey => self.storage().trace_first(self.elements_bound(), tracer),
            ElementsKind::Dictionary => tracer.mark(self.load(ELEMENTS)),
            kind if kind.is_fast() => self.storage().trace_first(0, tracer),
            _ => {}
        }
        match root.kind {
            CellKind::Object | CellKind::Arguments => {}
            CellKind::Array => tracer.mark(self.load(ORIGIN)),
            CellKind::TypedArray => tracer.mark(self.load(VIEW)),
            CellKind::Native => tracer.mark(self.load(native::CAPTURES)),
            CellKind::Closure => {
                for offset in [closure::INFO, closure::CONTEXT, closure::INITIAL_SHAPE] {
                    tracer.mark(self.load(offset));
                }
            }
            _ => tracer.mark_value(self.load(DATA)),
        }
    }
}

impl Vm {
    /// `{}`
    pub fn new_object(&self) -> Object {
        self.new_object_with_shape(self.instance_shape(Class::Object))
    }

    /// The shape is a root of the kind `Object`.
    pub fn new_object_with_shape(&self, shape: Shape) -> Object {
        self.root(Object::new(self, shape))
    }

    /// `{...source}`, where the copy can share the source's shape.
    pub fn clone_plain(&self, source: Object) -> Option<Object> {
        let (shape, root) = (source.shape(), source.shape().root());
        let is_literal = root == Root::new(CellKind::Object, Some(self.prototype(Class::Object)), root.inline_capacity);
        if !is_literal || shape.is_deprecated() || !source.has_only_plain_fields() {
            return None;
        }
        let (clone, inline) = (self.new_object_with_shape(shape), shape.count.min(root.inline_capacity.into()));
        for location in (0..inline).map(|index| shape.location_of(index)) {
            clone.set_field(location, source.field(location));
        }
        if let outside @ 1.. = u32::from(shape.count - inline) {
            clone.store(SLOTS, Storage::from_values(self, source.load::<Storage>(SLOTS).values(outside), outside));
        }
        Some(clone)
    }

    /// `Object.create`. As in V8, an object with no prototype starts as a dictionary.
    pub fn new_object_with_prototype(&self, prototype: Option<Object>) -> Object {
        let object = self.new_object_with_shape(self.root_shape(Root::new(CellKind::Object, prototype, 4)));
        if prototype.is_none() {
            self.use_dictionary(object, events::Change::Created);
        }
        object
    }

    /// An object with a hidden value. The shape comes from [`Vm::instance_shape`] or [`Vm::shape_for`].
    pub fn new_object_with_hidden_value(&self, shape: Shape, hidden: Value) -> Object {
        debug_assert!((CellKind::Data..=CellKind::Bound).contains(&shape.root().kind));
        let object = self.new_object_with_shape(shape);
        object.store(DATA, hidden);
        object
    }

    /// An object for which [`Object::data`] gives `data`.
    pub fn new_data_object<T: Trace>(&self, shape: Shape, data: T) -> Object {
        self.new_object_with_hidden_value(shape, Gc::new(self, RefCell::new(data)).into())
    }
}
