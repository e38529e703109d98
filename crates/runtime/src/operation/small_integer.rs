//! BigInts below 2^128, which need no list of digits.
//!
//! Most BigInts in programs are 64-bit hashes, ids and residues, as in `(state * multiplier) & mask`. A sign beside a
//! 128-bit magnitude holds even the product there, which `i128` would not.

use bytecode::BinaryOperator;
use num_bigint::{BigInt as Integer, BigUint, Sign};
use num_traits::ToPrimitive;
use std::cmp::Ordering;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(Rust, packed(8))]
pub struct SmallInteger {
    magnitude: u128,
    /// Never for zero.
    is_negative: bool,
}

impl SmallInteger {
    #[inline]
    fn new(is_negative: bool, magnitude: u128) -> SmallInteger {
        SmallInteger { magnitude, is_negative: is_negative && magnitude != 0 }
    }

    pub fn from_integer(integer: &Integer) -> Option<SmallInteger> {
        integer.magnitude().to_u128().map(|magnitude| SmallInteger::new(integer.sign() == Sign::Minus, magnitude))
    }

    pub fn to_integer(self) -> Integer {
        Integer::from_biguint(if self.is_negative { Sign::Minus } else { Sign::Plus }, BigUint::from(self.magnitude))
    }

    pub fn to_number(self) -> f64 {
        // Only the narrower conversion is one instruction.
        let magnitude = u64::try_from(self.magnitude).map_or_else(|_| self.magnitude as f64, |narrow| narrow as f64);
        if self.is_negative { -magnitude } else { magnitude }
    }

    pub fn to_decimal(self) -> String {
        [if self.is_negative { "-" } else { "" }, itoa::Buffer::new().format(self.magnitude)].concat()
    }

    pub fn is_zero(self) -> bool {
        self.magnitude == 0
    }

    /// The low 128 bits in two's complement. Above them, every bit is the sign.
    #[inline]
    pub fn bits(self) -> u128 {
        if self.is_negative { self.magnitude.wrapping_neg() } else { self.magnitude }
    }

    #[inline]
    fn from_bits(is_negative: bool, bits: u128) -> Option<SmallInteger> {
        let magnitude = if is_negative { bits.wrapping_neg() } else { bits };
        (!is_negative || bits != 0).then_some(SmallInteger { magnitude, is_negative })
    }

    /// The other may be a negative zero.
    #[inline(always)]
    pub fn add(self, other: SmallInteger) -> Option<SmallInteger> {
        let (a, b) = (self.magnitude, other.magnitude);
        match self.is_negative == other.is_negative {
            true => a.checked_add(b).map(|sum| SmallInteger::new(self.is_negative, sum)),
            false => Some(SmallInteger::new(self.is_negative != (a < b), a.abs_diff(b))),
        }
    }

    /// Nothing if the result is not small, or if finding it needs more care.
    #[inline]
    pub fn operate(self, operator: BinaryOperator, other: SmallInteger) -> Option<SmallInteger> {
        use BinaryOperator::*;
        let (a, b, signs_differ) = (self.magnitude, other.magnitude, self.is_negative != other.is_negative);
        let narrow = u64::try_from(a).ok().zip(u64::try_from(b).ok());
        let shift = || (!other.is_negative && b < 128).then_some(b as u32);
        let with_sign = |magnitude| SmallInteger::new(self.is_negative, magnitude);
        match operator {
            Add | Sub => self.add(SmallInteger { is_negative: other.is_negative != (operator == Sub), ..other }),
            Mul => narrow
                .map_or_else(|| a.checked_mul(b), |(a, b)| Some(u128::from(a) * u128::from(b)))
                .map(|product| SmallInteger::new(signs_differ, product)),
            Div => narrow
                .map_or_else(|| a.checked_div(b), |(a, b)| a.checked_div(b).map(u128::from))
                .map(|quotient| SmallInteger::new(signs_differ, quotient)),
            Mod => narrow.map_or_else(|| a.checked_rem(b), |(a, b)| a.checked_rem(b).map(u128::from)).map(with_sign),
            BitwiseAnd => SmallInteger::from_bits(self.is_negative & other.is_negative, self.bits() & other.bits()),
            BitwiseOr => SmallInteger::from_bits(self.is_negative | other.is_negative, self.bits() | other.bits()),
            BitwiseXor => SmallInteger::from_bits(signs_differ, self.bits() ^ other.bits()),
            ShiftLeft => shift().filter(|&shift| shift <= a.leading_zeros()).map(|shift| with_sign(a << shift)),
            // Shifting rounds down, which is away from zero for a negative number.
            ShiftRight => {
                shift().map(|shift| with_sign(if self.is_negative { ((a - 1) >> shift) + 1 } else { a >> shift }))
            }
            Exp => a.checked_pow(shift()?).map(|power| SmallInteger::new(self.is_negative && b % 2 == 1, power)),
            ShiftRightLogical => None,
        }
    }

    pub fn compare(self, other: SmallInteger) -> Ordering {
        (!self.is_negative, self.bits()).cmp(&(!other.is_negative, other.bits()))
    }
}

impl From<i128> for SmallInteger {
    #[inline]
    fn from(integer: i128) -> SmallInteger {
        SmallInteger::new(integer < 0, integer.unsigned_abs())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use BinaryOperator::*;

    #[test]
    fn small_integers_agree_with_large_ones_around_every_boundary() {
        let near = [0, 1, 3, 6, 7, 32, 63, 64, 127].into_iter().flat_map(|bit| [-1, 0, 1].map(|step| (bit, step)));
        let magnitudes = near.map(|(bit, step)| (1u128 << bit).wrapping_add_signed(step)).chain([u128::MAX]);
        let samples: Vec<_> = magnitudes.flat_map(|m| [false, true].map(|sign| SmallInteger::new(sign, m))).collect();
        type Operation = fn(Integer, Integer) -> Integer;
        let operations: [(BinaryOperator, Operation); 11] = [
            (Add, |a, b| a + b),
            (Sub, |a, b| a - b),
            (Mul, |a, b| a * b),
            (Div, |a, b| a / b),
            (Mod, |a, b| a % b),
            (BitwiseAnd, |a, b| a & b),
            (BitwiseOr, |a, b| a | b),
            (BitwiseXor, |a, b| a ^ b),
            (ShiftLeft, |a, b| a << b.to_u8().unwrap()),
            (ShiftRight, |a, b| a >> b.to_u8().unwrap()),
            (Exp, |a, b| a.pow(b.to_u32().unwrap())),
        ];
        for (a, b) in samples.iter().flat_map(|&a| samples.iter().map(move |&b| (a, b))) {
            assert_eq!(a.compare(b), a.to_integer().cmp(&b.to_integer()));
            for (operator, exact) in operations {
                if let Some(result) = a.operate(operator, b) {
                    let expected = SmallInteger::from_integer(&exact(a.to_integer(), b.to_integer()));
                    assert_eq!(Some(result), expected, "{a:?} {operator:?} {b:?}");
                }
            }
        }
    }
}
