//! The memory of an `ArrayBuffer`.

use super::View;
use runtime::{Bytes, Class, Object, Record, Result, Shape, Trace, Tracer, Vm, is_marked};

/// So that every length and offset is a small integer.
const LONGEST: u64 = i32::MAX as u64;
/// A resizable buffer takes memory only as it grows, so it may promise all that wasm can address.
const GREATEST_MAXIMUM: u64 = 1 << 32;

pub struct Buffer {
    /// Nothing once it is detached. The capacity may be more than the length.
    pub(super) memory: Option<Bytes>,
    length: u32,
    /// Set if it is resizable.
    pub max_length: Option<u64>,
    /// Held weakly.
    pub(super) arrays: Vec<Object>,
}

impl Trace for Buffer {
    fn trace(&self, tracer: &mut Tracer) {
        self.memory.trace(tracer);
        tracer.count_work(size_of_val(&*self.arrays));
    }

    fn holds_weakly(&self) -> bool {
        !self.arrays.is_empty()
    }

    fn sweep(&mut self, _: &Vm) {
        self.arrays.retain(|array| is_marked(array.address()));
    }
}

/// All of a cell's bytes. Keep the slice only while nothing else can reach them, and no collection can run.
pub(super) fn contents<'a>(memory: Bytes) -> &'a mut [u8] {
    // SAFETY: the cell has this many bytes, which `allocate` initialized.
    unsafe { std::slice::from_raw_parts_mut(memory.data().pointer(), memory.capacity() as usize) }
}

/// Zeroed, and rooted.
pub(super) fn allocate(vm: &Vm, length: u64) -> Result<Bytes> {
    let failure = || vm.range_error("Array buffer allocation failed");
    if length > LONGEST {
        return Err(failure());
    }
    vm.reserve(length.max(1))?;
    let memory = Bytes::new(&vm.heap, length as u32).ok_or_else(failure)?;
    // SAFETY: the cell is fresh and has this many bytes.
    unsafe { memory.data().pointer::<u8>().write_bytes(0, length as usize) };
    Ok(vm.root(memory))
}

impl Buffer {
    /// A new `ArrayBuffer` full of zeros, with the built-in prototype.
    pub fn create(vm: &Vm, length: u64, max_length: Option<u64>) -> Result<(Object, Record<Buffer>)> {
        Buffer::create_with_shape(vm, vm.instance_shape(Class::ArrayBuffer), length, max_length)
    }

    pub(super) fn create_with_shape(
        vm: &Vm,
        shape: Shape,
        length: u64,
        max_length: Option<u64>,
    ) -> Result<(Object, Record<Buffer>)> {
        let wanted = max_length.filter(|&maximum| maximum > GREATEST_MAXIMUM).unwrap_or(length);
        Ok(Buffer::wrap(vm, shape, allocate(vm, wanted)?, length as u32, max_length))
    }

    pub(super) fn wrap(
        vm: &Vm,
        shape: Shape,
        memory: Bytes,
        length: u32,
        max_length: Option<u64>,
    ) -> (Object, Record<Buffer>) {
        let buffer = vm.new_record(Buffer { memory: Some(memory), length, max_length, arrays: Vec::new() });
        (vm.new_object_with_hidden_value(shape, buffer.into()), buffer)
    }

    pub fn len(&self) -> u64 {
        self.length.into()
    }

    pub fn is_detached(&self) -> bool {
        self.memory.is_none()
    }

    /// Empty if it is detached. Do not keep the slice across a call that can run JavaScript.
    pub fn bytes<'a>(&self) -> &'a mut [u8] {
        self.memory.map_or(&mut [], |memory| &mut contents(memory)[..self.length as usize])
    }

    pub fn detach(&mut self, vm: &Vm) {
        (self.memory, self.length) = (None, 0);
        self.update_arrays(vm);
        self.arrays = Vec::new();
    }

    /// The buffer is not detached. It takes twice the room when it must move, so that growing by steps is linear.
    pub(super) fn resize(&mut self, vm: &Vm, length: u64) -> Result<()> {
        let old = self.bytes();
        match self.memory.filter(|memory| length <= memory.capacity().into()) {
            Some(memory) => contents(memory).get_mut(old.len()..length as usize).unwrap_or_default().fill(0),
            None => {
                let roomy = (self.len() * 2).min(self.max_length.unwrap_or(0)).min(LONGEST);
                let memory = allocate(vm, length.max(roomy))?;
                contents(memory)[..old.len()].copy_from_slice(old);
                self.memory = Some(memory);
            }
        }
        self.length = length as u32;
        self.update_arrays(vm);
        Ok(())
    }

    fn update_arrays(&self, vm: &Vm) {
        self.arrays.iter().for_each(|&array| View::update(vm, array, self));
    }
}
