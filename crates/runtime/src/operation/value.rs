//! Looking inside a value, where that needs the heap.

use crate::{BigInt, Closure, JsString, Object, Record, Symbol, Trace};
use bytecode::TypeName;
use layout::{Tag, Value};

pub trait ValueExt: Into<Value> + Copy {
    #[inline(always)]
    fn as_object(self) -> Option<Object> {
        let value = self.into();
        value.is_object().then(|| Object::at(value.address()))
    }

    #[inline(always)]
    fn as_string(self) -> Option<JsString> {
        let value = self.into();
        value.is_string().then(|| JsString::at(value.address()))
    }

    #[inline(always)]
    fn as_symbol(self) -> Option<Symbol> {
        let value = self.into();
        value.is_symbol().then(|| Symbol::at(value.address()))
    }

    #[inline(always)]
    fn as_bigint(self) -> Option<BigInt> {
        let value = self.into();
        value.is_bigint().then(|| BigInt::at(value.address()))
    }

    #[inline(always)]
    fn as_closure(self) -> Option<Closure> {
        self.as_object()?.as_closure()
    }

    #[inline(always)]
    fn as_callable(self) -> Option<Object> {
        self.as_object().filter(|object| object.is_callable())
    }

    #[inline(always)]
    fn is_callable(self) -> bool {
        self.as_callable().is_some()
    }

    fn as_constructor(self) -> Option<Object> {
        self.as_object().filter(|object| object.is_constructor())
    }

    /// See [`Object::data`].
    #[inline]
    fn data<T: Trace>(self) -> Option<Record<T>> {
        self.as_object()?.data()
    }

    /// <https://tc39.es/ecma262/#sec-toboolean>
    #[inline(always)]
    fn is_truthy(self) -> bool {
        let value = self.into();
        if (Tag::Smi as u32..=Tag::Special as u32).contains(&((value.bits() >> 32) as u32)) {
            // The payloads of `undefined` and `null` are zero too.
            return !value.address().is_null();
        }
        match value.tag() {
            None => f64::from_bits(value.bits()).abs() > 0.0,
            Some(Tag::String) => !JsString::at(value.address()).is_empty(),
            Some(Tag::BigInt) => !BigInt::at(value.address()).is_zero(),
            _ => true,
        }
    }

    /// `typeof`
    #[inline]
    fn type_name(self) -> TypeName {
        match self.into().tag() {
            None | Some(Tag::Smi) => TypeName::Number,
            Some(Tag::Undefined | Tag::Special) => TypeName::Undefined,
            Some(Tag::Boolean) => TypeName::Boolean,
            Some(Tag::String) => TypeName::String,
            Some(Tag::Symbol) => TypeName::Symbol,
            Some(Tag::BigInt) => TypeName::BigInt,
            Some(Tag::Object) if self.is_callable() => TypeName::Function,
            Some(Tag::Object | Tag::Null | Tag::Internal) => TypeName::Object,
        }
    }
}

impl ValueExt for Value {}
