//! Variables outside registers: globals, captured variables, and the registers of a suspended coroutine.
//!
//! ```js
//! const LIMIT = 100;
//! function f(x) { return x < LIMIT; }
//! ```
//!
//! Most globals are written once. The code takes the value as a constant, and is thrown away if a second one arrives.

use super::Builder;
use crate::ir::{Field, IntOp, NodeId, Op, Region, Wanted};
use crate::passes::Location;
use bytecode::{FeedbackSlot, Register};
use contract::{Access, Assumption, CellState, Encoding, Helper, Reason, Trust, Type};
use layout::cell::{context, coroutine, property_cell};
use layout::{Address, CellKind, Value};
use sorting::SortCompactly;

/// A larger context is left to a helper.
const LONGEST_INLINE_CONTEXT: u32 = 24;

const PARENT: Field = Field::word(context::PARENT, Region::IMMUTABLE);
const LENGTH: Field = Field::word(context::LENGTH, Region::IMMUTABLE);

impl Builder<'_> {
    pub(super) fn load_global(&mut self, name: Value, slot: FeedbackSlot) -> NodeId {
        let cell = self.oracle.global(name, Access::Load);
        let value = cell.and_then(|cell| self.load_cell(cell)).unwrap_or_else(|| self.execute());
        if !self.oracle.has_run(self.info(), slot) && !cell.is_some_and(|cell| self.oracle.is_lexical(cell)) {
            self.unseen.push(value);
        }
        value
    }

    pub(super) fn store_global(&mut self, name: Value, value: NodeId, slot: FeedbackSlot) -> Option<()> {
        // A store that has never run is likely to bring a new value.
        let has_run = self.oracle.has_run(self.info(), slot);
        let is_expected = |cell: &Address| has_run || self.oracle.cell(*cell).0 == CellState::Mutable;
        if self
            .oracle
            .global(name, Access::Store)
            .filter(is_expected)
            .and_then(|cell| self.store_cell(cell, value))
            .is_none()
        {
            self.execute();
        }
        Some(())
    }

    fn cell_field(&mut self, cell: Address, encoding: Encoding) -> (Field, NodeId) {
        self.graph.assume(Assumption::Cell(cell));
        (Field::new(property_cell::VALUE, encoding, self.region(cell)), self.internal(cell))
    }

    /// Nothing if the cell holds no value.
    pub(super) fn load_cell(&mut self, cell: Address) -> Option<NodeId> {
        let (state, value) = Some(self.oracle.cell(cell)).filter(|(_, value)| !value.is_hole())?;
        let (field, cell) = self.cell_field(cell, Encoding::Value);
        Some(match state {
            CellState::SameType => self.load(field, cell, Type::of(value)),
            CellState::Mutable => self.load(field, cell, Type::PRESENT),
            CellState::Unset | CellState::Constant | CellState::Dead => self.constant(value),
        })
    }

    /// Whether a store to the cell can leave its state as it is.
    pub(super) fn can_store_cell(&self, cell: Address) -> bool {
        let (state, value) = self.oracle.cell(cell);
        !value.is_hole() && (state == CellState::Mutable || self.trust() > Trust::Doubted)
    }

    pub(super) fn store_cell(&mut self, cell: Address, value: NodeId) -> Option<()> {
        self.can_store_cell(cell).then_some(())?;
        let (state, old) = self.oracle.cell(cell);
        if state <= CellState::Constant {
            // Storing the same value again is the only store that keeps a constant.
            let old = self.load_cell(cell)?;
            let same = self.test(Op::Same, &[value, old]);
            self.add(Op::Check(Reason::ValueMismatch, Wanted::Value), &[same, value, old], Type::empty());
            return Some(());
        }
        let (value, encoding) = match Type::of(old) {
            _ if state == CellState::Mutable => (value, Encoding::Value),
            Type::DOUBLE => (self.number(value, Reason::NotANumber), Encoding::Double),
            Type::INT32 => (self.smi(value), Encoding::Value),
            ty => (self.check_type(value, ty, Reason::WrongMap), Encoding::Value),
        };
        let (field, cell) = self.cell_field(cell, encoding);
        self.store(field, cell, value);
        self.barrier(cell, value);
        Some(())
    }

    fn context_slot(&mut self, index: u32) -> Field {
        // No cell's address is odd.
        Field::new(context::SLOTS + index * 8, Encoding::Value, self.region(Address(index * 2 + 1)))
    }

    fn ancestor(&mut self, context: NodeId, depth: u16) -> NodeId {
        let context = self.add(Op::Cast, &[context], Type::INTERNAL);
        (0..depth).fold(context, |context, _| match self.graph.value(context) {
            Some(known) => self.internal(self.oracle.read_word(known.address(), context::PARENT)),
            None => self.load(PARENT, context, Type::INTERNAL),
        })
    }

    pub(super) fn load_context_slot(&mut self, context: NodeId, depth: u16, index: u32, immutable: bool) -> NodeId {
        let (context, field) = (self.ancestor(context, depth), self.context_slot(index));
        let known = self.graph.value(context).map(|context| self.oracle.read(context.address(), field.offset as u32));
        match known {
            Some(value) if immutable && !value.is_hole() && !value.is_undefined() => self.constant(value),
            // A variable never becomes uninitialized again.
            Some(value) if !value.is_hole() => self.load(field, context, Type::PRESENT),
            _ => self.load(field, context, Type::ANY),
        }
    }

    pub(super) fn store_context_slot(&mut self, context: NodeId, depth: u16, index: u32, value: NodeId) -> Option<()> {
        let (context, field) = (self.ancestor(context, depth), self.context_slot(index));
        self.store(field, context, value);
        self.barrier(context, value);
        Some(())
    }

    pub(super) fn create_context(&mut self, parent: NodeId, length: u32) -> NodeId {
        let parent = self.ancestor(parent, 0);
        if length > LONGEST_INLINE_CONTEXT {
            let length = self.int(length as i32);
            return self.helper(Helper::NewContext, &[parent, length]);
        }
        let hole = self.constant(Value::HOLE);
        self.new_context(parent, &vec![hole; length as usize])
    }

    fn new_context(&mut self, parent: NodeId, values: &[NodeId]) -> NodeId {
        let cell = self.allocate_cell(CellKind::Context, context::SLOTS + values.len() as u32 * 8, Type::INTERNAL);
        let (zero, length) = (self.int(0), self.int(values.len() as i32));
        self.store(Field::word(0, Region::IMMUTABLE), cell, zero);
        self.store(PARENT, cell, parent);
        self.store(LENGTH, cell, length);
        for (index, &value) in (0..).zip(values) {
            let field = self.context_slot(index);
            self.store(field, cell, value);
        }
        cell
    }

    pub(super) fn clone_context(&mut self, context: NodeId) -> NodeId {
        let context = self.ancestor(context, 0);
        // In a loop the context is a phi, and each of its inputs is as long as the first.
        let mut first = self.graph.original(context);
        while self.graph[first].op == Op::Phi {
            first = self.graph.original(self.graph[first].inputs[0]);
        }
        let length = self.state.memory.value_at(Location::new(&self.graph, LENGTH, &[first]));
        let Some(length) = length.and_then(|length| self.graph.int32(length)) else {
            return self.helper(Helper::CloneContext, &[context]);
        };
        let values: Vec<_> = (0..length as u32).map(|index| self.load_context_slot(context, 0, index, false)).collect();
        let parent = self.ancestor(context, 1);
        self.new_context(parent, &values)
    }

    /// The next index and the key of a `ForInNext`. The list of keys starts with a shape that is sure to have them all.
    pub(super) fn next_key(&mut self, object: NodeId, keys: NodeId, index: NodeId) -> Option<(NodeId, NodeId)> {
        let (keys, index, one) = (self.ancestor(keys, 0), self.narrow(index, Type::INT32), self.int(1));
        let field = Field::new(context::SLOTS, Encoding::Value, Region::IMMUTABLE);
        let is_object = self.test(Op::HasType(Type::OBJECT), &[object]);
        let same_shape = |this: &mut Self| {
            let object = this.narrow(object, Type::OBJECT);
            let shapes =
                [this.load(super::properties::SHAPE, object, Type::INTERNAL), this.load(field, keys, Type::ANY)];
            Some(this.test(Op::Same, &shapes))
        };
        let is_unchanged = self.either(is_object, Some(true), same_shape, |this| Some(this.boolean(false)))?;
        let search = |this: &mut Self| {
            let next = this.execute();
            Some(this.narrow(next, Type::INT32))
        };
        let next = self.either(is_unchanged, None, |this| Some(this.int32(IntOp::Add, index, one)), search)?;
        let length = self.load(LENGTH, keys, Type::INT32);
        let has_key = self.is_within(next, length);
        let read = |this: &mut Self| {
            let next = this.narrow(next, Type::INT32);
            Some(this.add(Op::Load(field), &[keys, next, keys], Type::STRING))
        };
        Some((next, self.either(has_key, Some(true), read, |this| Some(this.undefined))?))
    }

    pub(super) fn suspend(&mut self, cell: NodeId) {
        let (cell, frame) = (self.ancestor(cell, 0), self.frame());
        let (offset, analysis) = (frame.place.offset, frame.analysis.clone());
        let handler = frame.function.bytecode.handler_at(offset).map(|handler| handler.target);
        let mut live = vec![Register::CALLEE, Register::CONTEXT];
        live.extend(
            [Some(offset.next()), handler].into_iter().flatten().flat_map(|at| analysis.liveness.before(at).iter()),
        );
        live.sort_compactly();
        live.dedup();
        for register in live {
            let field =
                Field::new(coroutine::REGISTERS + u32::from(register.0) * 8, Encoding::Value, Region::COROUTINE);
            self.store(field, cell, self.get(register));
        }
        let (offset, yes) = (self.int(offset.0 as i32), self.int(1));
        self.store(Field::word(coroutine::OFFSET, Region::COROUTINE), cell, offset);
        self.store(Field::new(coroutine::SUSPENDED, Encoding::Byte, Region::COROUTINE), cell, yes);
        self.barrier(cell, cell);
    }
}
