//! What an object's indexed properties are known to be.

use crate::Value;
use serde::{Deserialize, Serialize};

/// The first six only ever widen, rightwards or down. Each element is a whole [`Value`]: Smis in the `Smi` kinds and
/// doubles, even for whole numbers, in the `Double` kinds.
///
/// ```text
/// PackedSmi -> PackedDouble -> Packed
///     |             |            |
/// HoleySmi  -> HoleyDouble  -> Holey -> Dictionary
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[repr(u8)]
pub enum ElementsKind {
    PackedSmi,
    HoleySmi,
    PackedDouble,
    HoleyDouble,
    Packed,
    Holey,
    Dictionary,
    Int8,
    Uint8,
    Uint8Clamped,
    Int16,
    Uint16,
    Int32,
    Uint32,
    Float16,
    Float32,
    Float64,
    BigInt64,
    BigUint64,
}

use ElementsKind::*;

impl ElementsKind {
    pub const FAST: [ElementsKind; 6] = [PackedSmi, HoleySmi, PackedDouble, HoleyDouble, Packed, Holey];

    /// The narrowest kind that can hold this value, which may be the hole.
    #[inline]
    pub const fn of(value: Value) -> ElementsKind {
        if value.is_smi() {
            PackedSmi
        } else if value.is_double() {
            PackedDouble
        } else if value.is_hole() {
            HoleySmi
        } else {
            Packed
        }
    }

    /// The narrowest kind that covers two fast kinds.
    #[inline]
    pub fn join(self, other: ElementsKind) -> ElementsKind {
        let (a, b) = (self as usize, other as usize);
        Self::FAST[(a & !1).max(b & !1) | (a | b) & 1]
    }

    /// The value as a fast kind stores it, or nothing if the kind is too narrow for it.
    #[inline(always)]
    pub fn encode(self, value: Value) -> Option<Value> {
        match self {
            Packed | Holey => Some(value),
            PackedSmi | HoleySmi => value.is_smi().then_some(value),
            PackedDouble | HoleyDouble => value.as_number().map(Value::double),
            _ => None,
        }
    }

    #[inline(always)]
    pub const fn is_fast(self) -> bool {
        self as u8 <= Holey as u8
    }

    #[inline(always)]
    pub const fn is_typed(self) -> bool {
        self as u8 >= Int8 as u8
    }

    pub const fn is_holey(self) -> bool {
        matches!(self, HoleySmi | HoleyDouble | Holey)
    }

    pub const fn is_smi(self) -> bool {
        matches!(self, PackedSmi | HoleySmi)
    }

    pub const fn is_double(self) -> bool {
        matches!(self, PackedDouble | HoleyDouble)
    }

    pub const fn is_bigint(self) -> bool {
        matches!(self, BigInt64 | BigUint64)
    }

    /// The bytes that one element takes.
    pub const fn size(self) -> u32 {
        match self {
            Int8 | Uint8 | Uint8Clamped => 1,
            Int16 | Uint16 | Float16 => 2,
            Int32 | Uint32 | Float32 => 4,
            _ => 8,
        }
    }

    /// V8's name.
    pub const fn name(self) -> &'static str {
        match self {
            PackedSmi => "PACKED_SMI_ELEMENTS",
            HoleySmi => "HOLEY_SMI_ELEMENTS",
            PackedDouble => "PACKED_DOUBLE_ELEMENTS",
            HoleyDouble => "HOLEY_DOUBLE_ELEMENTS",
            Packed => "PACKED_ELEMENTS",
            Holey => "HOLEY_ELEMENTS",
            Dictionary => "DICTIONARY_ELEMENTS",
            Int8 => "INT8_ELEMENTS",
            Uint8 => "UINT8_ELEMENTS",
            Uint8Clamped => "UINT8_CLAMPED_ELEMENTS",
            Int16 => "INT16_ELEMENTS",
            Uint16 => "UINT16_ELEMENTS",
            Int32 => "INT32_ELEMENTS",
            Uint32 => "UINT32_ELEMENTS",
            Float16 => "FLOAT16_ELEMENTS",
            Float32 => "FLOAT32_ELEMENTS",
            Float64 => "FLOAT64_ELEMENTS",
            BigInt64 => "BIGINT64_ELEMENTS",
            BigUint64 => "BIGUINT64_ELEMENTS",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn joining_widens_type_and_holeyness_independently() {
        assert_eq!(HoleySmi.join(PackedDouble), HoleyDouble);
        assert_eq!(Packed.join(PackedSmi), Packed);
        assert_eq!(Packed.join(HoleyDouble), Holey);
    }
}
