//! Any JavaScript value in 64 bits.
//!
//! A double has 2^52 ways to spell NaN and arithmetic makes only two of them, so the rest are free to mean other
//! things. We use the topmost few, whose high word reads as a small negative number:
//!
//! ```text
//!               high word     low word
//! 1.5           3FF80000      00000000     any double, as it is
//! 42            -10 (Smi)     42
//! true          -7  (Boolean) 1
//! {x: 1}        -1  (Object)  its address
//! ```
//!
//! A test for a type is one comparison of the high word, and unboxing is dropping that word.
//!
//! A whole number may also travel as a double, for instance after a stay in an array of doubles. So two numbers can
//! be equal while their bits differ.

use crate::Address;
use serde::{Deserialize, Serialize};

/// The high word of everything but a double. Read as unsigned, every double's high word is below `Smi`, and the tags
/// from `Internal` up are those of references.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[repr(i32)]
pub enum Tag {
    Smi = -10,
    Undefined = -9,
    Null = -8,
    Boolean = -7,
    /// The hole, and the sentinels of the calling convention.
    Special = -6,
    /// A cell that programs never see, such as a context. Its address may be null.
    Internal = -5,
    BigInt = -4,
    Symbol = -3,
    String = -2,
    Object = -1,
}

/// Equality and hashing compare bits, which is not JavaScript's `===`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[repr(transparent)]
pub struct Value(u64);

impl Value {
    pub const UNDEFINED: Value = Value::tagged(Tag::Undefined, 0);
    pub const NULL: Value = Value::tagged(Tag::Null, 0);
    pub const FALSE: Value = Value::boolean(false);
    pub const TRUE: Value = Value::boolean(true);
    pub const NAN: Value = Value(0x7FF8_0000_0000_0000);
    /// A missing element, or a variable before its declaration.
    pub const HOLE: Value = Value::tagged(Tag::Special, 0);
    /// What generated code and its helpers return to say that an exception is pending.
    pub const THROWN: Value = Value::tagged(Tag::Special, 1);

    #[inline(always)]
    pub const fn tagged(tag: Tag, payload: u32) -> Value {
        Value((tag as i32 as u64) << 32 | payload as u64)
    }

    #[inline(always)]
    pub const fn from_bits(bits: u64) -> Value {
        Value(bits)
    }

    #[inline(always)]
    pub const fn smi(value: i32) -> Value {
        Value::tagged(Tag::Smi, value as u32)
    }

    #[inline(always)]
    pub const fn boolean(value: bool) -> Value {
        Value::tagged(Tag::Boolean, value as u32)
    }

    /// Boxes the result of arithmetic as a double, whole or not. Use [`Value::number`] for bits from outside.
    #[inline(always)]
    pub const fn double(value: f64) -> Value {
        Value(value.to_bits())
    }

    /// Boxes any number: as a Smi where it fits, and with a harmless NaN.
    #[inline(always)]
    pub fn number(value: f64) -> Value {
        match crate::number::as_smi(value) {
            Some(smi) => Value::smi(smi),
            None if value.is_nan() => Value::NAN,
            None => Value::double(value),
        }
    }

    #[inline(always)]
    pub const fn internal(address: Address) -> Value {
        Value::tagged(Tag::Internal, address.0)
    }

    #[inline(always)]
    pub const fn bits(self) -> u64 {
        self.0
    }

    #[inline(always)]
    const fn high(self) -> u32 {
        (self.0 >> 32) as u32
    }

    /// The low word, which is an address if [`Value::is_cell`].
    #[inline(always)]
    pub const fn address(self) -> Address {
        Address(self.0 as u32)
    }

    /// Nothing for a double.
    #[inline(always)]
    pub const fn tag(self) -> Option<Tag> {
        // SAFETY: the tags cover every high word from `Smi` up.
        if self.is_double() { None } else { Some(unsafe { std::mem::transmute::<u32, Tag>(self.high()) }) }
    }

    #[inline(always)]
    pub const fn has_tag(self, tag: Tag) -> bool {
        self.high() == tag as u32
    }

    #[inline(always)]
    pub const fn is_double(self) -> bool {
        self.high() < Tag::Smi as u32
    }

    #[inline(always)]
    pub const fn is_number(self) -> bool {
        self.high() <= Tag::Smi as u32
    }

    #[inline(always)]
    pub const fn is_cell(self) -> bool {
        self.high() >= Tag::Internal as u32
    }

    #[inline(always)]
    pub const fn is_nullish(self) -> bool {
        self.high().wrapping_sub(Tag::Undefined as u32) < 2
    }

    #[inline(always)]
    pub const fn is_hole(self) -> bool {
        self.0 == Value::HOLE.0
    }

    #[inline(always)]
    pub const fn as_smi(self) -> Option<i32> {
        if self.is_smi() { Some(self.0 as i32) } else { None }
    }

    #[inline(always)]
    pub const fn as_boolean(self) -> Option<bool> {
        if self.is_boolean() { Some(self.0 as u32 != 0) } else { None }
    }

    #[inline(always)]
    pub const fn as_number(self) -> Option<f64> {
        if self.is_double() {
            Some(f64::from_bits(self.0))
        } else if self.is_smi() {
            Some(self.0 as i32 as f64)
        } else {
            None
        }
    }

    #[inline(always)]
    pub const fn hole_to_undefined(self) -> Value {
        if self.is_hole() { Value::UNDEFINED } else { self }
    }
}

macro_rules! tag_tests {
    ($($test:ident: $tag:ident),*) => {
        impl Value {
            $(#[inline(always)] pub const fn $test(self) -> bool { self.has_tag(Tag::$tag) })*
        }
    };
}

tag_tests!(
    is_smi: Smi, is_undefined: Undefined, is_null: Null, is_boolean: Boolean, is_internal: Internal,
    is_bigint: BigInt, is_symbol: Symbol, is_string: String, is_object: Object
);

macro_rules! conversions {
    ($($type:ty: $convert:expr;)*) => {
        $(impl From<$type> for Value {
            #[inline(always)]
            fn from(value: $type) -> Value { $convert(value) }
        })*
    };
}

conversions! {
    bool: Value::boolean;
    i32: Value::smi;
    f64: Value::number;
    u32: |value| Value::from(u64::from(value));
    usize: |value| Value::from(value as u64);
    u64: |value| i32::try_from(value).map_or(Value::double(value as f64), Value::smi);
    i64: |value| i32::try_from(value).map_or(Value::double(value as f64), Value::smi);
}

impl Default for Value {
    fn default() -> Value {
        Value::UNDEFINED
    }
}

impl std::fmt::Debug for Value {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self.tag() {
            None => write!(f, "{:?}", f64::from_bits(self.0)),
            Some(Tag::Smi) => write!(f, "{}", self.0 as i32),
            Some(Tag::Boolean) => write!(f, "{}", *self == Value::TRUE),
            Some(Tag::Undefined) => f.write_str("undefined"),
            Some(Tag::Null) => f.write_str("null"),
            _ if self.is_hole() => f.write_str("hole"),
            Some(tag) => write!(f, "{tag:?}({:?})", self.address()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_box_as_smis_only_where_nothing_is_lost() {
        assert_eq!(Value::number(-7.0).as_smi(), Some(-7));
        assert!(Value::number(-0.0).is_double());
        assert!(Value::number(2147483648.0).is_double());
        assert_eq!(Value::from(u32::MAX).as_number(), Some(4294967295.0));
    }

    #[test]
    fn a_crafted_nan_cannot_forge_a_reference() {
        let forged = f64::from_bits(Value::tagged(Tag::Object, 1234).bits());
        assert_eq!(Value::number(forged), Value::NAN);
    }
}
