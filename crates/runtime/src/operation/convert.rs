//! Type conversions. <https://tc39.es/ecma262/#sec-type-conversion>

use super::{parse_bigint, parse_number};
use crate::{BigInt, Class, JsString, Key, Object, Result, ValueExt, Vm};
use bytecode::TypeName;
use layout::{Tag, Value, number};

pub const MAX_SAFE_INTEGER: u64 = (1 << 53) - 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hint {
    Default,
    Number,
    String,
}

impl Vm {
    #[inline]
    pub fn to_primitive(&self, value: Value, hint: Hint) -> Result {
        value.as_object().map_or(Ok(value), |object| self.object_to_primitive(object, hint))
    }

    fn object_to_primitive(&self, object: Object, hint: Hint) -> Result {
        let Some(method) = self.get_method(self.root(object), self.symbols.to_primitive)? else {
            return self.ordinary_to_primitive(object, hint);
        };
        let hint = [self.names.default, self.names.number, self.names.string][hint as usize];
        let result = self.call(method, object, &[hint.into()])?;
        if result.is_object() { Err(self.type_error("Cannot convert object to primitive value")) } else { Ok(result) }
    }

    pub fn ordinary_to_primitive(&self, object: Object, hint: Hint) -> Result {
        let (to_string, value_of) = (self.names.to_string, self.names.value_of);
        for name in if hint == Hint::String { [to_string, value_of] } else { [value_of, to_string] } {
            if let Some(method) = self.get(object, name)?.as_callable()
                && let result = self.call(method, object, &[])?
                && !result.is_object()
            {
                return Ok(result);
            }
        }
        Err(self.type_error("Cannot convert object to primitive value"))
    }

    #[inline]
    pub fn to_number(&self, value: Value) -> Result<f64> {
        value.as_number().map_or_else(|| self.other_to_number(value), Ok)
    }

    fn other_to_number(&self, value: Value) -> Result<f64> {
        match value.tag() {
            Some(Tag::Null | Tag::Boolean) => Ok(value.address().0.into()),
            Some(Tag::String) => Ok(parse_number(JsString::at(value.address()).chars())),
            Some(Tag::Symbol) => Err(self.type_error("Cannot convert a Symbol value to a number")),
            Some(Tag::BigInt) => Err(self.type_error("Cannot convert a BigInt value to a number")),
            Some(Tag::Object) => self.to_number(self.to_primitive(value, Hint::Number)?),
            _ => Ok(f64::NAN),
        }
    }

    /// A number or a BigInt.
    #[inline]
    pub fn to_numeric(&self, value: Value) -> Result {
        let value = self.to_primitive(value, Hint::Number)?;
        if value.is_bigint() || value.is_number() { Ok(value) } else { self.other_to_number(value).map(Value::number) }
    }

    /// `ToIntegerOrInfinity`
    #[inline]
    pub fn to_integer(&self, value: Value) -> Result<f64> {
        self.to_number(value).map(|number| if number.is_nan() { 0.0 } else { number.trunc() + 0.0 })
    }

    #[inline]
    pub fn to_int32(&self, value: Value) -> Result<i32> {
        value.as_smi().map_or_else(|| self.to_number(value).map(number::to_int32), Ok)
    }

    #[inline]
    pub fn to_uint32(&self, value: Value) -> Result<u32> {
        self.to_int32(value).map(i32::cast_unsigned)
    }

    #[inline]
    pub fn to_length(&self, value: Value) -> Result<u64> {
        self.to_number(value).map(|number| (number as u64).min(MAX_SAFE_INTEGER))
    }

    /// Nothing if it is out of range, for the caller to word the RangeError.
    pub fn to_index(&self, value: Value) -> Result<Option<u64>> {
        self.to_integer(value).map(|index| (0.0..=MAX_SAFE_INTEGER as f64).contains(&index).then_some(index as u64))
    }

    /// An argument of `slice` and its like: negative counts from the end, and the result is within `0..=length`.
    #[inline]
    pub fn to_relative_index(&self, value: Value, length: u64, if_undefined: u64) -> Result<u64> {
        if value.is_undefined() {
            return Ok(if_undefined);
        }
        let index = self.to_number(value)? as i64;
        Ok(if index < 0 { length.saturating_sub(index.unsigned_abs()) } else { length.min(index as u64) })
    }

    pub fn to_bigint(&self, value: Value) -> Result<BigInt> {
        let value = self.to_primitive(value, Hint::Number)?;
        let complaint = || format!("Cannot convert {} to a BigInt", self.show(value));
        match (value.as_bigint(), value.as_boolean(), value.as_string()) {
            (Some(bigint), ..) => Ok(bigint),
            (_, Some(boolean), _) => Ok(self.new_bigint(u8::from(boolean))),
            (.., Some(text)) => {
                Ok(self.new_bigint(parse_bigint(text.chars()).ok_or_else(|| self.syntax_error(complaint()))?))
            }
            _ => Err(self.type_error(complaint())),
        }
    }

    #[inline]
    pub fn to_string(&self, value: Value) -> Result<JsString> {
        value.as_string().map_or_else(|| self.other_to_string(value), Ok)
    }

    fn other_to_string(&self, value: Value) -> Result<JsString> {
        let name = match value.tag() {
            None | Some(Tag::Smi) => return self.to_number(value).map(|number| self.number_to_string(number)),
            Some(Tag::BigInt) => return Ok(self.new_string(&BigInt::at(value.address()).to_text(10))),
            Some(Tag::Symbol) => return Err(self.type_error("Cannot convert a Symbol value to a string")),
            Some(Tag::Object) => return self.to_string(self.to_primitive(value, Hint::String)?),
            Some(Tag::Null) => self.names.null,
            Some(Tag::Boolean) if value == Value::TRUE => self.names.true_,
            Some(Tag::Boolean) => self.names.false_,
            _ => self.names.undefined,
        };
        Ok(name.to_string_unchecked())
    }

    #[inline]
    pub fn to_object(&self, value: Value) -> Result<Object> {
        value.as_object().map_or_else(|| self.wrap(value), Ok)
    }

    fn wrap(&self, value: Value) -> Result<Object> {
        let class = match value.type_name() {
            TypeName::Boolean => Class::Boolean,
            TypeName::Number => Class::Number,
            TypeName::String => Class::String,
            TypeName::Symbol => Class::Symbol,
            TypeName::BigInt => Class::BigInt,
            _ => return Err(self.type_error("Cannot convert undefined or null to object")),
        };
        Ok(self.new_object_with_hidden_value(self.instance_shape(class), value))
    }

    /// A sloppy function's `this`.
    pub fn coerce_this(&self, value: Value) -> Result<Object> {
        if value.is_nullish() { Ok(self.global()) } else { self.to_object(value) }
    }

    /// `ToPropertyKey`
    #[inline]
    pub fn to_key(&self, value: Value) -> Result<Key> {
        self.as_key(value).map_or_else(|| self.other_to_key(value), Ok)
    }

    fn other_to_key(&self, value: Value) -> Result<Key> {
        let value = self.to_primitive(value, Hint::String)?;
        self.to_key(if value.is_symbol() { value } else { self.to_string(value)?.into() })
    }

    /// The result of `typeof`.
    pub fn type_of(&self, value: Value) -> Value {
        let names = &self.names;
        let all =
            [names.undefined, names.object, names.boolean, names.number, names.string, names.symbol, names.bigint];
        all.get(value.type_name() as usize).unwrap_or(&names.function).to_string_unchecked().into()
    }
}
