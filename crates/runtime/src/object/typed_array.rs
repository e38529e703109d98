//! The elements of typed arrays. Their buffers belong to the standard library, which keeps each array's pointer and
//! length current.

use crate::{BigInt, Name, Object, Result, Shape, ValueExt, Vm};
use layout::cell::object::ELEMENTS;
use layout::cell::typed_array::{LENGTH, VIEW};
use layout::number::{from_float16, to_float16, to_int32, to_uint8_clamped};
use layout::{Address, CellKind, ElementsKind, Value};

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
    pub unsafe fn set_typed_data(self, data: Address, length: u32) {
        self.store(ELEMENTS, data);
        self.store(LENGTH, length);
    }

    /// An element of a typed array. A BigInt is not rooted.
    #[inline(always)]
    pub fn typed_element(self, vm: &Vm, index: u32) -> Option<Value> {
        if index >= self.length() {
            return None;
        }
        let data = self.typed_data();
        // SAFETY: the index is within the length, which `set_typed_data` vouched for.
        Some(unsafe {
            match self.elements_kind() {
                ElementsKind::Int8 => Value::smi(data.read::<i8>(index).into()),
                ElementsKind::Uint8 | ElementsKind::Uint8Clamped => Value::smi(data.read::<u8>(index).into()),
                ElementsKind::Int16 => Value::smi(data.read::<i16>(index * 2).into()),
                ElementsKind::Uint16 => Value::smi(data.read::<u16>(index * 2).into()),
                ElementsKind::Int32 => Value::smi(data.read(index * 4)),
                ElementsKind::Uint32 => data.read::<u32>(index * 4).into(),
                ElementsKind::Float16 => float(from_float16(data.read(index * 2))),
                ElementsKind::Float32 => float(data.read::<f32>(index * 4).into()),
                ElementsKind::Float64 => float(data.read(index * 8)),
                kind => wide_integer(vm, kind, data.read(index * 8)),
            }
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
        let number = value.as_number().unwrap_or_default();
        let integer = || value.as_smi().unwrap_or_else(|| to_int32(number));
        if index < self.length() {
            // SAFETY: as for `typed_element`.
            unsafe {
                match kind {
                    ElementsKind::Int8 | ElementsKind::Uint8 => data.write(index, integer() as u8),
                    ElementsKind::Uint8Clamped => data.write(index, to_uint8_clamped(number)),
                    ElementsKind::Int16 | ElementsKind::Uint16 => data.write(index * 2, integer() as u16),
                    ElementsKind::Int32 | ElementsKind::Uint32 => data.write(index * 4, integer()),
                    ElementsKind::Float16 => data.write(index * 2, to_float16(number)),
                    ElementsKind::Float32 => data.write(index * 4, number as f32),
                    ElementsKind::Float64 => data.write(index * 8, number),
                    _ => data.write(index * 8, value.as_bigint().map_or(0, BigInt::low_bits)),
                }
            }
        }
        true
    }
}

/// Any NaN can be written through another view, so it is replaced by the harmless one.
#[inline(always)]
fn float(number: f64) -> Value {
    if number.is_nan() { Value::NAN } else { Value::double(number) }
}

#[inline(never)]
fn wide_integer(vm: &Vm, kind: ElementsKind, bits: u64) -> Value {
    BigInt::new(vm, if kind == ElementsKind::BigInt64 { (bits as i64).into() } else { bits.into() }).into()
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
