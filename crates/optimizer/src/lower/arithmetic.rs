//! Integer arithmetic. Wasm has no overflow flag, and its division traps.

use super::Lowering;
use crate::ir::{Checks, IntOp, NodeId};
use bytecode::BinaryOperator::{self, *};
use contract::{Expectation, Format, Reason};
use emit::BlockType;
use emit::ValType::I32;

impl Lowering<'_> {
    /// `[] -> [result]`
    pub(super) fn wrapping(&mut self, op: IntOp, lhs: NodeId, rhs: NodeId) {
        let divides = matches!(op, IntOp::Div | IntOp::DivUnsigned | IntOp::Mod | IntOp::ModUnsigned);
        if !divides || self.graph.int32(rhs).is_some_and(|divisor| divisor > 0) {
            return self.plain(op, lhs, rhs);
        }
        // Dividing by 0 traps, and so does dividing the lowest int32 by -1. Either way, the product is the answer.
        self.push(rhs, Format::INT32);
        if op == IntOp::Div {
            self.asm.op().i32_const(1).i32_add().i32_const(1).i32_gt_u();
        }
        self.asm.hint(true).if_value(I32);
        self.plain(op, lhs, rhs);
        self.asm.else_();
        self.plain(IntOp::Mul, lhs, rhs);
        self.asm.end();
    }

    fn plain(&mut self, operation: IntOp, lhs: NodeId, rhs: NodeId) {
        self.push(lhs, Format::INT32);
        self.push(rhs, Format::INT32);
        let mut op = self.asm.op();
        match operation {
            IntOp::Add => op.i32_add(),
            IntOp::Sub => op.i32_sub(),
            IntOp::Mul => op.i32_mul(),
            IntOp::Div => op.i32_div_s(),
            IntOp::DivUnsigned => op.i32_div_u(),
            IntOp::Mod => op.i32_rem_s(),
            IntOp::ModUnsigned => op.i32_rem_u(),
            IntOp::And => op.i32_and(),
            IntOp::Or => op.i32_or(),
            IntOp::Xor => op.i32_xor(),
            IntOp::ShiftLeft => op.i32_shl(),
            IntOp::ShiftRight => op.i32_shr_s(),
            IntOp::ShiftRightUnsigned => op.i32_shr_u(),
        };
    }

    pub(super) fn checked(&mut self, id: NodeId, operator: BinaryOperator, checks: Checks) {
        let (lhs, rhs) = (self.graph[id].inputs[0], self.graph[id].inputs[1]);
        let (op, result) = (IntOp::truncating(operator).expect("the operator has an integer form"), self.result(id));
        let fail = |this: &mut Self, reason| this.exit_if(id, reason, Expectation::SmiResult(operator), &[lhs, rhs]);
        let int = |this: &mut Self, input| this.push(input, Format::INT32);
        let constant = self.graph.int32(rhs);

        if matches!(operator, Div | Mod) && checks.overflow && constant.is_none_or(|divisor| divisor <= 0) {
            int(self, rhs);
            self.asm.op().i32_eqz();
            fail(self, Reason::DivisionByZero);
            if operator == Div {
                int(self, lhs);
                self.asm.op().i32_const(i32::MIN).i32_eq();
                int(self, rhs);
                self.asm.op().i32_const(-1).i32_eq().i32_and();
                fail(self, Reason::Overflow);
            }
        }
        if operator == Mul && checks.overflow {
            let product = self.borrow(Format::Boxed);
            int(self, lhs);
            self.asm.op().i64_extend_i32_s();
            int(self, rhs);
            self.asm.op().i64_extend_i32_s().i64_mul().local_tee(product).i32_wrap_i64().local_tee(result);
            self.asm.op().i64_extend_i32_s().local_get(product).i64_ne();
            fail(self, Reason::Overflow);
        } else {
            self.plain(op, lhs, rhs);
            self.set(id);
        }

        match (operator, constant) {
            _ if !checks.overflow => {}
            (Add | Sub, Some(constant)) => {
                let step = if operator == Add { i64::from(constant) } else { -i64::from(constant) };
                int(self, lhs);
                if step >= 0 {
                    self.asm.op().i32_const((i64::from(i32::MAX) - step) as i32).i32_gt_s();
                } else {
                    self.asm.op().i32_const((i64::from(i32::MIN) - step) as i32).i32_lt_s();
                }
                fail(self, Reason::Overflow);
            }
            // The result has wrapped if its sign is one that the signs of the operands rule out.
            (Add | Sub, None) => {
                self.asm.op().i32_const(0);
                int(self, lhs);
                self.asm.op().local_get(result).i32_xor();
                int(self, rhs);
                if operator == Add {
                    _ = self.asm.op().local_get(result)
                } else {
                    int(self, lhs)
                }
                self.asm.op().i32_xor().i32_and().i32_gt_s();
                fail(self, Reason::Overflow);
            }
            (Div, _) => {
                int(self, rhs);
                self.asm.op().local_get(result).i32_mul();
                int(self, lhs);
                self.asm.op().i32_ne();
                fail(self, Reason::LostPrecision);
            }
            (ShiftRightLogical, _) => {
                self.asm.op().local_get(result).i32_const(0).i32_lt_s();
                fail(self, Reason::LostPrecision);
            }
            _ => {}
        }

        if checks.minus_zero {
            self.asm.op().local_get(result).i32_eqz();
            self.asm.if_(BlockType::Empty);
            if operator == Mod {
                int(self, lhs)
            } else {
                self.plain(IntOp::Or, lhs, rhs)
            }
            self.asm.op().i32_const(0).i32_lt_s();
            fail(self, Reason::MinusZero);
            self.asm.end();
        }
    }
}
