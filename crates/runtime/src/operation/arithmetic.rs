//! The arithmetic operators, on any operands.

use super::Hint;
use crate::{BigInt, Result, ValueExt, Vm};
use bytecode::{BinaryOperator, UnaryOperator};
use layout::Value;
use layout::number::{exponentiate, remainder, to_int32};

/// The result for two Smis, unless it would not be a Smi.
#[inline(always)]
pub fn smi_operation(operator: BinaryOperator, a: i32, b: i32) -> Option<i32> {
    use BinaryOperator::*;
    match operator {
        Add => a.checked_add(b),
        Sub => a.checked_sub(b),
        Mul => i32::try_from(i64::from(a) * i64::from(b)).ok().filter(|&product| product != 0 || (a | b) >= 0),
        Div => a.checked_div(b).filter(|&quotient| quotient.wrapping_mul(b) == a && (a != 0 || b > 0)),
        Mod => a.checked_rem(b).filter(|&rest| rest != 0 || a >= 0),
        Exp => a.checked_pow(b.try_into().ok()?),
        BitwiseAnd => Some(a & b),
        BitwiseOr => Some(a | b),
        BitwiseXor => Some(a ^ b),
        ShiftLeft => Some(a.wrapping_shl(b as u32)),
        ShiftRight => Some(a.wrapping_shr(b as u32)),
        ShiftRightLogical => (a as u32).wrapping_shr(b as u32).try_into().ok(),
    }
}

#[inline(always)]
pub fn number_operation(operator: BinaryOperator, a: f64, b: f64) -> Value {
    use BinaryOperator::*;
    match operator {
        Add => Value::number(a + b),
        Sub => Value::number(a - b),
        Mul => Value::number(a * b),
        Div => Value::number(a / b),
        Mod => Value::number(remainder(a, b)),
        Exp => Value::number(exponentiate(a, b)),
        ShiftRightLogical => (to_int32(a) as u32).wrapping_shr(to_int32(b) as u32).into(),
        _ => Value::smi(smi_operation(operator, to_int32(a), to_int32(b)).unwrap_or_default()),
    }
}

impl Vm {
    /// <https://tc39.es/ecma262/#sec-applystringornumericbinaryoperator>
    pub fn binary_operation(&self, operator: BinaryOperator, mut lhs: Value, mut rhs: Value) -> Result {
        if let (Some(a), Some(b)) = (lhs.as_bigint(), rhs.as_bigint()) {
            return Ok(self.bigint_operation(operator, a, b)?.into());
        } else if lhs.is_object() {
            self.root(rhs);
        } else if rhs.is_object() {
            self.root(lhs);
        }
        if operator == BinaryOperator::Add {
            (lhs, rhs) = (self.to_primitive(lhs, Hint::Default)?, self.to_primitive(rhs, Hint::Default)?);
            if lhs.is_string() || rhs.is_string() {
                return Ok(self.concat(self.to_string(lhs)?, self.to_string(rhs)?)?.into());
            }
        }
        let (lhs, rhs) = (self.to_numeric(lhs)?, self.to_numeric(rhs)?);
        if let (Some(a), Some(b)) = (lhs.as_number(), rhs.as_number()) {
            Ok(number_operation(operator, a, b))
        } else if let (Some(a), Some(b)) = (lhs.as_bigint(), rhs.as_bigint()) {
            Ok(self.bigint_operation(operator, a, b)?.into())
        } else {
            Err(self.type_error("Cannot mix BigInt and other types, use explicit conversions"))
        }
    }

    pub fn unary_operation(&self, operator: UnaryOperator, value: Value) -> Result {
        use UnaryOperator::*;
        let value = match operator {
            ToString => return Ok(self.to_string(value)?.into()),
            ToNumber => return Ok(self.to_number(value)?.into()),
            _ => self.to_numeric(value)?,
        };
        let number = value.as_number().unwrap_or_default();
        let combine =
            |operator, bigint, constant| self.bigint_operation(operator, bigint, BigInt::small(self, constant));
        Ok(match (operator, value.as_bigint()) {
            (Inc, None) => Value::number(number + 1.0),
            (Dec, None) => Value::number(number - 1.0),
            (Negate, None) => Value::number(-number),
            (BitwiseNot, None) => Value::smi(!to_int32(number)),
            (Inc, Some(bigint)) => self.bigint_step(bigint, 1)?.into(),
            (Dec, Some(bigint)) => self.bigint_step(bigint, -1)?.into(),
            (Negate, Some(bigint)) => combine(BinaryOperator::Mul, bigint, -1)?.into(),
            (BitwiseNot, Some(bigint)) => combine(BinaryOperator::BitwiseXor, bigint, -1)?.into(),
            (ToNumeric | ToNumber | ToString, _) => value,
        })
    }
}
