//! The small internal cells that generated code reads directly.

use crate::Vm;
use contract::{Assumption, CellState};
use heap::Heap;
use layout::cell::{accessor, bytes, context, coroutine, property_cell, validity};
use layout::{Address, CellKind, Value};

handle! {
    /// The variables of one scope that closures capture. It also serves wherever a fixed list of values is needed.
    Context, Internal
}

impl Context {
    #[inline]
    fn with_kind(vm: &Vm, kind: CellKind, parent: Address, length: u32) -> Context {
        let context = Context::allocate(&vm.heap, kind, Address::NULL, context::SLOTS + length * 8);
        context.store(context::PARENT, [parent.0, length]);
        context
    }

    /// Full of holes, and not rooted.
    #[inline]
    pub fn new(vm: &Vm, parent: Address, length: u32) -> Context {
        let context = Context::with_kind(vm, CellKind::Context, parent, length);
        (0..length).for_each(|index| context.store(context::SLOTS + index * 8, Value::HOLE));
        context
    }

    /// Not rooted.
    #[inline]
    pub fn from_values(vm: &Vm, parent: Address, values: &[Value]) -> Context {
        let context = Context::with_kind(vm, CellKind::Context, parent, values.len() as u32);
        (0..).zip(values).for_each(|(index, &value)| context.store(context::SLOTS + index * 8, value));
        context
    }

    #[inline(always)]
    pub fn parent(self) -> Address {
        self.load(context::PARENT)
    }

    #[inline(always)]
    pub fn ancestor(self, depth: u16) -> Context {
        (0..depth).fold(self, |context, _| Context::at(context.parent()))
    }

    #[inline(always)]
    pub fn get(self, index: u32) -> Value {
        debug_assert!((index as usize) < self.values().len());
        self.load(context::SLOTS + index * 8)
    }

    #[inline(always)]
    pub fn set(self, index: u32, value: Value) {
        debug_assert!((index as usize) < self.values().len());
        self.store_value(context::SLOTS + index * 8, value);
    }

    /// The slice may not be kept across a `set`.
    #[inline]
    pub fn values<'a>(self) -> &'a [Value] {
        let length = self.load::<u32>(context::LENGTH) as usize;
        // SAFETY: the cell has this many initialized slots.
        unsafe { std::slice::from_raw_parts(self.address().offset(context::SLOTS).pointer(), length) }
    }
}

handle! {
    /// The registers of a generator or async function, between a `Suspend` and the next `Resume`.
    Coroutine, Internal
}

impl Coroutine {
    pub fn new(vm: &Vm, register_count: u32) -> Coroutine {
        let cell = Context::with_kind(vm, CellKind::Coroutine, Address::NULL, register_count);
        (0..register_count).for_each(|index| cell.store(coroutine::REGISTERS + index * 8, Value::UNDEFINED));
        Coroutine::at(cell.address())
    }

    pub fn registers<'a>(self) -> &'a [Value] {
        Context::at(self.address()).values()
    }

    /// The `Suspend` instruction that it last stopped at.
    pub fn offset(self) -> bytecode::Offset {
        self.load(coroutine::OFFSET)
    }

    /// False while it runs, and once it has returned or thrown.
    pub fn is_suspended(self) -> bool {
        self.load(coroutine::SUSPENDED)
    }

    pub fn set_suspended(self, suspended: bool) {
        self.store(coroutine::SUSPENDED, suspended);
    }

    #[inline]
    pub fn suspend(self, offset: bytecode::Offset, registers: &[Value]) {
        let saved = (0..self.registers().len() as u32).zip(registers);
        saved.for_each(|(index, &value)| self.store(coroutine::REGISTERS + index * 8, value));
        self.store(coroutine::OFFSET, offset);
        self.set_suspended(true);
        heap::write_barrier(self.address(), self.into());
    }
}

handle! {
    /// Memory with no references in it, such as an array buffer's.
    Bytes, Internal
}

impl Bytes {
    /// Uninitialized, and not rooted. Nothing if there is no memory for it.
    pub fn new(heap: &Heap, capacity: u32) -> Option<Bytes> {
        let cell = Bytes::at(heap.try_allocate(capacity.checked_add(bytes::DATA)?)?);
        cell.store(0, CellKind::Bytes.header(Address::NULL));
        cell.store(bytes::CAPACITY, [capacity, 0]);
        Some(cell)
    }

    pub fn data(self) -> Address {
        self.address().offset(bytes::DATA)
    }

    pub fn capacity(self) -> u32 {
        self.load(bytes::CAPACITY)
    }
}

handle! {
    /// A getter and a setter, each a function or `undefined`.
    Accessor, Internal
}

impl Accessor {
    pub fn new(vm: &Vm, getter: Value, setter: Value) -> Accessor {
        let accessor = Accessor::allocate(&vm.heap, CellKind::Accessor, Address::NULL, accessor::SIZE);
        accessor.store(accessor::GETTER, [getter, setter]);
        vm.root(accessor)
    }

    pub fn getter(self) -> Value {
        self.load(accessor::GETTER)
    }

    pub fn setter(self) -> Value {
        self.load(accessor::SETTER)
    }
}

handle! {
    /// A variable with an address of its own, so that caches and code can point straight at it. Most are written
    /// once, and optimized code treats those as constants until a second value arrives.
    PropertyCell, Internal
}

impl PropertyCell {
    pub fn new(vm: &Vm, value: Value) -> PropertyCell {
        let cell = PropertyCell::allocate(&vm.heap, CellKind::PropertyCell, Address::NULL, property_cell::SIZE);
        let is_unset = value.is_undefined() || value.is_hole();
        cell.store(property_cell::STATE, if is_unset { CellState::Unset } else { CellState::Constant });
        cell.store(property_cell::VALUE, value);
        vm.heap.tenure(cell.address());
        cell
    }

    #[inline(always)]
    pub fn value(self) -> Value {
        self.load(property_cell::VALUE)
    }

    #[inline(always)]
    pub fn state(self) -> CellState {
        self.load(property_cell::STATE)
    }

    /// Whether it is a script's `let`, `const` or `class`.
    pub fn is_lexical(self) -> bool {
        self.load(property_cell::IS_LEXICAL)
    }

    /// Stores a value if that leaves the state as it is.
    #[inline(always)]
    pub fn try_set(self, value: Value) -> bool {
        let fits = match self.state() {
            CellState::Mutable => true,
            CellState::SameType => self.value().tag() == value.tag(),
            CellState::Unset | CellState::Constant => self.value() == value,
            CellState::Dead => false,
        };
        if fits {
            self.store_value(property_cell::VALUE, value);
        }
        fits
    }

    pub fn set(self, vm: &Vm, value: Value) {
        if !self.try_set(value) {
            let state = match self.state() {
                CellState::Unset => CellState::Constant,
                _ if self.value().tag() == value.tag() => CellState::SameType,
                _ => CellState::Mutable,
            };
            self.change(vm, state, value);
        }
    }

    pub(crate) fn kill(self, vm: &Vm) {
        self.change(vm, CellState::Dead, Value::HOLE);
    }

    fn change(self, vm: &Vm, state: CellState, value: Value) {
        self.store(property_cell::STATE, state);
        self.store_value(property_cell::VALUE, value);
        let reason = if self.is_lexical() { "context cell state changed" } else { "property cell changed" };
        vm.invalidate(Assumption::Cell(self.address()), reason);
    }
}

handle! {
    /// Holds until some object on a prototype chain gains, loses or redefines a property. Checking this one byte
    /// stands in for checking the whole chain.
    Validity
}

impl Validity {
    pub(crate) fn new(vm: &Vm, no_elements: bool) -> Validity {
        let cell = Validity::allocate(&vm.heap, CellKind::Validity, Address::NULL, validity::SIZE);
        cell.store(validity::HOLDS, [true, no_elements]);
        vm.heap.tenure(cell.address());
        cell
    }

    #[inline(always)]
    pub fn holds(self) -> bool {
        self.load(validity::HOLDS)
    }

    /// Whether no object on the chain answers to an index, so that a hole reads as `undefined`.
    #[inline(always)]
    pub fn no_elements(self) -> bool {
        self.load(validity::NO_ELEMENTS)
    }
}
