//! Any Rust value as a cell.

use crate::{Trace, Vm};
use heap::Tracer;
use layout::cell::record::{PAYLOAD, VTABLE};
use layout::{Address, CellKind, Value};
use std::any::TypeId;
use std::cell::{Ref, RefCell, RefMut};
use std::marker::PhantomData;
use std::num::NonZeroU32;

struct VTable {
    type_id: TypeId,
    cast: fn(*mut u8) -> *mut dyn Trace,
}

/// A `T` in the heap. Whoever stores a reference into it after its creation must call [`Gc::barrier`], so for state
/// that changes prefer [`Record`], which does so itself.
#[repr(transparent)]
pub struct Gc<T>(NonZeroU32, PhantomData<T>);

pub type Record<T> = Gc<RefCell<T>>;

impl<T: Trace> Gc<T> {
    const VTABLE: &'static VTable = &VTable { type_id: TypeId::of::<T>(), cast: |payload| payload.cast::<T>() };

    /// The new cell is not rooted.
    #[inline]
    pub fn new(vm: &Vm, value: T) -> Gc<T> {
        const { assert!(align_of::<T>() <= 8) };
        let external = value.external_size();
        if external != 0 {
            vm.heap.add_pressure(external);
        }
        let cell = vm.heap.allocate(PAYLOAD + size_of::<T>() as u32);
        // SAFETY: the cell is fresh and large enough.
        unsafe {
            cell.write(0, CellKind::Record.header(Address::NULL));
            cell.write(VTABLE, Self::VTABLE);
            cell.offset(PAYLOAD).pointer::<T>().write(value);
        }
        if std::mem::needs_drop::<T>() {
            vm.destructors.young.borrow_mut().push(cell);
        }
        Gc::at(cell)
    }

    /// Like `new`, for a cell that old cells may point at with no barrier.
    pub fn tenured(vm: &Vm, value: T) -> Gc<T> {
        let cell = Gc::new(vm, value);
        vm.heap.tenure(cell.address());
        cell
    }

    /// The handle for an address that is known to hold a `T`.
    #[inline(always)]
    pub fn at(address: Address) -> Gc<T> {
        debug_assert!(vtable(address).type_id == TypeId::of::<T>());
        // SAFETY: no cell is at address zero.
        Gc(unsafe { NonZeroU32::new_unchecked(address.0) }, PhantomData)
    }

    /// Fills a field that is never read. It points into the reserved bytes, where there is no cell.
    pub(crate) fn dangling() -> Gc<T> {
        Gc(NonZeroU32::MIN, PhantomData)
    }

    /// The handle inside a value, if the value is one of these.
    #[inline]
    pub fn from_value(value: Value) -> Option<Gc<T>> {
        let cell = value.address();
        let is_record = value.is_internal() && !cell.is_null() && kind_at(cell) == CellKind::Record;
        (is_record && vtable(cell).type_id == TypeId::of::<T>()).then(|| Gc::at(cell))
    }
}

impl<T> Gc<T> {
    #[inline(always)]
    pub fn address(self) -> Address {
        Address(self.0.get())
    }

    /// The contents, for as long as the cell stays alive.
    #[inline(always)]
    pub fn get<'a>(self) -> &'a T {
        // SAFETY: the cell holds a `T`, never moves, and is changed only through interior mutability.
        unsafe { &*self.address().pointer::<u8>().add(PAYLOAD as usize).cast() }
    }

    #[inline(always)]
    pub fn barrier(self) {
        heap::write_barrier(self.address(), self.into());
    }
}

impl<T> Record<T> {
    #[inline]
    pub fn read<'a>(self) -> Ref<'a, T> {
        self.get().borrow()
    }

    #[inline]
    pub fn write<'a>(self) -> RefMut<'a, T> {
        self.barrier();
        self.get().borrow_mut()
    }
}

impl Vm {
    pub fn new_record<T: Trace>(&self, value: T) -> Record<T> {
        self.root(Gc::new(self, RefCell::new(value)))
    }
}

#[inline(always)]
pub fn kind_at(cell: Address) -> CellKind {
    // SAFETY: callers pass live cells, which all have a kind.
    unsafe { cell.read(layout::cell::KIND) }
}

#[inline(always)]
fn vtable(record: Address) -> &'static VTable {
    // SAFETY: callers pass records.
    unsafe { record.read(VTABLE) }
}

/// The contents of a record of any type.
pub(crate) fn payload(record: Address) -> *mut dyn Trace {
    (vtable(record).cast)(record.offset(PAYLOAD).pointer())
}

/// How much of a record's external size the heap does not know about yet. A full collection counts from zero.
///
/// The counted size is kept in the record's first word, made odd so that it cannot pass for a shape or a name.
pub(crate) fn growth_since_counted(record: Address, size: usize, scope: heap::Scope) -> usize {
    // SAFETY: the record is alive, and nothing else uses that word.
    let counted = unsafe { record.pointer::<u32>().replace(size as u32 | 1) };
    if scope == heap::Scope::Full { size } else { size.saturating_sub(counted as usize) }
}

/// The records that own something outside the heap, so that sweeping need not look at any other dead cell.
#[derive(Default)]
pub(crate) struct Destructors {
    young: RefCell<Vec<Address>>,
    old: RefCell<Vec<Address>>,
}

impl Destructors {
    pub fn run(&self, include_old: bool, is_alive: fn(Address) -> bool) {
        let mut old = self.old.borrow_mut();
        let first = if include_old { 0 } else { old.len() };
        old.append(&mut self.young.borrow_mut());
        for record in old.extract_if(first.., |record| !is_alive(*record)) {
            // SAFETY: nothing can reach the record, its memory is not reused yet, and it leaves the list here.
            unsafe { payload(record).drop_in_place() };
        }
    }
}

impl<T> std::ops::Deref for Gc<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        self.get()
    }
}

impl<T> Clone for Gc<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Gc<T> {}

impl<T> PartialEq for Gc<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> Eq for Gc<T> {}

impl<T> std::fmt::Debug for Gc<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.address().fmt(f)
    }
}

impl<T> From<Gc<T>> for Value {
    #[inline(always)]
    fn from(cell: Gc<T>) -> Value {
        Value::internal(cell.address())
    }
}

impl<T: 'static> Trace for Gc<T> {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.mark(self.address());
    }
}
