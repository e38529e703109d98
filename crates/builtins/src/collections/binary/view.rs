//! Which part of which buffer a typed array or a `DataView` covers.

use super::Buffer;
use layout::cell::storage::EMPTY;
use runtime::{Bytes, Class, Gc, Object, Record, Shape, Vm, impl_trace};
use std::cell::Cell;
use std::ops::Range;

pub struct View {
    /// The `ArrayBuffer` and its record, once there is one.
    buffer: Cell<Option<(Object, Record<Buffer>)>>,
    /// Until then, a typed array's bytes.
    own_memory: Cell<Option<Bytes>>,
    /// In bytes.
    pub offset: u32,
    /// In bytes. Nothing if the view reaches to the end of a resizable buffer, wherever that is.
    pub fixed_length: Option<u32>,
}

impl_trace!(View { buffer, own_memory });

impl View {
    /// The view inside a typed array or a `DataView`.
    #[inline]
    pub fn of(object: Object) -> Option<Gc<View>> {
        Gc::from_value(object.typed_view().or(object.hidden_value())?)
    }

    /// Not rooted. `buffer` is an `ArrayBuffer`.
    pub(super) fn new(vm: &Vm, buffer: Object, offset: u32, fixed_length: Option<u32>) -> Gc<View> {
        let buffer = buffer.data().map(|record| (buffer, record)).into();
        Gc::new(vm, View { buffer, own_memory: None.into(), offset, fixed_length })
    }

    /// A typed array that has all of this memory to itself.
    pub(super) fn new_array(vm: &Vm, shape: Shape, memory: Bytes) -> Object {
        let (length, own_memory) = (memory.capacity(), Some(memory).into());
        let view = Gc::new(vm, View { buffer: None.into(), own_memory, offset: 0, fixed_length: Some(length) });
        let array = vm.new_typed_array(shape, view.into(), false);
        // SAFETY: the view keeps the memory alive, itself or through the buffer, which then takes over this duty.
        unsafe { array.set_typed_data(vm, memory.data(), length / shape.elements_kind().size()) };
        array
    }

    /// Points a typed array at its part of its buffer, or at nothing if that is out of bounds.
    pub(super) fn update(vm: &Vm, array: Object, buffer: &Buffer) {
        let range = View::of(array).and_then(|view| view.range_in(buffer)).zip(buffer.memory);
        let (data, length) =
            range.map_or((EMPTY, 0), |(range, memory)| (memory.data().offset(range.start), range.len()));
        // SAFETY: the range is within the buffer's memory, and the buffer calls this again when that changes.
        unsafe { array.set_typed_data(vm, data, length as u32 / array.elements_kind().size()) };
    }

    #[inline]
    fn range_in(&self, buffer: &Buffer) -> Option<Range<u32>> {
        let end = self.fixed_length.map_or(buffer.len() as u32, |length| self.offset + length);
        (!buffer.is_detached() && self.offset <= end && u64::from(end) <= buffer.len()).then_some(self.offset..end)
    }

    /// Nothing if the buffer is detached or has shrunk past the view. Do not keep the slice across a call that can run
    /// JavaScript.
    #[inline]
    pub fn bytes<'a>(&self) -> Option<&'a mut [u8]> {
        let Some((_, buffer)) = self.buffer.get() else { return self.own_memory.get().map(super::buffer::contents) };
        let range = self.range_in(&buffer.read())?;
        Some(&mut buffer.read().bytes()[range.start as usize..range.end as usize])
    }

    /// The `ArrayBuffer` of a typed array or a `DataView`.
    pub fn buffer_of(vm: &Vm, object: Object) -> Option<Object> {
        let view = View::of(object)?;
        if let Some(memory) = view.own_memory.take() {
            let (wrapper, buffer) =
                Buffer::wrap(vm, vm.instance_shape(Class::ArrayBuffer), memory, memory.capacity(), None);
            buffer.write().arrays.push(object);
            view.buffer.set(Some((wrapper, buffer)));
            view.barrier();
        }
        view.buffer.get().map(|(wrapper, _)| wrapper)
    }
}
