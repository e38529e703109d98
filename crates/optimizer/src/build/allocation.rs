//! Making objects inline: a bump of a pointer, then plain stores, which later passes can see through.

use super::Builder;
use super::elements::{ELEMENTS, LENGTH, element};
use super::properties::{SHAPE, SLOTS};
use crate::ir::{Callee, Field, NodeId, Op, Region};
use crate::passes::Location;
use bytecode::{ConstantIndex, FeedbackSlot, Register};
use contract::{Assumption, Encoding, Helper, Known, Reason, Signature, Type};
use layout::cell::{KIND, array, closure, storage};
use layout::{Address, CellKind, ElementsKind, Value};

/// A longer array is left to the runtime, which copies faster than this much code runs.
const LONGEST_INLINE_ARRAY: usize = 24;

/// The kind, and with it the age, which is young.
const HEADER: Field = Field::word(KIND, Region::IMMUTABLE);
pub const INFO: Field = Field::word(closure::INFO, Region::IMMUTABLE);

impl Builder<'_> {
    pub(super) fn allocate_cell(&mut self, kind: CellKind, size: u32, ty: Type) -> NodeId {
        let (cell, kind) = (self.add(Op::Allocate { size, bias: 0 }, &[], ty), self.int(kind as i32));
        self.store(HEADER, cell, kind);
        cell
    }

    /// The fields that the shape covers must be stored before the next safepoint.
    pub(super) fn allocate_object(&mut self, shape: Address, elements: Option<NodeId>) -> NodeId {
        let facts = self.oracle.shape(shape);
        let (object, empty) =
            (self.allocate_cell(facts.kind, facts.object_size, Type::OBJECT), self.int(storage::EMPTY.0 as i32));
        self.store(SLOTS, object, empty);
        self.store(ELEMENTS, object, elements.unwrap_or(empty));
        self.set_shape(object, shape);
        object
    }

    pub(super) fn set_shape(&mut self, object: NodeId, shape: Address) {
        let (word, shapes) = (self.internal(shape), self.shape_set(&[shape]));
        self.store(SHAPE, object, word);
        self.add(Op::AssumeShape(shapes), &[object], Type::OBJECT);
        self.shape_hints.insert(self.graph.original(object), shapes);
    }

    /// The kind of a value that is known to be an object. An object never changes its kind.
    pub(super) fn kind_of(&self, value: NodeId) -> Option<CellKind> {
        let object = self.graph.original(value);
        let shape = match self.graph.value(object) {
            Some(constant) => constant.is_object().then(|| self.oracle.shape_of(constant.address()))?,
            None => {
                let hinted = self.shape_hints.get(&object).copied().filter(|_| self.graph.is_allocation(object));
                let shapes = &self.graph.shapes(self.state.memory.shapes_of(object).or(hinted)?).members;
                let kind = |shape: &Address| self.oracle.shape(*shape).kind;
                shapes.iter().all(|shape| kind(shape) == kind(&shapes[0])).then_some(shapes[0])?
            }
        };
        Some(self.oracle.shape(shape).kind)
    }

    pub(super) fn object_literal(&mut self, values: &[NodeId], slot: FeedbackSlot) -> Option<NodeId> {
        // V8 fills in whatever is no constant through an inline cache, which has no feedback before the first run.
        let has_variable = values.iter().any(|&value| self.graph.value(value).is_none());
        self.leave_if_cold(has_variable && !self.oracle.has_run(self.info(), slot), Reason::ColdNamedAccess)?;
        let shape = self.oracle.literal_shape(self.info(), slot).filter(|_| self.speculates());
        let fields = shape.map(|shape| self.oracle.fields(shape)).unwrap_or_default();
        let Some(shape) = shape.filter(|_| fields.len() == values.len() && fields.iter().all(|field| field.is_inline))
        else {
            return Some(self.literal_from_list(values));
        };
        self.graph.assume(Assumption::CurrentShape(shape));
        let values: Vec<_> = fields.iter().zip(values).map(|(field, &value)| self.check_fits(field, value)).collect();
        let object = self.allocate_object(shape, None);
        fields.iter().zip(values).for_each(|(field, value)| self.store_field(object, field, value));
        Some(object)
    }

    /// The generic code for a literal.
    fn literal_from_list(&mut self, values: &[NodeId]) -> NodeId {
        let inputs = [&self.here()[..], &[self.undefined], values].concat();
        let object = self.add(Op::Call(Callee::Runtime(Helper::NewLiteral), Signature::InMemory), &inputs, Type::ANY);
        self.narrow(object, Type::OBJECT)
    }

    pub(super) fn array_literal(&mut self, values: &[NodeId], slot: FeedbackSlot) -> NodeId {
        self.array_at_site(values, self.oracle.literal_site(self.info(), slot))
            .unwrap_or_else(|| self.literal_from_list(values))
    }

    pub(super) fn constant_array(&mut self, values: ConstantIndex, slot: FeedbackSlot) -> NodeId {
        let values = self.oracle.constant_list(self.info(), values);
        let values: Vec<_> = values.iter().take(LONGEST_INLINE_ARRAY + 1).map(|&value| self.constant(value)).collect();
        self.array_at_site(&values, self.oracle.literal_site(self.info(), slot)).unwrap_or_else(|| {
            let array = self.execute();
            self.narrow(array, Type::OBJECT)
        })
    }

    pub(super) fn array_at_site(&mut self, values: &[NodeId], site: Address) -> Option<NodeId> {
        if site.is_null() || values.len() > LONGEST_INLINE_ARRAY || !self.speculates() {
            return None;
        }
        let kind = self.oracle.array_site_kind(site);
        self.graph.assume(Assumption::ArraySite(site));
        let is_gap = |this: &Self, value| kind.is_holey() && this.ty(value) == Type::HOLE;
        let values: Vec<_> = values
            .iter()
            .map(|&value| if is_gap(self, value) { value } else { self.check_element(kind, value) })
            .collect();
        Some(self.new_array(kind, &values, site))
    }

    fn new_array(&mut self, kind: ElementsKind, values: &[NodeId], site: Address) -> NodeId {
        let array = self.with_elements(self.oracle.known(Known::ArrayShape(kind)).address(), kind, values);
        let (length, site) = (self.int(values.len() as i32), self.internal(site));
        self.store(LENGTH, array, length);
        self.store(Field::word(array::ORIGIN, Region::RUNTIME), array, site);
        array
    }

    fn with_elements(&mut self, shape: Address, kind: ElementsKind, values: &[NodeId]) -> NodeId {
        if values.is_empty() {
            return self.allocate_object(shape, None);
        }
        let (size, bias) = (storage::HEADER_SIZE + values.len() as u32 * 8, storage::HEADER_SIZE);
        let elements = self.add(Op::Allocate { size, bias }, &[], Type::RAW);
        for (before, value) in [(storage::SHIFTED_BEFORE, 0), (storage::CAPACITY_BEFORE, values.len())] {
            let value = self.int(value as i32);
            self.store(Field::word(before.wrapping_neg(), Region::STORAGE), elements, value);
        }
        for (offset, &value) in (0..).step_by(8).zip(values) {
            let kind = if self.ty(value) == Type::HOLE { ElementsKind::Holey } else { kind };
            self.store(Field { offset, ..element(kind) }, elements, value);
        }
        self.allocate_object(shape, Some(elements))
    }

    /// The elements of an array or `arguments` that was made here and has not been out of sight since.
    pub(super) fn known_elements(&mut self, list: NodeId) -> Option<Vec<NodeId>> {
        let read = |field, cell| self.state.memory.value_at(Location::new(&self.graph, field, &[cell]));
        let [shape] = self.graph.shapes(self.state.memory.shapes_of(self.graph.original(list))?).members[..] else {
            return None;
        };
        let is_arguments =
            [false, true].iter().any(|&strict| self.oracle.known(Known::ArgumentsShape { strict }).address() == shape);
        let length = match self.oracle.shape(shape).kind {
            CellKind::Array => read(LENGTH, list)?,
            _ if is_arguments => {
                let length = self.oracle.fields(shape)[0];
                read(Field::new(length.offset, Encoding::Value, *self.regions.get(&length.name.0)?), list)?
            }
            _ => return None,
        };
        let elements = read(ELEMENTS, list)?;
        let values = (0..self.graph.int32(length)?)
            .map(|index| read(Field { offset: index * 8, ..element(ElementsKind::Packed) }, elements));
        values.map(|value| value.filter(|&value| self.ty(value) != Type::HOLE)).collect()
    }

    pub(super) fn create_closure(&mut self, context: NodeId, info: Address) -> NodeId {
        let Some(shape) = self.oracle.closure_shape(info) else {
            let closure = self.execute();
            return self.narrow(closure, Type::OBJECT);
        };
        let (function, info, zero) = (self.allocate_object(shape, None), self.internal(info), self.int(0));
        self.store(INFO, function, info);
        self.store(Field::word(closure::CONTEXT, Region::IMMUTABLE), function, context);
        self.store(Field::word(closure::INITIAL_SHAPE, Region::RUNTIME), function, zero);
        function
    }

    pub(super) fn create_arguments(&mut self, strict: bool) -> NodeId {
        let shape = self.oracle.known(Known::ArgumentsShape { strict }).address();
        if let (1, Some([frame, count])) = (self.frames.len(), self.incoming) {
            let (strict, shapes) = (self.boolean(strict), self.shape_set(&[shape]));
            let arguments = self.helper(Helper::NewArguments, &[strict, frame, count]);
            return self.add(Op::AssumeShape(shapes), &[arguments], Type::OBJECT);
        }
        let values = self.frame().arguments.clone();
        let arguments = self.with_elements(shape, ElementsKind::Holey, &values);
        let callee = if strict { self.known(Known::ArgumentsField(0)) } else { self.get(Register::CALLEE) };
        let fields = [self.int(values.len() as i32), callee, self.known(Known::ArgumentsField(1))];
        self.oracle
            .fields(shape)
            .iter()
            .zip(fields)
            .for_each(|(field, value)| self.store_field(arguments, field, value));
        arguments
    }

    pub(super) fn create_rest(&mut self, first: u16) -> NodeId {
        if let (1, Some([frame, count])) = (self.frames.len(), self.incoming) {
            let first = self.int(first.into());
            return self.helper(Helper::NewRest, &[first, frame, count]);
        }
        let values = self.frame().arguments.get(first.into()..).unwrap_or_default().to_vec();
        self.new_array(ElementsKind::Packed, &values, Address::NULL)
    }

    pub(super) fn prototype_of(&mut self, object: NodeId) -> NodeId {
        let shape = self
            .graph
            .value(object)
            .filter(|value: &Value| value.is_object())
            .map(|object| self.oracle.shape_of(object.address()));
        match shape.map(|shape| (shape, self.oracle.shape(shape))) {
            Some((shape, facts)) if !facts.kind.is_exotic() && (facts.stable || self.speculates()) => {
                self.check_shapes(object, &[shape]);
                self.constant(facts.prototype)
            }
            _ => self.execute(),
        }
    }
}
