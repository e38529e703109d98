//! Fields and elements as offsets and widths, allocation, and the write barrier.

use super::Lowering;
use crate::ir::{Field, NodeId};
use crate::low::{Expression, Op, Primitive::*, Statement};
use contract::{Encoding, Format, Helper, Type};
use emit::{Conversion, Routine, Scalar, ValType};

impl Lowering<'_> {
    pub(super) fn load(&mut self, scalar: Scalar, address: Expression, offset: u32) -> Expression {
        self.op(Op::Load(scalar, offset), &[address])
    }

    /// `inputs` are a base and perhaps an index. Also returns the offset for the instruction that uses the address.
    fn address(&mut self, inputs: &[NodeId], offset: i32, element_size: u32) -> (Expression, u32) {
        let (mut address, mut offset) = (self.word(inputs[0]), i64::from(offset));
        match inputs.get(1).map(|&index| (index, self.graph.int32(index))) {
            Some((_, Some(index))) => offset += i64::from(index) * i64::from(element_size),
            Some((index, None)) => {
                let mut bytes = self.word(index);
                if element_size > 1 {
                    bytes = self.with_constant(bytes, ShiftLeft, element_size.ilog2() as i32);
                }
                address = self.binary(address, Add, bytes);
            }
            None => {}
        }
        match u32::try_from(offset) {
            Ok(offset) => (address, offset),
            Err(_) => (self.with_constant(address, Add, offset as i32), 0),
        }
    }

    pub(super) fn load_field(&mut self, field: Field, ty: Type, inputs: &[NodeId]) -> Expression {
        let (address, offset) = self.address(inputs, field.offset, 8);
        match (field.encoding, ty.format()) {
            (Encoding::Byte, _) => self.load(Scalar::U8, address, offset),
            // The payload is the low half.
            (_, Format::Word(_)) => self.load(Scalar::I32, address, offset),
            (_, Format::Float) if ty == Type::DOUBLE => self.load(Scalar::F64, address, offset),
            (_, format) => {
                let boxed = self.load(Scalar::I64, address, offset);
                Conversion::unboxing(ty, format).map_or(boxed, |conversion| self.convert(conversion, boxed))
            }
        }
    }

    pub(super) fn store_field(&mut self, field: Field, value: NodeId, inputs: &[NodeId]) {
        let (address, offset) = self.address(inputs, field.offset, 8);
        let (scalar, format) = match field.encoding {
            Encoding::Value => (Scalar::I64, Format::Boxed),
            Encoding::Double => (Scalar::F64, Format::Float),
            Encoding::Word => (Scalar::I32, Format::INT32),
            Encoding::Byte => (Scalar::U8, Format::INT32),
        };
        let mut value = self.value(value, format);
        if format == Format::Float && self.out.function.impure_floats {
            value = self.op(Op::Inline(Routine::Purify), &[value]);
        }
        self.add(Statement::Store { scalar, address, offset, value });
    }

    pub(super) fn load_typed(&mut self, scalar: Scalar, inputs: &[NodeId]) -> Expression {
        let (address, offset) = self.address(inputs, 0, scalar.size());
        self.load(scalar, address, offset)
    }

    pub(super) fn store_typed(&mut self, scalar: Scalar, value: NodeId, inputs: &[NodeId]) {
        let (address, offset) = self.address(inputs, 0, scalar.size());
        let value = self.value(value, if scalar.stored() == ValType::F64 { Format::Float } else { Format::INT32 });
        self.add(Statement::Store { scalar, address, offset, value });
    }

    pub(super) fn allocate(&mut self, size: u32, bias: u32) {
        self.add(Statement::Allocate(self.register(self.node), size));
        if bias != 0 {
            let start = self.result();
            let cell = self.with_constant(start, Add, bias as i32);
            self.set_result(cell);
        }
    }

    pub(super) fn write_barrier(&mut self, holder: NodeId, value: NodeId) {
        let cell = self.word(holder);
        let is_old = self.op(Op::Inline(Routine::IsOld), &[cell]);
        self.begin_if(is_old, Some(false));
        let (is_reference, remember) =
            (self.has_type(value, Type::CELL), self.call_helper(Helper::Remember, &[holder]));
        if self.graph[value].ty.is(Type::CELL) {
            self.add(Statement::Do(remember));
        } else {
            self.begin_if(is_reference, None);
            self.add(Statement::Do(remember));
            self.add(Statement::End);
        }
        self.add(Statement::End);
    }
}
