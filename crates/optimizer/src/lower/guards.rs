//! Guards on types and shapes: compares and conditional exits.

use super::Lowering;
use crate::ir::{NodeId, ShapeSet};
use crate::low::{Expression, Op, Primitive::*, Statement};
use contract::{Expectation, Format, Reason, Type};
use emit::{Conversion, Routine, Scalar};
use layout::cell::{KIND, object, shape};
use layout::{CellKind, Value};

impl Lowering<'_> {
    /// Gives a guard its result, unless it shares its input's register.
    pub(super) fn pass_on(&mut self, input: NodeId) {
        if self.registers.owner(self.node) == self.node && self.registers.of(self.node).is_some() {
            let value = self.value(input, self.graph[self.node].ty.format());
            self.set_result(value);
        }
    }

    pub(super) fn check_type(&mut self, input: NodeId, reason: Reason) {
        let (known, wanted) = (self.graph[input].ty, self.graph[self.node].ty);
        if known.format() == Format::Float && wanted == Type::INT32 {
            return self.check_whole(input, true);
        }
        let is_other = self.has_type(input, !wanted);
        self.exit_if(is_other, reason, Expectation::Type(wanted), &[input]);
        self.pass_on(input);
    }

    pub(super) fn check_whole(&mut self, input: NodeId, rejects_minus_zero: bool) {
        let number = self.in_register(input, Format::Float);
        let (rounded, whole) = (self.convert(Conversion::FloatToInt, number), self.result());
        self.set_result(rounded);
        let is_exact = if rejects_minus_zero {
            self.op(Op::Inline(Routine::IsExactly), &[number, whole])
        } else {
            let back = self.convert(Conversion::IntToFloat, whole);
            self.binary(back, FloatEqual, number)
        };
        let is_inexact = self.unary(IsZero, is_exact);
        self.exit_if(is_inexact, Reason::LostPrecisionOrNaN, Expectation::Type(Type::INT32), &[input]);
    }

    pub(super) fn check_shape(&mut self, input: NodeId, shapes: ShapeSet) {
        let members = &self.graph.shapes(shapes).members[..];
        let exit_if = |this: &mut Self, condition| {
            this.exit_if(condition, Reason::WrongMap, Expectation::Shapes(members.into()), &[input]);
        };
        // The first word of anything but a number is safe to read, and only an object's can be a shape.
        if self.graph[input].ty.may_be(Type::NUMBER) {
            let is_primitive = self.has_type(input, !Type::OBJECT);
            exit_if(self, is_primitive);
        }
        self.pass_on(input);
        let object = self.result();
        let mut shape = self.load(Scalar::I32, object, object::SHAPE);
        if members.len() > 1 {
            shape = self.keep(shape);
        }
        for (&member, remaining) in members.iter().zip((0..members.len()).rev()) {
            let member = self.literal(Value::internal(member), Format::RAW);
            let differs = self.binary(shape, NotEqual, member);
            if remaining > 0 { self.begin_if(differs, None) } else { exit_if(self, differs) }
        }
        (1..members.len()).for_each(|_| self.add(Statement::End));
    }

    pub(super) fn check_number(&mut self, input: NodeId, oddballs: bool, reason: Reason) {
        let (known, boxed) = (self.graph[input].ty, self.in_register(input, Format::Boxed));
        let (is_double, double) =
            (self.has_tag(boxed, known, Type::DOUBLE), self.convert(Conversion::UnboxDouble, boxed));
        self.begin_if(is_double, None);
        self.set_result(double);
        self.add(Statement::Else);

        let accepted = Type::INT32 | if oddballs { Type::ODDBALL | Type::HOLE } else { Type::empty() };
        let is_other = self.has_tag(boxed, known - Type::DOUBLE, !accepted);
        self.exit_if(is_other, reason, Expectation::Type(Type::NUMBER), &[input]);
        // The payload of `null` and the booleans is their value as a number.
        let payload = self.convert(Conversion::Payload, boxed);
        let mut number = self.convert(Conversion::IntToFloat, payload);
        if (known & accepted).may_be(Type::UNDEFINED | Type::HOLE) {
            let is_nan = self.has_tag(boxed, known & accepted, Type::UNDEFINED | Type::HOLE);
            let nan = self.literal(Value::NAN, Format::Float);
            number = self.choose(is_nan, Some(false), nan, number);
        }
        self.set_result(number);
        self.add(Statement::End);
    }

    pub(super) fn has_kind(&mut self, object: Expression, first: CellKind, last: CellKind) -> Expression {
        let kind = self.load(Scalar::U8, object, KIND);
        if first == last {
            return self.with_constant(kind, Equal, first as i32);
        }
        let distance = self.with_constant(kind, Sub, first as i32);
        self.with_constant(distance, BelowOrEqual, last as i32 - first as i32)
    }

    pub(super) fn inherits_from(&mut self, value: NodeId, prototype: NodeId) {
        let (is_object, no) = (self.has_type(value, Type::OBJECT), self.int(0));
        self.begin_if(is_object, None);
        let first = self.word(value);
        let register = self.borrow(first);
        let link = self.get(register);

        self.add(Statement::Loop);
        let is_proxy = self.has_kind(link, CellKind::Exotic, CellKind::CallableExotic);
        self.exit_if(is_proxy, Reason::WrongInstanceType, Expectation::Nothing, &[]);
        let shape = self.load(Scalar::I32, link, object::SHAPE);
        let next = self.load(Scalar::I32, shape, shape::PROTOTYPE);
        self.add(Statement::Set(register, next));
        let prototype = self.word(prototype);
        let is_another = self.binary(link, NotEqual, prototype);
        let goes_on = self.choose(link, None, is_another, no);
        self.add(Statement::RepeatIf(goes_on));

        let found = self.binary(link, NotEqual, no);
        self.set_result(found);
        self.add(Statement::Else);
        self.set_result(no);
        self.add(Statement::End);
    }
}
