//! The elements of typed arrays. Their buffers belong to the standard library, which keeps each array's pointer and
//! length current.

use crate::{BigInt, Name, Object, Result, Shape, ValueExt, Vm};
use layout::ElementsKind::{self, *};
use layout::cell::object::ELEMENTS;
use layout::cell::typed_array::{LENGTH, VIEW};
use layout::number::{from_float16, to_float16, to_int32, to_uint8_clamped};
use layout::{Address, CellKind, Value};

/// One byte of a typed array's header.
const HAS_VARIABLE_LENGTH: u32 = 6;

impl Object {
    /// Whether it is a typed array on a resizable buffer, which cannot promise to gain no elements.
    pub(crate) fn has_variable_length(self) -> bool {
        self.is_typed_array() && self.load(HAS_VARIABLE_LENGTH)
    }

    #[inline(always)]
    pub fn is_typed_array(self) -> bool {
        self.kind() == CellKind::TypedArray
    }

    /// The record that was given to [`Vm::new_typed_array`].
    pub fn typed_view(self) -> Option<Value> {
        self.is_typed_array().then(|| Value::internal(self.load(VIEW)))
    }

    pub fn typed_data(self) -> Address {
        self.load(ELEMENTS)
    }

    /// # Safety
    /// The typed array's view must keep `length` aligned elements alive at `data` until this is called again.
    pub unsafe fn set_typed_data(self, vm: &Vm, data: Address, length: u32) {
        if self.length() != 0 && (self.typed_data(), self.length()) != (data, length) {
            vm.invalidate(contract::Assumption::TypedData(self.address()), "property cell changed");
        }
        self.store(ELEMENTS, data);
        self.store(LENGTH, length);
    }

    /// An element of a typed array. A BigInt is not rooted.
    #[inline(always)]
    pub fn typed_element(self, vm: &Vm, index: u32) -> Option<Value> {
        if index >= self.length() {
            return None;
        }
        let (kind, data) = (self.elements_kind(), self.typed_data());
        macro_rules! read {
            ($word:ty) => {
                // SAFETY: the index is within the length, which `set_typed_data` vouched for.
                unsafe { data.read::<$word>(index * size_of::<$word>() as u32) }.into()
            };
        }
        // Each arm names its kind, so that decoding needs no second dispatch.
        Some(match kind {
            Int8 => decode_typed(vm, Int8, read!(u8)),
            Uint8 | Uint8Clamped => decode_typed(vm, Uint8, read!(u8)),
            Int16 => decode_typed(vm, Int16, read!(u16)),
            Uint16 => decode_typed(vm, Uint16, read!(u16)),
            Int32 => decode_typed(vm, Int32, read!(u32)),
            Uint32 => decode_typed(vm, Uint32, read!(u32)),
            Float16 => decode_typed(vm, Float16, read!(u16)),
            Float32 => decode_typed(vm, Float32, read!(u32)),
            Float64 => decode_typed(vm, Float64, read!(u64)),
            _ => wide_integer(vm, kind, read!(u64)),
        })
    }

    /// Stores a number in a typed array, or a BigInt in one of those kinds; past the end it does nothing. Returns
    /// false if the value is of the wrong type.
    #[inline(always)]
    pub fn set_typed_element(self, index: u32, value: Value) -> bool {
        let (kind, data) = (self.elements_kind(), self.typed_data());
        if !(if kind.is_bigint() { value.is_bigint() } else { value.is_number() }) {
            return false;
        }
        if index < self.length() {
            // SAFETY: as for `typed_element`.
            unsafe {
                match kind {
                    Int8 | Uint8 => data.write(index, encode_typed(Uint8, value) as u8),
                    Uint8Clamped => data.write(index, encode_typed(Uint8Clamped, value) as u8),
                    Int16 | Uint16 => data.write(index * 2, encode_typed(Uint16, value) as u16),
                    Int32 | Uint32 => data.write(index * 4, encode_typed(Uint32, value) as u32),
                    Float16 => data.write(index * 2, encode_typed(Float16, value) as u16),
                    Float32 => data.write(index * 4, encode_typed(Float32, value) as u32),
                    Float64 => data.write(index * 8, encode_typed(Float64, value)),
                    _ => data.write(index * 8, encode_typed(BigUint64, value)),
                }
            }
        }
        true
    }
}

/// The value that an element's bits stand for. A BigInt is not rooted.
#[inline(always)]
pub fn decode_typed(vm: &Vm, kind: ElementsKind, bits: u64) -> Value {
    match kind {
        Int8 => Value::smi((bits as i8).into()),
        Int16 => Value::smi((bits as i16).into()),
        Uint8 | Uint8Clamped | Uint16 | Int32 => Value::smi(bits as i32),
        Uint32 => (bits as u32).into(),
        Float16 => float(from_float16(bits as u16)),
        Float32 => float(f32::from_bits(bits as u32).into()),
        Float64 => float(f64::from_bits(bits)),
        _ => wide_integer(vm, kind, bits),
    }
}

/// An element's bits, in the low bytes, for a value that has passed [`Vm::to_typed_value`].
#[inline(always)]
pub fn encode_typed(kind: ElementsKind, value: Value) -> u64 {
    let number = || value.as_number().unwrap_or_default();
    match kind {
        Uint8Clamped => to_uint8_clamped(number()).into(),
        Float16 => to_float16(number()).into(),
        Float32 => (number() as f32).to_bits().into(),
        Float64 => number().to_bits(),
        BigInt64 | BigUint64 => value.as_bigint().map_or(0, BigInt::low_bits),
        _ => value.as_smi().unwrap_or_else(|| to_int32(number())) as u64,
    }
}

/// Any NaN can be written through another view, so it is replaced by the harmless one.
#[inline(always)]
fn float(number: f64) -> Value {
    if number.is_nan() { Value::NAN } else { Value::double(number) }
}

#[inline(never)]
fn wide_integer(vm: &Vm, kind: ElementsKind, bits: u64) -> Value {
    BigInt::small(vm, if kind == BigInt64 { (bits as i64).into() } else { bits.into() }).into()
}

impl Vm {
    /// A typed array of length zero, until [`Object::set_typed_data`]. The view is a record.
    pub fn new_typed_array(&self, shape: Shape, view: Value, is_resizable: bool) -> Object {
        debug_assert!(shape.elements_kind().is_typed() && view.is_internal());
        let array = self.new_object_with_shape(shape);
        array.store(HAS_VARIABLE_LENGTH, is_resizable);
        array.store(LENGTH, [0, view.address().0]);
        array
    }

    /// Converts a value to what a typed array of this kind takes.
    pub fn to_typed_value(&self, kind: ElementsKind, value: Value) -> Result {
        Ok(if kind.is_bigint() { self.to_bigint(value)?.into() } else { self.to_number(value)?.into() })
    }

    /// Whether a name spells a number, such as `"1.5"` or `"-0"`. A typed array has no such property, and inherits none.
    pub(crate) fn is_numeric_name(&self, name: Name) -> bool {
        let Some(chars) = name.as_string().map(|text| text.chars()) else { return false };
        let may_be = chars.get(0).is_some_and(|first| matches!(first as u8, b'0'..=b'9' | b'-' | b'I' | b'N'));
        may_be && (chars == "-0" || chars == crate::format_number(crate::parse_number(chars)).as_str())
    }
}
