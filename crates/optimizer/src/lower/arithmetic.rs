//! Integer arithmetic. Wasm has no overflow flag, and its division traps.

use super::Lowering;
use crate::ir::{Checks, IntOp};
use crate::low::{Expression, Primitive as P, Statement};
use bytecode::BinaryOperator::{self, *};
use contract::{Expectation, Format, Reason};

impl Lowering<'_> {
    pub(super) fn wrapping(&mut self, op: IntOp) -> Expression {
        let divides = matches!(op, IntOp::Div | IntOp::DivUnsigned | IntOp::Mod | IntOp::ModUnsigned);
        let result = self.plain(op);
        if !divides || self.graph.int32(self.input(1)).is_some_and(|divisor| divisor > 0) {
            return result;
        }
        // Dividing by 0 traps, and so does dividing the lowest int32 by -1. Either way, the product is the answer.
        let (mut is_safe, product) = (self.word(self.input(1)), self.plain(IntOp::Mul));
        if op == IntOp::Div {
            let next = self.with_constant(is_safe, P::Add, 1);
            is_safe = self.with_constant(next, P::Above, 1);
        }
        self.choose(is_safe, Some(true), result, product)
    }

    fn plain(&mut self, op: IntOp) -> Expression {
        let primitive = match op {
            IntOp::Add => P::Add,
            IntOp::Sub => P::Sub,
            IntOp::Mul => P::Mul,
            IntOp::Div => P::Div,
            IntOp::DivUnsigned => P::DivUnsigned,
            IntOp::Mod => P::Rem,
            IntOp::ModUnsigned => P::RemUnsigned,
            IntOp::And => P::And,
            IntOp::Or => P::Or,
            IntOp::Xor => P::Xor,
            IntOp::ShiftLeft => P::ShiftLeft,
            IntOp::ShiftRight => P::ShiftRight,
            IntOp::ShiftRightUnsigned => P::ShiftRightUnsigned,
        };
        self.on_inputs(primitive, Format::INT32)
    }

    pub(super) fn checked(&mut self, operator: BinaryOperator, checks: Checks) {
        let inputs = [self.input(0), self.input(1)];
        let ([lhs, rhs], result) = (inputs.map(|input| self.word(input)), self.result());
        let constant = self.graph.int32(inputs[1]);
        let exit_if = |this: &mut Self, condition, reason| {
            this.exit_if(condition, reason, Expectation::SmiResult(operator), &inputs)
        };

        if matches!(operator, Div | Mod) && checks.overflow && constant.is_none_or(|divisor| divisor <= 0) {
            let by_zero = self.unary(P::IsZero, rhs);
            exit_if(self, by_zero, Reason::DivisionByZero);
            if operator == Div {
                let (lowest, negates) =
                    (self.with_constant(lhs, P::Equal, i32::MIN), self.with_constant(rhs, P::Equal, -1));
                let overflows = self.binary(lowest, P::And, negates);
                exit_if(self, overflows, Reason::Overflow);
            }
        }
        if operator == Mul && checks.overflow {
            let [lhs, rhs, result] = [lhs, rhs, result].map(|word| self.unary(P::SignExtend, word));
            let product = self.binary(lhs, P::LongMul, rhs);
            let product = self.keep(product);
            let (low, overflows) = (self.unary(P::LowHalf, product), self.binary(result, P::LongNotEqual, product));
            self.set_result(low);
            exit_if(self, overflows, Reason::Overflow);
        } else {
            let value = self.plain(IntOp::truncating(operator).expect("the operator has an integer form"));
            self.set_result(value);
        }

        match (operator, constant) {
            _ if !checks.overflow => {}
            (Add | Sub, Some(constant)) => {
                let step = if operator == Add { i64::from(constant) } else { -i64::from(constant) };
                let (passes, limit) = if step >= 0 { (P::Greater, i32::MAX) } else { (P::Less, i32::MIN) };
                let overflows = self.with_constant(lhs, passes, (i64::from(limit) - step) as i32);
                exit_if(self, overflows, Reason::Overflow);
            }
            // The result has wrapped if its sign is one that the signs of the operands rule out.
            (Add | Sub, None) => {
                let first = self.binary(lhs, P::Xor, result);
                let second = self.binary(rhs, P::Xor, if operator == Add { result } else { lhs });
                let (zero, signs) = (self.int(0), self.binary(first, P::And, second));
                let overflows = self.binary(zero, P::Greater, signs);
                exit_if(self, overflows, Reason::Overflow);
            }
            (Div, _) => {
                let product = self.binary(rhs, P::Mul, result);
                let has_rest = self.binary(product, P::NotEqual, lhs);
                exit_if(self, has_rest, Reason::LostPrecision);
            }
            (ShiftRightLogical, _) => {
                let is_too_large = self.with_constant(result, P::Less, 0);
                exit_if(self, is_too_large, Reason::LostPrecision);
            }
            _ => {}
        }

        if checks.minus_zero {
            let (is_zero, signs) =
                (self.unary(P::IsZero, result), if operator == Mod { lhs } else { self.plain(IntOp::Or) });
            self.begin_if(is_zero, None);
            let is_negative = self.with_constant(signs, P::Less, 0);
            exit_if(self, is_negative, Reason::MinusZero);
            self.add(Statement::End);
        }
    }
}
