//! BigInt values and their arithmetic, which `num-bigint` does for all but the small ones.

use super::small_integer::SmallInteger;
use crate::{Chars, Gc, MAX_SAFE_INTEGER, Result, Trace, Vm};
use bytecode::BinaryOperator;
use heap::Tracer;
use num_bigint::{BigInt as Integer, BigUint, Sign};
use num_traits::{FromPrimitive, Signed, ToPrimitive, Zero};
use std::borrow::Cow;
use std::cmp::Ordering;

handle!(BigInt, BigInt);

/// A value is small whenever it can be. Only the digits of a large one cost an allocation outside the heap, and a
/// destructor.
#[derive(Clone, Copy)]
enum Form {
    Small(SmallInteger),
    Large(Gc<Digits>),
}

impl Trace for Form {
    fn trace(&self, tracer: &mut Tracer) {
        if let Form::Large(digits) = self {
            digits.trace(tracer);
        }
    }
}

struct Digits(Integer);

impl Trace for Digits {
    fn trace(&self, _: &mut Tracer) {}

    fn external_size(&self) -> usize {
        self.0.bits() as usize / 8 + 8
    }
}

impl BigInt {
    /// As in V8.
    pub const MAX_BITS: u64 = 1 << 30;

    #[inline]
    fn with_form(vm: &Vm, form: Form) -> BigInt {
        BigInt::at(Gc::new(vm, form).address())
    }

    /// Not rooted.
    pub fn new(vm: &Vm, integer: Integer) -> BigInt {
        let small = SmallInteger::from_integer(&integer);
        BigInt::with_form(vm, small.map_or_else(|| Form::Large(Gc::new(vm, Digits(integer))), Form::Small))
    }

    /// Not rooted.
    pub fn small(vm: &Vm, integer: i128) -> BigInt {
        BigInt::with_form(vm, Form::Small(integer.into()))
    }

    #[inline]
    fn form(self) -> Form {
        *Gc::<Form>::at(self.address())
    }

    #[inline(always)]
    fn as_small(self) -> Option<SmallInteger> {
        if let Form::Small(small) = Gc::<Form>::at(self.address()).get() { Some(*small) } else { None }
    }

    pub fn integer<'a>(self) -> Cow<'a, Integer> {
        match self.form() {
            Form::Small(small) => Cow::Owned(small.to_integer()),
            Form::Large(digits) => Cow::Borrowed(&digits.get().0),
        }
    }

    pub fn is_zero(self) -> bool {
        matches!(self.form(), Form::Small(small) if small.is_zero())
    }

    /// The low 64 bits in two's complement.
    pub fn low_bits(self) -> u64 {
        match self.form() {
            Form::Small(small) => small.bits() as u64,
            Form::Large(digits) => {
                let magnitude = digits.0.iter_u64_digits().next().unwrap_or(0);
                if digits.0.is_negative() { magnitude.wrapping_neg() } else { magnitude }
            }
        }
    }

    /// The nearest number.
    pub fn to_number(self) -> f64 {
        match self.form() {
            Form::Small(small) => small.to_number(),
            Form::Large(digits) => digits.0.to_f64().unwrap_or(f64::NAN),
        }
    }

    pub fn to_text(self, radix: u32) -> String {
        match self.form() {
            Form::Small(small) if radix == 10 => small.to_decimal(),
            Form::Large(digits) if radix == 10 && digits.0.bits() < 2048 => short_decimal(&digits.0),
            _ => self.integer().to_str_radix(radix),
        }
    }

    pub fn compare(self, other: BigInt) -> Ordering {
        match (self.as_small(), other.as_small()) {
            (Some(a), Some(b)) => a.compare(b),
            _ => self.integer().cmp(&other.integer()),
        }
    }

    /// Exact, however large either is. Nothing for NaN.
    pub fn compare_with_number(self, number: f64) -> Option<Ordering> {
        if let Some(own) =
            self.as_small().map(SmallInteger::to_number).filter(|own| own.abs() < MAX_SAFE_INTEGER as f64)
        {
            return own.partial_cmp(&number);
        }
        match Integer::from_f64(number.trunc()) {
            Some(whole) => Some((*self.integer()).cmp(&whole).then(0.0.partial_cmp(&number.fract())?)),
            None => 0.0.partial_cmp(&number),
        }
    }
}

/// <https://tc39.es/ecma262/#sec-stringtobigint>
pub fn parse_bigint(chars: Chars) -> Option<Integer> {
    let text = chars.trim_start().trim_end().to_string();
    if let Ok(short) = text.parse::<i64>() {
        return Some(short.into());
    }
    let (sign, radix, digits) = match (super::split_radix_prefix(&text), text.split_at_checked(1)) {
        (Some((radix, digits)), _) => (Sign::Plus, radix, digits),
        (_, Some(("-", digits))) => (Sign::Minus, 10, digits),
        (_, Some(("+", digits))) => (Sign::Plus, 10, digits),
        _ if text.is_empty() => return Some(Integer::ZERO),
        _ => (Sign::Plus, 10, &text[..]),
    };
    let digits = Vec::from_iter(digits.bytes().map(|byte| char::from(byte).to_digit(36).unwrap_or(36) as u8));
    (u32::from(*digits.iter().max()?) < radix).then(|| Integer::from_biguint(sign, from_digits(&digits, radix)))
}

/// Divides by constants, nine digits at a time, where `num-bigint` has a real division for each digit.
fn short_decimal(integer: &Integer) -> String {
    const GROUP: u64 = 1_000_000_000;
    let (mut words, mut groups) = (integer.magnitude().to_u32_digits(), Vec::with_capacity(64));
    while !words.is_empty() {
        let mut rest = 0;
        for word in words.iter_mut().rev() {
            let dividend = rest << 32 | u64::from(*word);
            (*word, rest) = ((dividend / GROUP) as u32, dividend % GROUP);
        }
        groups.push(rest as u32);
        words.pop_if(|top| *top == 0);
    }
    let (mut text, mut buffer) = (String::with_capacity(groups.len() * 9 + 1), itoa::Buffer::new());
    text.extend([if integer.is_negative() { "-" } else { "" }, buffer.format(groups.pop().unwrap_or(0))]);
    // The leading 1 keeps a group's zeros.
    groups.iter().rev().for_each(|group| text += &buffer.format(GROUP as u32 + group)[1..]);
    text
}

/// Taking one digit after another is quadratic, so a long number is read in halves.
fn from_digits(digits: &[u8], radix: u32) -> BigUint {
    if digits.len() < 4096 || radix.is_power_of_two() {
        return BigUint::from_radix_be(digits, radix).unwrap_or_default();
    }
    let (high, low) = digits.split_at(digits.len() / 2);
    from_digits(high, radix) * BigUint::from(radix).pow(low.len() as u32) + from_digits(low, radix)
}

/// A short quotient of long numbers, as in computing digits of π, depends almost only on their leading bits.
fn divide(a: &Integer, b: &Integer) -> Integer {
    const LEADING_BITS: u64 = 128;
    if b.bits() < 8 * LEADING_BITS || a.bits() > b.bits() + LEADING_BITS / 2 {
        return a / b;
    }
    let (sign, a, b, dropped) = (a.sign() * b.sign(), a.magnitude(), b.magnitude(), b.bits() - LEADING_BITS);
    let estimate = (a >> dropped) / (b >> dropped);
    Integer::from_biguint(sign, if &estimate * b > *a { estimate - 1u8 } else { estimate })
}

impl Vm {
    pub fn new_bigint(&self, integer: impl Into<Integer>) -> BigInt {
        self.root(BigInt::new(self, integer.into()))
    }

    #[inline]
    pub(crate) fn bigint_operation(&self, operator: BinaryOperator, a: BigInt, b: BigInt) -> Result<BigInt> {
        if let (Some(a), Some(b)) = (a.as_small(), b.as_small())
            && let Some(result) = a.operate(operator, b)
        {
            return Ok(self.root(BigInt::with_form(self, Form::Small(result))));
        }
        self.large_operation(operator, &a.integer(), &b.integer())
    }

    /// `++` and `--`
    pub(crate) fn bigint_step(&self, a: BigInt, step: i128) -> Result<BigInt> {
        match a.as_small().and_then(|small| small.add(step.into())) {
            Some(result) => Ok(self.root(BigInt::with_form(self, Form::Small(result)))),
            None => self.large_operation(BinaryOperator::Add, &a.integer(), &step.into()),
        }
    }

    #[inline(never)]
    fn large_operation(&self, operator: BinaryOperator, a: &Integer, b: &Integer) -> Result<BigInt> {
        use BinaryOperator::*;
        let fitting = |bits: u64| match bits <= BigInt::MAX_BITS {
            true => Ok(()),
            false => Err(self.range_error("Maximum BigInt size exceeded")),
        };
        let amount = || b.magnitude().to_u64().unwrap_or(u64::MAX);
        Ok(self.new_bigint(match operator {
            Add => a + b,
            Sub => a - b,
            Mul => fitting(a.bits() + b.bits()).map(|()| a * b)?,
            Div | Mod if b.is_zero() => return Err(self.range_error("Division by zero")),
            Div => divide(a, b),
            Mod => a % b,
            Exp if b.is_negative() => return Err(self.range_error("Exponent must be non-negative")),
            Exp if a.bits() <= 1 => a.pow(if b.is_zero() { 0 } else { 2 - u32::from(b.bit(0)) }),
            Exp => fitting((a.bits() - 1).saturating_mul(amount())).map(|()| a.pow(amount() as u32))?,
            BitwiseAnd => a & b,
            BitwiseOr => a | b,
            BitwiseXor => a ^ b,
            ShiftLeft | ShiftRight if a.is_zero() || (operator == ShiftRight) != b.is_negative() => {
                a >> amount().min(a.bits() + 1)
            }
            ShiftLeft | ShiftRight => fitting(a.bits().saturating_add(amount())).map(|()| a << amount())?,
            ShiftRightLogical => return Err(self.type_error("BigInts have no unsigned right shift, use >> instead")),
        }))
    }
}
