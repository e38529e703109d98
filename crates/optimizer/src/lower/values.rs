//! Boxing, unboxing, and what the graph's types come to: tests of tags.

use super::Lowering;
use crate::ir::NodeId;
use crate::low::{Expression, Op, Primitive::*, Statement};
use contract::{Format, Helper, Type};
use emit::{Conversion, Routine, TagRun};
use layout::{Tag, Value};

impl Lowering<'_> {
    /// A node's value, converted if need be.
    pub(super) fn value(&mut self, id: NodeId, format: Format) -> Expression {
        if let Some(value) = self.graph.value(id) {
            return self.literal(value, format);
        }
        let held = self.get(self.register(id));
        Conversion::between(self.graph[id].ty, format).map_or(held, |conversion| self.convert(conversion, held))
    }

    pub(super) fn word(&mut self, id: NodeId) -> Expression {
        self.value(id, Format::INT32)
    }

    pub(super) fn in_register(&mut self, id: NodeId, format: Format) -> Expression {
        let value = self.value(id, format);
        self.keep(value)
    }

    pub(super) fn literal(&mut self, value: Value, format: Format) -> Expression {
        self.keep_alive(value);
        self.op(Op::Literal(value, format), &[])
    }

    pub(super) fn keep_alive(&mut self, value: Value) {
        if value.is_cell() {
            self.out.references.insert(value);
        }
    }

    pub(super) fn convert(&mut self, conversion: Conversion, value: Expression) -> Expression {
        self.op(Op::Convert(conversion), &[value])
    }

    pub(super) fn has_type(&mut self, id: NodeId, wanted: Type) -> Expression {
        let known = self.graph[id].ty;
        if known.is(wanted) || !known.may_be(wanted) {
            return self.int(known.is(wanted).into());
        }
        let boxed = self.in_register(id, Format::Boxed);
        self.has_tag(boxed, known, wanted)
    }

    pub(super) fn has_tag(&mut self, boxed: Expression, known: Type, wanted: Type) -> Expression {
        let mut any = None;
        for run in TagRun::separating(known, wanted) {
            let test = self.op(Op::HasTag(run), &[boxed]);
            any = Some(any.map_or(test, |earlier| self.binary(earlier, Or, test)));
        }
        any.unwrap_or_else(|| self.int(known.may_be(wanted).into()))
    }

    pub(super) fn is_truthy(&mut self, id: NodeId) -> Expression {
        match self.graph[id].ty.format() {
            Format::Float => {
                let (number, zero) = (self.value(id, Format::Float), self.literal(Value::smi(0), Format::Float));
                let size = self.unary(Abs, number);
                self.binary(size, FloatGreater, zero)
            }
            Format::Word(tag) if tag != Tag::String => {
                let payload = self.word(id);
                self.with_constant(payload, NotEqual, 0)
            }
            _ => {
                let boxed = self.in_register(id, Format::Boxed);
                self.op(Op::Inline(Routine::IsTruthy(self.graph[id].ty)), &[boxed])
            }
        }
    }

    pub(super) fn same(&mut self, lhs: NodeId, rhs: NodeId) -> Expression {
        let (format, equal) = match (self.graph[lhs].ty | self.graph[rhs].ty).format() {
            word @ Format::Word(_) => (word, Equal),
            _ => (Format::Boxed, LongEqual),
        };
        let (lhs, rhs) = (self.value(lhs, format), self.value(rhs, format));
        self.binary(lhs, equal, rhs)
    }

    /// Sets the node's result. Only strings, doubles and BigInts need more than a look at the bits.
    pub(super) fn strict_equal(&mut self, lhs: NodeId, rhs: NodeId) {
        let (left, right) = (self.graph[lhs].ty, self.graph[rhs].ty);
        let may_be_strings = (left & right).may_be(Type::STRING);
        let compare_strings = |this: &mut Self| {
            let strings = [lhs, rhs].map(|id| this.in_register(id, Format::INT32));
            let equal = this.op(Op::Inline(Routine::StringsEqual), &strings);
            this.set_result(equal);
        };
        if (left | right) == Type::STRING {
            return compare_strings(self);
        } else if may_be_strings {
            let (first, second) = (self.has_type(lhs, Type::STRING), self.has_type(rhs, Type::STRING));
            let both = self.binary(first, And, second);
            self.begin_if(both, None);
            compare_strings(self);
            self.add(Statement::Else);
        }
        let mut equal = self.same(lhs, rhs);
        if (left.may_be(Type::NUMBER) && right.may_be(Type::NUMBER)) || (left & right).may_be(Type::BIGINT) {
            let call = self.call_helper(Helper::StrictEqual, &[lhs, rhs]);
            equal = if left.format() == Format::Float || right.format() == Format::Float {
                call
            } else {
                let (first, second) =
                    (self.has_type(lhs, Type::DOUBLE | Type::BIGINT), self.has_type(rhs, Type::DOUBLE));
                let either = self.binary(first, Or, second);
                self.choose(either, Some(false), call, equal)
            };
        }
        self.set_result(equal);
        if may_be_strings {
            self.add(Statement::End);
        }
    }
}
