//! Operators. The feedback says which types each has seen, and that picks one of three kinds of code:
//!
//! ```text
//! Smis only      check both are Smis, use i32, exit on overflow
//! numbers        check both are numbers, use f64
//! anything else  call the runtime, as the interpreter would
//! ```

use super::Builder;
use crate::ir::{Checks, Condition, Domain, FloatOp, FloatUnaryOp, IntOp, NodeId, Op};
use bytecode::{BinaryOperator, CompareOperator, FeedbackSlot, UnaryOperator};
use contract::{Helper, Reason, Type, Types};

const NUMBERS: Types = Types::SMI.union(Types::DOUBLE).union(Types::DOUBLE_RESULT);
const NUMBERS_AND_ODDBALLS: Types = NUMBERS.union(Types::BOOLEAN).union(Types::NULLISH);

impl Builder<'_> {
    /// What to expect of the operands: all types at once, if the site is not to be trusted.
    fn expected_types(&mut self, slot: FeedbackSlot, operands: &[NodeId], cold: Option<Reason>) -> Option<Types> {
        let seen = self.oracle.types(self.info(), slot);
        cold.map_or(Some(()), |reason| self.leave_if_cold(seen.is_empty(), reason))?;
        let known = operands.iter().fold(Type::empty(), |ty, &operand| ty | self.ty(operand));
        let is_usable = !seen.is_empty() && self.speculates();
        // An inlined function's feedback is from all its callers, so what this caller knows may be narrower.
        Some(match known {
            Type::INT32 if is_usable && !seen.contains(Types::DOUBLE_RESULT) && seen.contains(Types::SMI) => Types::SMI,
            Type::INT32 => Types::SMI | Types::DOUBLE_RESULT,
            Type::STRING if is_usable => Types::STRING,
            _ if known.is(Type::NUMBER) && !(is_usable && NUMBERS.contains(seen)) => NUMBERS,
            _ if is_usable => seen,
            _ => Types::all(),
        })
    }

    pub(super) fn smi(&mut self, value: NodeId) -> NodeId {
        self.check_type(value, Type::INT32, Reason::NotASmi)
    }

    /// As arithmetic converts its operands.
    pub(super) fn float(&mut self, value: NodeId) -> NodeId {
        self.add(Op::ToFloat64 { oddballs: true, reason: Reason::NotANumberOrOddball }, &[value], Type::NUMBER)
    }

    pub(super) fn number(&mut self, value: NodeId, reason: Reason) -> NodeId {
        self.add(Op::ToFloat64 { oddballs: false, reason }, &[value], Type::NUMBER)
    }

    /// As in V8, arithmetic on numbers takes oddballs in its stride, and other operators do only once they have seen one.
    fn operand(&mut self, value: NodeId, expected: Types, is_arithmetic: bool) -> NodeId {
        if (expected - Types::DOUBLE_RESULT) == Types::SMI {
            self.smi(value)
        } else if NUMBERS.contains(expected) && !is_arithmetic {
            self.number(value, Reason::NotAHeapNumber)
        } else {
            self.float(value)
        }
    }

    pub(super) fn truncate(&mut self, number: NodeId) -> NodeId {
        self.add(Op::TruncateToInt32, &[number], Type::INT32)
    }

    pub(super) fn int32(&mut self, op: IntOp, lhs: NodeId, rhs: NodeId) -> NodeId {
        self.add(Op::Int32(op), &[lhs, rhs], Type::INT32)
    }

    pub(super) fn float64(&mut self, op: FloatOp, lhs: NodeId, rhs: NodeId) -> NodeId {
        self.add(Op::Float64(op), &[lhs, rhs], Type::NUMBER)
    }

    pub(super) fn less(&mut self, lhs: NodeId, rhs: NodeId) -> NodeId {
        self.test(Op::Compare(Domain::Int32, Condition::Less), &[lhs, rhs])
    }

    /// Whether the index is at least zero and below the length.
    pub(super) fn is_within(&mut self, index: NodeId, length: NodeId) -> NodeId {
        self.test(Op::Compare(Domain::Uint32, Condition::Less), &[index, length])
    }

    /// The operator on two numbers. With `small`, they are int32s and the result is expected to be one too.
    fn numeric(&mut self, operator: BinaryOperator, lhs: NodeId, rhs: NodeId, small: bool) -> NodeId {
        use BinaryOperator::*;
        match operator {
            Exp => self.helper(Helper::Exponentiate, &[lhs, rhs]),
            Add | Sub | Mul | Div | Mod if small => {
                let checks = Checks { overflow: true, minus_zero: matches!(operator, Mul | Div | Mod) };
                self.add(Op::Arithmetic(operator, checks), &[lhs, rhs], Type::INT32)
            }
            Add => self.float64(FloatOp::Add, lhs, rhs),
            Sub => self.float64(FloatOp::Sub, lhs, rhs),
            Mul => self.float64(FloatOp::Mul, lhs, rhs),
            Div => self.float64(FloatOp::Div, lhs, rhs),
            Mod => self.helper(Helper::Remainder, &[lhs, rhs]),
            BitwiseAnd | BitwiseOr | BitwiseXor | ShiftLeft | ShiftRight | ShiftRightLogical => {
                let (lhs, rhs) = (self.truncate(lhs), self.truncate(rhs));
                let bits =
                    self.int32(IntOp::truncating(operator).expect("bitwise operators are on integers"), lhs, rhs);
                let is_positive = self.graph.int32(rhs).is_some_and(|shift| shift & 31 != 0);
                if operator == ShiftRightLogical && !is_positive {
                    self.add(Op::Uint32ToFloat64, &[bits], Type::NUMBER)
                } else {
                    bits
                }
            }
        }
    }

    /// Generic code, behind a shortcut for numbers if the site may see any.
    fn generic(
        &mut self,
        operands: &[NodeId],
        slot: FeedbackSlot,
        (helper, operator): (Helper, i32),
        shortcut: impl FnOnce(&mut Self, &[NodeId]) -> NodeId,
    ) -> Option<NodeId> {
        let seen = self.oracle.types(self.info(), slot);
        let mut slow = Vec::new();
        let mut fast = None;
        if seen.intersects(NUMBERS) && operands.iter().all(|&operand| self.ty(operand).may_be(Type::NUMBER)) {
            let ty = if seen.contains(Types::DOUBLE) { Type::NUMBER } else { Type::INT32 };
            let mut numbers = Vec::new();
            for &operand in operands {
                let ty = if self.ty(operand).is(Type::NUMBER) { self.ty(operand) } else { ty };
                let fits = self.test(Op::HasType(ty), &[operand]);
                slow.extend(self.branch(fits, true, None));
                numbers.extend(self.block.map(|_| self.narrow(operand, ty)));
                if self.block.is_none() {
                    break;
                }
            }
            let result = self.block.map(|_| shortcut(self, &numbers));
            fast = result.map(|result| self.leave(result));
            if self.join(slow).is_none() {
                return self.join(fast);
            }
        }
        let inputs = [operands, &[self.slot_address(slot), self.int(operator)]].concat();
        let mut result = self.helper(helper, &inputs);
        if helper == Helper::Compare {
            result = self.narrow(result, Type::BOOLEAN);
        }
        let slow = self.leave(result);
        self.join(fast.into_iter().chain([slow]))
    }

    pub(super) fn binary(
        &mut self,
        operator: BinaryOperator,
        lhs: NodeId,
        rhs: NodeId,
        slot: FeedbackSlot,
    ) -> Option<NodeId> {
        let expected = self.expected_types(slot, &[lhs, rhs], Some(Reason::ColdBinary))?;
        if NUMBERS_AND_ODDBALLS.contains(expected) {
            use BinaryOperator::*;
            let expected = if operator == Exp { expected | NUMBERS } else { expected };
            let is_arithmetic = matches!(operator, Add | Sub | Mul | Div | Mod | Exp);
            let [lhs, rhs] = [lhs, rhs].map(|value| self.operand(value, expected, is_arithmetic));
            return Some(self.numeric(operator, lhs, rhs, expected == Types::SMI));
        }
        let joins = operator == BinaryOperator::Add && (self.ty(lhs) == Type::STRING || self.ty(rhs) == Type::STRING);
        let prints = |value| self.ty(value).is(Type::STRING) || self.ty(value).is(Type::NUMBER);
        if operator == BinaryOperator::Add && expected == Types::STRING {
            let [lhs, rhs] = [lhs, rhs].map(|value| self.check_type(value, Type::STRING, Reason::NotAString));
            return Some(self.concatenate(lhs, rhs));
        } else if joins && prints(lhs) && prints(rhs) && self.speculates() {
            let [lhs, rhs] = [lhs, rhs].map(|value| self.number_to_string(value));
            return Some(self.concatenate(lhs, rhs));
        }
        if expected == Types::BIGINT {
            [lhs, rhs].into_iter().for_each(|value| _ = self.check_type(value, Type::BIGINT, Reason::NotABigInt));
        }
        let shortcut = |this: &mut Self, numbers: &[NodeId]| this.numeric(operator, numbers[0], numbers[1], false);
        let result = self.generic(&[lhs, rhs], slot, (Helper::Binary, operator as i32), shortcut)?;
        Some(if joins { self.narrow(result, Type::STRING) } else { result })
    }

    fn concatenate(&mut self, lhs: NodeId, rhs: NodeId) -> NodeId {
        let joined = self.helper(Helper::Concatenate, &[lhs, rhs]);
        self.check_type(joined, Type::STRING, Reason::OutOfBounds)
    }

    /// A string passes as it is.
    fn number_to_string(&mut self, value: NodeId) -> NodeId {
        if self.ty(value) == Type::STRING { value } else { self.helper(Helper::NumberToString, &[value]) }
    }

    pub(super) fn unary(&mut self, operator: UnaryOperator, value: NodeId, slot: FeedbackSlot) -> Option<NodeId> {
        if operator == UnaryOperator::ToString {
            let slow = |this: &mut Self| {
                let inputs = [value, this.slot_address(slot), this.int(operator as i32)];
                let text = this.helper(Helper::Unary, &inputs);
                Some(this.narrow(text, Type::STRING))
            };
            if self.ty(value).is(Type::NUMBER) {
                return Some(self.number_to_string(value));
            }
            let is_string = self.test(Op::HasType(Type::STRING), &[value]);
            return self.either(is_string, None, |this| Some(this.narrow(value, Type::STRING)), slow);
        }
        let apply = |this: &mut Self, number: NodeId, small: bool| {
            let (binary, constant) = match operator {
                UnaryOperator::Inc => (BinaryOperator::Add, 1),
                UnaryOperator::Dec => (BinaryOperator::Sub, 1),
                UnaryOperator::Negate if small => (BinaryOperator::Mul, -1),
                UnaryOperator::Negate => {
                    return this.add(Op::Float64Unary(FloatUnaryOp::Negate), &[number], Type::NUMBER);
                }
                UnaryOperator::BitwiseNot => (BinaryOperator::BitwiseXor, -1),
                UnaryOperator::ToNumber | UnaryOperator::ToNumeric | UnaryOperator::ToString => return number,
            };
            let constant = this.int(constant);
            this.numeric(binary, number, constant, small)
        };
        let converts = matches!(operator, UnaryOperator::ToNumber | UnaryOperator::ToNumeric);
        let expected = self.expected_types(slot, &[value], (!converts).then_some(Reason::ColdUnary))?;
        if NUMBERS_AND_ODDBALLS.contains(expected) {
            let number = self.operand(value, expected, operator != UnaryOperator::BitwiseNot);
            return Some(apply(self, number, expected == Types::SMI));
        }
        self.generic(&[value], slot, (Helper::Unary, operator as i32), |this, numbers| apply(this, numbers[0], false))
    }

    pub(super) fn compare(
        &mut self,
        operator: CompareOperator,
        lhs: NodeId,
        rhs: NodeId,
        slot: FeedbackSlot,
    ) -> Option<NodeId> {
        use CompareOperator::*;
        let expected = self.expected_types(slot, &[lhs, rhs], Some(Reason::ColdCompare))? - Types::DOUBLE_RESULT;
        let ordered = |this: &mut Self, lhs, rhs| {
            let (condition, inputs) = match operator {
                Equal | StrictEqual => (Condition::Equal, [lhs, rhs]),
                Less => (Condition::Less, [lhs, rhs]),
                LessOrEqual => (Condition::LessOrEqual, [lhs, rhs]),
                Greater => (Condition::Less, [rhs, lhs]),
                GreaterOrEqual => (Condition::LessOrEqual, [rhs, lhs]),
            };
            this.test(Op::Compare(Domain::Float64, condition), &inputs)
        };
        let is_equality = matches!(operator, Equal | StrictEqual);
        let check_both = |this: &mut Self, ty, reason| [lhs, rhs].map(|value| this.check_type(value, ty, reason));
        let has_identity = |value| !self.ty(value).may_be(Type::NUMBER | Type::STRING | Type::BIGINT);

        if operator == StrictEqual && (has_identity(lhs) || has_identity(rhs)) {
            return Some(self.test(Op::StrictEqual, &[lhs, rhs]));
        }
        if expected == Types::BIGINT {
            check_both(self, Type::BIGINT, Reason::NotABigInt);
        }
        let identity = match expected {
            Types::OBJECT => Some((Type::OBJECT, Reason::NotAnObject)),
            Types::SYMBOL => Some((Type::SYMBOL, Reason::NotASymbol)),
            _ if expected == Types::OBJECT | Types::NULLISH => {
                Some((Type::OBJECT | Type::NULLISH, Reason::NotAnObjectOrNullish))
            }
            _ => None,
        };
        let [lhs, rhs] = if NUMBERS.contains(expected) || (NUMBERS_AND_ODDBALLS.contains(expected) && !is_equality) {
            [lhs, rhs].map(|value| self.operand(value, expected, false))
        } else if expected == Types::STRING && !is_equality {
            let strings = check_both(self, Type::STRING, Reason::NotAString);
            [self.helper(Helper::CompareStrings, &strings), self.int(0)]
        } else if expected == Types::STRING {
            let strings = check_both(self, Type::STRING, Reason::WrongInstanceType);
            return Some(self.test(Op::StrictEqual, &strings));
        } else if let (StrictEqual, Some((ty, reason))) = (operator, identity) {
            // If one side is compared by identity, the other may be anything.
            let lhs = self.check_type(lhs, ty, reason);
            return Some(self.test(Op::StrictEqual, &[lhs, rhs]));
        } else if operator == StrictEqual {
            return Some(self.test(Op::StrictEqual, &[lhs, rhs]));
        } else if operator == Equal && (NUMBERS | Types::BOOLEAN).contains(expected) {
            check_both(self, Type::NUMBER | Type::BOOLEAN, Reason::NotANumber).map(|value| self.float(value))
        } else if let (Equal, Some((ty, reason))) = (operator, identity) {
            let operands = check_both(self, ty, reason);
            let [left, right] = operands.map(|value| self.test(Op::HasType(Type::NULLISH), &[value]));
            let same = self.test(Op::Same, &operands);
            return Some(self.test(Op::Select, &[left, right, same]));
        } else {
            let shortcut = |this: &mut Self, numbers: &[NodeId]| ordered(this, numbers[0], numbers[1]);
            return self.generic(&[lhs, rhs], slot, (Helper::Compare, operator as i32), shortcut);
        };
        Some(ordered(self, lhs, rhs))
    }
}
