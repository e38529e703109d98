//! What each operation becomes.

use super::Lowering;
use crate::ir::{Condition, Domain, FloatOp, FloatUnaryOp, Op, Wanted};
use crate::low::{self, Expression, Primitive, Primitive::*, Register, Statement};
use contract::{Expectation, Format, Helper, Reason, Type};
use emit::{Routine, Scalar};
use layout::{Address, Value};

/// The parameter in which a loop that is entered from the interpreter gets its number of turns.
const TURNS: Register = 2;

impl Lowering<'_> {
    pub(super) fn lower_node(&mut self) {
        let node = &self.graph[self.node];
        let inputs = &node.inputs[..];
        match node.op {
            Op::Constant(_) | Op::Phi => unreachable!("these are in no block's list of nodes"),
            Op::Parameter(_) => {}
            Op::Narrow | Op::Cast | Op::Rounded | Op::AssumeShape(_) | Op::TrustShape(_) => self.pass_on(inputs[0]),
            Op::CheckType(reason) => self.check_type(inputs[0], reason),
            Op::CheckWhole => self.check_whole(inputs[0], false),
            Op::CheckShape(shapes) => self.check_shape(inputs[0], shapes),
            Op::CheckBounds => {
                let outside = self.on_inputs(AboveOrEqual, Format::INT32);
                self.exit_if(outside, Reason::OutOfBounds, Expectation::Index, inputs);
                self.pass_on(inputs[0]);
            }
            Op::Check(reason, wanted) => {
                let expectation = match wanted {
                    Wanted::Nothing => Expectation::Nothing,
                    Wanted::Value => Expectation::Value,
                    Wanted::Closure => Expectation::Closure,
                    Wanted::Element => Expectation::Element,
                };
                let holds = self.word(inputs[0]);
                let fails = self.unary(IsZero, holds);
                self.exit_if(fails, reason, expectation, if wanted == Wanted::Nothing { &[] } else { &inputs[1..] });
                self.pass_on(inputs[1]);
            }
            Op::CheckValid => {
                let nowhere = self.int(0);
                let invalidated = self.load(Scalar::U8, nowhere, self.linkage.invalidated.0);
                self.exit_if(invalidated, Reason::Invalidated, Expectation::Nothing, &[]);
            }
            Op::CountTurn => {
                let turns = self.get(TURNS);
                let (fewer, is_last) = (self.with_constant(turns, Sub, 1), self.unary(IsZero, turns));
                self.add(Statement::Set(TURNS, fewer));
                self.exit_if(is_last, Reason::Reenter, Expectation::Nothing, &[]);
            }
            Op::ToFloat64 { oddballs, reason } => self.check_number(inputs[0], oddballs, reason),
            Op::InheritsFrom => self.inherits_from(inputs[0], inputs[1]),
            Op::Arithmetic(operator, checks) => self.checked(operator, checks),
            Op::StrictEqual => self.strict_equal(inputs[0], inputs[1]),
            Op::Store(field) => self.store_field(field, inputs[0], &inputs[1..]),
            Op::StoreTyped(kind) => self.store_typed(Scalar::of(kind), inputs[0], &inputs[1..]),
            Op::Allocate { size, bias } => self.allocate(size, bias),
            Op::WriteBarrier => self.write_barrier(inputs[0], inputs[1]),
            Op::Helper(helper) if helper != Helper::Remainder => self.helper(helper),
            Op::Call(callee, signature) => self.call(callee, signature),
            Op::Poll => self.poll(),
            Op::Probe(action, probe) => self.probe(action, probe),
            _ => {
                let value = self.expression();
                self.set_result(value);
            }
        }
    }

    fn expression(&mut self) -> Expression {
        let node = &self.graph[self.node];
        let (inputs, format) = (&node.inputs[..], node.ty.format());
        match node.op {
            Op::Int32(op) => self.wrapping(op),
            Op::Float64(op) => {
                let primitive = match op {
                    FloatOp::Add => FloatAdd,
                    FloatOp::Sub => FloatSub,
                    FloatOp::Mul => FloatMul,
                    FloatOp::Div => FloatDiv,
                    FloatOp::Min => FloatMin,
                    FloatOp::Max => FloatMax,
                };
                self.on_inputs(primitive, Format::Float)
            }
            Op::Float64Unary(op) => {
                let primitive = match op {
                    FloatUnaryOp::Negate => Negate,
                    FloatUnaryOp::Abs => Abs,
                    FloatUnaryOp::Sqrt => Sqrt,
                    FloatUnaryOp::Floor => Floor,
                    FloatUnaryOp::Ceil => Ceil,
                    FloatUnaryOp::Trunc => Trunc,
                    FloatUnaryOp::Fround => RoundToSingle,
                };
                self.on_inputs(primitive, Format::Float)
            }
            Op::Compare(domain, condition) => {
                let primitive = match (domain, condition) {
                    (Domain::Int32 | Domain::Uint32, Condition::Equal) => Equal,
                    (Domain::Int32, Condition::Less) => Less,
                    (Domain::Int32, Condition::LessOrEqual) => LessOrEqual,
                    (Domain::Uint32, Condition::Less) => Below,
                    (Domain::Uint32, Condition::LessOrEqual) => BelowOrEqual,
                    (Domain::Float64, Condition::Equal) => FloatEqual,
                    (Domain::Float64, Condition::Less) => FloatLess,
                    (Domain::Float64, Condition::LessOrEqual) => FloatLessOrEqual,
                };
                self.on_inputs(primitive, if domain == Domain::Float64 { Format::Float } else { Format::INT32 })
            }
            Op::CountLeadingZeros => self.on_inputs(CountLeadingZeros, Format::INT32),
            Op::Uint32ToFloat64 => self.on_inputs(UnsignedToFloat, Format::INT32),
            Op::Not => self.on_inputs(IsZero, Format::INT32),
            Op::TruncateToInt32 => {
                let number = self.value(inputs[0], Format::Float);
                self.op(low::Op::Inline(Routine::Truncate), &[number])
            }
            Op::Helper(Helper::Remainder) => self.on_registers(Routine::Remainder, Format::Float),
            Op::CharCodeAt => self.on_registers(Routine::CharCodeAt, Format::INT32),
            Op::Same => self.same(inputs[0], inputs[1]),
            Op::HasType(wanted) => self.has_type(inputs[0], wanted),
            Op::HasKind(first, last) => {
                let (is_object, object) = (self.has_type(inputs[0], Type::OBJECT), self.word(inputs[0]));
                let (has_kind, no) = (self.has_kind(object, first, last), self.int(0));
                self.choose(is_object, None, has_kind, no)
            }
            Op::ToBoolean => self.is_truthy(inputs[0]),
            Op::Select => {
                let operands = [self.value(inputs[1], format), self.value(inputs[2], format), self.word(inputs[0])];
                self.op(low::Op::Select, &operands)
            }
            Op::HoleToUndefined => {
                let (is_hole, value) = (self.has_type(inputs[0], Type::HOLE), self.value(inputs[0], format));
                let undefined = self.literal(Value::UNDEFINED, format);
                self.choose(is_hole, Some(false), undefined, value)
            }
            Op::CoerceThis => {
                let (is_object, object) = (self.has_type(inputs[0], Type::OBJECT), self.value(inputs[0], format));
                let wrapped = self.call_helper(Helper::CoerceThis, inputs);
                self.choose(is_object, Some(true), object, wrapped)
            }
            Op::Load(field) => self.load_field(field, node.ty, inputs),
            Op::LoadTyped(kind) => self.load_typed(Scalar::of(kind), inputs),
            Op::LoadShared => {
                let table = Address(self.graph.int32(inputs[2]).unwrap_or_default() as u32);
                let is_object = self.has_type(inputs[0], Type::OBJECT);
                let found = self.on_registers(Routine::LoadShared(table), Format::INT32);
                let hole = self.literal(Value::HOLE, Format::Boxed);
                self.choose(is_object, Some(true), found, hole)
            }
            Op::Threw => {
                let (result, thrown) =
                    (self.value(inputs[0], Format::Boxed), self.literal(Value::THROWN, Format::Boxed));
                self.binary(result, LongEqual, thrown)
            }
            op => unreachable!("{op:?} is a statement"),
        }
    }

    /// Applies an operation to the node's one or two inputs.
    pub(super) fn on_inputs(&mut self, primitive: Primitive, format: Format) -> Expression {
        let first = self.value(self.input(0), format);
        match self.graph[self.node].inputs.get(1).map(|&second| self.value(second, format)) {
            Some(second) => self.binary(first, primitive, second),
            None => self.unary(primitive, first),
        }
    }

    fn on_registers(&mut self, routine: Routine, format: Format) -> Expression {
        let operands = [0, 1].map(|index| self.in_register(self.input(index), format));
        self.op(low::Op::Inline(routine), &operands)
    }
}
