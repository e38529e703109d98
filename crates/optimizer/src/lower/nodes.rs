//! The instructions for each operation.

use super::Lowering;
use crate::ir::{Condition, Domain, Field, FloatOp, FloatUnaryOp, NodeId, Op, ShapeSet, Wanted};
use contract::{Encoding, Expectation, Format, Helper, Reason, Type};
use emit::ValType::{F64, I32};
use emit::{BlockType, at, value_type};
use layout::cell::{KIND, object, shape};
use layout::{Address, CellKind, ElementsKind, Tag, Value};

const WORD: Format = Format::INT32;

/// The parameter in which a loop that is entered from the interpreter gets its number of turns.
const TURNS: u32 = 2;

impl Lowering<'_> {
    pub(super) fn node(&mut self, id: NodeId) {
        let node = &self.graph[id];
        let inputs = &node.inputs[..];
        match node.op {
            Op::Constant(_) | Op::Phi => unreachable!("these are in no block's list of nodes"),
            Op::Parameter(_) => {}
            Op::Narrow | Op::Cast | Op::AssumeShape(_) | Op::TrustShape(_) => self.pass_on(id, inputs[0]),
            Op::CheckType(reason) => self.check_type(id, inputs[0], reason),
            Op::CheckShape(shapes) => self.check_shape(id, inputs[0], shapes),
            Op::CheckBounds => {
                self.push_all(inputs, WORD);
                self.asm.op().i32_ge_u();
                self.exit_if(id, Reason::OutOfBounds, Expectation::Index, inputs);
                self.pass_on(id, inputs[0]);
            }
            Op::Check(reason, wanted) => {
                let expectation = match wanted {
                    Wanted::Nothing => Expectation::Nothing,
                    Wanted::Value => Expectation::Value,
                    Wanted::Closure => Expectation::Closure,
                    Wanted::Element => Expectation::Element,
                };
                self.push(inputs[0], WORD);
                self.asm.op().i32_eqz();
                self.exit_if(id, reason, expectation, if wanted == Wanted::Nothing { &[] } else { &inputs[1..] });
                self.pass_on(id, inputs[1]);
            }
            Op::CheckValid => {
                let flag = self.asm.linkage.invalidated;
                self.asm.op().i32_const(0).i32_load8_u(at(flag.0));
                self.exit_if(id, Reason::Invalidated, Expectation::Nothing, &[]);
            }
            Op::CountTurn => {
                self.asm.op().local_get(TURNS).i32_const(1).i32_sub().local_tee(TURNS).i32_eqz();
                self.exit_if(id, Reason::Reenter, Expectation::Nothing, &[]);
            }
            Op::ToFloat64 { oddballs, reason } => self.check_number(id, inputs[0], oddballs, reason),
            Op::Arithmetic(operator, checks) => self.checked(id, operator, checks),
            Op::Store(field) => self.store(field, inputs[0], &inputs[1..]),
            Op::StoreTyped(kind) => self.store_typed(kind, inputs[0], &inputs[1..]),
            Op::Allocate { size, bias } => {
                let cell = self.result(id);
                self.asm.allocate(size, cell);
                if bias != 0 {
                    self.asm.op().local_get(cell).i32_const(bias as i32).i32_add().local_set(cell);
                }
            }
            Op::WriteBarrier => self.write_barrier(inputs[0], inputs[1]),
            Op::Helper(helper) => self.helper(id, helper),
            Op::Call(callee, signature) => self.call(id, callee, signature),
            Op::Poll => self.poll(id),
            _ => {
                self.expression(id);
                self.set(id);
            }
        }
    }

    /// `[] -> [result]`
    fn expression(&mut self, id: NodeId) {
        let (node, graph) = (&self.graph[id], self.graph);
        let (inputs, format) = (&node.inputs[..], node.ty.format());
        match node.op {
            Op::Int32(op) => self.wrapping(op, inputs[0], inputs[1]),
            Op::Float64(operation) => {
                self.push_all(inputs, Format::Float);
                let mut op = self.asm.op();
                match operation {
                    FloatOp::Add => op.f64_add(),
                    FloatOp::Sub => op.f64_sub(),
                    FloatOp::Mul => op.f64_mul(),
                    FloatOp::Div => op.f64_div(),
                    FloatOp::Min => op.f64_min(),
                    FloatOp::Max => op.f64_max(),
                };
            }
            Op::Float64Unary(operation) => {
                self.push(inputs[0], Format::Float);
                let mut op = self.asm.op();
                match operation {
                    FloatUnaryOp::Negate => op.f64_neg(),
                    FloatUnaryOp::Abs => op.f64_abs(),
                    FloatUnaryOp::Sqrt => op.f64_sqrt(),
                    FloatUnaryOp::Floor => op.f64_floor(),
                    FloatUnaryOp::Ceil => op.f64_ceil(),
                    FloatUnaryOp::Trunc => op.f64_trunc(),
                    FloatUnaryOp::Fround => op.f32_demote_f64().f64_promote_f32(),
                };
            }
            Op::CountLeadingZeros => {
                self.push(inputs[0], WORD);
                self.asm.op().i32_clz();
            }
            Op::Uint32ToFloat64 => {
                self.push(inputs[0], WORD);
                self.asm.op().f64_convert_i32_u();
            }
            Op::TruncateToInt32 => {
                self.push(inputs[0], Format::Float);
                self.asm.truncate_to_int32();
            }
            Op::Compare(domain, condition) => {
                self.push_all(inputs, if domain == Domain::Float64 { Format::Float } else { WORD });
                let mut op = self.asm.op();
                match (domain, condition) {
                    (Domain::Int32 | Domain::Uint32, Condition::Equal) => op.i32_eq(),
                    (Domain::Int32, Condition::Less) => op.i32_lt_s(),
                    (Domain::Int32, Condition::LessOrEqual) => op.i32_le_s(),
                    (Domain::Uint32, Condition::Less) => op.i32_lt_u(),
                    (Domain::Uint32, Condition::LessOrEqual) => op.i32_le_u(),
                    (Domain::Float64, Condition::Equal) => op.f64_eq(),
                    (Domain::Float64, Condition::Less) => op.f64_lt(),
                    (Domain::Float64, Condition::LessOrEqual) => op.f64_le(),
                };
            }
            Op::Same => self.same(inputs[0], inputs[1]),
            Op::StrictEqual => self.strict_equal(inputs[0], inputs[1]),
            Op::HasType(wanted) => self.has_type(inputs[0], wanted),
            Op::HasKind(first, last) => {
                self.has_type(inputs[0], Type::OBJECT);
                self.asm.if_value(I32);
                self.push(inputs[0], WORD);
                self.asm.op().i32_load8_u(at(KIND)).i32_const(first as i32).i32_sub();
                self.asm.op().i32_const(last as i32 - first as i32).i32_le_u().else_().i32_const(0);
                self.asm.end();
            }
            Op::InheritsFrom => self.inherits_from(id, inputs[0], inputs[1]),
            Op::ToBoolean => match graph[inputs[0]].ty.format() {
                Format::Float => {
                    self.push(inputs[0], Format::Float);
                    self.asm.op().f64_abs().f64_const(0.0.into()).f64_gt();
                }
                Format::Word(tag) if tag != Tag::String => {
                    self.push(inputs[0], WORD);
                    self.asm.op().i32_const(0).i32_ne();
                }
                _ => {
                    let value = self.in_local(inputs[0], Format::Boxed);
                    self.asm.is_truthy(value, graph[inputs[0]].ty);
                }
            },
            Op::Not => {
                self.push(inputs[0], WORD);
                self.asm.op().i32_eqz();
            }
            Op::Select => {
                self.push_all(&inputs[1..], format);
                self.push(inputs[0], WORD);
                self.asm.op().select();
            }
            Op::HoleToUndefined => {
                self.has_type(inputs[0], Type::HOLE);
                self.asm.hint(false).if_value(value_type(format));
                self.asm.constant(Value::UNDEFINED, format);
                self.asm.else_();
                self.push(inputs[0], format);
                self.asm.end();
            }
            Op::CoerceThis => {
                self.has_type(inputs[0], Type::OBJECT);
                self.asm.hint(true).if_value(I32);
                self.push(inputs[0], format);
                self.asm.else_();
                self.call_leaf(Helper::CoerceThis, inputs);
                self.asm.end();
            }
            Op::Load(field) => self.load(field, node.ty, inputs),
            Op::LoadShared => {
                let (value, name) = (self.in_local(inputs[0], Format::Boxed), self.in_local(inputs[1], WORD));
                let table = Address(graph.int32(inputs[2]).unwrap_or_default() as u32);
                self.asm.load_shared(value, graph[inputs[0]].ty, name, table);
            }
            Op::LoadTyped(kind) => self.load_typed(kind, inputs),
            Op::CharCodeAt => {
                let (text, index) = (self.in_local(inputs[0], WORD), self.in_local(inputs[1], WORD));
                self.asm.char_code_at(text, index);
            }
            Op::Threw => {
                self.push(inputs[0], Format::Boxed);
                self.asm.op().i64_const(Value::THROWN.bits() as i64).i64_eq();
            }
            op => unreachable!("{op:?} is a statement"),
        }
    }

    fn push_all(&mut self, inputs: &[NodeId], format: Format) {
        inputs.iter().for_each(|&input| self.push(input, format));
    }

    fn call_leaf(&mut self, helper: Helper, inputs: &[NodeId]) {
        self.asm.begin_helper(helper);
        inputs.iter().zip(helper.parameters()).for_each(|(&input, ty)| self.push(input, ty.format()));
        self.asm.call_helper(helper);
    }

    /// Gives a guard its result, unless it shares its input's local.
    fn pass_on(&mut self, id: NodeId, input: NodeId) {
        if self.locals.owner(id) == id && self.locals.of(id).is_some() {
            self.push(input, self.graph[id].ty.format());
            self.set(id);
        }
    }

    fn has_type(&mut self, input: NodeId, wanted: Type) {
        let known = self.graph[input].ty;
        if known.is(wanted) || !known.may_be(wanted) {
            self.asm.op().i32_const(known.is(wanted).into());
        } else {
            let value = self.in_local(input, Format::Boxed);
            self.asm.has_type(value, known, wanted);
        }
    }

    fn check_type(&mut self, id: NodeId, input: NodeId, reason: Reason) {
        let (known, wanted) = (self.graph[input].ty, self.graph[id].ty);
        if known.format() == Format::Float && wanted == Type::INT32 {
            let (number, whole) = (self.in_local(input, Format::Float), self.result(id));
            self.asm.is_int32(number, whole);
            self.asm.op().i32_eqz();
            return self.exit_if(id, Reason::LostPrecisionOrNaN, Expectation::Type(wanted), &[input]);
        }
        self.has_type(input, !wanted);
        self.exit_if(id, reason, Expectation::Type(wanted), &[input]);
        self.pass_on(id, input);
    }

    fn check_shape(&mut self, id: NodeId, input: NodeId, shapes: ShapeSet) {
        let members = &self.graph.shapes(shapes).members;
        let fail =
            |this: &mut Self| this.exit_if(id, Reason::WrongMap, Expectation::Shapes(members[..].into()), &[input]);
        // The first word of anything but a number is safe to read, and only an object's can be a shape.
        if self.graph[input].ty.may_be(Type::NUMBER) {
            self.has_type(input, !Type::OBJECT);
            fail(self);
        }
        self.pass_on(id, input);
        let (object, shape) = (self.result(id), self.borrow(WORD));
        self.asm.op().local_get(object).i32_load(at(object::SHAPE)).local_set(shape);
        let passed = (members.len() > 1).then(|| self.asm.block(BlockType::Empty));
        for (member, remaining) in members.iter().zip((0..members.len()).rev()) {
            self.asm.op().local_get(shape).i32_const(member.0 as i32);
            if let Some(passed) = passed.filter(|_| remaining > 0) {
                self.asm.op().i32_eq();
                self.asm.br_if(passed);
            }
        }
        self.asm.op().i32_ne();
        fail(self);
        passed.iter().for_each(|_| self.asm.end());
    }

    fn check_number(&mut self, id: NodeId, input: NodeId, oddballs: bool, reason: Reason) {
        let (known, value) = (self.graph[input].ty, self.in_local(input, Format::Boxed));
        let oddballs = if oddballs { Type::ODDBALL | Type::HOLE } else { Type::empty() };
        self.asm.has_type(value, known, Type::DOUBLE);
        self.asm.if_value(F64);
        self.asm.op().local_get(value).f64_reinterpret_i64().else_();
        let rest = known - Type::DOUBLE;
        self.asm.has_type(value, rest, !(Type::INT32 | oddballs));
        self.exit_if(id, reason, Expectation::Type(Type::NUMBER), &[input]);
        // The payload of `null` and the booleans is their value as a number.
        let is_nan = (Type::UNDEFINED | Type::HOLE) & oddballs & rest;
        if !is_nan.is_empty() {
            self.asm.has_type(value, rest & (Type::INT32 | oddballs), is_nan);
            self.asm.hint(false).if_value(F64);
            self.asm.op().f64_const(f64::NAN.into()).else_();
        }
        self.asm.op().local_get(value).i32_wrap_i64().f64_convert_i32_s();
        (0..=usize::from(!is_nan.is_empty())).for_each(|_| self.asm.end());
        self.set(id);
    }

    fn inherits_from(&mut self, id: NodeId, value: NodeId, prototype: NodeId) {
        let link = self.borrow(WORD);
        self.has_type(value, Type::OBJECT);
        self.asm.if_value(I32);
        self.push(value, WORD);
        self.asm.op().local_set(link);
        let (done, next) = (self.asm.block(BlockType::Empty), self.asm.loop_());
        self.asm.op().local_get(link).i32_load8_u(at(KIND)).i32_const(CellKind::Exotic as i32).i32_sub();
        self.asm.op().i32_const(CellKind::CallableExotic as i32 - CellKind::Exotic as i32).i32_le_u();
        self.exit_if(id, Reason::WrongInstanceType, Expectation::Nothing, &[]);
        self.asm
            .op()
            .local_get(link)
            .i32_load(at(object::SHAPE))
            .i32_load(at(shape::PROTOTYPE))
            .local_tee(link)
            .i32_eqz();
        self.asm.br_if(done);
        self.asm.op().local_get(link);
        self.push(prototype, WORD);
        self.asm.op().i32_ne();
        self.asm.br_if(next);
        self.asm.end();
        self.asm.end();
        self.asm.op().local_get(link).i32_const(0).i32_ne().else_().i32_const(0);
        self.asm.end();
    }

    fn same(&mut self, lhs: NodeId, rhs: NodeId) {
        let format = (self.graph[lhs].ty | self.graph[rhs].ty).format();
        if let Format::Word(_) = format {
            self.push_all(&[lhs, rhs], format);
            self.asm.op().i32_eq();
        } else {
            self.push_all(&[lhs, rhs], Format::Boxed);
            self.asm.op().i64_eq();
        }
    }

    fn strict_equal(&mut self, lhs: NodeId, rhs: NodeId) {
        let (left, right) = (self.graph[lhs].ty, self.graph[rhs].ty);
        let mut open = 0;
        let mut case = |this: &mut Self, likely: Option<bool>, result: &dyn Fn(&mut Self)| {
            likely.iter().for_each(|&likely| _ = this.asm.hint(likely));
            this.asm.if_value(I32);
            result(this);
            this.asm.else_();
            open += 1;
        };
        if (left & right).may_be(Type::STRING) {
            self.has_type(lhs, Type::STRING);
            self.has_type(rhs, Type::STRING);
            self.asm.op().i32_and();
            case(self, None, &|this| {
                let (lhs, rhs) = (this.in_local(lhs, WORD), this.in_local(rhs, WORD));
                this.asm.strings_equal(lhs, rhs);
            });
        }
        if (left.may_be(Type::NUMBER) && right.may_be(Type::NUMBER)) || (left & right).may_be(Type::BIGINT) {
            let is_float = |ty: Type| ty.format() == Format::Float;
            if is_float(left) || is_float(right) {
                self.asm.op().i32_const(1);
            } else {
                self.has_type(lhs, Type::DOUBLE | Type::BIGINT);
                self.has_type(rhs, Type::DOUBLE);
                self.asm.op().i32_or();
            }
            case(self, Some(false), &|this| this.call_leaf(Helper::StrictEqual, &[lhs, rhs]));
        }
        self.same(lhs, rhs);
        (0..open).for_each(|_| self.asm.end());
    }

    /// `[] -> [address]`, and the offset for the instruction that uses it.
    fn address(&mut self, inputs: &[NodeId], offset: i32, element_size: u32) -> u32 {
        self.push(inputs[0], WORD);
        let mut offset = i64::from(offset);
        match inputs.get(1).map(|&index| (index, self.graph.int32(index))) {
            Some((_, Some(index))) => offset += i64::from(index) * i64::from(element_size),
            Some((index, None)) => {
                self.push(index, WORD);
                if element_size > 1 {
                    self.asm.op().i32_const(element_size.ilog2() as i32).i32_shl();
                }
                self.asm.op().i32_add();
            }
            None => {}
        }
        u32::try_from(offset).unwrap_or_else(|_| {
            self.asm.op().i32_const(offset as i32).i32_add();
            0
        })
    }

    fn load(&mut self, field: Field, ty: Type, inputs: &[NodeId]) {
        let place = at(self.address(inputs, field.offset, 8));
        let mut op = self.asm.op();
        match (field.encoding, ty.format()) {
            (Encoding::Byte, _) => _ = op.i32_load8_u(place),
            // The payload is the low half.
            (_, Format::Word(_)) => _ = op.i32_load(place),
            (_, Format::Float) if ty == Type::DOUBLE => _ = op.f64_load(place),
            (_, format) => {
                op.i64_load(place);
                self.asm.unbox(ty, format);
            }
        }
    }

    fn store(&mut self, field: Field, value: NodeId, address: &[NodeId]) {
        let place = at(self.address(address, field.offset, 8));
        match field.encoding {
            Encoding::Value => self.push(value, Format::Boxed),
            Encoding::Word | Encoding::Byte => self.push(value, WORD),
            Encoding::Double => {
                self.push(value, Format::Float);
                self.asm.purify();
            }
        }
        let mut op = self.asm.op();
        match field.encoding {
            Encoding::Value => op.i64_store(place),
            Encoding::Double => op.f64_store(place),
            Encoding::Word => op.i32_store(place),
            Encoding::Byte => op.i32_store8(place),
        };
    }

    fn load_typed(&mut self, kind: ElementsKind, address: &[NodeId]) {
        let place = at(self.address(address, 0, kind.size()));
        self.asm.load_typed(kind, place);
    }

    fn store_typed(&mut self, kind: ElementsKind, value: NodeId, address: &[NodeId]) {
        let place = at(self.address(address, 0, kind.size()));
        let is_float = matches!(kind, ElementsKind::Float32 | ElementsKind::Float64 | ElementsKind::Uint8Clamped);
        self.push(value, if is_float { Format::Float } else { WORD });
        self.asm.store_typed(kind, place);
    }

    fn write_barrier(&mut self, holder: NodeId, value: NodeId) {
        self.push(holder, WORD);
        self.asm.is_old();
        self.asm.if_unlikely();
        self.has_type(value, Type::CELL);
        self.asm.if_(BlockType::Empty);
        self.call_leaf(Helper::Remember, &[holder]);
        self.asm.end();
        self.asm.end();
    }
}
