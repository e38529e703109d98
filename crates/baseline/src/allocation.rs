//! Stubs that make contexts, closures and literals.

use crate::{Compiler, Path};
use bytecode::{ConstantIndex, FeedbackSlot, Register, RegisterList};
use contract::{Format, Helper, Type};
use emit::at;
use layout::cell::{closure, context, object, shape, storage};
use layout::{Address, CellKind, Value};

/// Anything longer is left to the runtime, to keep the code small.
const MOST_INLINE_VALUES: u32 = 12;

impl Compiler<'_> {
    /// Puts a new cell with its header in the first scratch word.
    fn allocate(&mut self, kind: CellKind, first_word: Address, size: u32) {
        self.note(Path::Allocate);
        self.asm.allocate(size, self.words[0]);
        self.asm.op().local_get(self.words[0]).i64_const(kind.header(first_word) as i64).i64_store(at(0));
    }

    fn allocate_object(&mut self, shape: Address) {
        let (facts, empty) = (self.oracle.shape(shape), i64::from(storage::EMPTY.0));
        self.references.push(shape);
        self.allocate(facts.kind, shape, facts.object_size);
        const _: () = assert!(object::ELEMENTS == object::SLOTS + 4);
        self.asm.op().local_get(self.words[0]).i64_const(empty << 32 | empty).i64_store(at(object::SLOTS));
    }

    fn set_word(&mut self, offset: u32, word: impl FnOnce(&mut Self)) {
        self.asm.op().local_get(self.words[0]);
        word(self);
        self.asm.op().i32_store(at(offset));
    }

    fn store_new_cell(&mut self, dst: Register, ty: Type) {
        self.store(dst, |this| {
            this.asm.op().local_get(this.words[0]);
            this.asm.convert(ty, Format::Boxed);
        });
    }

    pub(crate) fn create_context(&mut self, dst: Register, parent: Register, length: u32) {
        if length > MOST_INLINE_VALUES {
            return self.step();
        }
        self.allocate(CellKind::Context, Address::NULL, context::SLOTS + length * 8);
        self.set_word(context::PARENT, |this| this.load_payload(parent));
        self.set_word(context::LENGTH, |this| _ = this.asm.op().i32_const(length as i32));
        for index in 0..length {
            self.asm.op().local_get(self.words[0]);
            self.push_constant(Value::HOLE);
            self.asm.op().i64_store(at(context::SLOTS + index * 8));
        }
        self.store_new_cell(dst, Type::INTERNAL);
    }

    pub(crate) fn create_closure(&mut self, dst: Register, context: Register, function: ConstantIndex) {
        let info = self.oracle.constant(self.info(), function).address();
        let Some(shape) = self.oracle.closure_shape(info) else { return self.step() };
        self.allocate_object(shape);
        self.set_word(closure::INFO, |this| this.push_cell(info));
        self.set_word(closure::CONTEXT, |this| this.load_payload(context));
        self.set_word(closure::INITIAL_SHAPE, |this| _ = this.asm.op().i32_const(0));
        self.store_new_cell(dst, Type::OBJECT);
    }

    pub(crate) fn object_literal(&mut self, dst: Register, values: RegisterList, slot: FeedbackSlot) {
        let count = u32::from(values.count);
        let shape = self.oracle.literal_shape(self.info(), slot).filter(|_| count <= MOST_INLINE_VALUES);
        let fields = shape.map(|shape| self.oracle.fields(shape)).unwrap_or_default();
        let Some(shape) =
            shape.filter(|_| fields.len() == count as usize && fields.iter().all(|field| field.is_inline))
        else {
            return self.literal_from_list(dst, values);
        };
        self.stub(|this| {
            let slot = at(this.slot_address(slot));
            this.asm.op().i32_const(0).i32_load(slot).i32_const(shape.0 as i32).i32_ne();
            this.asm.address(shape).op().i32_load8_u(at(shape::IS_DEPRECATED)).i32_or();
            this.slow_if();
            // The collector never comes to an object that nothing points at, so one may be left half made.
            this.allocate_object(shape);
            for (field, register) in fields.iter().zip(values.iter()) {
                this.load_for_field(field, register);
                this.asm.op().local_get(this.words[0]).local_get(this.values[1]).i64_store(at(field.offset));
            }
            this.store_new_cell(dst, Type::OBJECT);
        });
    }

    pub(crate) fn literal_from_list(&mut self, dst: Register, values: RegisterList) {
        self.run_helper(Helper::LiteralFromList, Some(dst), |this| {
            this.push_instruction();
            this.push_list(values);
        });
    }
}
